/* Whatever a server sends, the session can still be read, and closes with a cause that is safe to print. */
#include <tactus/internal/desync.h>
#include <tactus/session.h>

#include "fuzz/fuzz.h"

static void read_everything(const tac_session *session)
{
    tac_body_info info = tac_body_info_default(), found = tac_body_info_default();
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    for (uint32_t i = 0; tac_session_body_at(session, i, &info); i++) {
        REQUIRE(tac_session_find_body(session, (tac_ref){info.id, NULL}, &found) && found.id == info.id);
        REQUIRE(tac_session_shape_at(session, info.id, 0, &shape) == (info.shape_count > 0));
    }
    tac_joint_info joint = tac_joint_info_default();
    for (uint32_t i = 0; tac_session_joint_at(session, i, &joint); i++)
        REQUIRE(tac_session_find_body(session, (tac_ref){joint.body_b, NULL}, &found));
    tac_datum datum;
    for (uint32_t i = 0; tac_session_datum_at(session, i, &datum); i++)
        REQUIRE(tac_session_data(session, datum.owner, datum.key).type == datum.value.type);
}

static void play_frame(tac_session *session, uint32_t number)
{
    const int16_t axis = (int16_t)(number % 100);
    float poses[4 * TAC_FLOATS_PER_POSE];
    tac_session_set_input(session, tac_make_id(tac_session_issuer(session), 2), &axis, 1, number % 2, NULL);
    tac_session_frame(session, 16.0 * number, NULL);
    REQUIRE(tac_session_read_frame(session, NULL, poses, 4) <= 4);
}

static void read_as_report(const uint8_t *bytes, size_t size)
{
    tac_buffer file = {0};
    tac_buffer_append(&file, "TACDESYN", 8);
    tac_buffer_append(&file, bytes, size);
    tac_desync_report report;
    if (tac_desync_report_read(file.bytes, file.size, &report, NULL) == TAC_OK)
        REQUIRE(report.client.size + report.server.size < size);
    tac_buffer_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    read_as_report(bytes, size);
    tac_prediction prediction = tac_prediction_default();
    prediction.max_ticks = 2;
    tac_join join = tac_join_default();
    join.prediction = &prediction;
    join.mode = TAC_MODE_LOCKSTEP;
    join.fall_back = true;
    tac_session *session = NULL;
    REQUIRE(tac_session_create(&join, 0, &session, NULL) == TAC_OK);
    tac_session_set_transport(session, TAC_TRANSPORT_REDIALS);
    uint32_t frames = 0;
    tac_bytes input = {bytes, size};
    tac_notice notice = tac_notice_default();
    for (bool closed = false; tac_session_receive(session, &input, 0, &notice);) {
        REQUIRE(!closed);
        closed = notice.type == TAC_NOTICE_CLOSED;
        REQUIRE(is_printable(notice.error.field) && is_printable(notice.error.message));
        REQUIRE(notice.type != TAC_NOTICE_EVENT || !notice.event->name || strlen(notice.event->name) < size);
        if (notice.type == TAC_NOTICE_TICK)
            play_frame(session, ++frames);
        read_everything(session);
    }
    tac_session_destroy(session);
    return 0;
}

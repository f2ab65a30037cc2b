/* Whatever a server sends, the session can still be read, and closes with a cause that is safe to print. */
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
    tac_datum datum;
    for (uint32_t i = 0; tac_session_datum_at(session, i, &datum); i++)
        REQUIRE(tac_session_data(session, datum.owner, datum.key).type == datum.value.type);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.fall_back = true;
    tac_session *session = NULL;
    REQUIRE(tac_session_create(&join, 0, &session, NULL) == TAC_OK);
    tac_bytes input = {bytes, size};
    tac_notice notice = tac_notice_default();
    for (bool closed = false; tac_session_receive(session, &input, 0, &notice);) {
        REQUIRE(!closed);
        closed = notice.type == TAC_NOTICE_CLOSED;
        REQUIRE(is_printable(notice.error.field) && is_printable(notice.error.message));
        REQUIRE(notice.type != TAC_NOTICE_EVENT || !notice.event->name || strlen(notice.event->name) < size);
        read_everything(session);
    }
    tac_session_destroy(session);
    return 0;
}

#include <tactus/internal/documents.h>

#include <tactus/internal/results.h>
#include <tactus/internal/snapshot.h>

const char *const tac_flat_access_names[TAC_FLAT_ACCESS_COUNT] = {"none", "input", "commands"};

static void write_error(tac_growing_map map, const tac_error *error)
{
    tac_pack_text(tac_pack_key(map, "status"), tac_status_name(error->status));
    if (error->field[0])
        tac_pack_text(tac_pack_key(map, "field"), error->field);
    if (error->message[0])
        tac_pack_text(tac_pack_key(map, "message"), error->message);
}

static void write_event(tac_growing_map map, const tac_notice *notice)
{
    static const char *const certainties[] = {[TAC_CONFIRMED] = "confirmed",
                                              [TAC_PREDICTED] = "predicted",
                                              [TAC_WITHDRAWN] = "withdrawn",
                                              [TAC_UNVERIFIED] = "unverified"};
    tac_event_write(tac_pack_key(map, "event"), TAC_PLAIN, notice->event);
    tac_pack_text(tac_pack_key(map, "certainty"), certainties[notice->certainty]);
    tac_pack_whole(tac_pack_key(map, "prediction"), notice->prediction);
}

static void write_member(tac_growing_map map, const tac_notice *notice)
{
    static const char *const presences[] = {
        [TAC_MEMBER_HERE] = "here", [TAC_MEMBER_AWAY] = "away", [TAC_MEMBER_LEFT] = "left"};
    tac_pack_whole(tac_pack_key(map, "issuer"), notice->issuer);
    tac_pack_text(tac_pack_key(map, "role"), tac_role_name(notice->role));
    tac_pack_text(tac_pack_key(map, "presence"),
                  notice->presence <= TAC_MEMBER_LEFT ? presences[notice->presence] : "unknown");
    tac_pack_bytes(tac_pack_key(map, "name"), notice->bytes.bytes, notice->bytes.size);
}

static void write_particulars(tac_growing_map map, const tac_notice *notice, const tac_session *session)
{
    switch (notice->type) {
    case TAC_NOTICE_JOINED:
        tac_pack_whole(tac_pack_key(map, "issuer"), tac_session_issuer(session));
        tac_pack_text(tac_pack_key(map, "mode"), tac_mode_name(tac_session_mode(session)));
        tac_pack_whole(tac_pack_key(map, "tick_rate"), tac_session_tick_rate(session));
        tac_pack_text(tac_pack_key(map, "secret"), tac_session_secret(session));
        break;
    case TAC_NOTICE_TICK:
        tac_pack_whole(tac_pack_key(map, "checksum"), notice->checksum);
        break;
    case TAC_NOTICE_ANSWER:
        tac_pack_whole(tac_pack_key(map, "sequence"), notice->sequence);
        tac_pack_whole(tac_pack_key(map, "id"), notice->id);
        break;
    case TAC_NOTICE_EVENT:
        write_event(map, notice);
        break;
    case TAC_NOTICE_PONG:
    case TAC_NOTICE_STATUS:
        tac_pack_text(tac_pack_key(map, "state"), tac_room_state_name(notice->state));
        break;
    case TAC_NOTICE_CLOSED:
        tac_pack_text(tac_pack_key(map, "reason"), notice->reason ? tac_reason_name(notice->reason) : NULL);
        tac_pack_whole(tac_pack_key(map, "retry_after"), notice->retry_after);
        break;
    case TAC_NOTICE_RESULTS:
        tac_pack_whole(tac_pack_key(map, "echo"), notice->echo);
        if (notice->result_count > 0)
            tac_result_write(tac_pack_key(map, "result"), TAC_PLAIN, notice->results);
        break;
    case TAC_NOTICE_MESSAGE:
        tac_pack_whole(tac_pack_key(map, "issuer"), notice->issuer);
        tac_pack_bytes(tac_pack_key(map, "bytes"), notice->bytes.bytes, notice->bytes.size);
        break;
    case TAC_NOTICE_DESYNC:
        tac_pack_bytes(tac_pack_key(map, "report"), notice->bytes.bytes, notice->bytes.size);
        break;
    case TAC_NOTICE_INPUT_REFUSED:
        tac_pack_whole(tac_pack_key(map, "id"), notice->id);
        break;
    case TAC_NOTICE_LENT:
        tac_pack_whole(tac_pack_key(map, "id"), notice->id);
        tac_pack_text(tac_pack_key(map, "access"), tac_flat_access_names[notice->access]);
        break;
    case TAC_NOTICE_MEMBER:
        write_member(map, notice);
        break;
    case TAC_NOTICE_MISSED:
        tac_pack_whole(tac_pack_key(map, "first_tick"), notice->first_tick);
        break;
    case TAC_NOTICE_RECEIPT:
        tac_pack_text(tac_pack_key(map, "receipt"), tac_session_receipt(session));
        break;
    case TAC_NOTICE_RESUMED:
        tac_pack_boolean(tac_pack_key(map, "restarted"), notice->restarted);
        break;
    case TAC_NOTICE_INTERRUPTED:
        break;
    }
}

void tac_flat_write_notice(tac_buffer *out, const tac_notice *notice, const tac_session *session)
{
    static const char *const types[] = {[TAC_NOTICE_JOINED] = "joined",
                                        [TAC_NOTICE_TICK] = "tick",
                                        [TAC_NOTICE_ANSWER] = "answer",
                                        [TAC_NOTICE_EVENT] = "event",
                                        [TAC_NOTICE_STATUS] = "status",
                                        [TAC_NOTICE_PONG] = "pong",
                                        [TAC_NOTICE_CLOSED] = "closed",
                                        [TAC_NOTICE_RESULTS] = "results",
                                        [TAC_NOTICE_MESSAGE] = "message",
                                        [TAC_NOTICE_INTERRUPTED] = "interrupted",
                                        [TAC_NOTICE_RESUMED] = "resumed",
                                        [TAC_NOTICE_DESYNC] = "desync",
                                        [TAC_NOTICE_INPUT_REFUSED] = "input_refused",
                                        [TAC_NOTICE_LENT] = "lent",
                                        [TAC_NOTICE_MEMBER] = "member",
                                        [TAC_NOTICE_MISSED] = "missed",
                                        [TAC_NOTICE_RECEIPT] = "receipt"};
    tac_growing_map map = tac_pack_growing_map(out);
    tac_pack_text(tac_pack_key(map, "type"),
                  notice->type < sizeof types / sizeof *types ? types[notice->type] : "other");
    tac_pack_whole(tac_pack_key(map, "tick"), notice->tick);
    write_error(map, &notice->error);
    write_particulars(map, notice, session);
}

void tac_flat_write_stats(tac_buffer *out, const tac_session *session)
{
    tac_session_stats stats = tac_session_stats_default();
    tac_session_read_stats(session, &stats);
    tac_growing_map map = tac_pack_growing_map(out);
    tac_pack_whole(tac_pack_key(map, "round_trip"), stats.round_trip);
    tac_pack_whole(tac_pack_key(map, "input_delay"), stats.input_delay);
    tac_pack_whole(tac_pack_key(map, "predicted_ticks"), stats.predicted_ticks);
    tac_pack_whole(tac_pack_key(map, "rollbacks"), stats.rollbacks);
    tac_pack_whole(tac_pack_key(map, "resumes"), stats.resumes);
    tac_pack_whole(tac_pack_key(map, "desyncs"), stats.desyncs);
    tac_pack_whole(tac_pack_key(map, "unanswered"), stats.unanswered);
    tac_pack_whole(tac_pack_key(map, "bytes_received"), tac_session_bytes_received(session));
}

void tac_flat_write_medium(tac_buffer *out, const tac_medium_info *medium)
{
    tac_growing_map map = tac_pack_growing_map(out);
    tac_pack_whole(tac_pack_key(map, "id"), medium->id);
    tac_pack_text(tac_pack_key(map, "name"), medium->name);
    tac_pack_text(tac_pack_key(map, "type"), tac_medium_type_name(medium->type));
    tac_pack_vector(tac_pack_key(map, "low"), TAC_PLAIN, medium->low);
    tac_pack_vector(tac_pack_key(map, "high"), TAC_PLAIN, medium->high);
    tac_pack_whole(tac_pack_key(map, "revision"), medium->revision);
    tac_pack_whole(tac_pack_key(map, "point_count"), medium->point_count);
    tac_pack_whole(tac_pack_key(map, "points_gone"), medium->points_gone);
    tac_pack_number(tac_pack_key(map, "radius"), medium->radius);
    tac_pack_whole(tac_pack_key(map, "face_count"), medium->face_count);
    tac_pack_whole(tac_pack_key(map, "corners"), medium->corners);
    tac_pack_list(tac_pack_key(map, "cells"), 3);
    for (int axis = 0; axis < 3; axis++)
        tac_pack_whole(out, medium->cells[axis]);
    tac_pack_number(tac_pack_key(map, "spacing"), medium->spacing);
}

tac_status tac_flat_write_body(tac_buffer *out, const tac_session *session, tac_id body, tac_error *error)
{
    tac_body_info info = tac_body_info_default();
    if (!tac_session_find_body(session, (tac_ref){body, NULL}, &info))
        return tac_fail(error, TAC_ERROR_NOT_FOUND, "body", "there is no body %U", body);
    tac_growing_map map = tac_pack_growing_map(out);
    tac_pack_text(tac_pack_key(map, "name"), info.name);
    tac_pack_text(tac_pack_key(map, "type"), tac_body_type_name(info.type));
    tac_pack_vector(tac_pack_key(map, "velocity"), TAC_PLAIN, info.velocity);
    tac_pack_vector(tac_pack_key(map, "angular_velocity"), TAC_PLAIN, info.angular_velocity);
    tac_pack_boolean(tac_pack_key(map, "asleep"), info.asleep);
    tac_pack_whole(tac_pack_key(map, "revision"), info.revision);
    tac_pack_list(tac_pack_key(map, "shapes"), info.shape_count);
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < info.shape_count; i++) {
        tac_shape shape = tac_shape_default(TAC_SPHERE);
        tac_session_shape_at(session, body, i, &shape);
        if (tac_record_variant(tac_shape_schema(), &shape))
            status = tac_record_encode(out, tac_shape_schema(), &shape, TAC_PLAIN, error);
        else
            tac_pack_text(tac_pack_key(tac_pack_growing_map(out), "type"), "unknown");
    }
    return status;
}

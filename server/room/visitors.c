/* What can be had of a room without joining it. */
#include "room/room.h"

/* It joins like any backend, so that hooks and the replay's readers know who sent its commands. */
static tac_status take_issuer(tac_room *room, tac_error *error)
{
    if (room->next_issuer > TAC_LAST_ISSUER)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "the room has given out all of its issuers");
    tac_request *join = tac_request_create(TAC_REQUEST_JOIN, room->next_issuer, TAC_ROLE_BACKEND);
    if (join)
        tac_request_set_text(join, "HTTP API");
    if (!join || !tac_room_queue(room, join)) {
        tac_request_destroy(join);
        return tac_out_of_memory(error);
    }
    room->submissions.issuer = room->next_issuer++;
    return TAC_OK;
}

static tac_status check_space(const tac_room *room, uint32_t ids, tac_error *error)
{
    const tac_submissions *all = &room->submissions;
    const tac_limits *limits = &room->context->limits;
    uint64_t waiting = 0;
    for (size_t i = 0; i < all->list.count; i++)
        waiting += !all->list.items[i].is_settled;
    if (waiting >= limits->max_idempotency_keys)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "%U commands already wait for their ticks (see --max-idempotency-keys)", waiting);
    if (all->queued >= limits->max_backend_queue)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "the commands that wait fill %U bytes (see --max-backend-queue)", all->queued);
    if (all->spawns + ids > UINT32_MAX)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "the API has used up its ids in this room");
    return TAC_OK;
}

tac_status tac_room_submit(tac_room *room, tac_request *request, const tac_mark *mark, tac_error *error)
{
    tac_submissions *all = &room->submissions;
    uint32_t ids = tac_command_spawn_count(&request->command);
    tac_status status = check_space(room, ids, error);
    if (status == TAC_OK && !TAC_LIST_RESERVE(all->list, 1))
        status = tac_out_of_memory(error);
    if (status == TAC_OK && all->issuer == 0)
        status = take_issuer(room, error);
    if (status != TAC_OK)
        return status;
    request->issuer = all->issuer;
    request->sequence = all->sequence + 1;
    request->ids_before = all->spawns;
    request->weight = sizeof *request + request->arena.used;
    tac_command_stamp_ids(&request->command, tac_make_id(all->issuer, (uint32_t)all->spawns + 1));
    if (!tac_room_queue(room, request))
        return tac_out_of_memory(error);
    all->spawns += ids;
    all->queued += request->weight;
    tac_submission *entry = &all->list.items[all->list.count++];
    *entry = (tac_submission){.sequence = ++all->sequence, .has_mark = mark != NULL};
    if (mark)
        entry->mark = *mark;
    return TAC_OK;
}

bool tac_room_is_submitted(const tac_room *room, const tac_request *request)
{
    return request->issuer == room->submissions.issuer && tac_request_is_numbered(request);
}

void tac_room_attend(tac_room *room)
{
    if (room->outcome == TAC_TURN_RESTED || room->outcome == TAC_TURN_TICKED)
        room->retry_at = room->context->now;
    tac_room_want(room);
}

void tac_room_tap(const tac_room *room, const tac_packet *packet)
{
    if (room->tap.hear)
        room->tap.hear(room->tap.context, packet);
}

void tac_room_tap_message(const tac_room *room, tac_message message)
{
    if (!room->tap.hear)
        return;
    tac_packet *packet = tac_packet_of(&message);
    tac_room_tap(room, packet);
    tac_packet_release(packet);
}

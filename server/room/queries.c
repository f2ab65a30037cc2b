/* A room's side of its queries: the door, and the rounds of query/desk.h. */
#include "room/room.h"

/* This much of a player's work counts against its rate as one more command. */
enum { WORK_PER_COMMAND = 1000 };

static tac_status check_ticking(const tac_room *room, tac_error *error)
{
    if (room->phase != TAC_ROOM_OPEN)
        return tac_fail(error, TAC_ERROR_EXPIRED, NULL, "the room has closed");
    if (room->outcome == TAC_TURN_HALTED || room->outcome == TAC_TURN_PAUSED)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "the room is %s between two ticks; ask again once it runs",
                        room->outcome == TAC_TURN_HALTED ? "halted" : "paused");
    return TAC_OK;
}

static tac_status admit(tac_room *room, tac_member *member, const tac_message *message, tac_inquiry *inquiry,
                        tac_error *error)
{
    if (tac_grants_limit_view(&member->grants))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "your token limits what you see, so it allows no queries");
    if (tac_area_narrows(&member->watch.imposed))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "a backend limits what you see, which allows no queries");
    tac_status status = check_ticking(room, error);
    if (status == TAC_OK)
        status = tac_room_check_load(room, member, message, tac_queries_claimed(message), error);
    if (status == TAC_OK)
        status = tac_queries_read(message, &inquiry->arena, &inquiry->queries, &inquiry->count, error);
    if (status != TAC_OK)
        return status;
    if (message->tick != 0 && !(inquiry->still = tac_room_pin_tick(room, message->tick, error)))
        return error->status;
    inquiry->weight = sizeof *inquiry + inquiry->arena.used;
    if (!TAC_LIST_ADD(room->desk.waiting, *inquiry))
        return tac_out_of_memory(error);
    member->queued += inquiry->weight;
    return TAC_OK;
}

void tac_room_take_queries(tac_room *room, tac_member *member, const tac_message *message)
{
    tac_inquiry inquiry = {.issuer = member->issuer,
                           .role = member->role,
                           .spelling = member->outbox->spelling,
                           .listed = tac_message_find(message, TAC_KEY_QUERIES) != NULL,
                           .echo = message->echo,
                           .serial = room->desk.received++};
    member->query_count++;
    tac_error error;
    if (admit(room, member, message, &inquiry, &error) == TAC_OK)
        return;
    tac_still_release(inquiry.still);
    tac_arena_free(&inquiry.arena);
    tac_outbox_say(member->outbox, tac_refusal_of(&inquiry, room->tick, &error));
}

tac_status tac_room_inquire(tac_room *room, tac_inquiry inquiry, uint64_t tick, tac_error *error)
{
    tac_status status = check_ticking(room, error);
    if (status != TAC_OK)
        return status;
    if (!TAC_LIST_RESERVE(room->desk.waiting, 1))
        return tac_out_of_memory(error);
    if (tick != 0 && !(inquiry.still = tac_room_pin_tick(room, tick, error)))
        return error->status;
    inquiry.serial = room->desk.received++;
    room->desk.waiting.items[room->desk.waiting.count++] = inquiry;
    tac_room_attend(room);
    return TAC_OK;
}

/* `refusal` is NULL if they have their results. */
static void reply(tac_room *room, tac_inquiries *inquiries, const tac_error *refusal)
{
    for (size_t i = 0; i < inquiries->count; i++) {
        const tac_inquiry *inquiry = &inquiries->items[i];
        if (inquiry->reader.done)
            inquiry->reader.done(inquiry->reader.context, refusal);
        tac_member *member = tac_room_find_member(room, inquiry->issuer);
        if (!member)
            continue;
        member->queued -= inquiry->weight;
        if (member->role != TAC_ROLE_BACKEND)
            tac_bucket_charge(&member->allowance, inquiry->work / WORK_PER_COMMAND);
        if (refusal)
            tac_outbox_say(member->outbox, tac_refusal_of(inquiry, room->tick, refusal));
        else
            tac_outbox_put(member->outbox, inquiry->results);
    }
    tac_inquiries_clear(inquiries);
}

void tac_room_open_round(tac_room *room)
{
    tac_desk *desk = &room->desk;
    if (desk->phase != TAC_DESK_IDLE || desk->waiting.count == 0)
        return;
    const tac_inquiries empty = desk->round;
    desk->round = desk->waiting;
    desk->waiting = empty;
    desk->phase = TAC_DESK_COPYING;
}

void tac_room_settle_round(tac_room *room)
{
    tac_desk *desk = &room->desk;
    tac_error stopped;
    bool ticking = check_ticking(room, &stopped) == TAC_OK;
    if (desk->phase == TAC_DESK_COPYING) {
        desk->still = tac_still_share(room->turn.still);
        desk->phase = desk->still ? TAC_DESK_READY : TAC_DESK_IDLE;
        if (ticking)
            tac_out_of_memory(&stopped);
        if (!desk->still)
            reply(room, &desk->round, &stopped);
    }
    if (!ticking)
        reply(room, &desk->waiting, &stopped);
}

bool tac_room_claim_round(tac_room *room)
{
    tac_desk *desk = &room->desk;
    bool has_media = room->darkroom.phase == TAC_DARKROOM_READY;
    if (desk->phase != TAC_DESK_READY &&
        (desk->phase != TAC_DESK_IDLE || (desk->ordered.count == 0 && !has_media)))
        return false;
    if (has_media)
        room->darkroom.phase = TAC_DARKROOM_CODING;
    desk->darkroom = has_media ? &room->darkroom : NULL;
    const tac_keyframes empty = desk->encoding;
    desk->encoding = desk->ordered;
    desk->ordered = empty;
    desk->phase = TAC_DESK_ANSWERING;
    return true;
}

void tac_room_answer_round(tac_room *room)
{
    tac_desk_answer(&room->desk, &room->context->limits);
    if (room->desk.darkroom)
        tac_darkroom_code(room->desk.darkroom);
}

void tac_room_close_round(tac_room *room)
{
    tac_desk *desk = &room->desk;
    bool has_states = desk->encoding.count > 0;
    tac_keyframes_deliver(&desk->encoding);
    for (size_t i = 0; has_states && i < room->members.count; i++)
        tac_outbox_wake(room->members.items[i]->outbox);
    reply(room, &desk->round, NULL);
    tac_still_release(desk->still);
    desk->still = NULL;
    desk->phase = TAC_DESK_IDLE;
    if (!desk->darkroom)
        return;
    tac_darkroom_deliver(desk->darkroom);
    desk->darkroom->phase = TAC_DARKROOM_IDLE;
    tac_room_send_media(room);
}

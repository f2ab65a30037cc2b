/* Who is sent what of a tick. */
#include "room/room.h"

/* A state or whole snapshot costs as much as the world is large. Spacing them out by its size keeps a storm
 * of joiners, or a client that never acknowledges, from slowing the ticks. */
enum { BODIES_PER_TICK_OF_SPACING = 1000 };

void tac_room_gather_wishes(tac_room *room)
{
    bool may_send_whole =
        room->tick + 1 >= room->next_whole_tick || room->outcome == TAC_TURN_HALTED || room->turn.resting;
    room->turn.watching.wants_events[TAC_PLAIN] |= room->tap.hear != NULL;
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        if (member->wants_history)
            tac_room_offer_history(room);
        if (member->mode == TAC_MODE_SNAPSHOTS) {
            tac_room_order_snapshot(room, member, may_send_whole);
            continue;
        }
        room->turn.wants_tick |= member->has_world;
        room->turn.wants_state |= may_send_whole && tac_room_owes_state(room, member);
    }
}

void tac_room_answer(tac_room *room, const tac_request *request)
{
    if (!tac_request_is_numbered(request))
        return;
    *(request->status == TAC_OK ? &room->context->tally.applied : &room->context->tally.refused) += 1;
    const tac_message answer = {.type = TAC_MESSAGE_ANSWER,
                                .sequence = request->sequence,
                                .status = request->status,
                                .tick = room->tick,
                                .id = request->spawned,
                                .field = request->field,
                                .text = request->text};
    tac_member *member = tac_room_find_member(room, request->issuer);
    if (member) {
        member->queued -= request->weight;
        tac_outbox_answer(member->outbox, answer);
    } else if (tac_room_is_submitted(room, request)) {
        room->submissions.queued -= request->weight;
        room->submissions.is_untidy = true;
        tac_submission_settle(tac_submissions_find(&room->submissions, request->sequence), &answer);
    }
}

static bool is_addressed(const tac_bulletin *bulletin, const tac_member *member)
{
    if (bulletin->audience == TAC_TO_BACKENDS && member->role != TAC_ROLE_BACKEND)
        return false;
    if (bulletin->audience == TAC_TO_PLAYERS && member->role != TAC_ROLE_PLAYER)
        return false;
    return member->issuer != bulletin->from;
}

static void deliver(const tac_bulletin *bulletin, const tac_member *member)
{
    if (member)
        tac_outbox_put(member->outbox, bulletin->packets[member->outbox->spelling]);
}

static void send_bulletin(const tac_room *room, const tac_bulletin *bulletin)
{
    if (bulletin->audience == TAC_TO_ONE) {
        deliver(bulletin, tac_room_find_member(room, bulletin->to));
        return;
    }
    if (bulletin->audience != TAC_TO_PLAYERS)
        tac_room_tap(room, bulletin->packets[TAC_PLAIN]);
    for (size_t i = 0; i < room->members.count; i++)
        if (is_addressed(bulletin, room->members.items[i]))
            deliver(bulletin, room->members.items[i]);
}

/* A client that has lost step gets the tick before the state, so that it has two worlds of one tick to
 * compare. */
static void send_tick(tac_room *room, tac_member *member)
{
    if (member->mode == TAC_MODE_SNAPSHOTS) {
        tac_room_send_events(room, member);
        return;
    }
    if (member->has_world)
        tac_outbox_put_world(member->outbox, room->turn.tick);
    tac_room_release_pong(room, member);
    if (room->turn.wants_state && tac_room_owes_state(room, member))
        tac_room_send_state(room, member);
}

void tac_room_announce_tick(tac_room *room)
{
    tac_turn *turn = &room->turn;
    room->tick++;
    room->is_mid_tick = false;
    room->left_behind = 0;
    room->body_count = turn->body_count;
    room->medium_count = turn->medium_count;
    for (size_t i = 0; i < turn->requests.count; i++)
        tac_room_answer(room, turn->requests.items[i]);
    tac_requests_clear(&turn->requests);
    turn->requests_run = 0;

    tac_bulletins *bulletins = &room->simulation.bulletins;
    for (size_t i = 0; i < bulletins->count; i++)
        send_bulletin(room, &bulletins->items[i]);
    tac_bulletins_clear(bulletins);
    if (turn->watching.has_events)
        tac_room_tap(room, turn->watching.events[TAC_PLAIN]);

    for (size_t i = 0; i < room->members.count; i++)
        send_tick(room, room->members.items[i]);
    tac_room_send_snapshots(room);
    tac_room_send_timings(room);
    if (turn->wants_state || tac_room_made_whole_snapshot(room))
        room->next_whole_tick = room->tick + 1 + turn->body_count / BODIES_PER_TICK_OF_SPACING;
}

void tac_room_show_newcomers(tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        tac_room_release_pong(room, member);
        if (member->mode == TAC_MODE_LOCKSTEP && room->turn.wants_state && tac_room_owes_state(room, member))
            tac_room_send_state(room, member);
    }
    tac_room_send_snapshots(room);
}

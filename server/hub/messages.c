/* What each message from a client leads to. */
#include "hub/peer.h"

enum { MOST_UNREAD_BY_A_STRANGER = 4096 };

static bool is_deeper(const tac_node *node, uint64_t depth)
{
    if (node->type != TAC_NODE_LIST && node->type != TAC_NODE_MAP)
        return false;
    if (depth == 0)
        return true;
    size_t count = node->type == TAC_NODE_MAP ? 2 * (size_t)node->count : node->count;
    for (size_t i = 0; i < count; i++)
        if (is_deeper(&node->items[i], depth - 1))
            return true;
    return false;
}

static void refuse_frame(tac_peer *peer, const tac_error *error)
{
    tac_error why;
    tac_fail(&why, error->status, NULL, "%s%s%s", error->field, error->field[0] ? ": " : "", error->message);
    tac_peer_dismiss(peer, error->status == TAC_ERROR_MEMORY ? TAC_REASON_UNREADY : TAC_REASON_BAD_FRAME,
                     why.message);
}

static void refuse_out_of_turn(tac_peer *peer, const tac_message *message)
{
    const tac_node *type = tac_message_find(message, TAC_KEY_TYPE);
    const char *name = type->type == TAC_NODE_TEXT ? type->text : tac_message_type_name(message->type);
    tac_error error;
    tac_fail(&error, TAC_ERROR_INVALID, "type", "expected %s, found %q",
             peer->member
                 ? "command, input, message, control, query, ack, interest, media, resync, ping or leave"
                 : "join or ping",
             name);
    refuse_frame(peer, &error);
}

tac_room *tac_peer_look_for_room(tac_peer *peer, const char *name)
{
    tac_room *room = tac_hub_find_room(peer->hub, name);
    if (!room && tac_hub_is_opening(peer->hub, name)) {
        tac_peer_dismiss(peer, TAC_REASON_UNREADY, "the room is still opening");
    } else if (!room) {
        tac_error why;
        tac_fail(&why, TAC_OK, NULL, "there is no room %q", name ? name : TAC_DEFAULT_ROOM);
        tac_peer_dismiss(peer, TAC_REASON_NO_ROOM, why.message);
    }
    return room;
}

/* A stranger needs no key, so it may not have a client's share of memory. */
static void answer_ping(tac_peer *peer, const tac_message *ping)
{
    if (!peer->member && peer->outbox.counted > MOST_UNREAD_BY_A_STRANGER) {
        tac_peer_dismiss(peer, TAC_REASON_TOO_SLOW, "too many pongs are unread");
        return;
    }

    const tac_room *room = peer->room ? peer->room : tac_peer_look_for_room(peer, ping->room);
    if (room)
        tac_room_answer_ping(room, peer->member, &peer->outbox, ping->echo);
}

static bool is_numbered(const tac_message *message)
{
    return message->type == TAC_MESSAGE_COMMAND || message->type == TAC_MESSAGE_MESSAGE ||
           message->type == TAC_MESSAGE_LEND;
}

static void hear_member(tac_peer *peer, tac_reading *reading)
{
    const tac_message *message = &reading->message;
    tac_room *room = peer->room;
    tac_member *member = peer->member;
    tac_message_type type = message->type;
    tac_error error;
    tac_status status = TAC_OK;
    if (is_numbered(message))
        tac_room_take_command(room, member, message, &reading->draft, NULL);
    else if (type == TAC_MESSAGE_INPUT)
        status = tac_room_take_input(room, member, message, &peer->hub->scratch, &error);
    else if (type == TAC_MESSAGE_QUERY)
        tac_room_take_queries(room, member, message);
    else if (type == TAC_MESSAGE_RESYNC && member->mode == TAC_MODE_LOCKSTEP)
        tac_room_take_resync(room, member, message->tick);
    else if (type == TAC_MESSAGE_ACK || type == TAC_MESSAGE_INTEREST || type == TAC_MESSAGE_RESYNC ||
             type == TAC_MESSAGE_MEDIA)
        status = tac_watch_take(room, member, message, &error);
    else
        refuse_out_of_turn(peer, message);
    if (status != TAC_OK)
        refuse_frame(peer, &error);
}

static void dispatch(tac_peer *peer, tac_reading *reading)
{
    const tac_message *message = &reading->message;
    if (peer->member && message->type != TAC_MESSAGE_JOIN) {
        peer->member->has_spoken = true;
        tac_backlog_confirm(&peer->member->backlog, message->received);
    }
    if (message->type == TAC_MESSAGE_PING)
        answer_ping(peer, message);
    else if (message->type == TAC_MESSAGE_LEAVE)
        tac_peer_hear_leave(peer, message);
    else if (peer->member)
        hear_member(peer, reading);
    else if (message->type == TAC_MESSAGE_JOIN)
        tac_peer_join(peer, message);
    else
        refuse_out_of_turn(peer, message);
}

/* A command can be answered as long as its sequence number is sound, and a join of another version
 * deserves to hear that rather than of a field. */
static void handle_malformed(tac_peer *peer, tac_reading *reading)
{
    const tac_message *message = &reading->message;
    bool has_sequence = message->sequence != 0 || !tac_message_find(message, TAC_KEY_SEQUENCE);
    bool other_version = message->protocol != 0 && message->protocol != TAC_PROTOCOL_VERSION;
    if (is_numbered(message) && peer->member && has_sequence)
        tac_room_take_command(peer->room, peer->member, message, &reading->draft, &reading->fault);
    else if (message->type == TAC_MESSAGE_JOIN && !peer->member && other_version)
        tac_peer_join(peer, message);
    else
        refuse_frame(peer, &reading->fault);
}

void tac_read_frame(tac_reading *reading, tac_bytes frame, tac_arena *arena)
{
    uint64_t depth = reading->max_depth;
    reading->fault.status =
        tac_message_read(frame.bytes, frame.size, arena, &reading->message, &reading->fault);
    reading->is_too_deep = depth < TAC_MAX_DEPTH && is_deeper(&reading->message.map, depth);
    if (reading->is_too_deep)
        tac_fail(&reading->fault, TAC_ERROR_DAMAGED, NULL, "lists and maps are nested more than %U deep",
                 depth);
}

void tac_peer_handle_reading(tac_peer *peer, tac_reading *reading, bool reliable)
{
    if (peer->member && tac_member_is_leaving(peer->member))
        return;
    tac_message_type type = reading->message.type;
    if (reading->is_too_deep)
        refuse_frame(peer, &reading->fault);
    else if (reading->fault.status != TAC_OK)
        handle_malformed(peer, reading);
    /* The other lane may overtake the join. */
    else if (reliable || type == TAC_MESSAGE_PING || (peer->member && tac_message_is_latest_wins(type)))
        dispatch(peer, reading);
}

void tac_peer_handle_frame(tac_peer *peer, tac_bytes frame, bool reliable)
{
    tac_hub *hub = peer->hub;
    tac_reading reading = {.max_depth = hub->context.limits.max_depth};
    tac_read_frame(&reading, frame, &hub->scratch);
    tac_peer_handle_reading(peer, &reading, reliable);
    tac_command_draft_free(&reading.draft);
    tac_arena_clear(&hub->scratch);
}

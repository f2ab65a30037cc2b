/* The door for commands: all that can be judged of one without the world. */
#include "room/room.h"

/* A batch that is tried on a copy of the world counts against a player's rate by the size of that. */
enum { BODIES_COPIED_PER_COMMAND = 100 };

/* Lockstep clients are sent every byte, so a large command must count for more than a small one. */
static uint64_t cost_of(const tac_message *message, uint64_t parts)
{
    uint64_t kibibytes = message->size / 1024;
    return kibibytes > parts ? kibibytes : parts;
}

static uint64_t queue_limit(const tac_room *room, const tac_member *member)
{
    const tac_limits *limits = &room->context->limits;
    return member->role == TAC_ROLE_BACKEND ? limits->max_backend_queue : limits->max_player_queue;
}

/* A bucket counts up to a million. */
static uint64_t granted(uint64_t grant, uint64_t limit)
{
    enum { MOST = 1000000 };
    uint64_t value = tac_grant_or(grant, limit);
    return value < MOST ? value : MOST;
}

tac_status tac_room_check_load(const tac_room *room, tac_member *member, const tac_message *message,
                               uint64_t parts, tac_error *error)
{
    uint64_t cost = cost_of(message, parts);
    const tac_limits *limits = &room->context->limits;
    if (room->phase == TAC_ROOM_CLOSED)
        return tac_fail(error, TAC_ERROR_EXPIRED, NULL, "the room has closed");
    if (member->queued + member->outbox->answers >= queue_limit(room, member))
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "your commands, queries and unread answers fill %U bytes; read the answers first",
                        queue_limit(room, member));
    if (member->role == TAC_ROLE_BACKEND)
        return TAC_OK;
    if (room->outcome == TAC_TURN_HALTED)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "the room is halted, and takes only a backend's commands");
    uint64_t rate = granted(member->grants.command_rate, limits->command_rate);
    uint64_t burst = granted(member->grants.command_burst, limits->command_burst);
    if (!tac_bucket_take(&member->allowance, cost, rate, burst, room->context->now))
        return tac_fail(
            error, TAC_ERROR_LIMIT, NULL,
            "a player may send %U commands and queries a second and %U at once, and this counts as %U", rate,
            burst, cost);
    if (message->type == TAC_MESSAGE_MESSAGE &&
        !tac_bucket_take(&member->message_allowance, cost, limits->message_rate, 2 * limits->message_rate,
                         room->context->now))
        return tac_fail(
            error, TAC_ERROR_LIMIT, NULL,
            "a player may send %U game messages a second and twice that at once, and this counts as %U",
            limits->message_rate, cost);
    return TAC_OK;
}

static tac_status check_role(const tac_member *member, const tac_message *message, tac_error *error)
{
    if (member->role == TAC_ROLE_BACKEND)
        return TAC_OK;
    if (message->type == TAC_MESSAGE_LEND)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "only a backend may lend a body");
    if (message->type == TAC_MESSAGE_COMMAND && member->role == TAC_ROLE_SPECTATOR)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "a spectator may send no commands");
    if (message->to != TAC_SAY_TO_BACKENDS && !(member->grants.flags & TAC_GRANT_MESSAGES))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "to",
                        "a message to other players needs the grant \"messages\"");
    return TAC_OK;
}

/* For a "message" or "lend". */
static tac_status read_post(const tac_room *room, const tac_message *message, tac_request *request,
                            tac_error *error)
{
    static const tac_key keys[] = {TAC_KEY_TYPE,    TAC_KEY_SEQUENCE, TAC_KEY_TICK,
                                   TAC_KEY_EXPIRES, TAC_KEY_TO,       TAC_KEY_PAYLOAD};
    static const tac_key loan_keys[] = {TAC_KEY_TYPE, TAC_KEY_SEQUENCE, TAC_KEY_TICK, TAC_KEY_EXPIRES,
                                        TAC_KEY_TO,   TAC_KEY_BODY,     TAC_KEY_NAME, TAC_KEY_ACCESS};
    bool is_loan = message->type == TAC_MESSAGE_LEND;
    tac_status status =
        is_loan ? tac_message_check_keys(message, loan_keys, sizeof loan_keys / sizeof *loan_keys, error)
                : tac_message_check_keys(message, keys, sizeof keys / sizeof *keys, error);
    if (status != TAC_OK)
        return status;
    bool to_many = message->to == 0 || (!is_loan && message->to == TAC_SAY_TO_ALL);
    if (!to_many && (message->to > TAC_MAX_ISSUER || !tac_room_find_member(room, (uint32_t)message->to)))
        return tac_fail(error, TAC_ERROR_NOT_FOUND, "to", "there is no client %U in the room", message->to);
    return tac_request_fill(request, message) ? TAC_OK : tac_out_of_memory(error);
}

/* `used` is how many ids the member had used before this command. */
static tac_status stamp_ids(tac_member *member, uint64_t used, tac_command *command, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    uint64_t spawns = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ids = tac_command_id_count(&parts[i]);
        if (ids == 0)
            continue;
        tac_id stated = tac_command_id(&parts[i]);
        if (spawns == 0 && tac_id_issuer(stated) == member->issuer && tac_id_counter(stated) > used)
            used = tac_id_counter(stated) - 1;
        if (used + spawns + ids > UINT32_MAX)
            return tac_fail(error, TAC_ERROR_LIMIT, "id", "your ids are used up; join again for more");
        tac_id due = tac_make_id(member->issuer, (uint32_t)(used + spawns + 1));
        spawns += ids;
        if (stated != TAC_NO_ID && stated != due) {
            tac_fail(error, TAC_ERROR_FORBIDDEN, "id", "%U is not yours to use; %U was next", stated, due);
            if (command->op == TAC_BATCH)
                tac_error_within_item(error, "commands", i);
            return TAC_ERROR_FORBIDDEN;
        }
    }
    tac_command_stamp_ids(command, tac_make_id(member->issuer, (uint32_t)used + 1));
    member->spawns = used + spawns;
    return TAC_OK;
}

static tac_status check_timing(const tac_room *room, const tac_request *request, tac_error *error)
{
    uint64_t furthest = room->tick + 1 + room->context->limits.max_ahead * room->clock.rate / 1000;
    if (request->role != TAC_ROLE_BACKEND && request->asked > furthest)
        return tac_fail(error, TAC_ERROR_LIMIT, "tick", "%U is too far ahead; the furthest now is %U",
                        request->asked, furthest);
    if (request->expires != 0 && request->expires < request->asked)
        return tac_fail(error, TAC_ERROR_EXPIRED, "expires", "it expires at tick %U, before its tick %U",
                        request->expires, request->asked);
    return TAC_OK;
}

/* For a command that is not worth a place in the inbox or the replay, since only the network limits how
 * many of them there can be. */
static void turn_away(const tac_room *room, const tac_member *member, const tac_error *error)
{
    room->context->tally.refused++;
    tac_outbox_say(member->outbox, (tac_message){.type = TAC_MESSAGE_ANSWER,
                                                 .sequence = member->sequence,
                                                 .status = error->status,
                                                 .tick = room->tick,
                                                 .text = error->message});
}

static tac_status read_request(const tac_room *room, tac_member *member, const tac_message *message,
                               tac_command_draft *draft, tac_request *request, tac_error *error)
{
    tac_status status = check_role(member, message, error);
    if (status != TAC_OK)
        return status;
    if (request->kind != TAC_REQUEST_COMMAND)
        return read_post(room, message, request, error);
    tac_draft_command(draft, message);
    if (!draft->has_command) {
        *error = draft->fault;
        return error->status;
    }
    request->has_command = true;
    request->command = draft->command;
    request->arena = draft->arena;
    draft->has_command = false;
    draft->arena = (tac_arena){0};
    return stamp_ids(member, request->ids_before, &request->command, error);
}

static tac_request *make_request(const tac_room *room, tac_member *member, uint64_t used_ids,
                                 const tac_message *message, tac_command_draft *draft,
                                 const tac_error *malformed)
{
    tac_request *request =
        tac_request_create(tac_request_kind_of(message->type), member->issuer, member->role);
    if (!request)
        return NULL;
    request->grants = member->grants;
    request->sequence = member->sequence;
    request->ids_before = used_ids;
    request->asked = message->tick;
    request->expires = message->expires;
    tac_error error;
    if (malformed)
        tac_request_refuse(request, malformed);
    else if (read_request(room, member, message, draft, request, &error) != TAC_OK ||
             check_timing(room, request, &error) != TAC_OK)
        tac_request_refuse(request, &error);
    request->weight = sizeof *request + request->arena.used;
    return request;
}

void tac_room_take_command(tac_room *room, tac_member *member, const tac_message *message,
                           tac_command_draft *draft, const tac_error *malformed)
{
    if (message->sequence != 0 && message->sequence <= member->sequence)
        return;
    member->sequence = message->sequence != 0 ? message->sequence : member->sequence + 1;
    tac_outline_command(draft, message);
    uint64_t used_ids = member->spawns;
    member->spawns += draft->spawns;

    tac_error error;
    if (tac_room_check_load(room, member, message, draft->parts, &error) != TAC_OK) {
        turn_away(room, member, &error);
        return;
    }
    tac_request *request = make_request(room, member, used_ids, message, draft, malformed);
    if (request && request->has_command && member->role != TAC_ROLE_BACKEND &&
        tac_command_copies_world(&request->command))
        tac_bucket_charge(&member->allowance, room->body_count / BODIES_COPIED_PER_COMMAND);
    if (request && tac_room_queue(room, request)) {
        member->queued += request->weight;
        return;
    }
    tac_request_destroy(request);
    tac_out_of_memory(&error);
    turn_away(room, member, &error);
}

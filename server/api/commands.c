/* Submitting a command. room/submissions.h keeps what makes a retry safe. */
#include <sodium.h>

#include "api/call.h"
#include "api/json.h"

typedef struct submitting {
    tac_request *request; /* until the room has it */
    tac_mark mark;
    tac_settings limits; /* for building */
    bool is_listed;      /* it came as "commands" */
    uint64_t sequence;
} submitting;

static tac_status check_has_no_ids(const tac_command *command, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (tac_command_id_count(&parts[i]) == 0 || tac_command_id(&parts[i]) == TAC_NO_ID)
            continue;
        tac_fail(error, TAC_ERROR_INVALID, "id", "leave it out: the server gives the ids");
        if (command->op == TAC_BATCH)
            tac_error_within_item(error, "commands", i);
        return TAC_ERROR_INVALID;
    }
    return TAC_OK;
}

/* A list stands for a batch, whose errors already begin with "commands". */
static void place_error(const submitting *state, tac_error *error)
{
    if (!state->is_listed)
        tac_error_within(error, "command");
}

static tac_status decode(submitting *state, const tac_node *document, tac_error *error)
{
    const tac_node *single = tac_node_find(document, "command"), *list = tac_node_find(document, "commands");
    if (!single == !list)
        return tac_fail(error, TAC_ERROR_INVALID, "body",
                        "give either one \"command\" or a list of \"commands\"");
    state->is_listed = list != NULL;
    const tac_node items[] = {{.type = TAC_NODE_TEXT, .count = 2, .text = "op"},
                              {.type = TAC_NODE_TEXT, .count = 5, .text = "batch"},
                              {.type = TAC_NODE_TEXT, .count = 8, .text = "commands"},
                              list ? *list : *single};
    const tac_node batch = {.type = TAC_NODE_MAP, .count = 2, .items = items};
    tac_request *request = state->request;
    tac_status status = tac_command_decode(list ? &batch : single, &request->arena, &request->command, error);
    request->has_command = status == TAC_OK;
    if (status == TAC_OK)
        status = check_has_no_ids(&request->command, error);
    if (status != TAC_OK)
        place_error(state, error);
    return status;
}

static void make_mark(const tac_call *call, tac_mark *mark)
{
    uint8_t digest[TAC_DIGEST_SIZE];
    crypto_generichash(digest, sizeof digest, (const unsigned char *)call->key, strlen(call->key), NULL, 0);
    memcpy(mark->key, digest, sizeof mark->key);
    tac_digest_of(&call->document, digest);
    memcpy(mark->content, digest, sizeof mark->content);
}

static tac_status read_command(tac_call *call, tac_error *error)
{
    submitting *state = call->state;
    const tac_node *document = &call->document;
    tac_request *request = state->request = tac_request_create(TAC_REQUEST_COMMAND, 0, TAC_ROLE_BACKEND);
    if (!request)
        return tac_out_of_memory(error);
    request->grants = tac_grants_of(TAC_GRANT_ALL);
    tac_status status = TAC_CHECK_KEYS(document, error, "command", "commands", "tick", "expires");
    if (status == TAC_OK)
        status = tac_read_whole(document, "tick", TAC_LAST_SCENE_TICK, &request->asked, error);
    if (status == TAC_OK)
        status = tac_read_whole(document, "expires", TAC_LAST_SCENE_TICK, &request->expires, error);
    if (status == TAC_OK && request->expires != 0 && request->expires < request->asked)
        return tac_fail(error, TAC_ERROR_INVALID, "expires", "it expires at tick %U, before its tick %U",
                        request->expires, request->asked);
    if (status == TAC_OK)
        status = decode(state, document, error);
    if (status == TAC_OK && call->key[0])
        make_mark(call, &state->mark);
    tac_arena_free(&call->arena);
    return status;
}

static void build(tac_call *call)
{
    submitting *state = call->state;
    call->error.status = tac_command_build(&state->request->command, &state->limits, &call->error);
    if (call->error.status != TAC_OK)
        place_error(state, &call->error);
}

static void reply_of_outcome(tac_call *call, const tac_room *room, const tac_submission *outcome)
{
    if (outcome->status != TAC_OK) {
        tac_error error;
        tac_fail(&error, outcome->status, outcome->field, "%s",
                 outcome->text ? outcome->text : "it was refused");
        if (strcmp(error.field, "expires") != 0)
            place_error(call->state, &error);
        tac_call_fail(call, TAC_HTTP_REFUSED, &error);
        return;
    }
    json_t *json = json_pack("{ss sI sI}", "status", outcome->is_settled ? "applied" : "waiting", "issuer",
                             (json_int_t)room->submissions.issuer, "sequence", (json_int_t)outcome->sequence);
    if (outcome->is_settled)
        call->output.failed |=
            json_object_set_new(json, "tick", json_integer((json_int_t)outcome->tick)) != 0;
    if (outcome->spawned != TAC_NO_ID)
        call->output.failed |=
            json_object_set_new(json, "id", json_integer((json_int_t)outcome->spawned)) != 0;
    tac_call_reply(call, outcome->is_settled ? TAC_HTTP_OK : TAC_HTTP_ACCEPTED, json);
}

static void reply_once_stored(tac_call *call, tac_room *room)
{
    const tac_submission *outcome =
        tac_submissions_find(&room->submissions, ((const submitting *)call->state)->sequence);
    if (outcome->is_settled || tac_call_is_stored(call, room))
        reply_of_outcome(call, room, outcome);
    else if (room->phase == TAC_ROOM_CLOSED)
        tac_call_fail_closed(call, room);
}

static void await_outcome(tac_call *call, tac_room *room, uint64_t sequence)
{
    ((submitting *)call->state)->sequence = sequence;
    tac_call_watch_change(call, room, reply_once_stored);
}

static void answer_again(tac_call *call, tac_room *room, const tac_submission *earlier)
{
    const submitting *state = call->state;
    if (memcmp(earlier->mark.content, state->mark.content, sizeof state->mark.content) != 0)
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, TAC_ERROR_TAKEN, "Idempotency-Key",
                      "%q has been used for another command", call->key);
    else if (earlier->is_settled)
        reply_of_outcome(call, room, earlier);
    else
        await_outcome(call, room, earlier->sequence);
}

/* Geometry is built before the room has the command, which then never waits where the replay cannot see it.
 */
static void submit(tac_call *call, tac_room *room)
{
    submitting *state = call->state;
    bool has_key = call->key[0] != '\0';
    const tac_submission *earlier =
        has_key ? tac_submissions_find_key(&room->submissions, state->mark.key) : NULL;
    tac_error error;
    if (earlier) {
        answer_again(call, room, earlier);
    } else if (tac_command_needs_building(&state->request->command)) {
        state->limits = room->workshop.limits;
        tac_call_lend(call, build, tac_call_proceed);
    } else if (tac_room_submit(room, state->request, has_key ? &state->mark : NULL, &error) == TAC_OK) {
        state->request = NULL;
        await_outcome(call, room, room->submissions.sequence);
    } else {
        tac_call_fail(call, error.status == TAC_ERROR_LIMIT ? TAC_HTTP_TOO_MANY : TAC_HTTP_UNAVAILABLE,
                      &error);
    }
}

static void release(void *state)
{
    tac_request_destroy(((submitting *)state)->request);
}

const tac_route tac_route_submit = {.method = "POST",
                                    .path = "/v1/rooms/{name}/commands",
                                    .act = submit,
                                    .read = read_command,
                                    .needs_room = true,
                                    .body = TAC_BODY_LARGE,
                                    .state_size = sizeof(submitting),
                                    .release = release};

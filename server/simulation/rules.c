/* What a hook may ask for. Each becomes a request of the server's own, which runs when the hook returns. */
#include "simulation/simulation.h"

static tac_request *start_request(tac_rules *rules, tac_request_kind kind)
{
    return TAC_LIST_RESERVE(rules->submitted, 1)
               ? tac_request_create(kind, TAC_SERVER_ISSUER, TAC_ROLE_BACKEND)
               : NULL;
}

static tac_status finish_request(tac_rules *rules, tac_request *request, tac_status status)
{
    if (status != TAC_OK) {
        tac_request_destroy(request);
        return status;
    }
    request->sequence = ++rules->sequence;
    rules->submitted.items[rules->submitted.count++] = request;
    return TAC_OK;
}

static tac_status submit(tac_rules *rules, const tac_command *command, tac_id *spawned, tac_error *error)
{
    tac_status status = tac_command_check(command, error);
    if (status != TAC_OK)
        return status;
    tac_request *request = start_request(rules, TAC_REQUEST_COMMAND);
    if (!request)
        return tac_out_of_memory(error);
    status = tac_command_share(command, &request->arena, &request->command, error);
    request->has_command = status == TAC_OK;
    uint32_t spawns = status == TAC_OK ? tac_command_spawn_count(&request->command) : 0;
    if (spawns > UINT32_MAX - rules->spawns)
        status = tac_fail(error, TAC_ERROR_LIMIT, NULL, "the server's ids in this room are used up");
    if (status == TAC_OK) {
        tac_id first = tac_make_id(TAC_SERVER_ISSUER, rules->spawns + 1);
        tac_command_stamp_ids(&request->command, first);
        rules->spawns += spawns;
        if (spawned)
            *spawned = spawns > 0 ? first : TAC_NO_ID;
    }
    return finish_request(rules, request, status);
}

static tac_status post(tac_rules *rules, const tac_message *message, tac_error *error)
{
    tac_request *request = start_request(rules, tac_request_kind_of(message->type));
    bool kept = request && tac_request_fill(request, message);
    return finish_request(rules, request, kept ? TAC_OK : tac_out_of_memory(error));
}

const tac_rule_calls *tac_server_rule_calls(void)
{
    static const tac_rule_calls calls = {submit, post};
    return &calls;
}

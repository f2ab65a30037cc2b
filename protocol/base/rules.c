#include <tactus/internal/rules.h>

static const tac_rule_calls *calls_of(tac_rules *rules)
{
    return *(const tac_rule_calls *const *)(void *)rules;
}

tac_status tac_rules_submit(tac_rules *rules, const tac_command *command, tac_id *spawned, tac_error *error)
{
    return calls_of(rules)->submit(rules, command, spawned, error);
}

static tac_status post(tac_rules *rules, const tac_message *message, tac_error *error)
{
    return calls_of(rules)->post ? calls_of(rules)->post(rules, message, error) : TAC_OK;
}

tac_status tac_rules_say(tac_rules *rules, uint32_t to, tac_bytes payload, tac_error *error)
{
    if (payload.size > INT32_MAX)
        return tac_fail(error, TAC_ERROR_LIMIT, "payload", "must be under 2 GiB");
    return post(rules, &(tac_message){.type = TAC_MESSAGE_MESSAGE, .to = to, .payload = payload}, error);
}

tac_status tac_rules_lend(tac_rules *rules, tac_id body, uint32_t to, tac_access access, tac_error *error)
{
    if ((uint32_t)access > TAC_ACCESS_COMMANDS)
        return tac_fail(error, TAC_ERROR_INVALID, "access", "must be none, input or commands");
    return post(rules, &(tac_message){.type = TAC_MESSAGE_LEND, .body = body, .to = to, .access = access},
                error);
}

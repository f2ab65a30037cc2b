#include "session/prediction/guesses.h"

#include <stdlib.h>

void tac_guesses_free(tac_guesses *guesses)
{
    free(guesses->commands.items);
    tac_arena_free(&guesses->arena);
}

static tac_status submit(tac_rules *rules, const tac_command *command, tac_id *spawned, tac_error *error)
{
    tac_guesses *guesses = (void *)rules;
    tac_status status = tac_command_check(command, error);
    if (status != TAC_OK)
        return status;
    if (!TAC_LIST_RESERVE(guesses->commands, 1))
        return tac_out_of_memory(error);
    tac_command *copy = &guesses->commands.items[guesses->commands.count];
    status = tac_command_share(command, &guesses->arena, copy, error);
    if (status != TAC_OK)
        return status;
    guesses->commands.count++;

    tac_id first = tac_make_id(TAC_SERVER_ISSUER, guesses->ids_used + 1);
    uint32_t ids = tac_command_spawn_count(copy);
    tac_command_stamp_ids(copy, first);
    guesses->ids_used += ids;
    if (spawned)
        *spawned = ids > 0 ? first : TAC_NO_ID;
    return TAC_OK;
}

static void apply_submitted(tac_guesses *guesses, tac_world *world)
{
    for (size_t i = 0; i < guesses->commands.count; i++) {
        tac_world_apply(world, &guesses->commands.items[i], NULL, NULL);
        tac_command_release(&guesses->commands.items[i]);
    }
    guesses->commands.count = 0;
    tac_arena_clear(&guesses->arena);
}

void tac_guesses_open_tick(tac_guesses *guesses, const tac_world *stepped, tac_world *world)
{
    const tac_hooks *hooks = &guesses->hooks;
    static const tac_rule_calls calls = {submit, NULL};
    guesses->calls = &calls;
    if (hooks->after_step)
        hooks->after_step(hooks->context, stepped, (void *)guesses);
    apply_submitted(guesses, world);
    if (hooks->before_step)
        hooks->before_step(hooks->context, world, (void *)guesses);
    apply_submitted(guesses, world);
}

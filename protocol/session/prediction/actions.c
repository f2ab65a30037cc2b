#include "session/prediction/actions.h"

#include <stdlib.h>

/* Actions are marked by emptying them, and swept out once a tick. */
static void empty(tac_action *action)
{
    if (action->command.op)
        tac_command_release(&action->command);
    tac_arena_free(&action->arena);
    action->command.op = 0;
}

void tac_actions_free(tac_actions *actions)
{
    for (size_t i = 0; i < actions->count; i++)
        empty(&actions->items[i]);
    free(actions->items);
}

void tac_actions_add(tac_actions *actions, tac_action action)
{
    tac_command given = action.command;
    if (tac_command_copy(&given, &action.arena, &action.command, NULL) != TAC_OK) {
        tac_arena_free(&action.arena);
        return;
    }
    bool built = !tac_command_needs_building(&action.command) ||
                 tac_command_build(&action.command, NULL, NULL) == TAC_OK;
    if (!built || !TAC_LIST_ADD(*actions, action))
        empty(&action);
}

void tac_actions_take_answer(tac_actions *actions, uint64_t sequence, bool applied, uint64_t tick)
{
    for (size_t i = 0; sequence > 0 && i < actions->count && actions->items[i].sequence <= sequence; i++) {
        tac_action *action = &actions->items[i];
        if (action->sequence != sequence)
            continue;
        action->answered = true;
        action->tick = tick;
        if (!applied)
            empty(action);
    }
}

static bool is_input_for(const tac_action *action, tac_id body)
{
    return action->sequence == 0 && action->command.op && action->command.body.id == body;
}

static bool is_same_input(const tac_command *a, const tac_command *b)
{
    return a->set_input.buttons == b->set_input.buttons &&
           memcmp(a->set_input.axes, b->set_input.axes, sizeof a->set_input.axes) == 0;
}

void tac_actions_take_input(tac_actions *actions, tac_id body, const tac_command *input, uint64_t tick)
{
    bool overtaken = !input;
    for (size_t i = actions->count; i-- > 0;) {
        tac_action *action = &actions->items[i];
        if (!is_input_for(action, body))
            continue;
        overtaken = overtaken || (action->tick <= tick && is_same_input(&action->command, input));
        if (overtaken)
            empty(action);
    }
}

void tac_actions_settle(tac_actions *actions, uint64_t tick, uint64_t patience)
{
    size_t kept = 0;
    for (size_t i = 0; i < actions->count; i++) {
        tac_action *action = &actions->items[i];
        if (action->sequence ? action->answered && action->tick <= tick : action->tick + patience <= tick)
            empty(action);
        if (action->command.op)
            actions->items[kept++] = *action;
    }
    actions->count = kept;
}

static bool is_due(const tac_action *action, uint64_t tick, bool first)
{
    return action->command.op && (action->tick == tick || (first && action->tick < tick)) &&
           (action->expires == 0 || action->expires >= tick);
}

tac_status tac_actions_apply(const tac_actions *actions, tac_world *world, bool first, tac_error *error)
{
    uint64_t tick = tac_world_tick(world) + 1;
    for (int inputs = 0; inputs <= 1; inputs++)
        for (size_t i = 0; i < actions->count; i++) {
            const tac_action *action = &actions->items[i];
            if ((action->sequence == 0) == inputs && is_due(action, tick, first) &&
                tac_world_apply(world, &action->command, NULL, error) == TAC_ERROR_MEMORY)
                return TAC_ERROR_MEMORY;
        }
    return TAC_OK;
}

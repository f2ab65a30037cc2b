/* Making the world's inputs those that clients hold. A tick is given them all, so silence, leaving and the
 * end of a loan are one case: an input that is no longer there. */
#include "simulation/simulation.h"

static const tac_input_sample neutral;

/* A refusal is not recorded, as it would be again at every tick. */
static tac_status apply(tac_simulation *simulation, const tac_input_sample *sample)
{
    if (!TAC_LIST_RESERVE(simulation->changed_inputs, 1))
        return TAC_ERROR_MEMORY;
    const tac_command command = tac_input_command(sample);
    tac_status status = tac_world_apply(simulation->world, &command, NULL, NULL);
    if (status != TAC_OK)
        return status;
    simulation->changed_inputs.items[simulation->changed_inputs.count++] = *sample;
    tac_recorder_add_entry(
        &simulation->recorder,
        &(tac_replay_entry){.kind = TAC_ENTRY_APPLIED, .sender = sample->issuer, .command = &command});
    return TAC_OK;
}

static tac_status judge(const tac_simulation *simulation, const tac_held_input *input)
{
    const tac_input_sample *sample = &input->sample;
    if (!input->privileged && tac_id_issuer(sample->body) != sample->issuer &&
        tac_loans_access(&simulation->loans, sample->body, sample->issuer) == TAC_ACCESS_NONE)
        return TAC_ERROR_FORBIDDEN;
    tac_body_info info = tac_body_info_default();
    return tac_world_find_body(simulation->world, (tac_ref){.id = sample->body}, &info) ? TAC_OK
                                                                                        : TAC_ERROR_NOT_FOUND;
}

/* Walks a list that is in the order of senders and bodies. NULL if it lacks this pair. */
static const tac_input_sample *advance_to(const tac_input_samples *list, size_t *at,
                                          const tac_input_sample *wanted)
{
    for (; *at < list->count; ++*at) {
        const tac_input_sample *item = &list->items[*at];
        if (item->issuer > wanted->issuer || (item->issuer == wanted->issuer && item->body >= wanted->body))
            return item->issuer == wanted->issuer && item->body == wanted->body ? item : NULL;
    }
    return NULL;
}

/* A body has one input, so when one of its senders lets go, another's takes over. */
static void release(tac_simulation *simulation, const tac_input_samples *held, const tac_input_sample *gone)
{
    apply(simulation, &(tac_input_sample){.body = gone->body, .issuer = gone->issuer});
    for (size_t i = held->count; i-- > 0;)
        if (held->items[i].body == gone->body) {
            apply(simulation, &held->items[i]);
            return;
        }
}

void tac_run_inputs(tac_simulation *simulation, tac_turn *turn)
{
    tac_input_samples *before = &simulation->held_inputs, *now = &simulation->spare_inputs;
    now->count = 0;
    if (!TAC_LIST_RESERVE(*now, turn->inputs.count))
        return;
    size_t at = 0;
    for (size_t i = 0; i < turn->inputs.count; i++) {
        tac_held_input *input = &turn->inputs.items[i];
        input->status = judge(simulation, input);
        if (input->status != TAC_OK || tac_inputs_match(&input->sample, &neutral))
            continue;
        const tac_input_sample *earlier = advance_to(before, &at, &input->sample);
        if (!earlier || !tac_inputs_match(earlier, &input->sample))
            input->status = apply(simulation, &input->sample);
        if (input->status == TAC_OK)
            now->items[now->count++] = input->sample;
    }
    at = 0;
    for (size_t i = 0; i < before->count; i++)
        if (!advance_to(now, &at, &before->items[i]))
            release(simulation, now, &before->items[i]);
    const tac_input_samples swapped = *before;
    *before = *now;
    *now = swapped;
}

/* What it held is left neutral, which no held input is, so the next tick replaces or releases it. */
bool tac_recall_input(tac_simulation *simulation, uint32_t issuer, tac_id body, bool is_held)
{
    tac_input_samples *held = &simulation->held_inputs;
    const tac_input_sample sample = {.issuer = issuer, .body = body};
    size_t at = 0;
    bool was_held = advance_to(held, &at, &sample) != NULL;
    if (was_held && !is_held)
        memmove(&held->items[at], &held->items[at + 1], (--held->count - at) * sizeof sample);
    if (was_held || !is_held)
        return true;
    if (!TAC_LIST_RESERVE(*held, 1))
        return false;
    memmove(&held->items[at + 1], &held->items[at], (held->count++ - at) * sizeof sample);
    held->items[at] = sample;
    return true;
}

/* A halted tick may take more commands, which clients would apply before these inputs. So there they are
 * logged as commands, in their true place. */
void tac_log_inputs(tac_simulation *simulation, bool halted)
{
    for (size_t i = 0; i < simulation->changed_inputs.count; i++) {
        const tac_input_sample *sample = &simulation->changed_inputs.items[i];
        if (halted) {
            const tac_command command = tac_input_command(sample);
            tac_lockstep_log_command(&simulation->log, sample->issuer, 0, &command);
        } else {
            tac_lockstep_log_input(&simulation->log, sample, tac_world_tick(simulation->world));
        }
    }
    simulation->changed_inputs.count = 0;
}

#include "commands/batch.h"

#include "commands/check.h"
#include "commands/rules.h"
#include "state/changes.h"
#include "state/geometries.h"

static tac_status count_unforeseen(void *count, const tac_command *command, tac_error *error)
{
    (void)error;
    *(uint32_t *)count += !rules_of(command)->foresees;
    return TAC_OK;
}

bool tac_command_copies_world(const tac_command *command)
{
    tac_command whole;
    if (tac_schema_read(tac_command_schema(), command, 0, &whole, NULL) != TAC_OK || whole.op != TAC_BATCH ||
        whole.batch.command_count < 2 || tac_schema_check(tac_command_schema(), command, NULL) != TAC_OK)
        return false;
    uint32_t unforeseen = 0;
    tac_each_command(command, count_unforeseen, &unforeseen, NULL);
    return unforeseen > 0;
}

typedef struct trial {
    const tac_command *batch;
    tac_world *copy;
    tac_id first_made;
} trial;

static tac_status try_command(void *context, const tac_command *command, tac_error *error)
{
    trial *so_far = context;
    return tac_world_apply(so_far->copy, command, so_far->first_made ? NULL : &so_far->first_made, error);
}

bool tac_find_performed(const tac_command *command, tac_command *alone)
{
    if (tac_schema_read(tac_command_schema(), command, 0, alone, NULL) != TAC_OK)
        return false;
    if (alone->op == TAC_BATCH && alone->batch.command_count == 1 && alone->batch.commands &&
        tac_schema_read(tac_command_schema(), alone->batch.commands, 0, alone, NULL) != TAC_OK)
        return false;
    const tac_variant *op = tac_record_variant(tac_command_schema(), alone);
    return op && op->rules && op->rules->perform;
}

tac_status tac_try_on_copy(tac_world *world, tac_trial_run *run, void *context, tac_error *error)
{
    if (!world->spare)
        TRY(tac_world_create(NULL, &world->host, &world->spare, error));
    tac_world *copy = world->spare;
    tac_status status = tac_world_copy(copy, world, error);
    if (status == TAC_OK)
        status = tac_begin_change(copy) ? run(copy, context, error) : tac_out_of_memory(error);
    if (status == TAC_OK) {
        /* A trial within the trial has left the copy a spare of its own, which stays with it. */
        tac_world former = *world;
        former.spare = copy->spare;
        *world = *copy;
        *copy = former;
        world->spare = copy;
    }
    tac_release_geometries(copy);
    copy->geometries.count = 0;
    return status;
}

static tac_status try_batch(tac_world *copy, void *context, tac_error *error)
{
    trial *so_far = context;
    so_far->copy = copy;
    return tac_each_command(so_far->batch, try_command, so_far, error);
}

tac_status tac_apply_to_copy(tac_world *world, const tac_command *batch, tac_id *spawned, tac_error *error)
{
    trial so_far = {.batch = batch};
    TRY(tac_try_on_copy(world, try_batch, &so_far, error));
    if (spawned)
        *spawned = so_far.first_made;
    return TAC_OK;
}

#include "commands/batch.h"

#include "commands/check.h"
#include "commands/rules.h"
#include "state/geometries.h"

static tac_status count_unforeseen(void *count, const tac_command *command, tac_error *error)
{
    (void)error;
    const tac_op_rules *rules = rules_of(command);
    *(uint32_t *)count += rules && !rules->foresees;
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
    tac_world *copy;
    tac_id first_made;
} trial;

static tac_status try_command(void *context, const tac_command *command, tac_error *error)
{
    trial *so_far = context;
    return tac_world_apply(so_far->copy, command, so_far->first_made ? NULL : &so_far->first_made, error);
}

tac_status tac_apply_to_copy(tac_world *world, const tac_command *batch, tac_id *spawned, tac_error *error)
{
    tac_status status = world->spare ? TAC_OK : tac_world_create(NULL, &world->host, &world->spare, error);
    if (status != TAC_OK)
        return status;
    trial so_far = {world->spare, TAC_NO_ID};
    status = tac_world_copy(so_far.copy, world, error);
    if (status == TAC_OK)
        status = tac_each_command(batch, try_command, &so_far, error);
    if (status == TAC_OK) {
        tac_world former = *world;
        *world = *so_far.copy;
        *so_far.copy = former;
        world->spare = so_far.copy;
        so_far.copy->spare = NULL;
        if (spawned)
            *spawned = so_far.first_made;
    }
    tac_release_geometries(so_far.copy);
    so_far.copy->geometries.count = 0;
    return status;
}

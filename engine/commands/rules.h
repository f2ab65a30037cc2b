/* How an op is checked and carried out. Its row in the command table points here. */
#pragma once

#include "commands/plan.h"

/* Any of the functions may be NULL. */
typedef struct tac_op_rules {
    /* What needs no world and the table cannot state. It runs before `plan` too. */
    tac_status (*check)(const tac_command *command, tac_error *error);

    /* What `plan` refuses anyway, but could be told with no world. Only tac_command_check runs it. */
    tac_status (*check_early)(const tac_command *command, tac_error *error);

    /* Of an op that makes something; NULL stands for 1. */
    uint32_t (*id_count)(const tac_command *command);

    /* How many of the plan's `parts` it needs. */
    uint32_t (*part_count)(const tac_world *world, const tac_command *command);

    /* Refuses the step, or makes sure of all the memory that it needs. It changes no state. The step's `body`
     * and `type` are those of the command's `body`, which lives, if it has one. */
    tac_status (*plan)(tac_plan *plan, tac_planned *step, tac_error *error);

    /* Cannot fail. */
    void (*apply)(tac_world *world, const tac_planned *step);

    /* In place of `plan` and `apply`, for an op that is made of other commands: does it whole or not at all.
     * The command has passed `check`. */
    tac_status (*perform)(tac_world *world, const tac_command *command, tac_id *made, tac_error *error);

    /* Whether it can be planned along with the other steps of a batch, before any is applied: `plan` allows
     * for the earlier ones, and the later ones for it. Otherwise it is always alone in its plan, and a
     * batch with it is tried on a copy of the world. */
    bool foresees;
} tac_op_rules;

/* Every op has them but the batch. */
static inline const tac_op_rules *rules_of(const tac_command *command)
{
    return tac_record_variant(tac_command_schema(), command)->rules;
}

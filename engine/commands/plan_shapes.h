/* The steps of a plan that make shapes and definitions. */
#pragma once

#include "commands/plan.h"

/* Fills in a spawn's `parts`. */
tac_status tac_plan_parts(tac_plan *plan, tac_planned *step, tac_error *error);

tac_status tac_plan_definition(tac_plan *plan, tac_planned *step, tac_error *error);

/* The steps of a plan that make shapes and definitions. */
#pragma once

#include "commands/plan.h"

/* Adds the shapes of a body of this type to the plan's `parts`. */
tac_status tac_plan_parts(tac_plan *plan, const tac_shape *shapes, uint32_t count, tac_body_type type,
                          tac_error *error);

tac_status tac_plan_definition(tac_plan *plan, tac_planned *step, tac_error *error);

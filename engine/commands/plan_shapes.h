/* The shapes and geometry that the steps of a plan make. */
#pragma once

#include "commands/plan.h"

/* Adds the shapes of a body of this type to the plan's `parts`. */
tac_status tac_plan_parts(tac_plan *plan, const tac_shape *shapes, uint32_t count, tac_body_type type,
                          tac_error *error);

/* What the name stands for after the steps so far, or NULL. */
const tac_geometry *tac_plan_find_geometry(const tac_plan *plan, const char *name);

/* Makes the plan a user of the shape's geometry, which the world then holds. NULL if it needs none. */
tac_status tac_plan_hold_geometry(const tac_plan *plan, const tac_shape *shape, const tac_geometry **held,
                                  tac_error *error);

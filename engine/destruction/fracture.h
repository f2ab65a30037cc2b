/* Replacing a body with its pieces. */
#pragma once

#include "state/world.h"

tac_status tac_check_cuttable(const tac_world *world, const tac_body *body, tac_error *error);

/* Whole or not at all. The pieces share the body's mass and momentum, and `blow`, an impulse, on top. */
tac_status tac_fracture_body(tac_world *world, tac_id id, const tac_fracture *how, tac_vec3 blow,
                             tac_error *error);

/* What its pieces would weigh together. */
tac_fixed tac_mass_when_broken(const tac_world *world, const tac_body *body);

/* Which contacts and joints the usual solver would be too soft or too slow for. */
#pragma once

#include "state/world.h"

/* Each is between two awake dynamic bodies. */
bool tac_is_hard_contact(const tac_world *world, const tac_active_pair *active);
bool tac_is_hard_joint(const tac_world *world, uint32_t slot);

/* By the world's `hard_mass_ratio`. */
bool tac_outweighs(const tac_world *world, const tac_body *heavy, const tac_body *light);

/* Making and reading particles. */
#pragma once

#include "engine/support/forms.h"
#include "engine/support/twins.h"

/* A burst of particles of the default radius, 5 cm, in a box. */
tac_command burst_of(uint32_t count, vec at, vec half_extents, vec velocity);

typedef struct cloud {
    uint32_t count, living;
    uint64_t gone;
    vec *at; /* of the living; lasts until the test ends */
    vec low, high, mean;
} cloud;

cloud cloud_of(const tac_world *world, tac_id medium);

/* Of the only particle, over the next tick, which this takes. */
vec velocity_in_next_tick(tac_world *world, tac_id medium);

/* The same for the fastest of many, none of which may come or go. */
real top_speed_in_next_tick(tac_world *world, tac_id medium);

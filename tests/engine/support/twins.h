/* Checks that hold a world with media to determinism. */
#pragma once

#include "engine/support/worlds.h"

/* Builds the world and steps it: plainly, with the portable kernels, without AVX-512, with its parallel work
 * split small and run backwards, through a save in each tick, and through a copy in each tick. All must
 * agree. */
void assert_same_every_way(void (*build)(tac_world *world), uint32_t ticks);

/* The world passes every check that loading makes. */
void assert_loads(const tac_world *world);

/* Commits the arrays of the world's first medium, which the test has spoilt, and loads its save. That must be
 * refused for a field that ends in `field`. */
void assert_spoilt_medium_is_refused(tac_world *world, const char *field);

#pragma once

#include <tactus/world.h>

/* Steps the world beside a saved and loaded twin on the portable kernels. The two must stay equal, and
 * the kept checksum must be the true one. */
void require_steps_like_its_saved_twin(tac_world *world, int steps);

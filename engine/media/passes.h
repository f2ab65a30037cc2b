/* All the passes of media, for the one file that compiles them for each instruction set. */
#pragma once

#include "deformables/passes.h"
#include "fluids/passes.h"
#include "lanes/lanes.h"
#include "media/kernel.h"
#include "particles/flight_passes.h"
#include "particles/pair_passes.h"
#include "waves/passes.h"

static const tac_grain_pair_kernel grain_pair_kernel = TAC_GRAIN_PAIR_PASSES;

/* clang-format off */
#define TAC_MEDIA_PASSES { \
    .particles = &particle_kernel, \
    .grain_pairs = &grain_pair_kernel, \
    \
    .deformables = &deformable_kernel, \
    \
    .grids = &grid_passes, \
    \
    .waves = &wave_kernel}
/* clang-format on */

/* All the passes of media, for the one file that compiles them for each instruction set. */
#pragma once

#include "lanes/lanes.h"
#include "media/kernel.h"

/* clang-format off */
#define TAC_MEDIA_PASSES { \
    .particles = NULL, \
    \
    .deformables = NULL, \
    \
    .grids = NULL, \
    \
    .waves = NULL}
/* clang-format on */

#pragma once

#include "scene.h"

enum { OPENING_SHARE = 3 }; /* a scene's opening is one tick in so many */

typedef struct scene_outcome {
    uint64_t opening, checksums; /* of every tick of the opening, and of the whole, folded */
    uint64_t saved;              /* the bytes of the last state, folded: what a late joiner would be sent */
    const char *kernel;
    census_counts counts;
} scene_outcome;

/* With `opening_only`, all of the outcome is as of the opening's end. */
scene_outcome play_scene(const scene_script *scene, const tac_host *host, bool opening_only);

/* Spawning and measuring ropes, cloth and soft bodies. What is read lasts until the test ends. */
#pragma once

#include "engine/support/forms.h"

tac_command rope_command(vec at, real length, real spacing);
tac_command cloth_command(vec at, real width, real length, real spacing);
tac_command jelly_command(vec at, vec half_extents, real spacing);
tac_command pin_command(tac_id medium, uint32_t point, tac_id holder);

/* `count` points from `first` on, `stride` apart, are pinned. */
void pin_run(tac_command *spawn, uint32_t first, uint32_t count, uint32_t stride);

typedef struct picture {
    tac_medium_info info;
    vec *points;
    uint32_t *faces;
} picture;

picture picture_of(const tac_world *world, tac_id medium);
vec middle_of(const picture *seen);

/* Inside its faces. */
real volume_of(const picture *seen);

/* How many edges pass through a triangle with which they share no point. It stops counting at about 500. */
uint32_t crossings_in(const picture *seen);

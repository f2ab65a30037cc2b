/* Keeps the points of a rope or cloth two radii apart. Those that touch are found afresh in each substep. */
#pragma once

#include "deformables/motion.h"

typedef struct tac_near_pairs {
    tac_search_job search;
    uint32_t *pairs;
    tac_palette *palettes;
    uint8_t *colours;
    tac_block_set *set;
} tac_near_pairs;

tac_near_pairs tac_carve_near_pairs(uint32_t point_count, tac_carver *carver);

/* Before a tick: slows what would overtake the slowest part by over 2/5 of a radius in a substep, and so
 * might be driven through it. The idea of a limit on speed is from Matthias Müller's "Ten Minute Physics". */
void tac_rein_in(const tac_deformation *run);

void tac_collide_with_itself(const tac_deformation *run, tac_near_pairs *near);

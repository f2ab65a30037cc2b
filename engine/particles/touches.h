/* Particles against bodies. For a substep, each shape that a particle may meet is a plane to it. */
#pragma once

#include "media/obstacles.h"
#include "particles/kernel.h"

enum { TAC_TOUCHES_PER_GRAIN = 3 };

/* In the particles' units. Impulses are what the particle gains. */
typedef struct tac_grain_touch {
    int32_t normal[3];   /* Q1.30 */
    int32_t velocity[3]; /* of the surface */
    int32_t gap;         /* if the particle had not moved */
    int32_t friction;    /* Q11.20 */
    int32_t bounce;      /* the speed at which it leaves, if it strikes */
    int32_t pressed, rubbed[3];
    int32_t shares[2]; /* the particle's, of a change of speed along the normal and across it; Q1.30 */
    uint32_t particle, obstacle;
    bool struck, yields;
    bool carries; /* its surface moves */
} tac_grain_touch;

/* An obstacle as it was when the substep began. */
typedef struct tac_hurdle {
    tac_obstacle still; /* with both poses the same */
    tac_fence fence;
    tac_vec3 centre;
    tac_twist speed;
    tac_fixed friction, restitution;
    tac_fixed mass_ratio; /* a particle's over its body's */
} tac_hurdle;

typedef struct tac_grain_touches {
    const tac_swarm *swarm;
    tac_obstacles obstacles;
    tac_hurdle *hurdles;
    tac_grain_touch *items; /* by particle; while they are found, each has TAC_TOUCHES_PER_GRAIN places */
    uint8_t *counts;
    bool *doubtful;     /* its planes may not be all that it touches */
    tac_quad *foreseen; /* the shift that its planes were found for */
    uint32_t *firsts;   /* the first item of each particle that has any, and one more */
    uint32_t *pushing;  /* the items of dynamic bodies */
    uint32_t touching_count, pushing_count;
} tac_grain_touches;

tac_grain_touches tac_carve_grain_touches(const tac_world *world, uint32_t capacity, tac_carver *carver);

/* The swarm's gains are those of the fields alone. */
void tac_find_grain_touches(tac_grain_touches *touches);

/* After the last sweep: sweeps those that have strayed from their foreseen way against all that is not
 * dynamic, so that none ends on the far side of a wall. */
void tac_catch_strays(tac_grain_touches *touches);

/* In the world. */
static inline tac_vec3 place_in_swarm(const tac_swarm *swarm, uint32_t index)
{
    return add(swarm->medium->state.origin, add(widened_vector(swarm->places[index].parts, TAC_GRAIN_BITS),
                                                widened_vector(swarm->shifts[index].parts, TAC_GRAIN_BITS)));
}

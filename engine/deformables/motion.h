/* A deformable on its way through a tick. */
#pragma once

#include "deformables/deformable.h"
#include "deformables/kernel.h"
#include "media/obstacles.h"

typedef struct tac_deformation {
    const tac_world *world;
    const tac_medium *medium;
    const tac_deformable_kernel *kernel;
    tac_deformable_state own;
    uint32_t count, blocks; /* of points */
    uint32_t rate;          /* substeps a second */
    tac_fixed substep, point_mass;

    /* Four numbers for each point, in whole blocks. A point's velocity is its move from `before`. */
    int32_t *points, *before, *kicks;
    uint8_t *sides; /* working memory for each point */
    tac_obstacles obstacles;
} tac_deformation;

static inline int32_t *slot_of(int32_t *points, uint32_t index)
{
    return points + 4 * (size_t)index;
}

static inline tac_vec3 in_world(const tac_deformation *run, const int32_t *point)
{
    return add(run->medium->state.origin, widened_vector(point, TAC_LENGTH_BITS));
}

static inline void put_in_medium(const tac_deformation *run, int32_t *place, tac_vec3 point)
{
    put_point(place, subtract(point, run->medium->state.origin));
}

/* A point of some mass is to move by `distance` against a body, along a unit direction. Strikes the body with
 * its share, and returns the point's. */
static inline tac_fixed share_move(const tac_deformation *run, tac_stand_in *body, tac_vec3 point,
                                   tac_vec3 direction, tac_fixed distance, tac_fixed mass)
{
    if (!body->yields)
        return distance;
    tac_fixed speed = within(distance, 4 * TAC_LONGEST_EDGE) * run->rate;
    return tac_press_stand_in(body, point, direction, speed, mass) / run->rate;
}

/* Gravity, wind and water, as `kicks`. Uses `points` as working memory. */
void tac_find_kicks(const tac_deformation *run);

static inline tac_fixed friction_with(const tac_deformation *run, const tac_obstacle *obstacle)
{
    return square_root(wide_product(run->own.friction, obstacle->shape->state.surface.friction));
}

/* A point, or a place between some, through the substep. */
typedef struct tac_flier {
    tac_vec3 from, to;
    tac_fixed mass;
} tac_flier;

/* How far it must move for the obstacle, which is given its share. */
tac_vec3 tac_shift_out_of(const tac_deformation *run, const tac_obstacle *obstacle, tac_fixed friction,
                          const tac_flier *flier);

/* Keeps small and slender shapes from slipping between the points. */
void tac_close_gaps(const tac_deformation *run);

/* Keeps the points out of the obstacles. */
void tac_collide_with_obstacles(const tac_deformation *run);

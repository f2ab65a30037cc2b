/* What the materials of two shapes make of their contact. */
#pragma once

#include "state/world.h"

typedef struct tac_pair_surface {
    tac_fixed friction, restitution;
    tac_fixed rolling_resistance; /* 0 to 1: the most torque, over the load times the smaller body's reach */
    tac_vec3 velocity;            /* of A's surface less that of B's, in the world */
} tac_pair_surface;

static inline tac_fixed geometric_mean(tac_fixed a, tac_fixed b)
{
    return a == b ? a : square_root(wide_product(a, b));
}

/* Leaves the velocity 0. */
tac_pair_surface tac_combine_surfaces(const tac_surface *a, const tac_surface *b);

/* `material` is the index that a triangle of the mesh or height field has, if either shape is one. */
tac_pair_surface tac_mix_surfaces(const tac_world *world, const tac_collider *a, const tac_collider *b,
                                  uint32_t material);

/* For tac_collider, so that the usual pair is mixed without reading either shape's state. */
tac_fixed tac_plain_friction(const tac_shape_state *shape);

/* The shape's own, or else one made in `room`. */
const tac_surface *tac_surface_at(const tac_world *world, const tac_shape_state *shape, uint32_t material,
                                  tac_surface *room);

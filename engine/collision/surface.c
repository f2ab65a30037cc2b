#include "collision/surface.h"

tac_pair_surface tac_mix_surfaces(const tac_world *world, const tac_collider *a, const tac_collider *b,
                                  uint32_t material)
{
    (void)world;
    (void)material;
    tac_fixed friction = a->state.friction;
    if (friction != b->state.friction)
        friction = square_root(wide_product(friction, b->state.friction));
    return (tac_pair_surface){.friction = friction,
                              .restitution = most(a->state.restitution, b->state.restitution)};
}

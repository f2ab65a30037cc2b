#include "collision/contacts/surface.h"

#include "commands/limits.h"
#include "state/materials.h"

static tac_fixed combine(tac_fixed a, tac_fixed b, uint32_t rule_a, uint32_t rule_b, tac_combine usual)
{
    uint32_t rule = rule_a > rule_b ? rule_a : rule_b;
    switch (rule == TAC_COMBINE_DEFAULT ? usual : rule) {
    case TAC_COMBINE_GEOMETRIC_MEAN:
        return geometric_mean(a, b);
    case TAC_COMBINE_MEAN:
        return (a + b) / 2;
    case TAC_COMBINE_MIN:
        return least(a, b);
    case TAC_COMBINE_PRODUCT:
        return least(mul(a, b), TAC_MAX_FRICTION);
    default:
        return most(a, b);
    }
}

tac_pair_surface tac_combine_surfaces(const tac_surface *a, const tac_surface *b)
{
    return (tac_pair_surface){.friction = combine(a->friction, b->friction, a->friction_combine,
                                                  b->friction_combine, TAC_COMBINE_GEOMETRIC_MEAN),
                              .restitution = combine(a->restitution, b->restitution, a->restitution_combine,
                                                     b->restitution_combine, TAC_COMBINE_MAX),
                              .rolling_resistance = most(a->rolling_resistance, b->rolling_resistance)};
}

const tac_surface *tac_surface_at(const tac_world *world, const tac_shape_state *shape, uint32_t material,
                                  tac_surface *room)
{
    if (material >= shape->material_count)
        return &shape->surface;
    *room = tac_override_surface(material_surface(world, shape->materials[material]), &shape->surface,
                                 shape->stated);
    return room;
}

static tac_vec3 velocity_in_world(const tac_collider *collider, const tac_surface *surface)
{
    return is_zero(surface->velocity) ? TAC_ZERO : out_of_frame(&collider->pose.axes, surface->velocity);
}

tac_fixed tac_plain_friction(const tac_shape_state *shape)
{
    const tac_surface *surface = &shape->surface;
    bool plain = shape->material_count == 0 && surface->restitution == 0 &&
                 surface->rolling_resistance == 0 && is_zero(surface->velocity) &&
                 surface->friction_combine == TAC_COMBINE_DEFAULT;
    return plain ? surface->friction : -1;
}

tac_pair_surface tac_mix_surfaces(const tac_world *world, const tac_collider *a, const tac_collider *b,
                                  uint32_t material)
{
    tac_surface room[2];
    const tac_surface *on_a = tac_surface_at(world, &a->state, material, &room[0]);
    const tac_surface *on_b = tac_surface_at(world, &b->state, material, &room[1]);
    tac_pair_surface both = tac_combine_surfaces(on_a, on_b);
    both.velocity = subtract(velocity_in_world(a, on_a), velocity_in_world(b, on_b));
    return both;
}

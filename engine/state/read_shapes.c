/* What a game may read of a world's shapes and definitions. */
#include "commands/record.h"
#include "commands/stated.h"
#include "state/channels.h"
#include "state/directory.h"
#include "state/materials.h"

static const tac_collider *find_collider(const tac_world *world, tac_id body, uint32_t index)
{
    uint32_t slot = tac_find_shape(world, body, index);
    return slot == TAC_NONE ? NULL : &world->shapes.items[slot];
}

static void state_surface(tac_shape *shape, const tac_shape_state *state)
{
    tac_surface stated = tac_override_surface(TAC_STATED_SURFACE(shape), &state->surface, state->stated);
    shape->density = stated.density;
    shape->friction = stated.friction;
    shape->restitution = stated.restitution;
    shape->rolling_resistance = stated.rolling_resistance;
    shape->surface_velocity = stated.velocity;
    shape->friction_combine = (tac_combine)stated.friction_combine;
    shape->restitution_combine = (tac_combine)stated.restitution_combine;
}

bool tac_world_shape_at(const tac_world *world, tac_id body, uint32_t index, tac_shape *shape)
{
    const tac_collider *collider = find_collider(world, body, index);
    if (!collider)
        return false;
    const tac_shape_state *state = &collider->state;
    tac_shape own = tac_shape_from_part(&(tac_part){*state, collider->solid.geometry});
    state_surface(&own, state);
    own.material = material_name(world, state->material);
    if (state->responses.channel != usual_channel(collider->body_type, state->trigger))
        own.filtering.channel = tac_channel_name(world, state->responses.channel);
    tac_hand_out(shape, &own, sizeof own);
    return true;
}

const char *tac_world_shape_material(const tac_world *world, tac_id body, uint32_t index, uint32_t place)
{
    const tac_collider *collider = find_collider(world, body, index);
    bool found = collider && place < collider->state.material_count;
    return found ? material_name(world, collider->state.materials[place]) : NULL;
}

tac_response tac_world_shape_response(const tac_world *world, tac_id body, uint32_t index,
                                      const char *channel)
{
    const tac_collider *collider = find_collider(world, body, index);
    uint32_t number = tac_find_channel(world, channel);
    if (!collider || number == TAC_NONE)
        return TAC_IGNORE;
    const tac_filter *filter =
        collider->state.use == TAC_USE_QUERIES ? &collider->query_filter : &collider->filter;
    return (tac_response)((filter->notices >> number & 1) + (filter->blocks >> number & 1));
}

const char *tac_world_defined_name(const tac_world *world, tac_op definer, uint32_t index)
{
    switch (definer) {
    case TAC_DEFINE_GEOMETRY:
        return index < world->geometry_names.count ? world->geometry_names.items[index].name : NULL;
    case TAC_DEFINE_MATERIAL:
        return index < world->materials.count ? world->materials.items[index].name : NULL;
    case TAC_DEFINE_CHANNEL:
        return tac_channel_name(world, index);
    case TAC_DEFINE_PROFILE:
        return tac_profile_name(world, index);
    default:
        return NULL;
    }
}

#include "geometry/solid.h"

tac_shape_state tac_shape_to_state(const tac_shape *shape)
{
    tac_shape_state state = {.type = shape->type,
                             .position = shape->position,
                             .rotation = tac_normalise_rotation(shape->rotation),
                             .density = shape->density,
                             .friction = shape->friction,
                             .restitution = shape->restitution,
                             .trigger = shape->trigger,
                             .events = shape->events};
    if (shape->type == TAC_SPHERE || shape->type == TAC_CAPSULE)
        state.radius = shape->radius;
    if (shape->type == TAC_CAPSULE)
        state.half_extents.y = shape->half_height;
    if (shape->type == TAC_BOX)
        state.half_extents = shape->half_extents;
    return state;
}

tac_shape tac_shape_from_state(const tac_shape_state *state)
{
    tac_shape shape = tac_shape_default((tac_shape_type)state->type);
    shape.position = state->position;
    shape.rotation = state->rotation;
    shape.density = state->density;
    shape.friction = state->friction;
    shape.restitution = state->restitution;
    shape.trigger = state->trigger;
    shape.events = state->events;
    if (shape.type == TAC_SPHERE || shape.type == TAC_CAPSULE)
        shape.radius = state->radius;
    if (shape.type == TAC_CAPSULE)
        shape.half_height = state->half_extents.y;
    if (shape.type == TAC_BOX)
        shape.half_extents = state->half_extents;
    return shape;
}

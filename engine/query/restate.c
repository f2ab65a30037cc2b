/* Parts of a world as the commands that would make them again. */
#include <tactus/inspect.h>

#include "joints/records.h"
#include "state/directory.h"
#include "state/materials.h"

bool tac_world_restate_material(const tac_world *world, uint32_t index, tac_command *command)
{
    if (index >= world->materials.count)
        return false;
    const tac_surface surface = material_surface(world, index + 1);
    command->define_material =
        (tac_define_material){.name = material_name(world, index + 1),
                              .density = surface.density,
                              .friction = surface.friction,
                              .restitution = surface.restitution,
                              .rolling_resistance = surface.rolling_resistance,
                              .surface_velocity = surface.velocity,
                              .friction_combine = (tac_combine)surface.friction_combine,
                              .restitution_combine = (tac_combine)surface.restitution_combine};
    return true;
}

static tac_lock lock_of(unsigned axes)
{
    return axes == 0 ? TAC_SAME_LOCK : (tac_lock)(TAC_LOCK_NONE + axes);
}

bool tac_world_restate_body(const tac_world *world, tac_id body, tac_command *command)
{
    tac_body_info info = tac_body_info_default();
    if (!tac_world_find_body(world, (tac_ref){body, NULL}, &info))
        return false;
    const tac_body_state *state = &living_body(world, body)->state;
    tac_spawn *spawn = &command->spawn;
    spawn->name = info.name;
    spawn->type = info.type;
    spawn->position = info.position;
    spawn->rotation = info.rotation;
    if (info.type != TAC_STATIC) { /* which may yet be carried by its space */
        spawn->velocity = info.velocity;
        spawn->angular_velocity = info.angular_velocity;
    }
    spawn->gravity_scale = state->gravity_scale;
    spawn->linear_damping = state->linear_damping;
    spawn->angular_damping = state->angular_damping;
    spawn->sleep_events = state->sleep_events;
    spawn->lock_position = lock_of(state->locks & TAC_LINEAR_AXES);
    spawn->lock_rotation = lock_of(state->locks >> TAC_AXIS_TWIST);
    if (state->stated & TAC_STAYS_AWAKE)
        spawn->can_sleep = TAC_OFF;
    if (info.type == TAC_DYNAMIC)
        spawn->mass = info.mass;
    if (info.type == TAC_DYNAMIC && (state->stated & TAC_STATED_CENTRE))
        spawn->centre_of_mass = state->local_centre;
    return true;
}

#include "joints/loads.h"

#include "base/invariant.h"

tac_fixed tac_reduced_mass(const tac_body *a, const tac_body *b)
{
    if (!is_dynamic_end(a) || !is_dynamic_end(b))
        return is_dynamic_end(a) ? a->state.mass : b->state.mass;
    return divide_wide(wide_product(a->state.mass / 2, b->state.mass), a->state.mass / 2 + b->state.mass / 2);
}

static tac_vec3 force_from(const tac_world *world, tac_vec3 speed, tac_fixed mass)
{
    tac_vec3 force;
    for (int axis = 0; axis < 3; axis++)
        *part_of(&force, axis) = saturate(
            (tac_wide)to_fixed_saturated(wide_product(part(speed, axis), mass)) * substep_rate(world));
    return force;
}

tac_load tac_load_of(const tac_world *world, const tac_joint *joint, const tac_joint_pose *pose)
{
    const tac_body *ends[2] = {end_of(world, joint, 0), end_of(world, joint, 1)};
    INVARIANT(ends[1]);
    if (!is_dynamic_end(ends[0]) && !is_dynamic(ends[1]))
        return (tac_load){0};
    tac_fixed mass = tac_reduced_mass(ends[0], ends[1]);
    tac_vec3 linear = widened_vector(joint->impulse.borne.linear, TAC_SPEED_BITS);
    tac_load load = {force_from(world, linear, mass), TAC_ZERO};
    bool turns = joint->state.locked > TAC_LINEAR_AXES || joint->state.cone > 0;
    TAC_EACH_ROW (tac_joint_axis_state, axis, world, TAC_KIND_JOINT_AXIS, joint->state.id)
        turns |= axis->axis >= TAC_AXIS_TWIST;
    if (!turns)
        return load;
    int side = is_dynamic(ends[1]);
    tac_vec3 about_centre =
        scale(widened_vector(joint->impulse.borne.torques[side], TAC_SPEED_BITS), ends[side]->inertia.reach);
    tac_vec3 of_force = cross_saturated(pose->levers[side], linear);
    load.torque = force_from(world, subtract(about_centre, of_force), mass);
    return load;
}

static bool exceeds(tac_vec3 load, tac_fixed limit)
{
    return limit > 0 && wide_dot(load, load) > wide_product(limit, limit);
}

static bool is_overloaded(const tac_world *world, const tac_joint *joint)
{
    if (!joint->is_breakable)
        return false;
    tac_joint_pose pose;
    tac_pose_joint_now(world, joint, &pose);
    tac_load load = tac_load_of(world, joint, &pose);
    return exceeds(load.force, joint->state.break_force) || exceeds(load.torque, joint->state.break_torque);
}

void tac_break_joints(tac_world *world)
{
    if (world->breakable_joints == 0)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->active_joints.count; i++) {
        uint32_t slot = world->active_joints.items[i];
        if (is_overloaded(world, &world->joints.items[slot]))
            tac_drop_joint(world, slot, TAC_EVENT_JOINT_BROKEN);
        else
            world->active_joints.items[kept++] = slot;
    }
    world->active_joints.count = kept;
}

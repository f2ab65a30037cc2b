#include "engine/support/joints.h"

tac_command joint_command(tac_joint_type type, tac_id a, tac_id b, vec anchor)
{
    tac_command command = tac_command_default(TAC_ADD_JOINT);
    command.add_joint.type = type;
    command.add_joint.body_a.id = a;
    command.add_joint.body_b.id = b;
    command.add_joint.anchor = vec3_of(anchor);
    return command;
}

tac_command axle_command(tac_joint_type type, tac_id a, tac_id b, vec anchor, vec axis)
{
    tac_command command = joint_command(type, a, b, anchor);
    command.add_joint.axis = vec3_of(axis);
    return command;
}

tac_command set_joint_command(tac_id joint)
{
    tac_command command = tac_command_default(TAC_SET_JOINT);
    command.set_joint.joint.id = joint;
    return command;
}

void limit_drive(tac_drive *drive, real low, real high)
{
    drive->limits[0] = fixed_of(low);
    drive->limits[1] = fixed_of(high);
}

tac_joint_info look_at_joint(const tac_world *world, tac_id joint)
{
    tac_joint_info info = tac_joint_info_default();
    assert_that(tac_world_find_joint(world, (tac_ref){joint, NULL}, &info));
    return info;
}

real joint_gap(const tac_world *world, tac_id joint)
{
    tac_joint_info info = look_at_joint(world, joint);
    return norm(minus(vec_of(info.anchor_a), vec_of(info.anchor_b)));
}

real widest_joint_gap(const tac_world *world)
{
    real widest = 0;
    tac_joint_info info = tac_joint_info_default();
    for (uint32_t i = 0; tac_world_joint_at(world, i, &info); i++)
        widest = fmaxl(widest, joint_gap(world, info.id));
    return widest;
}

tac_event find_event(const tac_world *world, tac_event_type type)
{
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++)
        if (event.type == type)
            return event;
    return (tac_event){.size = sizeof event};
}

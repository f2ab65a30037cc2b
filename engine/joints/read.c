/* What a game may read of a world's joints. */
#include "commands/record.h"
#include "joints/loads.h"
#include "state/directory.h"
#include "state/text_heap.h"

uint32_t tac_world_joint_count(const tac_world *world)
{
    return joint_count(world);
}

static bool describe_joint(const tac_world *world, uint32_t slot, tac_joint_info *info)
{
    if (slot == TAC_NONE)
        return false;
    const tac_joint *joint = &world->joints.items[slot];
    const tac_joint_state *state = &joint->state;
    tac_joint_pose pose;
    tac_pose_joint_now(world, joint, &pose);
    const tac_load load = tac_load_of(world, joint, &pose);
    tac_joint_info own = {.type = (tac_joint_type)state->type,
                          .id = state->id,
                          .name = name_or_null(world, state->name),
                          .body_a = state->bodies[0],
                          .body_b = state->bodies[1],
                          .anchor_b = add(end_of(world, joint, 1)->state.centre, pose.levers[1]),
                          .axis = pose.directions[0],
                          .position = pose.values[main_axis_of(state)],
                          .force = load.force,
                          .torque = load.torque};
    memcpy(own.positions, pose.values, sizeof own.positions);
    own.anchor_a = own.anchor_b;
    for (int axis = state->type == TAC_JOINT_PATH; axis < 3; axis++)
        own.anchor_a = add_scaled(own.anchor_a, pose.directions[axis], -pose.values[axis]);
    tac_hand_out(info, &own, sizeof own);
    return true;
}

bool tac_world_joint_at(const tac_world *world, uint32_t index, tac_joint_info *info)
{
    return index < joint_count(world) && describe_joint(world, world->joints_by_id.items[index], info);
}

bool tac_world_find_joint(const tac_world *world, tac_ref joint, tac_joint_info *info)
{
    return describe_joint(world, tac_find_object(world, TAC_OBJECT_JOINT, joint), info);
}

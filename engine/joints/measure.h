/* Where a joint stands on each of its axes, and in which direction that changes. */
#pragma once

#include "joints/store.h"

/* A body at one moment. */
typedef struct tac_stance {
    tac_vec3 centre;
    tac_quat rotation;
} tac_stance;

typedef struct tac_joint_pose {
    tac_vec3 levers[2]; /* from each centre to where the joint acts, in the world */
    /* By axis. A value changes at the direction times B's velocity less A's, linear or angular. An angular
     * direction is up to 4 long. */
    tac_fixed values[TAC_JOINT_MEASURES];
    tac_vec3 directions[TAC_JOINT_MEASURES];
} tac_joint_pose;

static inline bool keeps_distance(const tac_joint_state *joint)
{
    return joint->type >= TAC_JOINT_DISTANCE && joint->type <= TAC_JOINT_SPRING;
}

/* Whether `travel` counts its whole turns. */
static inline bool winds(const tac_joint_state *joint)
{
    return joint->type == TAC_JOINT_HINGE || joint->type == TAC_JOINT_WHEEL ||
           joint->type == TAC_JOINT_GENERIC;
}

/* Whether a step changes `travel`. */
static inline bool travels(const tac_joint_state *joint)
{
    return winds(joint) || joint->type == TAC_JOINT_PATH;
}

/* Whether its anchors are held together. */
static inline bool is_pinned(const tac_joint_state *joint)
{
    return (joint->locked & TAC_LINEAR_AXES) == TAC_LINEAR_AXES && joint->type != TAC_JOINT_PATH;
}

/* Those that a command may change. */
static inline unsigned usable_axes(const tac_joint_state *joint)
{
    return keeps_distance(joint) || joint->type == TAC_JOINT_PATH ? TAC_ANGULAR_AXES | 1 : TAC_ALL_AXES;
}

static inline uint32_t main_axis_of(const tac_joint_state *joint)
{
    bool turns =
        joint->type == TAC_JOINT_BALL || joint->type == TAC_JOINT_HINGE || joint->type == TAC_JOINT_WHEEL;
    return turns ? TAC_AXIS_TWIST : 0;
}

/* NULL stands for the world. */
tac_stance tac_stance_of(const tac_body *body);

/* From a body's centre of mass to its anchor, in the body. */
static inline tac_vec3 local_lever(const tac_joint_state *joint, const tac_body *body, int side)
{
    return body ? subtract(joint->anchors[side], body->state.local_centre) : joint->anchors[side];
}

/* Measures at least the `wanted` axes, and moves `travel` on from its last value. A pinned joint is
 * measured along the world's own axes, and has no levers unless those are wanted. */
void tac_pose_joint(const tac_world *world, const tac_joint_state *joint, const tac_stance *const ends[2],
                    const tac_vec3 local_levers[2], unsigned wanted, tac_fixed *travel, tac_joint_pose *pose);

/* Every axis, as its bodies stand. Returns the travel. */
tac_fixed tac_pose_joint_now(const tac_world *world, const tac_joint *joint, tac_joint_pose *pose);

/* The twist and the two swings that make up a rotation in a joint's frame. */
tac_vec3 tac_angles_of(tac_quat rotation);

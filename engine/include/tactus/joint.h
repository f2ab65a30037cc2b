/* Joints. docs/joints.md explains them, and tactus/command.h says how to send their commands. */
#pragma once

#include <string.h>

#include <tactus/defaults.h>

typedef enum tac_joint_type {
    TAC_JOINT_FIXED = 1,
    TAC_JOINT_BALL = 2,
    TAC_JOINT_HINGE = 3,
    TAC_JOINT_SLIDER = 4,
    TAC_JOINT_WHEEL = 5,
    TAC_JOINT_DISTANCE = 6,
    TAC_JOINT_ROPE = 7,
    TAC_JOINT_SPRING = 8,
    TAC_JOINT_PATH = 9,
    TAC_JOINT_TARGET = 10,
    TAC_JOINT_GENERIC = 11
} tac_joint_type;

/* The six ways in which body B can move in the joint's frame, whose x is `axis` and whose y is `up`. */
typedef enum tac_freedom {
    TAC_MAIN_AXIS = 0, /* the one that the joint's type is about */
    TAC_ALONG_X = 1,
    TAC_ALONG_Y = 2,
    TAC_ALONG_Z = 3,
    TAC_TWIST = 4, /* about x */
    TAC_SWING_Y = 5,
    TAC_SWING_Z = 6
} tac_freedom;

enum { TAC_FREEDOMS = 6 };

typedef enum tac_motion_type { TAC_SAME_MOTION = 0, TAC_FREE = 1, TAC_LOCKED = 2 } tac_motion_type;

/* What holds or drives one axis. Each field is left alone if absent. */
typedef struct tac_drive {
    tac_motion_type motion;
    tac_fixed limits[2];
    tac_fixed motor_speed, max_motor_force;
    tac_fixed spring_hertz, spring_damping, spring_target, max_spring_force;
    uint32_t motor_input, spring_input; /* 1 stands for axes[0] of the input */
} tac_drive;

typedef struct tac_joint_axis {
    uint32_t size;
    tac_freedom axis;
    tac_drive drive;
} tac_joint_axis;

static inline tac_joint_axis tac_joint_axis_default(tac_freedom freedom)
{
    tac_joint_axis axis;
    tac_schema_init(tac_joint_axis_schema(), 0, &axis, sizeof axis);
    axis.axis = freedom;
    return axis;
}

/* What add_joint states and set_joint can change. Each field is left alone if absent. */
typedef struct tac_joint_tuning {
    tac_drive drive; /* of the main axis */
    const tac_joint_axis *axes;
    uint32_t axis_count;
    tac_switch collide;
    tac_fixed cone, length;
    tac_fixed break_force, break_torque; /* 0: it never breaks */
    tac_ref input_body;
} tac_joint_tuning;

typedef struct tac_add_joint {
    tac_id id; /* as in tac_spawn */
    const char *name;
    tac_joint_type type;
    bool closed;
    tac_ref body_a, body_b;    /* without body A, the joint holds B to the world */
    tac_vec3 anchor, anchor_b; /* these and the next are in the world, as the bodies stand now */
    tac_vec3 axis, up;
    const tac_vec3 *path;
    uint32_t path_count;
    tac_joint_tuning tuning;
} tac_add_joint;

typedef struct tac_set_joint {
    tac_ref joint;
    tac_vec3 anchor; /* moves body A's anchor, which is a target joint's target */
    tac_joint_tuning tuning;
} tac_set_joint;

typedef struct tac_remove_joint {
    tac_ref joint;
} tac_remove_joint;

typedef struct tac_joint_info {
    uint32_t size;
    tac_joint_type type;
    tac_id id;
    const char *name;                  /* NULL if it has none */
    tac_id body_a, body_b;             /* A is TAC_NO_ID for the world */
    tac_vec3 anchor_a, anchor_b, axis; /* in the world */
    tac_fixed position;                /* of the main axis, in m or rad */
    tac_fixed positions[TAC_FREEDOMS]; /* from TAC_ALONG_X on */
    tac_vec3 force, torque; /* on body B at its anchor: the mean over the last tick that it was awake */
} tac_joint_info;

static inline tac_joint_info tac_joint_info_default(void)
{
    tac_joint_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* Joints are listed by rising id. The calls that return bool give false for no such joint. */
TAC_API uint32_t tac_world_joint_count(const tac_world *world);
TAC_API bool tac_world_joint_at(const tac_world *world, uint32_t index, tac_joint_info *info);
TAC_API bool tac_world_find_joint(const tac_world *world, tac_ref joint, tac_joint_info *info);

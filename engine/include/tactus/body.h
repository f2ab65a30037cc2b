/* The commands that make, change and move a body. tactus/command.h says how to send them. */
#pragma once

#include <tactus/shape.h>

typedef enum tac_body_type { TAC_DYNAMIC = 0, TAC_KINEMATIC = 1, TAC_STATIC = 2 } tac_body_type;

/* A set of the world's axes. */
typedef enum tac_lock {
    TAC_SAME_LOCK = 0,
    TAC_LOCK_NONE = 1,
    TAC_LOCK_X = 2,
    TAC_LOCK_Y = 3,
    TAC_LOCK_XY = 4,
    TAC_LOCK_Z = 5,
    TAC_LOCK_XZ = 6,
    TAC_LOCK_YZ = 7,
    TAC_LOCK_XYZ = 8
} tac_lock;

typedef struct tac_spawn {
    /* TAC_NO_ID takes the next id of issuer 0. A given id is of another issuer, who must never use
     * it again: the world checks only that no living body has it. */
    tac_id id;
    const char *name; /* unique among living bodies; NULL for none */
    tac_body_type type;
    tac_vec3 position; /* of the origin, which need not be the centre of mass */
    tac_quat rotation;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 angular_velocity;
    tac_fixed mass; /* absent: from the shapes' densities */
    tac_fixed gravity_scale, linear_damping, angular_damping;
    const tac_shape *shapes;
    uint32_t shape_count;
    bool sleep_events;
    tac_switch can_sleep;
    tac_lock lock_position, lock_rotation;
    tac_vec3 centre_of_mass; /* in the body; absent: from the shapes */
    tac_ref space;           /* its host; the pose and the velocities are then in the host's frame */
} tac_spawn;

/* As tac_body_type, with room for none. */
typedef enum tac_new_type {
    TAC_SAME_TYPE = 0,
    TAC_TO_DYNAMIC = 1,
    TAC_TO_KINEMATIC = 2,
    TAC_TO_STATIC = 3
} tac_new_type;

/* Each field is left alone if absent. */
typedef struct tac_set_body {
    tac_new_type type;
    tac_switch sleep_events, can_sleep;
    tac_lock lock_position, lock_rotation;
    bool leave_space;
    tac_fixed mass, gravity_scale, linear_damping, angular_damping;
    tac_vec3 centre_of_mass;
    tac_ref space;
} tac_set_body;

typedef struct tac_add_shapes {
    const tac_shape *shapes;
    uint32_t shape_count;
} tac_add_shapes;

typedef struct tac_remove_shape {
    uint32_t index; /* those after it move down */
} tac_remove_shape;

typedef struct tac_move_to {
    tac_vec3 position; /* each is left alone if absent */
    tac_quat rotation;
    uint32_t ticks;
} tac_move_to;

typedef struct tac_fracture {
    tac_vec3 point; /* in the world; the pieces are smallest there */
    uint32_t pieces, seed;
} tac_fracture;

typedef struct tac_set_breakable {
    tac_fixed impulse; /* 0: it no longer breaks */
    uint32_t pieces;
} tac_set_breakable;

typedef struct tac_set_velocity {
    tac_vec3 velocity, angular_velocity; /* each is left alone if absent */
} tac_set_velocity;

typedef struct tac_set_pose {
    tac_vec3 position; /* each is left alone if absent */
    tac_quat rotation;
} tac_set_pose;

/* Commands: the only way to change a world. docs/commands.md gives each field's range and default.
 *
 * Start every struct from its default, which also sets its size: a later release may add fields, and
 * gives them their defaults for a program built today. Nothing is kept of what a command points to. */
#pragma once

#include <tactus/error.h>
#include <tactus/schema.h>

typedef enum tac_body_type { TAC_DYNAMIC = 0, TAC_KINEMATIC = 1, TAC_STATIC = 2 } tac_body_type;

typedef enum tac_shape_type {
    TAC_SPHERE = 1,
    TAC_CAPSULE = 2,
    TAC_BOX = 3,
    TAC_PLANE = 4,
    TAC_CYLINDER = 5,
    TAC_HULL = 6,
    TAC_MESH = 7,
    TAC_HEIGHT_FIELD = 8
} tac_shape_type;

typedef struct tac_shape {
    uint32_t size;
    tac_shape_type type;
    tac_fixed radius;      /* sphere, capsule */
    tac_fixed half_height; /* capsule: half its segment, along local Y */
    tac_vec3 half_extents; /* box */
    tac_vec3 position;     /* in the body */
    tac_quat rotation;
    tac_fixed density, friction, restitution;
    bool trigger; /* notices other shapes, and blocks none */
    bool events;  /* report its contacts */
} tac_shape;

/* A body, by name if `name` is not NULL and otherwise by id. */
typedef struct tac_ref {
    tac_id id;
    const char *name;
} tac_ref;

typedef enum tac_value_type {
    TAC_VALUE_NONE = 0,
    TAC_VALUE_BOOLEAN = 1,
    TAC_VALUE_NUMBER = 2,
    TAC_VALUE_TEXT = 3
} tac_value_type;

typedef struct tac_value {
    tac_value_type type;
    bool boolean;
    tac_fixed number;
    const char *text;
} tac_value;

typedef enum tac_op {
    TAC_SPAWN = 1,
    TAC_DESPAWN = 2,
    TAC_APPLY_FORCE = 3,
    TAC_APPLY_TORQUE = 4,
    TAC_APPLY_IMPULSE = 5,
    TAC_SET_VELOCITY = 6,
    TAC_SET_POSE = 7,
    TAC_SET_DATA = 8,
    TAC_BATCH = 9
} tac_op;

typedef struct tac_command tac_command;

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
} tac_spawn;

typedef struct tac_apply_force {
    tac_vec3 force;
    tac_vec3 point; /* in the world now, and fixed in the body from then on; absent: the centre of mass */
    uint32_t ticks; /* how long it is held */
} tac_apply_force;

typedef struct tac_apply_torque {
    tac_vec3 torque;
    uint32_t ticks;
} tac_apply_torque;

typedef struct tac_apply_impulse {
    tac_vec3 impulse;
    tac_vec3 point; /* in the world; absent: the centre of mass */
} tac_apply_impulse;

typedef struct tac_set_velocity {
    tac_vec3 velocity, angular_velocity; /* each is left alone if absent */
} tac_set_velocity;

typedef struct tac_set_pose {
    tac_vec3 position; /* each is left alone if absent */
    tac_quat rotation;
} tac_set_pose;

typedef struct tac_set_data {
    const char *key;
    tac_value value; /* TAC_VALUE_NONE erases the key */
} tac_set_data;

/* Applied whole or refused whole. A later command may use a body that an earlier one spawns. */
typedef struct tac_batch {
    const tac_command *commands; /* none of them a batch */
    uint32_t command_count;
} tac_batch;

struct tac_command {
    uint32_t size;
    tac_op op;
    tac_ref body; /* the target of every op but spawn and batch; set_data without one means the world */
    union {
        tac_spawn spawn;
        tac_apply_force apply_force;
        tac_apply_torque apply_torque;
        tac_apply_impulse apply_impulse;
        tac_set_velocity set_velocity;
        tac_set_pose set_pose;
        tac_set_data set_data;
        tac_batch batch;
    };
};

static inline tac_command tac_command_default(tac_op op)
{
    tac_command command;
    tac_schema_init(tac_command_schema(), op, &command, sizeof command);
    return command;
}

static inline tac_shape tac_shape_default(tac_shape_type type)
{
    tac_shape shape;
    tac_schema_init(tac_shape_schema(), type, &shape, sizeof shape);
    return shape;
}

/* Everything that can be checked without a world: ranges, required fields, a body's size and mass.
 * tac_world_apply does this too. */
TAC_API tac_status tac_command_check(const tac_command *command, tac_error *error);

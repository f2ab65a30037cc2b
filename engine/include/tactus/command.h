/* Commands: the only way to change a world. docs/commands.md gives each field's range and default.
 *
 * Start every struct from its default, which also sets its size: a later release may add fields, and
 * gives them their defaults for a program built today. Nothing is kept of what a command points to. */
#pragma once

#include <tactus/body.h>
#include <tactus/character.h>
#include <tactus/deformable.h>
#include <tactus/fluid.h>
#include <tactus/force.h>
#include <tactus/input.h>
#include <tactus/joint.h>
#include <tactus/medium.h>
#include <tactus/particles.h>
#include <tactus/ragdoll.h>
#include <tactus/settings.h>
#include <tactus/space.h>
#include <tactus/vehicle.h>
#include <tactus/waves.h>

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
    TAC_BATCH = 9,
    TAC_DEFINE_GEOMETRY = 10,
    TAC_REMOVE_GEOMETRY = 11,
    TAC_DEFINE_MATERIAL = 12,
    TAC_DEFINE_CHANNEL = 13,
    TAC_DEFINE_PROFILE = 14,
    TAC_SET_INPUT = 15,
    TAC_ADD_JOINT = 16,
    TAC_SET_JOINT = 17,
    TAC_REMOVE_JOINT = 18,
    TAC_SET_BODY = 19,
    TAC_ADD_SHAPES = 20,
    TAC_REMOVE_SHAPE = 21,
    TAC_MOVE_TO = 22,
    TAC_SET_WORLD = 23,
    TAC_CANCEL_FORCE = 24,
    TAC_SET_FIELD = 25,
    TAC_REMOVE_FIELD = 26,
    TAC_EXPLODE = 27,
    TAC_SET_SPACE = 28,
    TAC_REMOVE_SPACE = 29,
    TAC_FRACTURE = 30,
    TAC_SET_BREAKABLE = 31,
    TAC_SPAWN_CHARACTER = 32,
    TAC_SET_CHARACTER = 33,
    TAC_SET_VEHICLE = 34,
    TAC_SPAWN_RAGDOLL = 35,
    TAC_POSE_RAGDOLL = 36,
    TAC_DESPAWN_RAGDOLL = 37,
    TAC_DESPAWN_MEDIUM = 38,
    TAC_PUSH_MEDIUM = 39,
    TAC_SPAWN_PARTICLES = 40,
    TAC_SET_EMITTER = 41,
    TAC_SPAWN_WAVES = 42,
    TAC_SPAWN_SMOKE = 43,
    TAC_SPAWN_LIQUID = 44,
    TAC_SET_INFLOW = 45,
    TAC_SPAWN_ROPE = 46,
    TAC_SPAWN_CLOTH = 47,
    TAC_SPAWN_SOFT_BODY = 48,
    TAC_PIN = 49,
    TAC_UNPIN = 50,
    TAC_REMOVE_INFLOW = 51
} tac_op;

typedef struct tac_command tac_command;

typedef struct tac_set_data {
    const char *key;
    tac_value value; /* TAC_VALUE_NONE erases the key */
} tac_set_data;

/* Applied whole or refused whole. A later command may use a body that an earlier one spawns. */
typedef struct tac_batch {
    const tac_command *commands; /* none of them a batch */
    uint32_t command_count;
} tac_batch;

typedef struct tac_define_geometry {
    const char *name;
    const tac_shape *shape; /* a hull, mesh or height field; only its geometry is read */
} tac_define_geometry;

/* Shapes that use the geometry keep it. */
typedef struct tac_remove_geometry {
    const char *name;
} tac_remove_geometry;

typedef struct tac_define_material {
    const char *name;
    tac_fixed density, friction, restitution, rolling_resistance;
    tac_vec3 surface_velocity;
    tac_combine friction_combine, restitution_combine;
} tac_define_material;

typedef struct tac_define_channel {
    const char *name;
    tac_response response; /* the strongest that a shape gives it without naming it */
} tac_define_channel;

typedef struct tac_define_profile {
    const char *name;
    tac_filtering filtering;
} tac_define_profile;

struct tac_command {
    uint32_t size;
    tac_op op;
    tac_ref body; /* the target of an op that acts on a body; set_data without one means the world */
    union {
        tac_spawn spawn;
        tac_apply_force apply_force;
        tac_apply_torque apply_torque;
        tac_apply_impulse apply_impulse;
        tac_set_velocity set_velocity;
        tac_set_pose set_pose;
        tac_set_data set_data;
        tac_batch batch;
        tac_define_geometry define_geometry;
        tac_remove_geometry remove_geometry;
        tac_define_material define_material;
        tac_define_channel define_channel;
        tac_define_profile define_profile;
        tac_set_input set_input;
        tac_add_joint add_joint;
        tac_set_joint set_joint;
        tac_remove_joint remove_joint;
        tac_set_body set_body;
        tac_add_shapes add_shapes;
        tac_remove_shape remove_shape;
        tac_move_to move_to;
        tac_set_world set_world;
        tac_cancel_force cancel_force;
        tac_set_field set_field;
        tac_remove_field remove_field;
        tac_explode explode;
        tac_set_space set_space;
        tac_fracture fracture;
        tac_set_breakable set_breakable;
        tac_spawn_character spawn_character;
        tac_set_character set_character;
        tac_set_vehicle set_vehicle;
        tac_spawn_ragdoll spawn_ragdoll;
        tac_pose_ragdoll pose_ragdoll;
        tac_despawn_medium despawn_medium;
        tac_push_medium push_medium;
        tac_spawn_particles spawn_particles;
        tac_set_emitter set_emitter;
        tac_spawn_waves spawn_waves;
        tac_spawn_smoke spawn_smoke;
        tac_spawn_liquid spawn_liquid;
        tac_set_inflow set_inflow;
        tac_remove_inflow remove_inflow;
        tac_spawn_deformable spawn_rope, spawn_cloth, spawn_soft_body;
        tac_pin pin;
        tac_unpin unpin;
    };
};

static inline tac_command tac_command_default(tac_op op)
{
    tac_command command;
    tac_schema_init(tac_command_schema(), op, &command, sizeof command);
    return command;
}

/* Everything that can be checked without a world: ranges, required fields, a body's size and mass.
 * It builds no geometry, so it weighs a body of hulls only if tac_shape_build has built them.
 * tac_world_apply does this too. */
TAC_API tac_status tac_command_check(const tac_command *command, tac_error *error);

/* The ops that make, change and move a body. Only commands/table.c includes this. */
#pragma once

#include "commands/core_rules.h"
#include "commands/settings_fields.h"
#include "dynamics/destinations.h"

/* clang-format off */

static const char *const body_types[] = {"dynamic", "kinematic", "static"};

static const char *const new_types[] = {NULL, "dynamic", "kinematic", "static"};
static const char *const locks[] = {NULL, "none", "x", "y", "xy", "z", "xz", "yz", "xyz"};

#define MASS RANGE(TAC_MIN_MASS, TAC_MAX_MASS), OPTIONAL, .unit = "kg"
#define A_LOCK RANGE(TAC_LOCK_NONE, TAC_LOCK_XYZ), OPTIONAL, .choices = locks
#define FREEDOM_FIELDS(op) \
    {OP(op, 14, can_sleep, SWITCH), OPTIONAL, .help = "It can if nothing says."}, \
    {OP(op, 15, lock_position, CHOICE), A_LOCK, .help = "The world's axes that it may not move along."}, \
    {OP(op, 16, lock_rotation, CHOICE), A_LOCK, .help = "Those that it may not turn about."}, \
    {OP(op, 17, centre_of_mass, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m", \
     .help = "In the body. Wins over the shapes, which still give it its inertia."}

static const tac_field spawn[] = {
    {OP(spawn, 1, id, ID), A_GIVEN_ID},
    {OP(spawn, 2, name, TEXT), RANGE(1, TAC_MAX_NAME_BYTES), OPTIONAL,
     .help = "Any text that no living body has."},
    {OP(spawn, 3, type, CHOICE), RANGE(0, TAC_STATIC), .choices = body_types,
     .help = "A dynamic body feels forces and contacts, a kinematic one keeps its velocity, a static one stays."},
    {OP(spawn, 4, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m",
     .help = "The body's origin, which need not be its centre of mass."},
    {OP(spawn, 5, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "Its rotation."},
    {OP(spawn, 6, velocity, VECTOR), ANY_SIZE, .unit = "m/s",
     .help = "Of its centre of mass. Clamped to the world's max_speed."},
    {OP(spawn, 7, angular_velocity, VECTOR), ANY_SIZE, .unit = "rad/s",
     .help = "In the world. Clamped so that no point of the body circles faster than max_speed."},
    {OP(spawn, 8, mass, NUMBER), MASS,
     .help = "Wins over the shapes' densities. Only a dynamic body uses it."},
    {OP(spawn, 9, gravity_scale, NUMBER), UP_TO(TAC_MAX_GRAVITY_SCALE), .initial = {TAC_ONE},
     .help = "Multiplies the world's gravity."},
    {OP(spawn, 10, linear_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .unit = "1/s",
     .help = "Velocity decays as exp(-ct)."},
    {OP(spawn, 11, angular_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .unit = "1/s",
     .help = "Angular velocity decays as exp(-ct)."},
    {OP(spawn, 12, shapes, LIST), RANGE(1, TAC_MAX_SHAPES), REQUIRED, .items = &tac_shape_table,
     .help = "What the body is made of, up to the world's max_shapes_per_body."},
    {OP(spawn, 13, sleep_events, BOOLEAN), .help = "Reports when it falls asleep and wakes."},
    FREEDOM_FIELDS(spawn),
    {OP(spawn, 18, space, REF), IN_SPACE},
};

static const tac_field despawn[] = {TARGET};

static const tac_field set_velocity[] = {
    TARGET,
    {OP(set_velocity, 2, velocity, VECTOR), ANY_SIZE, OPTIONAL, .unit = "m/s",
     .help = "Of its centre of mass. Absent: left alone."},
    {OP(set_velocity, 3, angular_velocity, VECTOR), ANY_SIZE, OPTIONAL, .unit = "rad/s",
     .help = "In the world. Absent: left alone."},
};

static const tac_field set_pose[] = {
    TARGET,
    {OP(set_pose, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Of its origin. Absent: left alone."},
    {OP(set_pose, 3, rotation, ROTATION), ANY_SIZE, OPTIONAL, .help = "About its origin. Absent: left alone."},
};

static const tac_field set_data[] = {
    {BODY, OPTIONAL, .help = "The body's name or id. Absent: the world."},
    {OP(set_data, 2, key, TEXT), RANGE(1, TAC_MAX_KEY_BYTES), REQUIRED, .help = "Any text."},
    {OP(set_data, 3, value, VALUE), RANGE(0, TAC_MAX_VALUE_BYTES), OPTIONAL,
     .help = "A boolean, a number or text. Null or absent erases the key."},
};

static const tac_field set_body[] = {
    TARGET,
    {OP(set_body, 3, type, CHOICE), RANGE(TAC_TO_DYNAMIC, TAC_TO_STATIC), OPTIONAL, .choices = new_types,
     .help = "It keeps its velocity unless it becomes static, and a stated mass for when it is dynamic again."},
    {OP(set_body, 8, mass, NUMBER), MASS, .help = "Of a dynamic body."},
    {OP(set_body, 9, gravity_scale, NUMBER), UP_TO(TAC_MAX_GRAVITY_SCALE), OPTIONAL, .help = "As in spawn."},
    {OP(set_body, 10, linear_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), OPTIONAL, .unit = "1/s", .help = "As in spawn."},
    {OP(set_body, 11, angular_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), OPTIONAL, .unit = "1/s", .help = "As in spawn."},
    {OP(set_body, 13, sleep_events, SWITCH), OPTIONAL, .help = "As in spawn."},
    FREEDOM_FIELDS(set_body),
    {OP(set_body, 18, space, REF), A_REF, OPTIONAL,
     .help = "The host of the space to move it to. It keeps its place and its velocity in the world."},
    {OP(set_body, 19, leave_space, BOOLEAN), .help = "Moves it out of its space in the same way."},
};

static const tac_field add_shapes[] = {
    TARGET,
    {OP(add_shapes, 2, shapes, LIST), RANGE(1, TAC_MAX_SHAPES), REQUIRED, .items = &tac_shape_table,
     .help = "They follow those that it has."},
};

static const tac_field remove_shape[] = {
    TARGET,
    {OP(remove_shape, 2, index, COUNT), RANGE(0, TAC_MAX_SHAPES), .help = "From 0. Those after it move down."},
};

static const tac_field move_to[] = {
    TARGET,
    {OP(move_to, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Of its origin. Absent: where it is."},
    {OP(move_to, 3, rotation, ROTATION), ANY_SIZE, OPTIONAL, .help = "Reached the shortest way. Absent: as it is."},
    {OP(move_to, 4, ticks, COUNT), RANGE(1, UINT32_MAX), .initial = {1}, .unit = "ticks",
     .help = "How long it takes, or longer if max_speed makes it."},
};

/* The numbers are those of the settings. */
static const tac_field set_world[] = {
    {OP(set_world, 1, gravity, VECTOR), GRAVITY_FIELD, OPTIONAL},
    {OP(set_world, 3, substeps, COUNT), SUBSTEPS_FIELD, OPTIONAL},
    {OP(set_world, 4, sleep, SWITCH), OPTIONAL, .help = "Whether still bodies fall asleep."},
    {OP(set_world, 5, sleep_speed, NUMBER), SLEEP_SPEED_FIELD, OPTIONAL},
    {OP(set_world, 6, bounce_speed, NUMBER), BOUNCE_SPEED_FIELD, OPTIONAL},
    {OP(set_world, 7, max_speed, NUMBER), MAX_SPEED_FIELD, OPTIONAL},
    {OP(set_world, 20, hit_speed, NUMBER), HIT_SPEED_FIELD, OPTIONAL},
    {OP(set_world, 22, integrator, CHOICE), INTEGRATOR_FIELD, OPTIONAL},
    {OP(set_world, 23, plane, CHOICE), PLANE_FIELD, OPTIONAL},
    {OP(set_world, 26, hard_mass_ratio, NUMBER), HARD_MASS_RATIO_FIELD, OPTIONAL},
    {OP(set_world, 27, hard_speed, NUMBER), HARD_SPEED_FIELD, OPTIONAL},
    {OP(set_world, 28, max_hard_contacts, COUNT), MAX_HARD_CONTACTS_FIELD, OPTIONAL},
    {OP(set_world, 29, hard_iterations, COUNT), HARD_ITERATIONS_FIELD, OPTIONAL},
    {OP(set_world, 30, mass_decay, NUMBER), MASS_DECAY_FIELD, OPTIONAL},
};

#define TAC_BODY_OPS \
    {OP_ROW(spawn, TAC_SPAWN, "Makes a body."), \
     .makes = TAC_MAKES_BODY, .rules = &tac_spawn_rules}, \
    {OP_ROW(despawn, TAC_DESPAWN, "Removes a body with its joints, forces and data, and wakes what touched it."), \
     .rules = &tac_despawn_rules}, \
    {OP_ROW(set_velocity, TAC_SET_VELOCITY, "Sets how a dynamic or kinematic body moves."), \
     .rules = &tac_set_velocity_rules}, \
    {OP_ROW(set_pose, TAC_SET_POSE, "Teleports a body, which keeps its velocities."), \
     .privilege = TAC_PRIVILEGE_TELEPORT, .rules = &tac_set_pose_rules}, \
    {OP_ROW(set_data, TAC_SET_DATA, "Keeps a small value on a body or the world. Wakes nothing."), \
     .rules = &tac_set_data_rules}


#define TAC_CHANGE_OPS \
    {OP_ROW(set_body, TAC_SET_BODY, "Changes the fields of a body that it gives."), .rules = &tac_set_body_rules}, \
    {OP_ROW(add_shapes, TAC_ADD_SHAPES, "Adds shapes to a body, which is weighed again."), .rules = &tac_add_shapes_rules}, \
    {OP_ROW(remove_shape, TAC_REMOVE_SHAPE, "Takes a shape from a body, which is weighed again."), \
     .rules = &tac_remove_shape_rules}, \
    {OP_ROW(move_to, TAC_MOVE_TO, "Moves a kinematic body to a pose at a steady speed, and stops it there."), \
     .privilege = TAC_PRIVILEGE_SCENERY, .rules = &tac_move_to_rules}, \
    {OP_ROW(set_world, TAC_SET_WORLD, "Changes the settings that it gives, and wakes every body."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_set_world_rules}
/* clang-format on */

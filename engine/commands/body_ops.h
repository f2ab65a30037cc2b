/* The ops that make, change and move a body. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"

/* clang-format off */

static const char *const body_types[] = {"dynamic", "kinematic", "static"};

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
    {OP(spawn, 8, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_MASS), OPTIONAL, .unit = "kg",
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

#define TAC_BODY_OPS \
    {OP_ROW(spawn, TAC_SPAWN, "Makes a body."), .makes = TAC_MAKES_BODY}, \
    {OP_ROW(despawn, TAC_DESPAWN, "Removes a body with its forces and data, and wakes what touched it.")}, \
    {OP_ROW(set_velocity, TAC_SET_VELOCITY, "Sets how a dynamic or kinematic body moves.")}, \
    {OP_ROW(set_pose, TAC_SET_POSE, "Teleports a body, which keeps its velocities."), .privilege = TAC_PRIVILEGE_TELEPORT}, \
    {OP_ROW(set_data, TAC_SET_DATA, "Keeps a small value on a body or the world. Wakes nothing.")}

/* clang-format on */

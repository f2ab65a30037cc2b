/* The ops on joints. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "joints/commands.h"
#include "joints/limits.h"

/* clang-format off */
static const char *const joint_types[] = {NULL, "fixed", "ball", "hinge", "slider", "wheel", "distance", "rope",
                                          "spring", "path", "target", "generic"};
static const char *const freedoms[] = {"main", "x", "y", "z", "twist", "swing_y", "swing_z"};
static const char *const motions[] = {NULL, "free", "locked"};

/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define DRIVE(number, record, at, member, type) FIELD(number, #member, type, record, at.member), OPTIONAL
#define DRIVE_FIELDS(record, at) \
    {DRIVE(20, record, at, motion, CHOICE), RANGE(TAC_FREE, TAC_LOCKED), .choices = motions, \
     .help = "`free` takes the limits away. Limits, a motor or a spring free a locked axis."}, \
    {DRIVE(21, record, at, limits, PAIR), UP_TO(TAC_MAX_POSITION), .unit = "m or rad", .help = "Low, then high."}, \
    {DRIVE(22, record, at, motor_speed, NUMBER), UP_TO(TAC_MAX_MOTOR_SPEED), .unit = "m/s or rad/s", \
     .help = "Starts a motor, which is of unlimited force unless the next field says."}, \
    {DRIVE(23, record, at, max_motor_force, NUMBER), RANGE(0, TAC_MAX_JOINT_FORCE), .unit = "N or N·m", \
     .help = "With no speed it acts as friction. 0 turns the motor off."}, \
    {DRIVE(24, record, at, motor_input, COUNT), RANGE(1, TAC_AXES), \
     .help = "The input axis, counted from 1, that multiplies the speed. A new speed clears it."}, \
    {DRIVE(25, record, at, spring_hertz, NUMBER), RANGE(0, TAC_MAX_SPRING_HERTZ), .unit = "Hz", \
     .help = "Starts a spring, at which the two bodies alone would swing. 0 turns it off."}, \
    {DRIVE(26, record, at, spring_damping, NUMBER), RANGE(0, TAC_MAX_SPRING_DAMPING), \
     .help = "A ratio: at 1 the spring just fails to overshoot."}, \
    {DRIVE(27, record, at, spring_target, NUMBER), UP_TO(TAC_MAX_POSITION), .unit = "m or rad", \
     .help = "Where the spring rests."}, \
    {DRIVE(28, record, at, max_spring_force, NUMBER), RANGE(0, TAC_MAX_JOINT_FORCE), .unit = "N or N·m", \
     .help = "The most that the spring gives."}, \
    {DRIVE(29, record, at, spring_input, COUNT), RANGE(1, TAC_AXES), \
     .help = "The input axis, counted from 1, that multiplies the target. A new target clears it."}

static const tac_field joint_axis[] = {
    {FIELD(1, "axis", CHOICE, tac_joint_axis, axis), RANGE(0, TAC_SWING_Z), .choices = freedoms,
     .help = "In the joint's frame."},
    DRIVE_FIELDS(tac_joint_axis, drive),
};
static const tac_variant joint_axis_variant = VARIANT("joint axis", 0, joint_axis, "One axis of a joint.");
static const tac_schema joint_axis_table = {"joint axis", NULL, sizeof(tac_joint_axis), 1, &joint_axis_variant};

#define TUNING(number, op, member, type) FIELD(number, #member, type, tac_command, op.tuning.member), OPTIONAL
#define TUNING_FIELDS(op) \
    {TUNING(12, op, collide, SWITCH), .help = "Whether the two bodies collide. They do not if nothing says."}, \
    {TUNING(13, op, cone, NUMBER), RANGE(0, TAC_WIDEST_SWING), .unit = "rad", \
     .help = "How far B may swing from the axis, in any direction. 0: no limit."}, \
    {TUNING(14, op, length, NUMBER), RANGE(0, TAC_MAX_POSITION), .unit = "m", \
     .help = "Of a distance, rope or spring joint. It starts as the distance between the anchors."}, \
    {TUNING(15, op, break_force, NUMBER), RANGE(0, TAC_MAX_JOINT_FORCE), .unit = "N", \
     .help = "It breaks when its mean force over a tick is greater. 0: never."}, \
    {TUNING(16, op, break_torque, NUMBER), RANGE(0, TAC_MAX_JOINT_FORCE), .unit = "N·m", .help = "Likewise."}, \
    {TUNING(17, op, input_body, REF), A_REF, .help = "Whose input it follows. It starts as body B."}, \
    {TUNING(18, op, axes, LIST), RANGE(0, 2 * TAC_FREEDOMS), .items = &joint_axis_table, \
     .help = "The fields below, for any axis. Here they are for the main one."}, \
    DRIVE_FIELDS(tac_command, op.tuning.drive)
/* NOLINTEND(bugprone-macro-parentheses) */

static const tac_field add_joint[] = {
    {OP(add_joint, 1, id, ID), A_GIVEN_ID},
    {OP(add_joint, 2, name, TEXT), RANGE(1, TAC_MAX_NAME_BYTES), OPTIONAL, .help = "Any text that no living joint has."},
    {OP(add_joint, 3, type, CHOICE), RANGE(TAC_JOINT_FIXED, TAC_JOINT_GENERIC), REQUIRED, .choices = joint_types,
     .help = "Decides which axes start locked."},
    {OP(add_joint, 4, body_a, REF), A_REF, OPTIONAL, .help = "Absent: the world."},
    {OP(add_joint, 5, body_b, REF), A_REF, REQUIRED, .help = "Is measured against body A."},
    {OP(add_joint, 6, anchor, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world. Absent: B's centre of mass, or A's for a distance, rope or spring joint."},
    {OP(add_joint, 7, anchor_b, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "On body B, in the world. Absent: the anchor, or B's centre of mass for those three."},
    {OP(add_joint, 8, axis, VECTOR), ANY_SIZE, OPTIONAL,
     .help = "The x of the joint's frame, in the world. A hinge, slider or wheel needs it."},
    {OP(add_joint, 9, up, VECTOR), ANY_SIZE, OPTIONAL, .help = "The y of the joint's frame. Absent: the world's."},
    {OP(add_joint, 10, path, TABLE), UP_TO(TAC_MAX_POSITION), OPTIONAL, .cell = TAC_CELL_NUMBER, .columns = 3,
     .unit = "m", .help = "Up to 4,096 points of the world that a path joint's wire passes through."},
    {OP(add_joint, 11, closed, BOOLEAN), .help = "Whether the path goes on to its first point."},
    TUNING_FIELDS(add_joint),
};

#define A_JOINT A_REF, REQUIRED, .refers = TAC_OBJECT_JOINT, .help = "The joint's name or id."

static const tac_field set_joint[] = {
    {OP(set_joint, 1, joint, REF), A_JOINT},
    {OP(set_joint, 6, anchor, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Moves body A's anchor to this point of the world: a target joint's target."},
    TUNING_FIELDS(set_joint),
};

static const tac_field remove_joint[] = {{OP(remove_joint, 1, joint, REF), A_JOINT}};

#define TAC_JOINT_OPS \
    {OP_ROW(add_joint, TAC_ADD_JOINT, "Joins two bodies as they stand."), .makes = TAC_MAKES_JOINT, \
     .rules = &tac_add_joint_rules}, \
    {OP_ROW(set_joint, TAC_SET_JOINT, "Changes the fields of a joint that it gives."), .rules = &tac_set_joint_rules}, \
    {OP_ROW(remove_joint, TAC_REMOVE_JOINT, "Removes a joint, and wakes its bodies."), .rules = &tac_remove_joint_rules}
/* clang-format on */

/* The ops on characters and vehicles. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "control/character.h"
#include "control/vehicle.h"

/* clang-format off */
#define STARTS_AT(numerator, denominator) .initial = {TAC_FRACTION(numerator, denominator)}
#define A_SIZE(low) RANGE(low, TAC_MAX_CHARACTER_SIZE), .unit = "m"

/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define GAIT(number, at, member) FIELD(number, #member, NUMBER, tac_command, at.member)
#define GAIT_FIELDS(at, FIRST) \
    {GAIT(11, at, speed), RANGE(0, TAC_MAX_WALKING_SPEED), FIRST(5), .unit = "m/s", .help = "At a full input."}, \
    {GAIT(12, at, acceleration), RANGE(0, TAC_MAX_GRAVITY), FIRST(40), .unit = "m/s²", \
     .help = "On the ground. Times its mass, it is how hard it pushes."}, \
    {GAIT(13, at, air_acceleration), RANGE(0, TAC_MAX_GRAVITY), FIRST(8), .unit = "m/s²", .help = "Off the ground."}, \
    {GAIT(14, at, jump_speed), RANGE(0, TAC_MAX_WALKING_SPEED), FIRST(5), .unit = "m/s", \
     .help = "Upward, against what it stands on."}, \
    {FIELD(22, "seated", SWITCH, tac_command, at.seated), OPTIONAL, \
     .help = "Its legs rest and its input does nothing, so that a joint can carry it. It starts on its feet."}
/* NOLINTEND(bugprone-macro-parentheses) */
#define AT_SPAWN(value) STARTS_AT(value, 1)
#define LEFT_ALONE(value) OPTIONAL

static const tac_field spawn_character[] = {
    PLACING_FIELDS(spawn_character, "Of its feet, which are its origin."),
    {OP(spawn_character, 6, radius, NUMBER), A_SIZE(TAC_MIN_DYNAMIC_SIZE), STARTS_AT(3, 10), .help = "Of its capsule."},
    {OP(spawn_character, 7, height, NUMBER), A_SIZE(0), STARTS_AT(18, 10), .help = "From its feet to its top."},
    {OP(spawn_character, 8, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_MASS), STARTS_AT(80, 1), .unit = "kg",
     .help = "With which it pushes and weighs."},
    {OP(spawn_character, 9, step_height, NUMBER), A_SIZE(0), STARTS_AT(35, 100), .help = "The highest step that it walks up or down."},
    {OP(spawn_character, 10, max_slope, NUMBER), RANGE(TAC_ONE / 16, TAC_FRACTION(14, 10)), STARTS_AT(8, 10), .unit = "rad",
     .help = "The steepest ground that it can stand on."},
    {OP(spawn_character, 21, density, NUMBER), RANGE(TAC_MIN_DENSITY, TAC_MAX_DENSITY), STARTS_AT(850, 1), .unit = "kg/m³",
     .help = "By which it floats. At first its head is above water, and past the water's density it sinks."},
    GAIT_FIELDS(spawn_character.gait, AT_SPAWN),
    {OP(spawn_character, 15, events, BOOLEAN), .help = "Reports its contacts, among which the floor is not."},
    FILTERING_FIELDS(16, tac_command, spawn_character.filtering),
};

static const tac_field set_character[] = {TARGET, GAIT_FIELDS(set_character, LEFT_ALONE)};

#define WHEEL(number, member) FIELD(number, #member, NUMBER, tac_wheel, member)
#define A_TORQUE RANGE(0, TAC_MAX_WHEEL_TORQUE), .unit = "N·m"
static const tac_field wheel[] = {
    {FIELD(1, "position", VECTOR, tac_wheel, position), UP_TO(TAC_MAX_POSITION), REQUIRED, .unit = "m",
     .help = "Of its hub in the body, when it bears an equal share of the weight."},
    {WHEEL(2, radius), RANGE(TAC_ONE / 100, TAC_MAX_WHEEL_SIZE), STARTS_AT(35, 100), .unit = "m", .help = "Of its tyre."},
    {WHEEL(3, mass), RANGE(TAC_ONE / 1000, TAC_WHOLE(100000)), STARTS_AT(20, 1), .unit = "kg",
     .help = "Resists its spinning, and adds no weight."},
    {WHEEL(4, travel), RANGE(TAC_ONE / 1000, TAC_MAX_WHEEL_SIZE), STARTS_AT(15, 100), .unit = "m",
     .help = "How far its hub can move up, and down."},
    {WHEEL(5, spring_hertz), RANGE(TAC_ONE / 10, TAC_MAX_SUSPENSION_HERTZ), STARTS_AT(3, 2), .unit = "Hz",
     .help = "At which the vehicle would bounce on such wheels."},
    {WHEEL(6, spring_damping), RANGE(0, TAC_WHOLE(10)), STARTS_AT(1, 2), .help = "A ratio, as a joint's."},
    {WHEEL(7, max_steering), UP_TO(TAC_MAX_STEERING), .unit = "rad", .help = "At a full input. Below 0 it steers the other way."},
    {WHEEL(8, drive_torque), A_TORQUE, .help = "At full throttle."},
    {WHEEL(9, brake_torque), A_TORQUE, STARTS_AT(1000, 1), .help = "At full brake."},
    {WHEEL(10, handbrake_torque), A_TORQUE, .help = "While the handbrake is held."},
    {WHEEL(11, grip), RANGE(0, TAC_WHOLE(100)), STARTS_AT(5, 3), .help = "Multiplies the friction of the ground."},
    {WHEEL(12, sliding_grip), RANGE(0, TAC_ONE), STARTS_AT(8, 10), .help = "The share of that which is left while it slides."},
    {WHEEL(13, peak_slip), RANGE(0, TAC_ONE), STARTS_AT(1, 10),
     .help = "Its slip, as a share of its speed, at which it grips best."},
    {WHEEL(14, rolling_resistance), RANGE(0, TAC_ONE), STARTS_AT(15, 1000), .help = "Its drag, as a share of its load."},
};
static const tac_variant wheel_variant = VARIANT("wheel", 0, wheel, "One wheel of a vehicle.");
static const tac_schema wheel_table = {"wheel", NULL, sizeof(tac_wheel), 1, &wheel_variant};

static const tac_field set_vehicle[] = {
    TARGET,
    {OP(set_vehicle, 2, wheels, LIST), RANGE(0, TAC_MAX_WHEELS), REQUIRED, .items = &wheel_table,
     .help = "They replace those that it had. The body's y is up and its z forward."},
    {OP(set_vehicle, 3, top_speed, NUMBER), RANGE(TAC_ONE / 100, TAC_MAX_SPEED), STARTS_AT(50, 1), .unit = "m/s",
     .help = "The drive fades to nothing at it."},
    {OP(set_vehicle, 4, steering_speed, NUMBER), RANGE(0, TAC_WHOLE(1000)), STARTS_AT(3, 1), .unit = "rad/s",
     .help = "How fast its wheels turn to follow the input."},
};

#define TAC_CONTROL_OPS \
    {OP_ROW(spawn_character, TAC_SPAWN_CHARACTER, "Makes a capsule that walks and jumps by its input."), \
     .makes = TAC_MAKES_BODY, .rules = &tac_spawn_character_rules}, \
    {OP_ROW(set_character, TAC_SET_CHARACTER, "Changes the fields of a character that it gives."), \
     .rules = &tac_set_character_rules}, \
    {OP_ROW(set_vehicle, TAC_SET_VEHICLE, "Gives a dynamic body wheels, which its input drives."), \
     .rules = &tac_set_vehicle_rules}
/* clang-format on */

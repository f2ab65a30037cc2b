/* The ops that push a body. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "dynamics/force_commands.h"

/* clang-format off */
static const char *const frames[] = {"world", "body"};

#define A_FRAME RANGE(0, TAC_BODY_FRAME), .choices = frames
#define HELD_FIELDS(op, ticks_number) \
    {OP(op, ticks_number, ticks, COUNT), RANGE(0, UINT32_MAX), .initial = {1}, .unit = "ticks", \
     .help = "How long it is held. With a key, 0 holds it until it is cancelled."}, \
    {OP(op, 5, frame, CHOICE), A_FRAME, .help = "That its vectors are in. In the body's, it turns with the body."}, \
    {OP(op, 6, per_mass, BOOLEAN), .help = "It is for each kilogram of the body."}, \
    {OP(op, 7, input, COUNT), RANGE(1, TAC_AXES), OPTIONAL, \
     .help = "The axis of the body's input, counted from 1, that multiplies it."}, \
    {OP(op, 8, key, TEXT), RANGE(1, TAC_MAX_KEY_BYTES), OPTIONAL, \
     .help = "It replaces the body's force or torque of the same key."}

static const tac_field apply_force[] = {
    TARGET,
    {OP(apply_force, 2, force, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N", .help = "Its size and direction."},
    {OP(apply_force, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Where it acts now, which stays fixed in the body. Absent: the centre of mass."},
    HELD_FIELDS(apply_force, 4),
};

static const tac_field apply_torque[] = {
    TARGET,
    {OP(apply_torque, 2, torque, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·m", .help = "Right-handed."},
    HELD_FIELDS(apply_torque, 3),
};

static const tac_field apply_impulse[] = {
    TARGET,
    {OP(apply_impulse, 2, impulse, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·s", .help = "Its size and direction."},
    {OP(apply_impulse, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Where it acts. Absent: the centre of mass."},
    {OP(apply_impulse, 5, frame, CHOICE), A_FRAME, .help = "That its vectors are in."},
    {OP(apply_impulse, 6, per_mass, BOOLEAN), .help = "It is for each kilogram of the body: a change of velocity."},
};

static const tac_field cancel_force[] = {
    TARGET,
    {OP(cancel_force, 2, key, TEXT), RANGE(1, TAC_MAX_KEY_BYTES), OPTIONAL, .help = "Absent: all that are held on it."},
};

#define TAC_FORCE_OPS \
    {OP_ROW(apply_force, TAC_APPLY_FORCE, "Holds a force on a dynamic body."), .rules = &tac_hold_rules}, \
    {OP_ROW(apply_torque, TAC_APPLY_TORQUE, "Holds a torque on a dynamic body."), .rules = &tac_hold_rules}, \
    {OP_ROW(apply_impulse, TAC_APPLY_IMPULSE, "Changes a dynamic body's momentum at once."), .rules = &tac_impulse_rules}, \
    {OP_ROW(cancel_force, TAC_CANCEL_FORCE, "Lets go of a held force or torque, if there is one."), \
     .rules = &tac_cancel_force_rules}
/* clang-format on */

/* The ops that push a body. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"

/* clang-format off */

#define HELD RANGE(1, UINT32_MAX), .initial = {1}, .unit = "ticks", .help = "How long it is held."

static const tac_field apply_force[] = {
    TARGET,
    {OP(apply_force, 2, force, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N", .help = "In the world."},
    {OP(apply_force, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world now, and fixed in the body from then on. Absent: the centre of mass."},
    {OP(apply_force, 4, ticks, COUNT), HELD},
};

static const tac_field apply_torque[] = {
    TARGET,
    {OP(apply_torque, 2, torque, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·m", .help = "In the world."},
    {OP(apply_torque, 3, ticks, COUNT), HELD},
};

static const tac_field apply_impulse[] = {
    TARGET,
    {OP(apply_impulse, 2, impulse, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·s", .help = "In the world."},
    {OP(apply_impulse, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world. Absent: the centre of mass."},
};

#define TAC_FORCE_OPS \
    {OP_ROW(apply_force, TAC_APPLY_FORCE, "Holds a force on a dynamic body.")}, \
    {OP_ROW(apply_torque, TAC_APPLY_TORQUE, "Holds a torque on a dynamic body.")}, \
    {OP_ROW(apply_impulse, TAC_APPLY_IMPULSE, "Changes a dynamic body's momentum at once.")}

/* clang-format on */

/* The ops that break bodies. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "destruction/breakables.h"

/* clang-format off */
#define PIECES RANGE(2, TAC_MAX_PIECES), .initial = {8}, \
    .help = "One for each of its shapes at least. Fewer if they would be under 2 cm across."

static const tac_field fracture[] = {
    TARGET,
    {OP(fracture, 2, pieces, COUNT), PIECES},
    {OP(fracture, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world. The pieces are smallest there. Absent: they are all much alike."},
    {OP(fracture, 4, seed, COUNT), RANGE(0, UINT32_MAX), .help = "Chooses the cuts, along with the body's id."},
};

static const tac_field set_breakable[] = {
    TARGET,
    {OP(set_breakable, 2, pieces, COUNT), PIECES},
    {OP(set_breakable, 3, impulse, NUMBER), RANGE(0, TAC_WHOLE(1000000000)), REQUIRED, .unit = "N·s",
     .help = "It fractures when one contact gives it more in one tick, or a blast does. 0: never."},
};

#define TAC_DESTRUCTION_OPS \
    {OP_ROW(fracture, TAC_FRACTURE, "Replaces a body of convex shapes with dynamic pieces."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_fracture_rules}, \
    {OP_ROW(set_breakable, TAC_SET_BREAKABLE, "Makes a body fracture when it is hit hard enough."), \
     .privilege = TAC_PRIVILEGE_WORLD, .rules = &tac_set_breakable_rules}
/* clang-format on */

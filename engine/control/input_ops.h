/* The op that holds a body's input. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "control/input.h"

/* clang-format off */

static const tac_field set_input[] = {
    TARGET,
    {OP(set_input, 2, axes, AXES), UP_TO(TAC_ONE), .help = "Kept in steps of 1/32767. Those left out are 0."},
    {OP(set_input, 3, buttons, COUNT), RANGE(0, UINT32_MAX), .help = "A bit for each."},
};

#define TAC_INPUT_OPS \
    {OP_ROW(set_input, TAC_SET_INPUT, "Holds a body's input until the next. A change wakes the body."), \
     .rules = &tac_set_input_rules}

/* clang-format on */

/* The input that is held on a body. A neutral one has no row. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

typedef struct tac_input_state {
    tac_id body;
    int32_t axes[TAC_AXES];
    uint64_t buttons;
} tac_input_state;

/* The axis of this number, counted from 1. Number 0 stands for no input, and gives 1. */
tac_fixed tac_input_axis(const tac_world *world, tac_id body, uint32_t number);

extern const tac_kind tac_input_kind;
extern const tac_op_rules tac_set_input_rules;

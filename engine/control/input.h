/* The input that is held on a body. A neutral one has no row. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

typedef struct tac_input_state {
    tac_id body;
    int32_t axes[TAC_AXES];
    uint64_t buttons;
} tac_input_state;

extern const tac_kind tac_input_kind;
extern const tac_op_rules tac_set_input_rules;

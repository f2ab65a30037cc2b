/* A pin holds one point at a place in the world, or on a body. */
#pragma once

#include "commands/rules.h"
#include "deformables/deformable.h"

typedef struct tac_pin_state {
    tac_id medium;
    uint64_t point;
    tac_id holder;   /* or none for the world. If it has gone, the pin goes in the next step. */
    tac_vec3 anchor; /* in the holder's frame */
    tac_text key;
} tac_pin_state;

extern const tac_kind tac_pin_kind;
extern const tac_op_rules tac_pin_rules, tac_unpin_rules;

/* By their points. */
typedef struct tac_pins {
    const tac_pin_state *items;
    uint32_t count;
} tac_pins;

static inline tac_pins pins_of(const tac_world *world, const tac_medium *medium)
{
    tac_run run = tac_rows_of(world, TAC_KIND_PIN, medium->state.id);
    return (tac_pins){run.count > 0 ? tac_row_at(world, TAC_KIND_PIN, run.first) : NULL, run.count};
}

/* Returns whether there were any. */
bool tac_drop_pins_without_holders(tac_world *world, const tac_medium *medium);

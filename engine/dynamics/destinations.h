/* Kinematic bodies on their way to a pose. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

typedef struct tac_destination_state {
    tac_id body;
    uint64_t last_tick;
    uint64_t
        reached; /* it keeps its velocity until the next step, so a new destination follows on smoothly */
    tac_vec3 position; /* these two are in the frame of its space, if it is in one */
    tac_quat rotation;
} tac_destination_state;

extern const tac_kind tac_destination_kind;
extern const tac_op_rules tac_move_to_rules;

/* The pose is in the world. Needs room for a row. */
void tac_send_body(tac_world *world, uint32_t slot, tac_vec3 position, tac_quat rotation, uint32_t ticks);

/* As a step begins, and as it ends. */
void tac_stop_at_destinations(tac_world *world);
void tac_steer_to_destinations(tac_world *world);

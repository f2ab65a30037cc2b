/* The Agones SDK, over its sidecar's REST port. docs/kubernetes.md says what it does. It all runs on the
 * loop, so a loop that hangs sends no more health pings. */
#pragma once

#include "agones/errand.h"
#include "agones/steward.h"
#include "hub/hub.h"

/* A round reads the record and then takes one step. */
typedef enum tac_agones_stage {
    TAC_AGONES_READING_SERVER,
    TAC_AGONES_READING_COUNTER,
    TAC_AGONES_STEPPING
} tac_agones_stage;

/* Starts zeroed, and does nothing without a port. */
typedef struct tac_agones {
    tac_hub *hub;
    uv_loop_t *loop;
    uint16_t port;
    tac_steward steward;

    tac_errand ping, errand;
    tac_agones_stage stage;
    tac_agones_record record;
    uint64_t next_ping, next_round;
    tac_error last_ping_failure, last_failure;

    bool default_had_players;
    uint64_t default_uses; /* that have ended */
    bool is_parting;
} tac_agones;

void tac_agones_init(tac_agones *agones, uv_loop_t *loop, tac_hub *hub, const tac_server_config *config);

/* Call it whenever the loop has read its sockets. */
void tac_agones_poll(tac_agones *agones);

/* Once the server has nothing left to do, call it until it returns true: Agones has been told, or cannot be.
 */
bool tac_agones_part(tac_agones *agones);

/* While the loop can still close sockets. */
void tac_agones_close(tac_agones *agones);

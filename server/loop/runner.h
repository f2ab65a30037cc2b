/* Takes each room to a worker thread whenever it has work: a turn, a sync, a build or a round of queries. */
#pragma once

#include "hub/hub.h"
#include "loop/alarm.h"
#include "loop/workers.h"

typedef struct tac_runner tac_runner;

typedef struct tac_appointment {
    uint64_t due;
    tac_runner *runner;
} tac_appointment;

/* Starts zeroed. */
typedef struct tac_runners {
    tac_hub *hub;
    tac_workers workers;
    tac_alarm alarm;
    TAC_LIST(tac_appointment) diary; /* one for each room */
    bool is_running;
    tac_job trim;
    bool has_freed; /* a room has closed or unloaded since the last trim */
    uint64_t next_trim;
    tac_error first_fault; /* of a room whose replay could not be sealed */

    /* Hears of the end of each turn. After the one that leaves a room closed, it must forget the room. */
    void (*on_turn)(void *context, tac_room *room);
    void *on_turn_context;
} tac_runners;

/* Returns a libuv error, or 0. In any case tac_workers_end follows before the loop closes its handles, and
 * tac_runners_free after that. */
int tac_runners_init(tac_runners *runners, uv_loop_t *loop, tac_hub *hub);
void tac_runners_free(tac_runners *runners);

/* For a room of the hub. It removes the room from there once that has closed, or at once if this fails. */
tac_status tac_runners_add(tac_runners *runners, tac_room *room, tac_error *error);

/* Starts the rooms' clocks. One that is added later starts at once. */
void tac_runners_start(tac_runners *runners);

/* Gives the system back the memory of rooms that have gone or unloaded. Call it now and then. */
void tac_runners_sweep(tac_runners *runners);

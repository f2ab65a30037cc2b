/* Takes one room to libuv's worker threads each time that it is due. */
#pragma once

#include <uv.h>

#include "hub/hub.h"
#include "loop/query_lane.h"

typedef struct tac_runner {
    struct tac_runner *next;
    tac_hub *hub;
    tac_room *room;
    uv_timer_t timer;
    uv_work_t turn, sync;
    uint64_t started; /* written by the worker */
    bool syncing;
    tac_query_lane *lane;
    tac_query_job queries;
} tac_runner;

void tac_runner_init(tac_runner *runner, uv_loop_t *loop, tac_hub *hub, tac_query_lane *lane, tac_room *room);

/* Begins the room's turn if it is due, and otherwise sets the timer. */
void tac_runner_schedule(tac_runner *runner);

/* Takes rooms' rounds of queries to a worker thread, one at a time for the whole server, so that the other
 * workers are always free for ticks. */
#pragma once

#include <uv.h>

#include "room/room.h"

/* A room's place in the lane. */
typedef struct tac_query_job {
    struct tac_query_job *next;
    tac_room *room;
} tac_query_job;

/* Starts zeroed. The first job is with the worker. */
typedef struct tac_query_lane {
    uv_work_t work;
    tac_query_job *first, *last;
    tac_room *running;
} tac_query_lane;

/* Does nothing unless the job's room has a round ready. */
void tac_query_lane_offer(tac_query_lane *lane, uv_loop_t *loop, tac_query_job *job);

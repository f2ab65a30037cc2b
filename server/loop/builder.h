/* Builds commands' geometry on a worker thread, one command at a time for the whole server, so that the
 * other workers stay free for ticks. Rooms take turns. */
#pragma once

#include <uv.h>

#include "hub/hub.h"

/* Starts zeroed, but for its hub. */
typedef struct tac_builder {
    tac_hub *hub;
    uv_work_t work;
    tac_room *room; /* whose command is with the worker, or NULL */
    size_t turn;    /* counts through the hub's rooms */
} tac_builder;

/* Starts a build if it is idle and there is one to do. */
void tac_builder_poll(tac_builder *builder, uv_loop_t *loop);

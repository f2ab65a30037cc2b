/* Takes the frames of hub/aside.h to worker threads. */
#pragma once

#include "hub/hub.h"
#include "loop/workers.h"

/* Starts zeroed, but for the first two. */
typedef struct tac_asides {
    tac_hub *hub;
    tac_workers *workers;
    size_t running;
} tac_asides;

/* Starts those that wait, a few at a time. Each keeps its peer in the hub until it has ended. */
void tac_asides_start(tac_asides *asides);

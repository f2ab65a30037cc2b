/* Takes the frames of hub/aside.h to worker threads. */
#pragma once

#include "hub/hub.h"
#include "loop/workers.h"

/* Starts all that wait. Each keeps its peer in the hub until it has ended. */
void tac_start_asides(tac_hub *hub, tac_workers *workers);

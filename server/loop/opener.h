/* Opens rooms while the server runs. Each is built, or taken up from its replay, on a worker thread. */
#pragma once

#include "loop/runner.h"

/* Its owner fills in the first three, and keeps it and all that it points to until `done` is called. */
typedef struct tac_opening {
    tac_room_order order;

    /* On the loop. `room` is NULL after a failure. */
    void (*done)(struct tac_opening *opening, tac_room *room, const tac_error *error);
    void *context;

    struct tac_opener *opener;
    tac_job job;
    tac_room *room;
    tac_error error;
} tac_opening;

/* Starts zeroed. */
typedef struct tac_opener {
    tac_runners *runners;
    tac_room_config defaults; /* it points into the next three */
    tac_host host;
    tac_hooks hooks;
    char *directory;

    tac_found_replays found; /* the first `started` have been given to workers */
    size_t started;
} tac_opener;

/* `defaults` may be NULL. Free it in any case. */
tac_status tac_opener_init(tac_opener *opener, tac_runners *runners, const tac_room_config *defaults,
                           tac_error *error);
void tac_opener_free(tac_opener *opener);

/* Fails at once, without calling `done`, as tac_hub_reserve_room does. */
tac_status tac_opener_open(tac_opener *opener, tac_opening *opening, tac_error *error);

/* Starts to take up the durable rooms of the default folder that the hub does not have, one on each core. */
tac_status tac_opener_recover_all(tac_opener *opener, tac_error *error);

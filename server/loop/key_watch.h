/* Reads the files of the players' key and the backends' again, and gives a hub what has changed. */
#pragma once

#include "hub/hub.h"
#include "loop/chore.h"

typedef struct tac_watched_key {
    char *path;                  /* NULL if there is none to read again */
    tac_key_hash read, previous; /* unset where that reading failed */
    tac_error failure, last_failure;
} tac_watched_key;

/* Starts zeroed. While the chore is busy, the keys are its worker's. */
typedef struct tac_key_watch {
    tac_hub *hub;
    tac_chore reload;
    tac_watched_key player, backend;
    tac_error last_clash;
} tac_key_watch;

/* It must be freed even after a failure, once the loop has run dry. */
tac_status tac_key_watch_init(tac_key_watch *watch, tac_hub *hub, const tac_server_config *config,
                              tac_error *error);
void tac_key_watch_poll(tac_key_watch *watch, uv_loop_t *loop);
void tac_key_watch_free(tac_key_watch *watch);

/* Keeps a hub's keys in step with the disk: it reads rotated keys, and saves spent tokens. */
#pragma once

#include "hub/hub.h"
#include "loop/chore.h"
#include "loop/key_watch.h"
#include "token/spent_file.h"

/* Starts zeroed. While a chore is busy, the fields under it are its worker's. */
typedef struct tac_key_keeper {
    tac_hub *hub;
    tac_key_watch watch;

    tac_chore reload;
    char *keys_path;
    tac_keyring *loaded;
    tac_error load_failure, last_load_failure;

    tac_chore save;
    tac_spent_file file;
    tac_buffer records;
    bool replaces; /* the records are all that the file should hold */
    tac_error save_failure, last_save_failure;
} tac_key_keeper;

/* It must be freed even after a failure. */
tac_status tac_key_keeper_init(tac_key_keeper *keeper, tac_hub *hub, const tac_server_config *config,
                               tac_error *error);
void tac_key_keeper_poll(tac_key_keeper *keeper, uv_loop_t *loop);

/* Once the loop has run dry. It saves what is left. */
void tac_key_keeper_free(tac_key_keeper *keeper);

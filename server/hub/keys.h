/* Who may join, and with what grants. */
#pragma once

#include <tactus/server.h>

/* Only hashes are kept and compared, so the time taken tells nothing of a key, not even its length. */
typedef struct tac_key_hash {
    bool set;
    uint8_t bytes[32];
} tac_key_hash;

typedef struct tac_keys {
    tac_key_hash player, backend;
    uint32_t player_grants;
} tac_keys;

tac_status tac_keys_init(tac_keys *keys, const tac_server_config *config, tac_error *error);
bool tac_keys_are_set(const tac_keys *keys);

/* `key` may be NULL. */
tac_status tac_keys_admit(const tac_keys *keys, const char *key, tac_role role, uint32_t *grants,
                          tac_error *error);

#include "hub/keys.h"

#include <sodium.h>

/* It must fit in a join. */
enum { LONGEST_KEY = 1024 };

static tac_key_hash hash_of(const char *key)
{
    tac_key_hash hash = {.set = key != NULL};
    if (key)
        crypto_generichash(hash.bytes, sizeof hash.bytes, (const unsigned char *)key, strlen(key), NULL, 0);
    return hash;
}

static bool match(const tac_key_hash *a, const tac_key_hash *b)
{
    return a->set && b->set && sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static bool is_usable(const char *key)
{
    return !key || (*key && strlen(key) <= LONGEST_KEY && tac_is_text(key, strlen(key)));
}

tac_status tac_keys_init(tac_keys *keys, const tac_server_config *config, tac_error *error)
{
    if (!is_usable(config->key) || !is_usable(config->backend_key))
        return tac_fail(error, TAC_ERROR_INVALID, is_usable(config->key) ? "backend_key" : "key",
                        "must be 1 to %u bytes of UTF-8 text", (uint32_t)LONGEST_KEY);
    if (sodium_init() < 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "libsodium cannot start");
    *keys = (tac_keys){.player = hash_of(config->key),
                       .backend = hash_of(config->backend_key),
                       .player_grants = config->grants};
    crypto_kx_keypair(keys->identity_public, keys->identity_secret);
    if (match(&keys->player, &keys->backend))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "the backend key must differ from the key, or every player could join as a backend");
    return TAC_OK;
}

bool tac_keys_are_set(const tac_keys *keys)
{
    return keys->player.set || keys->backend.set;
}

tac_status tac_keys_admit(const tac_keys *keys, const char *key, tac_role role, uint32_t *grants,
                          tac_error *error)
{
    tac_key_hash offered = hash_of(key);
    bool is_backend = match(&offered, &keys->backend);
    bool is_player = match(&offered, &keys->player);
    *grants = TAC_GRANT_ALL;
    if (!tac_keys_are_set(keys) || is_backend)
        return TAC_OK;
    if (!is_player)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "%s",
                        key ? "the key is wrong" : "this server needs a key");
    if (role == TAC_ROLE_BACKEND)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the backend role needs the server's backend key");
    *grants = keys->player_grants;
    return TAC_OK;
}

tac_status tac_keys_judge(const tac_keys *keys, const tac_context *context, const tac_credentials *offered,
                          tac_admission *admission, tac_error *error)
{
    (void)context;
    *admission = (tac_admission){.role = offered->role, .grants = tac_grants_of(0)};
    return tac_keys_admit(keys, offered->key, offered->role, &admission->grants.flags, error);
}

tac_status tac_keys_spend(tac_keys *keys, const tac_context *context, const tac_admission *admission,
                          tac_error *error)
{
    (void)keys, (void)context, (void)admission, (void)error;
    return TAC_OK;
}

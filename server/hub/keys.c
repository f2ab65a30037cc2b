#include "hub/keys.h"

#include <stdlib.h>

#include <sodium.h>

#include <tactus/internal/json.h>

#include "token/key_files.h"
#include "token/keyring.h"

/* It must fit in a join. */
enum { LONGEST_KEY = 1024 };

static tac_key_hash hash_of(const char *key)
{
    tac_key_hash hash = {.set = key != NULL};
    if (key)
        crypto_generichash(hash.bytes, sizeof hash.bytes, (const unsigned char *)key, strlen(key), NULL, 0);
    return hash;
}

bool tac_key_hashes_match(const tac_key_hash *a, const tac_key_hash *b)
{
    return a->set && b->set && sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static bool is_usable(const char *key)
{
    return !key || (*key && strlen(key) <= LONGEST_KEY && tac_is_text(key, strlen(key)));
}

/* Neither a byte-order mark nor the line's ending is part of the key. */
static tac_status hash_file_text(const tac_buffer *file, tac_key_hash *hash, tac_error *error)
{
    tac_buffer storage = {0};
    tac_text_span text = {0};
    char key[LONGEST_KEY + 1] = "";
    tac_status status = tac_decode_file_text(file->bytes, file->size, &storage, &text, error);
    while (text.size > 0 && (text.bytes[text.size - 1] == '\n' || text.bytes[text.size - 1] == '\r'))
        text.size--;
    if (status == TAC_OK && text.size > 0 && text.size <= LONGEST_KEY && tac_is_text(text.bytes, text.size))
        *hash = hash_of(memcpy(key, text.bytes, text.size));
    else if (status == TAC_OK)
        status = tac_fail(error, TAC_ERROR_INVALID, NULL,
                          "a key must be 1 to %u bytes of text; \"openssl rand -hex 32\" makes one",
                          (uint32_t)LONGEST_KEY);
    sodium_memzero(key, sizeof key);
    if (storage.bytes)
        sodium_memzero(storage.bytes, storage.size);
    tac_buffer_free(&storage);
    return status;
}

tac_status tac_key_hash_load(const char *path, tac_key_hash *hash, tac_error *error)
{
    tac_buffer file = {0};
    tac_status status = tac_read_key_file(path, &file, error);
    if (status == TAC_OK) {
        status = hash_file_text(&file, hash, error);
        sodium_memzero(file.bytes, file.size);
    }
    tac_buffer_free(&file);
    return tac_error_in_file(error, status, path);
}

tac_status tac_check_keys_differ(const tac_key_hash *player, const tac_key_hash *backend, tac_error *error)
{
    if (tac_key_hashes_match(player, backend))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "the backend key must differ from the key, or every player could join as a backend");
    return TAC_OK;
}

/* `path` may be NULL. */
static tac_status load_key(const char *path, const char *field, tac_key_hash *hash, tac_error *error)
{
    tac_status status = path ? tac_key_hash_load(path, hash, error) : TAC_OK;
    if (status != TAC_OK)
        tac_error_within(error, field);
    return status;
}

static tac_status load_identity(tac_keys *keys, const char *path, tac_error *error)
{
    tac_token_key key = {0};
    tac_status status = tac_identity_load(path, &key, error);
    if (status == TAC_OK && key.secret_size == 0)
        status = tac_fail(error, TAC_ERROR_INVALID, NULL,
                          "%s: holds a public key; the server needs the private one", path);
    memcpy(keys->identity_secret, key.secret, sizeof keys->identity_secret);
    memcpy(keys->identity_public, key.public_key, sizeof keys->identity_public);
    sodium_memzero(&key, sizeof key);
    return status;
}

static tac_status load_token_keys(tac_keys *keys, const tac_server_config *config, tac_error *error)
{
    keys->max_spent = config->max_spent_tokens;
    keys->audience = config->token_audience ? strdup(config->token_audience) : NULL;
    if (config->token_audience && !keys->audience)
        return tac_out_of_memory(error);
    tac_status status = tac_keyring_load(config->token_keys, &keys->ring, error);
    if (status == TAC_OK && tac_keyring_count(keys->ring) == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "%s: holds no key for HS256 or EdDSA",
                        config->token_keys);
    return status;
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
    tac_status status = load_key(config->key_file, "key_file", &keys->player, error);
    if (status == TAC_OK)
        status = load_key(config->backend_key_file, "backend_key_file", &keys->backend, error);
    if (status == TAC_OK)
        status = tac_check_keys_differ(&keys->player, &keys->backend, error);
    if (status == TAC_OK && config->identity_file)
        status = tac_blame_setting(load_identity(keys, config->identity_file, error), "identity_file", error);
    if (status == TAC_OK && config->token_keys)
        status = tac_blame_setting(load_token_keys(keys, config, error), "token_keys", error);
    return status;
}

void tac_keys_free(tac_keys *keys)
{
    tac_keyring_destroy(keys->ring);
    free(keys->audience);
    tac_spent_free(&keys->spent);
    tac_buffer_free(&keys->unsaved);
    sodium_memzero(keys, sizeof *keys);
}

bool tac_keys_are_set(const tac_keys *keys)
{
    return keys->player.set || keys->backend.set || keys->ring;
}

tac_status tac_keys_admit(const tac_keys *keys, const char *key, tac_role role, uint32_t *grants,
                          tac_error *error)
{
    tac_key_hash offered = hash_of(key);
    bool is_backend = tac_key_hashes_match(&offered, &keys->backend);
    bool is_player = tac_key_hashes_match(&offered, &keys->player);
    *grants = TAC_GRANT_ALL;
    if (!tac_keys_are_set(keys) || is_backend)
        return TAC_OK;
    if (!is_player && keys->ring && !keys->player.set)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "this server needs a token");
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
    if (offered->token)
        return tac_keys_judge_token(keys, context->date, offered, admission, error);
    *admission = (tac_admission){.role = offered->role, .grants = tac_grants_of(0)};
    return tac_keys_admit(keys, offered->key, offered->role, &admission->grants.flags, error);
}

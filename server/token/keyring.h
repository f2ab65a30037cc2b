/* The keys that key files hold, and the readers of each format. No error quotes a key. */
#pragma once

#include <tactus/internal/json.h>
#include <tactus/internal/token.h>

enum {
    TAC_CURVE_KEY_SIZE = 32,
    TAC_SHORTEST_SECRET = 32, /* RFC 7518, section 3.2 */
    TAC_LONGEST_SECRET = 1024,
    TAC_KEY_ID_SIZE = 257,

    /* A stranger's token may be tried against each. */
    TAC_MOST_KEYS = 32
};

typedef struct tac_token_key {
    tac_key_kind kind;
    char id[TAC_KEY_ID_SIZE]; /* may be empty */

    /* Another reading of the secret before it, which only checks. */
    bool is_variant;

    size_t secret_size; /* 0 for a public key */
    uint8_t secret[TAC_LONGEST_SECRET];
    uint8_t public_key[TAC_CURVE_KEY_SIZE];
} tac_token_key;

struct tac_keyring {
    size_t count;
    tac_token_key keys[2 * TAC_MOST_KEYS];
};

/* NULL if memory ran out. */
tac_keyring *tac_keyring_create(void);
bool tac_keyring_equals(const tac_keyring *a, const tac_keyring *b);

/* Of the keys that check tokens, with no variants. */
uint32_t tac_keyring_count(const tac_keyring *ring);

tac_status tac_keyring_add_file(tac_keyring *ring, const void *bytes, size_t size, tac_error *error);

/* `id` may be NULL. A key on a curve has TAC_CURVE_KEY_SIZE bytes. */
tac_status tac_keyring_add_secret(tac_keyring *ring, const char *id, const void *bytes, size_t size,
                                  tac_error *error);
tac_status tac_keyring_add_curve_key(tac_keyring *ring, tac_key_kind kind, const char *id,
                                     const uint8_t *bytes, bool is_private, tac_error *error);

/* The one X25519 key of a file. The caller wipes it. */
tac_status tac_identity_load(const char *path, tac_token_key *key, tac_error *error);

/* ---- pem.c ---- */

bool tac_is_der(const uint8_t *bytes, size_t size);
tac_status tac_keyring_add_der(tac_keyring *ring, const uint8_t *bytes, size_t size, tac_error *error);

/* `text` ends in a NUL. */
tac_status tac_keyring_add_pem(tac_keyring *ring, const char *text, tac_error *error);
void tac_pem_append(tac_buffer *out, tac_key_kind kind, const uint8_t *bytes, bool is_private);

/* ---- jwk.c ---- */

tac_status tac_keyring_add_jwk(tac_keyring *ring, const char *text, tac_error *error);

/* Who may join, and with what grants. */
#pragma once

#include "base/context.h"
#include "token/spent.h"

/* Only hashes are kept and compared, so the time taken tells nothing of a key, not even its length. */
typedef struct tac_key_hash {
    bool set;
    uint8_t bytes[32];
} tac_key_hash;

typedef struct tac_keys {
    tac_key_hash player, backend;
    uint32_t player_grants;

    /* X25519, by which UDP clients know this server. */
    uint8_t identity_secret[32], identity_public[32];

    tac_keyring *ring; /* NULL unless tokens are taken */
    char *audience;
    tac_spent spent;
    uint64_t max_spent;
    uint64_t remembers_from; /* the date before which `spent` knows nothing; 0 if a file has told it */

    /* Records of spent tokens, which gather here only if someone has undertaken to save them. */
    bool saves_spent;
    tac_buffer unsaved;
} tac_keys;

/* They must be freed even after a failure. */
tac_status tac_keys_init(tac_keys *keys, const tac_server_config *config, tac_error *error);
void tac_keys_free(tac_keys *keys);
bool tac_keys_are_set(const tac_keys *keys);

/* Reads a file that holds one key. Any thread may call it. */
tac_status tac_key_hash_load(const char *path, tac_key_hash *hash, tac_error *error);

/* False unless both are set. */
bool tac_key_hashes_match(const tac_key_hash *a, const tac_key_hash *b);

/* Refuses a pair that would let players in as backends. */
tac_status tac_check_keys_differ(const tac_key_hash *player, const tac_key_hash *backend, tac_error *error);

/* `key` may be NULL. */
tac_status tac_keys_admit(const tac_keys *keys, const char *key, tac_role role, uint32_t *grants,
                          tac_error *error);

/* What a join says of itself. Each text may be NULL. */
typedef struct tac_credentials {
    const char *key, *token, *room;
    tac_role role;
} tac_credentials;

typedef struct tac_admission {
    tac_role role;
    char room[65];   /* the token's room, which the join need not repeat; empty if the join decides */
    char player[65]; /* the token's name for the player, which overrules the join's; may be empty */
    tac_grants grants;

    uint8_t ticket[16]; /* what is remembered of the token, */
    uint64_t expires;   /* and until when; 0 if there is no token */
} tac_admission;

/* Fails with TAC_ERROR_FORBIDDEN and a message for the client. It uses nothing up. */
tac_status tac_keys_judge(const tac_keys *keys, const tac_context *context, const tac_credentials *offered,
                          tac_admission *admission, tac_error *error);

/* In tokens.c: the same, of credentials that have a token. */
tac_status tac_keys_judge_token(const tac_keys *keys, uint64_t date, const tac_credentials *offered,
                                tac_admission *admission, tac_error *error);

/* Uses up the token, if there is one. Call it once the room is known to have a place, so that a client who
 * is told to retry can. A failure is the server's own, and passes. */
tac_status tac_keys_spend(tac_keys *keys, const tac_context *context, const tac_admission *admission,
                          tac_error *error);

/* Tokens that let a client in: JSON Web Tokens under HS256 or EdDSA, as docs/tokens.md specifies
 * them. Link tactus::server. */
#pragma once

#include <string.h>

#include <tactus/internal/evidence.h>
#include <tactus/internal/grants.h>
#include <tactus/internal/wire.h>
#include <tactus/server.h>

enum {
    TAC_TOKEN_NAME_SIZE = 65, /* of a room or player, with its NUL */
    TAC_TOKEN_TICKET_SIZE = 16,
    TAC_TOKEN_LEEWAY = 30,   /* seconds by which a server lets a signer's clock be ahead */
    TAC_SERVER_KEY_SIZE = 32 /* X25519 */
};

/* The room of a token that opens any. */
#define TAC_ANY_ROOM "*"

/* The "aud" that a server answers to, unless it is given another. */
#define TAC_DEFAULT_AUDIENCE "tactus"

/* ---- Keys ---- */

typedef struct tac_keyring tac_keyring;

/* Reads the bytes of a key file: a secret, PEM, DER, a JWK or a JWK set. A set may hold no key that is of
 * use. */
TAC_API tac_status tac_keyring_read(const void *bytes, size_t size, tac_keyring **ring, tac_error *error);

/* Reads a key file, or each file in a folder but those whose names start with a dot. */
TAC_API tac_status tac_keyring_load(const char *path, tac_keyring **ring, tac_error *error);
TAC_API void tac_keyring_destroy(tac_keyring *ring);

typedef enum tac_key_kind {
    TAC_KEY_KIND_SECRET,  /* signs and checks HS256 */
    TAC_KEY_KIND_ED25519, /* EdDSA */
    TAC_KEY_KIND_X25519   /* a server's identity */
} tac_key_kind;

/* Appends the text of a new key's file, and of its public half if it has one. */
TAC_API tac_status tac_key_generate(tac_key_kind kind, tac_buffer *private_file, tac_buffer *public_file,
                                    tac_error *error);

/* The claim "server_key" for the X25519 key in a file, private or public. */
TAC_API tac_status tac_server_key_load(const char *path, char text[TAC_SERVER_KEY_TEXT_SIZE],
                                       tac_error *error);

/* The private Ed25519 key that is all a file holds, for signing replays. */
TAC_API tac_status tac_signing_key_load(const char *path, tac_signing_key *key, tac_error *error);

/* The public halves of a ring's Ed25519 keys. False past the last. */
TAC_API bool tac_keyring_public_key_at(const tac_keyring *ring, uint32_t index, tac_public_key *key);

/* ---- Tokens ---- */

/* Checks the claims, which are a JSON object, and appends their token with a NUL after it. `key_id` picks one
 * of several keys and becomes the header's "kid"; it may be NULL. */
TAC_API tac_status tac_token_sign(const tac_keyring *ring, const char *key_id, const char *claims,
                                  tac_buffer *token, tac_error *error);

typedef struct tac_claims {
    uint32_t size;
    char room[TAC_TOKEN_NAME_SIZE], player[TAC_TOKEN_NAME_SIZE];
    uint64_t not_before, expires;          /* seconds since 1970 */
    uint8_t ticket[TAC_TOKEN_TICKET_SIZE]; /* a hash of the "jti", or else of all that was signed */
    bool has_server_key;
    uint8_t server_key[TAC_SERVER_KEY_SIZE];
    tac_role role;
    bool has_flags; /* otherwise `grants.flags` is 0, and the server's own apply */
    tac_grants grants;
    uint64_t issued; /* seconds since 1970; 0 if it does not say */
} tac_claims;

static inline tac_claims tac_claims_default(void)
{
    tac_claims claims;
    memset(&claims, 0, sizeof claims);
    claims.size = sizeof claims;
    claims.grants = tac_grants_of(0);
    return claims;
}

/* Checks a token's signature and audience, and reads its claims. `audience` may be NULL for the default. */
TAC_API tac_status tac_token_open(const tac_keyring *ring, const char *token, const char *audience,
                                  tac_claims *claims, tac_error *error);

/* Whether it is valid at `date`. `leeway` is the seconds by which the signer's clock may be ahead. */
TAC_API tac_status tac_claims_check_date(const tac_claims *claims, uint64_t date, uint64_t leeway,
                                         tac_error *error);

/* The flag of a name such as "lockstep". */
TAC_API tac_status tac_grant_by_name(const char *name, uint32_t *flag, tac_error *error);

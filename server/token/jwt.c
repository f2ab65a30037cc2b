/* Signed tokens in the compact form of RFC 7515. A key's kind decides its algorithm, and a token's header
 * only says which keys to try. Nothing of the payload is read until one of them has vouched for it. */
#include <stdlib.h>

#include <jansson.h>
#include <sodium.h>

#include <tactus/internal/sized.h>

#include "token/base64url.h"
#include "token/claims.h"
#include "token/keyring.h"

enum { LONGEST_SIGNATURE = crypto_sign_BYTES };

typedef struct token_parts {
    tac_text_span header, payload, signature;
    tac_bytes signed_part; /* the first two, and the dot between them */
} token_parts;

static const char *algorithm_of(tac_key_kind kind)
{
    return kind == TAC_KEY_KIND_SECRET ? "HS256" : "EdDSA";
}

static size_t sign(const tac_token_key *key, tac_bytes message, uint8_t *signature)
{
    if (key->kind == TAC_KEY_KIND_ED25519) {
        crypto_sign_detached(signature, NULL, message.bytes, message.size, key->secret);
        return crypto_sign_BYTES;
    }
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->secret, key->secret_size);
    crypto_auth_hmacsha256_update(&state, message.bytes, message.size);
    crypto_auth_hmacsha256_final(&state, signature);
    sodium_memzero(&state, sizeof state);
    return crypto_auth_hmacsha256_BYTES;
}

static bool vouches(const tac_token_key *key, tac_bytes message, tac_bytes signature)
{
    if (key->kind == TAC_KEY_KIND_ED25519)
        return signature.size == crypto_sign_BYTES &&
               crypto_sign_verify_detached(signature.bytes, message.bytes, message.size, key->public_key) ==
                   0;
    uint8_t expected[LONGEST_SIGNATURE];
    return sign(key, message, expected) == signature.size &&
           sodium_memcmp(expected, signature.bytes, signature.size) == 0;
}

/* A key with no id of its own, such as one from PEM, answers to any. */
static bool answers_to(const tac_token_key *key, const char *id)
{
    return !id || !key->id[0] || strcmp(key->id, id) == 0;
}

/* ---- Opening ---- */

static bool split(const char *token, token_parts *parts)
{
    const char *first = strchr(token, '.'), *second = first ? strchr(first + 1, '.') : NULL;
    if (!second || strchr(second + 1, '.'))
        return false;
    *parts = (token_parts){{token, (size_t)(first - token)},
                           {first + 1, (size_t)(second - first - 1)},
                           {second + 1, strcspn(second + 1, "\r\n")},
                           {(const uint8_t *)token, (size_t)(second - token)}};
    const char *rest = parts->signature.bytes + parts->signature.size;
    return rest[strspn(rest, "\r\n")] == '\0';
}

static tac_status read_object(tac_text_span text, const char *name, tac_arena *arena, tac_node *object,
                              tac_error *error)
{
    uint8_t *json = tac_arena_take(arena, text.size + 1, 1);
    size_t size = 0;
    if (!json)
        return tac_out_of_memory(error);
    if (tac_base64url_read(text, json, text.size, &size) && tac_is_text((const char *)json, size) &&
        tac_parse_json(json, size, arena, object, NULL) == TAC_OK && object->type == TAC_NODE_MAP)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                    "the token's %s is not a JSON object, with each key once, in base64url", name);
}

static tac_status read_header(const tac_node *header, tac_key_kind *kind, const char **id, tac_error *error)
{
    const char *algorithm = "";
    const tac_node *named = tac_claim_find(header, "kid");
    tac_node_text(tac_node_find(header, "alg"), NULL, &algorithm, NULL);
    if (strcmp(algorithm, "HS256") == 0)
        *kind = TAC_KEY_KIND_SECRET;
    else if (strcmp(algorithm, "EdDSA") == 0 || strcmp(algorithm, "Ed25519") == 0)
        *kind = TAC_KEY_KIND_ED25519;
    else
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the token's \"alg\" is %q; it must be signed with HS256 or EdDSA", algorithm);
    if (tac_node_find(header, "crit"))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the token's \"crit\" asks for an extension, and none is supported");
    if (named && tac_node_text(named, NULL, id, NULL) != TAC_OK)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token's \"kid\" is not text");
    return TAC_OK;
}

static tac_status check_signature(const tac_keyring *ring, const token_parts *parts, tac_key_kind kind,
                                  const char *id, tac_error *error)
{
    uint8_t bytes[LONGEST_SIGNATURE];
    tac_bytes signature = {bytes, 0};
    bool readable = tac_base64url_read(parts->signature, bytes, sizeof bytes, &signature.size);
    bool has_kind = false, has_id = false;
    for (size_t i = 0; i < ring->count; i++) {
        const tac_token_key *key = &ring->keys[i];
        has_kind |= key->kind == kind;
        if (key->kind != kind || !answers_to(key, id))
            continue;
        has_id = true;
        if (readable && vouches(key, parts->signed_part, signature))
            return TAC_OK;
    }
    if (!has_kind)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the token is signed with %s, and there is no key for that", algorithm_of(kind));
    if (!has_id)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token names the key %q, which is not known",
                        id);
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token's signature is wrong");
}

static tac_status read_claims(const tac_node *payload, tac_bytes signed_part, tac_claims *claims,
                              tac_error *error)
{
    tac_claims known = tac_claims_default();
    tac_error cause;
    crypto_generichash(known.ticket, sizeof known.ticket, signed_part.bytes, signed_part.size, NULL, 0);
    if (tac_claims_read(payload, &known, &cause) != TAC_OK)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the token's %s: %s", cause.field, cause.message);
    tac_copy_sized(claims, &known);
    return TAC_OK;
}

tac_status tac_token_open(const tac_keyring *ring, const char *token, const char *audience,
                          tac_claims *claims, tac_error *error)
{
    token_parts parts;
    if (!split(token, &parts))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the token is not a signed JWT, which is three parts with dots between");
    tac_arena arena = {0};
    tac_node header, payload;
    tac_key_kind kind = TAC_KEY_KIND_SECRET;
    const char *id = NULL;
    tac_status status = read_object(parts.header, "header", &arena, &header, error);
    if (status == TAC_OK)
        status = read_header(&header, &kind, &id, error);
    if (status == TAC_OK)
        status = check_signature(ring, &parts, kind, id, error);
    if (status == TAC_OK)
        status = read_object(parts.payload, "payload", &arena, &payload, error);
    if (status == TAC_OK)
        status = tac_claims_check_audience(&payload, audience, error);
    if (status == TAC_OK)
        status = read_claims(&payload, parts.signed_part, claims, error);
    tac_arena_free(&arena);
    return status;
}

/* ---- Signing ---- */

static const tac_token_key *pick_signer(const tac_keyring *ring, const char *id, tac_error *error)
{
    const tac_token_key *signer = NULL;
    uint32_t count = 0;
    for (size_t i = 0; i < ring->count; i++) {
        const tac_token_key *key = &ring->keys[i];
        if (key->kind == TAC_KEY_KIND_X25519 || key->is_variant || key->secret_size == 0 ||
            !answers_to(key, id))
            continue;
        if (id && key->id[0])
            return key;
        signer = key;
        count++;
    }
    if (count > 1)
        tac_fail(error, TAC_ERROR_INVALID, NULL,
                 "%u keys could sign; name one by its id, or give its file alone", count);
    else if (count == 0)
        tac_fail(error, TAC_ERROR_INVALID, NULL,
                 "signing needs a secret or a private Ed25519 key%s, and there is none",
                 id ? " with that id" : "");
    return count == 1 ? signer : NULL;
}

static tac_status check_claims(const char *json, tac_error *error)
{
    tac_arena arena = {0};
    tac_node payload;
    tac_claims claims = tac_claims_default();
    tac_status status = tac_parse_json(json, strlen(json), &arena, &payload, error);
    if (status == TAC_OK)
        status = tac_claims_read(&payload, &claims, error);
    tac_arena_free(&arena);
    return status;
}

static tac_status append_header(tac_buffer *token, tac_key_kind kind, const char *id, tac_error *error)
{
    json_t *header = json_pack("{ss ss ss*}", "alg", algorithm_of(kind), "typ", "JWT", "kid", id);
    char *text = header ? json_dumps(header, JSON_COMPACT) : NULL;
    json_decref(header);
    if (!text)
        return tac_fail(error, TAC_ERROR_INVALID, "kid", "must be UTF-8 text");
    tac_base64url_append(token, text, strlen(text));
    free(text);
    return TAC_OK;
}

tac_status tac_token_sign(const tac_keyring *ring, const char *key_id, const char *claims, tac_buffer *token,
                          tac_error *error)
{
    const tac_token_key *key = pick_signer(ring, key_id, error);
    if (!key)
        return TAC_ERROR_INVALID;
    size_t start = token->size;
    tac_status status = check_claims(claims, error);
    if (status == TAC_OK)
        status = append_header(token, key->kind, key->id[0] ? key->id : key_id, error);
    if (status != TAC_OK)
        return status;
    tac_buffer_append(token, ".", 1);
    tac_base64url_append(token, claims, strlen(claims));
    if (token->failed)
        return tac_out_of_memory(error);
    uint8_t signature[LONGEST_SIGNATURE];
    size_t size = sign(key, (tac_bytes){token->bytes + start, token->size - start}, signature);
    tac_buffer_append(token, ".", 1);
    tac_base64url_append(token, signature, size);
    tac_buffer_append(token, "", 1);
    return tac_buffer_status(token, error);
}

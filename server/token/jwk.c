/* JSON Web Keys and their sets (RFC 7517 and RFC 8037). */
#include <sodium.h>

#include "token/base64url.h"
#include "token/keyring.h"

static const char *text_of(const tac_node *key, const char *name)
{
    const tac_node *node = tac_node_find(key, name);
    return node && node->type == TAC_NODE_TEXT ? node->text : NULL;
}

static bool says(const tac_node *key, const char *name, const char *value)
{
    const char *text = text_of(key, name);
    return text && strcmp(text, value) == 0;
}

static bool allows(const tac_node *key, const char *name, const char *value)
{
    return !tac_node_find(key, name) || says(key, name, value);
}

static bool find_kind(const tac_node *key, tac_key_kind *kind)
{
    bool signs = allows(key, "use", "sig"), on_curve = says(key, "kty", "OKP");
    if (signs && says(key, "kty", "oct") && allows(key, "alg", "HS256"))
        *kind = TAC_KEY_KIND_SECRET;
    else if (signs && on_curve && says(key, "crv", "Ed25519"))
        *kind = TAC_KEY_KIND_ED25519;
    else if (on_curve && says(key, "crv", "X25519"))
        *kind = TAC_KEY_KIND_X25519;
    else
        return false;
    return true;
}

static tac_status add_key(tac_keyring *ring, const tac_node *key, tac_key_kind kind, tac_error *error)
{
    bool is_secret = kind == TAC_KEY_KIND_SECRET, is_private = tac_node_find(key, "d") != NULL;
    const char *curve_field = is_private ? "d" : "x", *field = is_secret ? "k" : curve_field;
    const char *text = text_of(key, field), *id = text_of(key, "kid");
    uint8_t bytes[TAC_LONGEST_SECRET];
    size_t size = 0;
    tac_status status = TAC_OK;
    if (!text || !tac_base64url_read((tac_text_span){text, strcspn(text, "=")}, bytes, sizeof bytes, &size) ||
        (!is_secret && size != TAC_CURVE_KEY_SIZE))
        status = tac_fail(error, TAC_ERROR_INVALID, field, "expected %s bytes in base64url",
                          is_secret ? "32 to 1024" : "32");
    else if (is_secret)
        status = tac_keyring_add_secret(ring, id, bytes, size, error);
    else
        status = tac_keyring_add_curve_key(ring, kind, id, bytes, is_private, error);
    sodium_memzero(bytes, sizeof bytes);
    return status;
}

/* An identity provider's set may hold keys of other kinds too. */
static tac_status add_set(tac_keyring *ring, const tac_node *keys, tac_error *error)
{
    if (keys->type != TAC_NODE_LIST)
        return tac_fail(error, TAC_ERROR_INVALID, "keys", "expected a list");
    for (uint32_t i = 0; i < keys->count; i++) {
        tac_key_kind kind;
        if (find_kind(&keys->items[i], &kind) && add_key(ring, &keys->items[i], kind, error) != TAC_OK) {
            tac_error_within_item(error, "keys", i);
            return TAC_ERROR_INVALID;
        }
    }
    return TAC_OK;
}

static tac_status add_document(tac_keyring *ring, const tac_node *root, tac_error *error)
{
    const tac_node *keys = root->type == TAC_NODE_LIST ? root : tac_node_find(root, "keys");
    tac_key_kind kind;
    if (keys)
        return add_set(ring, keys, error);
    if (find_kind(root, &kind))
        return add_key(ring, root, kind, error);
    return tac_fail(error, TAC_ERROR_INVALID, "kty",
                    "expected a JWK for signatures, \"oct\" for HS256 or \"OKP\" on the curve Ed25519, or a "
                    "set with \"keys\"");
}

tac_status tac_keyring_add_jwk(tac_keyring *ring, const char *text, tac_error *error)
{
    tac_arena arena = {0};
    tac_node root;
    tac_error syntax;
    tac_status status = tac_parse_json(text, strlen(text), &arena, &root, &syntax);
    if (status == TAC_OK)
        status = add_document(ring, &root, error);
    else
        tac_fail(error, status, syntax.field, "starts as JSON but is not valid JSON");
    tac_arena_free(&arena);
    return status;
}

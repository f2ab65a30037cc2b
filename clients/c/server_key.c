/* A client has no JSON library, and needs one text from the top of one object. */
#include "server_key.h"

#include <stdlib.h>

#include <sodium.h>

static const char spaces[] = " \t\r\n";

/* libsodium 1.0.18 takes a byte above 127 for a digit where char is signed. */
static bool decode(const char *text, size_t length, void *bytes, size_t capacity, size_t *size)
{
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)text[i] >= 0x80)
            return false;
    return sodium_base642bin(bytes, capacity, text, length, NULL, size, NULL,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0;
}

static const char *past_text(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Where the value of the claim starts, or NULL. */
static const char *find_claim(const char *json)
{
    static const char name[] = "\"server_key\"";
    ptrdiff_t depth = 0;
    for (const char *at = json; *at;) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        bool named = depth == 1 && strncmp(at, name, strlen(name)) == 0;
        at = *at == '"' ? past_text(at) : at + 1;
        at += strspn(at, spaces);
        if (named && *at == ':')
            return at + 1 + strspn(at + 1, spaces);
    }
    return NULL;
}

static tac_status read_key(const char *text, size_t length, const char *field, uint8_t *key, tac_error *error)
{
    size_t size = 0;
    if (decode(text, length, key, TAC_UDP_KEY_SIZE, &size) && size == TAC_UDP_KEY_SIZE)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, field,
                    "expected 32 bytes in base64url, which is 43 characters");
}

static tac_status read_token(const char *token, uint8_t *key, bool *found, tac_error *error)
{
    const char *dot = strchr(token, '.');
    size_t length = dot ? strcspn(dot + 1, ".") : 0, size = 0;
    char *json = calloc(length + 1, 1);
    if (!json)
        return tac_out_of_memory(error);
    tac_status status = TAC_OK;
    if (length == 0 || !decode(dot + 1, length, json, length, &size) || !tac_is_text(json, size))
        status = tac_fail(error, TAC_ERROR_INVALID, "token", "is not a JWT");
    const char *value = status == TAC_OK ? find_claim(json) : NULL;
    *found = value && strncmp(value, "null", 4) != 0;
    if (*found) {
        bool is_text = *value == '"';
        status =
            read_key(value + is_text, is_text ? strcspn(value + 1, "\"") : 0, "token.server_key", key, error);
    }
    free(json);
    return status;
}

tac_status tac_find_server_key(const tac_join *join, uint8_t key[TAC_UDP_KEY_SIZE], bool *found,
                               tac_error *error)
{
    *found = false;
    tac_status status = join->token ? read_token(join->token, key, found, error) : TAC_OK;
    if (status != TAC_OK || *found || !join->server_key)
        return status;
    *found = true;
    return read_key(join->server_key, strlen(join->server_key), "server_key", key, error);
}

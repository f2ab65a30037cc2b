#include "token/keyring.h"

#include <stdio.h>
#include <stdlib.h>

#include <sodium.h>

tac_keyring *tac_keyring_create(void)
{
    return sodium_init() < 0 ? NULL : calloc(1, sizeof(tac_keyring));
}

void tac_keyring_destroy(tac_keyring *ring)
{
    if (ring)
        sodium_memzero(ring, sizeof *ring);
    free(ring);
}

/* A ring starts zeroed, padding and all, and is filled field by field. */
bool tac_keyring_equals(const tac_keyring *a, const tac_keyring *b)
{
    return sodium_memcmp(a, b, sizeof *a) == 0;
}

static uint32_t count_without_variants(const tac_keyring *ring, bool with_identities)
{
    uint32_t count = 0;
    for (size_t i = 0; i < ring->count; i++)
        count += !ring->keys[i].is_variant && (with_identities || ring->keys[i].kind != TAC_KEY_KIND_X25519);
    return count;
}

uint32_t tac_keyring_count(const tac_keyring *ring)
{
    return count_without_variants(ring, false);
}

static tac_token_key *add_key(tac_keyring *ring, tac_key_kind kind, const char *id, tac_error *error)
{
    if (count_without_variants(ring, true) == TAC_MOST_KEYS) {
        tac_fail(error, TAC_ERROR_INVALID, NULL, "there may be %u keys at most", (uint32_t)TAC_MOST_KEYS);
        return NULL;
    }
    if (id && strlen(id) >= TAC_KEY_ID_SIZE) {
        tac_fail(error, TAC_ERROR_INVALID, "kid", "may be %u bytes at most", (uint32_t)TAC_KEY_ID_SIZE - 1);
        return NULL;
    }
    tac_token_key *key = &ring->keys[ring->count++];
    key->kind = kind;
    (void)snprintf(key->id, sizeof key->id, "%s", id ? id : "");
    return key;
}

tac_status tac_keyring_add_secret(tac_keyring *ring, const char *id, const void *bytes, size_t size,
                                  tac_error *error)
{
    if (size < TAC_SHORTEST_SECRET || size > TAC_LONGEST_SECRET)
        return tac_fail(
            error, TAC_ERROR_INVALID, NULL,
            "a secret must be %u to %u bytes, not %U; \"tactus token --new-secret FILE\" makes one",
            (uint32_t)TAC_SHORTEST_SECRET, (uint32_t)TAC_LONGEST_SECRET, (uint64_t)size);
    tac_token_key *key = add_key(ring, TAC_KEY_KIND_SECRET, id, error);
    if (!key)
        return TAC_ERROR_INVALID;
    key->secret_size = size;
    memcpy(key->secret, bytes, size);
    return TAC_OK;
}

tac_status tac_keyring_add_curve_key(tac_keyring *ring, tac_key_kind kind, const char *id,
                                     const uint8_t *bytes, bool is_private, tac_error *error)
{
    tac_token_key *key = add_key(ring, kind, id, error);
    if (!key)
        return TAC_ERROR_INVALID;
    if (!is_private) {
        memcpy(key->public_key, bytes, TAC_CURVE_KEY_SIZE);
    } else if (kind == TAC_KEY_KIND_ED25519) {
        key->secret_size = crypto_sign_SECRETKEYBYTES;
        crypto_sign_seed_keypair(key->public_key, key->secret, bytes);
    } else {
        key->secret_size = TAC_CURVE_KEY_SIZE;
        memcpy(key->secret, bytes, TAC_CURVE_KEY_SIZE);
        crypto_scalarmult_base(key->public_key, bytes);
    }
    return TAC_OK;
}

/* A backend that reads the same file may or may not strip its last newline, so both readings check. */
static tac_status add_text_secret(tac_keyring *ring, const char *text, tac_bytes file, tac_error *error)
{
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r'))
        length--;
    tac_status status = tac_keyring_add_secret(ring, NULL, text, length, error);
    if (status != TAC_OK || length == file.size || file.size > TAC_LONGEST_SECRET)
        return status;
    tac_token_key *variant = &ring->keys[ring->count++];
    variant->kind = TAC_KEY_KIND_SECRET;
    variant->is_variant = true;
    variant->secret_size = file.size;
    memcpy(variant->secret, file.bytes, file.size);
    return TAC_OK;
}

static bool is_bare_der(const char *text)
{
    uint8_t bytes[TAC_LONGEST_SECRET];
    size_t size = 0;
    bool is_der = sodium_base642bin(bytes, sizeof bytes, text, strlen(text), " \t\r\n", &size, NULL,
                                    sodium_base64_VARIANT_ORIGINAL) == 0 &&
                  tac_is_der(bytes, size);
    sodium_memzero(bytes, sizeof bytes);
    return is_der;
}

/* Anyone could sign with a public key that was taken for a secret, so whatever looks like one is never that.
 */
static tac_status add_text(tac_keyring *ring, const char *text, tac_bytes file, tac_error *error)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '{' || *start == '[')
        return tac_keyring_add_jwk(ring, text, error);
    if (strstr(text, "-----BEGIN"))
        return tac_keyring_add_pem(ring, text, error);
    if (strstr(text, "ssh-ed25519") || strstr(text, "ssh-rsa") || strstr(text, "ecdsa-sha2-") ||
        strstr(text, "BEGIN SSH2"))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "holds an SSH key; expected a secret, PEM or JWK");
    if (strstr(text, "kty\"") || strstr(text, "kty\\\""))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "holds a JWK with something before it, such as a quote");
    if (is_bare_der(text))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "holds PEM without its -----BEGIN and -----END lines");
    return add_text_secret(ring, text, file, error);
}

static void wipe(tac_buffer *buffer)
{
    if (buffer->bytes)
        sodium_memzero(buffer->bytes, buffer->capacity);
    tac_buffer_free(buffer);
}

/* Random bytes can pass for UTF-16, but not for ASCII in it. */
static bool is_key_text(tac_text_span text, bool converted)
{
    for (size_t i = 0; converted && i < text.size; i++)
        if ((uint8_t)text.bytes[i] >= 0x80)
            return text.bytes[0] == '{';
    return tac_is_text(text.bytes, text.size);
}

static bool has_armour(const uint8_t *bytes, size_t size)
{
    static const char armour[] = "-----BEGIN";
    for (size_t i = 0; i + strlen(armour) <= size; i++)
        if (memcmp(bytes + i, armour, strlen(armour)) == 0)
            return true;
    return false;
}

tac_status tac_keyring_add_file(tac_keyring *ring, const void *bytes, size_t size, tac_error *error)
{
    if (size == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is empty");
    if (tac_is_der(bytes, size))
        return tac_keyring_add_der(ring, bytes, size, error);
    tac_buffer storage = {0}, text = {0};
    tac_text_span span;
    tac_status status = TAC_OK;
    if (tac_decode_file_text(bytes, size, &storage, &span, NULL) == TAC_OK &&
        is_key_text(span, storage.size > 0)) {
        tac_buffer_append(&text, span.bytes, span.size);
        tac_buffer_append(&text, "", 1);
        status = text.failed ? tac_out_of_memory(error)
                             : add_text(ring, (const char *)text.bytes, (tac_bytes){bytes, size}, error);
    } else if (has_armour(bytes, size) || has_armour(storage.bytes, storage.size) ||
               (size > 1 && memcmp(bytes, "{\"", 2) == 0)) {
        status = tac_fail(error, TAC_ERROR_INVALID, NULL, "holds a key among bytes that are not UTF-8 text");
    } else {
        status = tac_keyring_add_secret(ring, NULL, bytes, size, error);
    }
    wipe(&storage);
    wipe(&text);
    return status;
}

tac_status tac_keyring_read(const void *bytes, size_t size, tac_keyring **ring, tac_error *error)
{
    *ring = tac_keyring_create();
    tac_status status = *ring ? tac_keyring_add_file(*ring, bytes, size, error) : tac_out_of_memory(error);
    if (status != TAC_OK) {
        tac_keyring_destroy(*ring);
        *ring = NULL;
    }
    return status;
}

tac_status tac_key_generate(tac_key_kind kind, tac_buffer *private_file, tac_buffer *public_file,
                            tac_error *error)
{
    tac_keyring *ring = tac_keyring_create();
    if (!ring)
        return tac_out_of_memory(error);
    uint8_t seed[TAC_CURVE_KEY_SIZE];
    randombytes_buf(seed, sizeof seed);
    if (kind == TAC_KEY_KIND_SECRET) {
        char hex[2 * sizeof seed + 1];
        tac_buffer_append(private_file, sodium_bin2hex(hex, sizeof hex, seed, sizeof seed), sizeof hex - 1);
        tac_buffer_append(private_file, "\n", 1);
        sodium_memzero(hex, sizeof hex);
    } else {
        tac_keyring_add_curve_key(ring, kind, NULL, seed, true, NULL);
        tac_pem_append(private_file, kind, seed, true);
        tac_pem_append(public_file, kind, ring->keys[0].public_key, false);
    }
    sodium_memzero(seed, sizeof seed);
    tac_keyring_destroy(ring);
    return private_file->failed || public_file->failed ? tac_out_of_memory(error) : TAC_OK;
}

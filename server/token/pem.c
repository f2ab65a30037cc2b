/* Keys as OpenSSL writes them (RFC 8410). On these curves the DER round a key never varies, so it is matched
 * rather than parsed. */
#include <sodium.h>

#include "token/keyring.h"

enum { LONGEST_DER = 8192, LONGEST_PREFIX = 16, SEQUENCE = 0x30, INTEGER = 0x02 };

/* The last byte of the object identifiers 1.3.101.110 and 1.3.101.112. */
enum { OID_X25519 = 110, OID_ED25519 = 112 };

/* What stands before the key: of a PrivateKeyInfo, or of a SubjectPublicKeyInfo. */
static size_t write_prefix(uint8_t *prefix, tac_key_kind kind, bool is_private)
{
    uint8_t oid = kind == TAC_KEY_KIND_X25519 ? OID_X25519 : OID_ED25519;
    const uint8_t of_private[] = {0x30, 0x2E, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06,
                                  0x03, 0x2B, 0x65, oid,  0x04, 0x22, 0x04, 0x20};
    const uint8_t of_public[] = {0x30, 0x2A, 0x30, 0x05, 0x06, 0x03, 0x2B, 0x65, oid, 0x03, 0x21, 0x00};
    size_t size = is_private ? sizeof of_private : sizeof of_public;
    memcpy(prefix, is_private ? of_private : of_public, size);
    return size;
}

/* A sequence that fills the bytes and starts as every key and certificate does. */
bool tac_is_der(const uint8_t *bytes, size_t size)
{
    if (size < 8 || bytes[0] != SEQUENCE)
        return false;
    size_t start = 2, length = bytes[1];
    if (length == 0x81 || length == 0x82)
        for (size_t digits = length & 3, i = length = 0; i < digits; i++)
            length = length << 8 | bytes[start++];
    if (start + length != size)
        return false;
    return bytes[start] == INTEGER || (bytes[start] == SEQUENCE && !tac_is_text((const char *)bytes, size)) ||
           (bytes[start] == SEQUENCE && bytes[start + 1] < ' ');
}

/* A private key of version 2 is longer, as its public half follows. */
static bool has_prefix(const uint8_t *bytes, size_t size, const uint8_t *prefix, size_t prefix_size,
                       bool is_private)
{
    enum { AFTER_VERSION = 5 };
    if (size == prefix_size + TAC_CURVE_KEY_SIZE)
        return memcmp(bytes, prefix, prefix_size) == 0;
    return is_private && size > prefix_size + TAC_CURVE_KEY_SIZE &&
           memcmp(bytes + 2, "\x02\x01\x01", 3) == 0 &&
           memcmp(bytes + AFTER_VERSION, prefix + AFTER_VERSION, prefix_size - AFTER_VERSION) == 0;
}

static tac_status fail_other_key(tac_error *error)
{
    return tac_fail(error, TAC_ERROR_INVALID, NULL,
                    "holds a key that is neither Ed25519 nor X25519; \"openssl genpkey -algorithm ed25519\" "
                    "makes one that signs");
}

tac_status tac_keyring_add_der(tac_keyring *ring, const uint8_t *bytes, size_t size, tac_error *error)
{
    for (unsigned form = 0; form < 4; form++) {
        tac_key_kind kind = form & 1 ? TAC_KEY_KIND_X25519 : TAC_KEY_KIND_ED25519;
        bool is_private = form & 2;
        uint8_t prefix[LONGEST_PREFIX];
        size_t prefix_size = write_prefix(prefix, kind, is_private);
        if (has_prefix(bytes, size, prefix, prefix_size, is_private))
            return tac_keyring_add_curve_key(ring, kind, NULL, bytes + prefix_size, is_private, error);
    }
    return fail_other_key(error);
}

/* A newline may be spelt \n, as it often is in an environment variable. */
static tac_status add_body(tac_keyring *ring, const char *body, const char *end, tac_error *error)
{
    char digits[LONGEST_DER];
    uint8_t der[LONGEST_DER];
    size_t count = 0, size = 0;
    for (; body < end && count < sizeof digits; body++)
        if (body[0] == '\\' && (body[1] == 'n' || body[1] == 'r'))
            body++;
        else
            digits[count++] = (uint8_t)*body < 0x80 ? *body : '?';
    tac_status status = sodium_base642bin(der, sizeof der, digits, count, " \t\r\n", &size, NULL,
                                          sodium_base64_VARIANT_ORIGINAL) == 0
                            ? tac_keyring_add_der(ring, der, size, error)
                            : tac_fail(error, TAC_ERROR_INVALID, NULL,
                                       "the text between -----BEGIN and -----END is not base64");
    sodium_memzero(digits, count);
    sodium_memzero(der, sizeof der);
    return status;
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static tac_status fail_other_block(const char *label, tac_error *error)
{
    if (after(label, " ENCRYPTED"))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "the key is encrypted; \"openssl pkey -in FILE\" decrypts it");
    if (after(label, " CERTIFICATE"))
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "holds a certificate; \"openssl x509 -in FILE -pubkey -noout\" gives its key");
    if (after(label, " OPENSSH"))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "holds an SSH key; expected a secret, PEM or JWK");
    return fail_other_key(error);
}

tac_status tac_keyring_add_pem(tac_keyring *ring, const char *text, tac_error *error)
{
    static const char begin[] = "-----BEGIN";
    tac_status status = TAC_OK;
    while (status == TAC_OK && (text = strstr(text, begin)) != NULL) {
        const char *label = text + strlen(begin);
        const char *body = after(label, " PUBLIC KEY-----");
        if (!body)
            body = after(label, " PRIVATE KEY-----");
        if (!body)
            return fail_other_block(label, error);
        text = strstr(body, "-----END");
        if (!text)
            return tac_fail(error, TAC_ERROR_INVALID, NULL, "is cut short: it has no -----END line");
        status = add_body(ring, body, text, error);
    }
    return status;
}

static void append_text(tac_buffer *out, const char *text)
{
    tac_buffer_append(out, text, strlen(text));
}

void tac_pem_append(tac_buffer *out, tac_key_kind kind, const uint8_t *bytes, bool is_private)
{
    uint8_t der[LONGEST_PREFIX + TAC_CURVE_KEY_SIZE];
    char line[sodium_base64_ENCODED_LEN(sizeof der, sodium_base64_VARIANT_ORIGINAL)];
    size_t prefix_size = write_prefix(der, kind, is_private);
    memcpy(der + prefix_size, bytes, TAC_CURVE_KEY_SIZE);
    sodium_bin2base64(line, sizeof line, der, prefix_size + TAC_CURVE_KEY_SIZE,
                      sodium_base64_VARIANT_ORIGINAL);
    append_text(out, is_private ? "-----BEGIN PRIVATE KEY-----\n" : "-----BEGIN PUBLIC KEY-----\n");
    append_text(out, line);
    append_text(out, is_private ? "\n-----END PRIVATE KEY-----\n" : "\n-----END PUBLIC KEY-----\n");
    sodium_memzero(der, sizeof der);
    sodium_memzero(line, sizeof line);
}

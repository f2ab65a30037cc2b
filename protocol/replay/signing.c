#include "replay/signing.h"

#include <inttypes.h>
#include <stdio.h>

#include <sodium.h>

enum {
    STATEMENT_SIZE = TAC_RECEIPT_TEXT_SIZE - 2 * TAC_SIGNATURE_SIZE - 1,
    CHAIN_TEXT_SIZE = 2 * TAC_CHAIN_SIZE + 1
};

_Static_assert(sizeof(tac_signing_key) == crypto_sign_SECRETKEYBYTES &&
                   TAC_PUBLIC_KEY_SIZE == crypto_sign_PUBLICKEYBYTES &&
                   TAC_SIGNATURE_SIZE == crypto_sign_BYTES,
               "the sizes are libsodium's");
_Static_assert(sizeof TAC_RECEIPT_TAG + TAC_SIGNED_ROOM_SIZE +
                       sizeof "18446744073709551615 0123456789abcdef" + CHAIN_TEXT_SIZE <=
                   STATEMENT_SIZE,
               "no statement is cut short");

typedef struct statement {
    char text[STATEMENT_SIZE];
} statement;

static statement statement_of_seal(const tac_seal_statement *seal)
{
    statement made;
    char chain[CHAIN_TEXT_SIZE];
    sodium_bin2hex(chain, sizeof chain, seal->chain, TAC_CHAIN_SIZE);
    (void)snprintf(made.text, sizeof made.text, "tactus-seal-1 %.64s %" PRIu64 " %s %s", seal->room,
                   seal->last_tick, chain, seal->continues ? "continues" : "ends");
    return made;
}

static statement statement_of_receipt(const tac_receipt *receipt)
{
    statement made;
    char chain[CHAIN_TEXT_SIZE];
    sodium_bin2hex(chain, sizeof chain, receipt->chain, TAC_CHAIN_SIZE);
    (void)snprintf(made.text, sizeof made.text, TAC_RECEIPT_TAG " %.64s %" PRIu64 " %016" PRIx64 " %s",
                   receipt->room, receipt->tick, receipt->checksum, chain);
    return made;
}

static void sign(const statement *said, const tac_signing_key *key, uint8_t signature[TAC_SIGNATURE_SIZE])
{
    crypto_sign_detached(signature, NULL, (const uint8_t *)said->text, strlen(said->text), key->secret);
}

static bool is_signed_by(const statement *said, const uint8_t *signature, const tac_public_key *key)
{
    return sodium_init() >= 0 && crypto_sign_verify_detached(signature, (const uint8_t *)said->text,
                                                             strlen(said->text), key->bytes) == 0;
}

tac_public_key tac_public_half(const tac_signing_key *key)
{
    tac_public_key half;
    crypto_sign_ed25519_sk_to_pk(half.bytes, key->secret);
    return half;
}

void tac_sign_seal(const tac_seal_statement *seal, const tac_signing_key *key,
                   uint8_t signature[TAC_SIGNATURE_SIZE])
{
    const statement said = statement_of_seal(seal);
    sign(&said, key, signature);
}

bool tac_seal_is_signed_by(const tac_seal_statement *seal, const uint8_t *signature,
                           const tac_public_key *key)
{
    const statement said = statement_of_seal(seal);
    return is_signed_by(&said, signature, key);
}

void tac_sign_receipt(const tac_receipt *receipt, const tac_signing_key *key,
                      char text[TAC_RECEIPT_TEXT_SIZE])
{
    const statement said = statement_of_receipt(receipt);
    uint8_t signature[TAC_SIGNATURE_SIZE];
    char digits[2 * TAC_SIGNATURE_SIZE + 1];
    sign(&said, key, signature);
    sodium_bin2hex(digits, sizeof digits, signature, sizeof signature);
    (void)snprintf(text, TAC_RECEIPT_TEXT_SIZE, "%s %s", said.text, digits);
}

bool tac_receipt_is_signed_by(const tac_receipt *receipt, const tac_public_key *key)
{
    const statement said = statement_of_receipt(receipt);
    return is_signed_by(&said, receipt->signature, key);
}

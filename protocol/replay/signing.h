/* The statements that a server signs. Each is a line of text that starts with its own tag, and no token can,
 * so no signature passes for that of another kind. */
#pragma once

#include <tactus/internal/evidence.h>

typedef struct tac_seal_statement {
    const char *room;
    uint64_t last_tick;
    const uint8_t *chain;
    bool continues;
} tac_seal_statement;

/* A chain must have been made before, since that starts libsodium. */
void tac_sign_seal(const tac_seal_statement *seal, const tac_signing_key *key,
                   uint8_t signature[TAC_SIGNATURE_SIZE]);
bool tac_seal_is_signed_by(const tac_seal_statement *seal, const uint8_t *signature,
                           const tac_public_key *key);
void tac_sign_receipt(const tac_receipt *receipt, const tac_signing_key *key,
                      char text[TAC_RECEIPT_TEXT_SIZE]);

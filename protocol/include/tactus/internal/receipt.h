/* A receipt: a server's signed word that its replay had this chain hash at this tick. It travels and is kept
 * as one line of ASCII. docs/evidence.md gives the format, and tactus/internal/evidence.h checks the
 * signature. */
#pragma once

#include <tactus/internal/replay.h>

#define TAC_RECEIPT_TAG "tactus-receipt-1"

enum {
    TAC_SIGNATURE_SIZE = 64,    /* Ed25519 */
    TAC_SIGNED_ROOM_SIZE = 65,  /* of a room's name, with its NUL */
    TAC_RECEIPT_TEXT_SIZE = 320 /* likewise */
};

typedef struct tac_receipt {
    char room[TAC_SIGNED_ROOM_SIZE];
    uint64_t tick, checksum;
    uint8_t chain[TAC_CHAIN_SIZE];
    uint8_t signature[TAC_SIGNATURE_SIZE];
} tac_receipt;

/* Takes the line without its ending. A receipt has only one spelling. */
TAC_API tac_status tac_receipt_read(const char *text, size_t size, tac_receipt *receipt, tac_error *error);

/* Whether a name is 1 to 64 letters, digits, "-" and "_", as that of any room which signs. */
TAC_API bool tac_is_signed_room_name(const char *text, size_t size);

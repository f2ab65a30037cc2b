/* Signing replays, and holding them to their signatures, their receipts and each other. docs/evidence.md is
 * the manual. Link tactus::replay; WebAssembly has none of this. */
#pragma once

#include <tactus/internal/receipt.h>

enum { TAC_PUBLIC_KEY_SIZE = 32 };

/* Ed25519. tactus/internal/token.h reads both from key files. */
typedef struct tac_public_key {
    uint8_t bytes[TAC_PUBLIC_KEY_SIZE];
} tac_public_key;

/* The seed and then the public half, as libsodium keeps them. */
typedef struct tac_signing_key {
    uint8_t secret[2 * TAC_PUBLIC_KEY_SIZE];
} tac_signing_key;

TAC_API tac_public_key tac_public_half(const tac_signing_key *key);

/* ---- Signing. The writer's room must have a name that tac_is_signed_room_name takes. ---- */

/* Seals the replay, or with `continues` this part of it. It is unsigned if `key` is NULL. */
TAC_API tac_status tac_replay_write_signed_seal(tac_replay_writer *writer, const tac_signing_key *key,
                                                bool continues, tac_buffer *out, tac_error *error);

/* Closes the block, if one is open, and signs the chain so far. Give the receipt to nobody until `out` is on
 * the disk: it would prove a replay false that had lost those bytes. */
TAC_API tac_status tac_replay_write_receipt(tac_replay_writer *writer, const tac_signing_key *key,
                                            tac_buffer *out, char receipt[TAC_RECEIPT_TEXT_SIZE],
                                            tac_error *error);

/* ---- Checking ---- */

TAC_API bool tac_receipt_is_signed_by(const tac_receipt *receipt, const tac_public_key *key);

typedef enum tac_signature_state {
    TAC_UNSIGNED,
    TAC_SIGNATURE_HOLDS,
    TAC_SIGNATURE_FALSE
} tac_signature_state;

/* One file of a match. */
typedef struct tac_replay_part {
    tac_verdict verdict;
    tac_replay_report report;

    char room[TAC_SIGNED_ROOM_SIZE]; /* cut to fit; empty if it has none */
    uint64_t started;
    bool has_follows;
    uint8_t follows[TAC_CHAIN_SIZE];
    uint8_t first_link[TAC_CHAIN_SIZE]; /* copies of one file share it, however far they reach */

    /* Hashes of the saved worlds at its two ends. The second is known only if it verified. */
    bool has_last_world;
    uint8_t first_world[TAC_CHAIN_SIZE], last_world[TAC_CHAIN_SIZE];

    /* Anyone can sign. It means something only once `signer` has been compared with a key that is trusted. */
    tac_signature_state signature;
    tac_public_key signer;
} tac_replay_part;

/* Verifies as tac_replay_verify does. `held[i]` is set to whether the file has the link, room, tick and
 * checksum of `receipts[i]`, whose signature is not looked at. */
TAC_API void tac_replay_examine(const tac_replay_source *source, const tac_host *host,
                                const tac_receipt *receipts, bool *held, size_t receipt_count,
                                tac_replay_part *part);

/* Whether `next` names the chain of `before`. If so, the second says whether it really goes on from there. */
TAC_API bool tac_replay_part_names(const tac_replay_part *next, const tac_replay_part *before);
TAC_API tac_status tac_replay_check_succession(const tac_replay_part *before, const tac_replay_part *next,
                                               tac_error *error);

/* The seam in front of libsodium: a BLAKE2b-256 of each block, which starts with the hash of the last. */
#pragma once

#include <tactus/internal/replay.h>

typedef struct tac_chain tac_chain;

/* NULL if memory ran out. */
tac_chain *tac_chain_create(void);
void tac_chain_destroy(tac_chain *chain);

void tac_chain_add(tac_chain *chain, const void *bytes, size_t size);

/* Gives the hash of the block so far, and starts the next block with it. */
void tac_chain_close_block(tac_chain *chain, uint8_t hash[TAC_CHAIN_SIZE]);

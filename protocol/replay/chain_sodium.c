#include "replay/chain.h"

#include <stdlib.h>

#include <sodium.h>

struct tac_chain {
    crypto_generichash_blake2b_state state;
};

static void start_block(tac_chain *chain)
{
    crypto_generichash_blake2b_init(&chain->state, NULL, 0, TAC_CHAIN_SIZE);
}

tac_chain *tac_chain_create(void)
{
    /* libsodium wants the state on a 64-byte boundary, which malloc does not give. */
    tac_chain *chain = sodium_init() >= 0 ? aligned_alloc(_Alignof(tac_chain), sizeof *chain) : NULL;
    if (chain)
        start_block(chain);
    return chain;
}

void tac_chain_destroy(tac_chain *chain)
{
    free(chain);
}

void tac_chain_add(tac_chain *chain, const void *bytes, size_t size)
{
    crypto_generichash_blake2b_update(&chain->state, bytes, size);
}

void tac_chain_close_block(tac_chain *chain, uint8_t hash[TAC_CHAIN_SIZE])
{
    crypto_generichash_blake2b_final(&chain->state, hash, TAC_CHAIN_SIZE);
    start_block(chain);
    tac_chain_add(chain, hash, TAC_CHAIN_SIZE);
}

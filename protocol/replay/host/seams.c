/* zstd and BLAKE2b in WebAssembly, where npm packages supply them. A chain or a decompressor is an object of
 * the host's, which knows it by the address of a byte here. */
#include <stdlib.h>

#include "replay/chain.h"
#include "replay/compression.h"

#ifdef __wasm__
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))
#else
#define FROM_HOST(name)
#endif

enum { DAMAGED = -1, TOO_LARGE = -2 };

FROM_HOST("forget") void host_forget(const void *object);
FROM_HOST("hash") void host_hash(const tac_chain *chain, const void *bytes, size_t size);
FROM_HOST("takeHash") void host_take_hash(const tac_chain *chain, uint8_t *hash);

/* Returns how many bytes the stream has gained, DAMAGED or TOO_LARGE. The next call fetches them. */
FROM_HOST("decompress")
double host_decompress(const tac_decompressor *stream, const void *bytes, size_t size, double limit);
FROM_HOST("takeDecompressed") void host_take_decompressed(const tac_decompressor *stream, void *out);

tac_chain *tac_chain_create(void)
{
    return malloc(1);
}

void tac_chain_destroy(tac_chain *chain)
{
    host_forget(chain);
    free(chain);
}

void tac_chain_add(tac_chain *chain, const void *bytes, size_t size)
{
    host_hash(chain, bytes, size);
}

void tac_chain_close_block(tac_chain *chain, uint8_t hash[TAC_CHAIN_SIZE])
{
    host_take_hash(chain, hash);
    host_hash(chain, hash, TAC_CHAIN_SIZE);
}

tac_decompressor *tac_decompressor_create(void)
{
    return malloc(1);
}

void tac_decompressor_destroy(tac_decompressor *decompressor)
{
    host_forget(decompressor);
    free(decompressor);
}

void tac_decompressor_restart(tac_decompressor *decompressor)
{
    host_forget(decompressor);
}

tac_status tac_decompress(tac_decompressor *decompressor, const void *bytes, size_t size, uint64_t limit,
                          tac_buffer *out, tac_error *error)
{
    double gained = host_decompress(decompressor, bytes, size, (double)limit);
    if (gained == TOO_LARGE)
        return TAC_ERROR_LIMIT;
    if (gained == DAMAGED)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "zstd: a record does not decompress");
    uint8_t *end = tac_buffer_reserve(out, (size_t)gained + 1);
    if (!end)
        return tac_out_of_memory(error);
    host_take_decompressed(decompressor, end);
    out->size += (size_t)gained;
    return TAC_OK;
}

bool tac_zstd_decompress(const void *bytes, size_t size, void *out, size_t out_size)
{
    bool fits = host_decompress(out, bytes, size, (double)out_size) == (double)out_size;
    if (fits)
        host_take_decompressed(out, out);
    host_forget(out);
    return fits;
}

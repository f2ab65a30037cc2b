/* The seam in front of zstd. A block is one stream, flushed after each record. */
#pragma once

#include <tactus/internal/buffer.h>

typedef struct tac_compressor tac_compressor;

/* NULL if memory ran out. */
tac_compressor *tac_compressor_create(void);
void tac_compressor_destroy(tac_compressor *compressor);
void tac_compressor_restart(tac_compressor *compressor);

/* Appends all that a reader needs to get `bytes` back, given the stream so far. */
tac_status tac_compress(tac_compressor *compressor, const void *bytes, size_t size, tac_buffer *out,
                        tac_error *error);

/* The most that `size` bytes can grow to: no less than ZSTD_COMPRESSBOUND, which is for a size_t. */
static inline uint64_t tac_compressed_bound(uint64_t size)
{
    return size > UINT64_MAX / 2 ? UINT64_MAX : size + size / 256 + 64;
}

typedef struct tac_decompressor tac_decompressor;

tac_decompressor *tac_decompressor_create(void);
void tac_decompressor_destroy(tac_decompressor *decompressor);
void tac_decompressor_restart(tac_decompressor *decompressor);

/* Appends what `bytes` add to the stream. Stops with TAC_ERROR_LIMIT, which the caller must put into
 * words, as soon as that is more than `limit`. */
tac_status tac_decompress(tac_decompressor *decompressor, const void *bytes, size_t size, uint64_t limit,
                          tac_buffer *out, tac_error *error);

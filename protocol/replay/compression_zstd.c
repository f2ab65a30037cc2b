#include "replay/compression.h"

#include <stdlib.h>

#include <zstd.h>
#include <zstd_errors.h>

#include <tactus/internal/replay.h>

/* A process holds a compressor for each room, so the window is small: 128 KiB. A reader takes up to
 * 8 MiB, as RFC 8878 recommends, and no file can make it reserve more. */
enum { LEVEL = 1, WRITER_WINDOW_LOG = 17, READER_WINDOW_LOG = 23, OUTPUT_STEP = 4096 };

static tac_status fail(tac_error *error, tac_status status, size_t code)
{
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation)
        return tac_out_of_memory(error);
    return tac_fail(error, status, NULL, "zstd: %s", ZSTD_getErrorName(code));
}

tac_compressor *tac_compressor_create(void)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, WRITER_WINDOW_LOG);
    }
    return (tac_compressor *)context;
}

void tac_compressor_destroy(tac_compressor *compressor)
{
    ZSTD_freeCCtx((ZSTD_CCtx *)compressor);
}

void tac_compressor_restart(tac_compressor *compressor)
{
    ZSTD_CCtx_reset((ZSTD_CCtx *)compressor, ZSTD_reset_session_only);
}

tac_status tac_compress(tac_compressor *compressor, const void *bytes, size_t size, tac_buffer *out,
                        tac_error *error)
{
    ZSTD_inBuffer input = {bytes, size, 0};
    size_t unflushed = 0;
    do {
        if (!tac_buffer_reserve(out, OUTPUT_STEP))
            return tac_out_of_memory(error);
        ZSTD_outBuffer output = {out->bytes, out->capacity, out->size};
        unflushed = ZSTD_compressStream2((ZSTD_CCtx *)compressor, &output, &input, ZSTD_e_flush);
        if (ZSTD_isError(unflushed))
            return fail(error, TAC_ERROR_SYSTEM, unflushed);
        out->size = output.pos;
    } while (unflushed > 0 || input.pos < input.size);
    return TAC_OK;
}

struct tac_decompressor {
    ZSTD_DCtx *context;
    bool is_in_frame;
};

tac_decompressor *tac_decompressor_create(void)
{
    tac_decompressor *made = calloc(1, sizeof *made);
    if (made)
        made->context = ZSTD_createDCtx();
    if (made && made->context) {
        ZSTD_DCtx_setParameter(made->context, ZSTD_d_windowLogMax, READER_WINDOW_LOG);
        return made;
    }
    free(made);
    return NULL;
}

void tac_decompressor_destroy(tac_decompressor *decompressor)
{
    if (decompressor)
        ZSTD_freeDCtx(decompressor->context);
    free(decompressor);
}

void tac_decompressor_restart(tac_decompressor *decompressor)
{
    ZSTD_DCtx_reset(decompressor->context, ZSTD_reset_session_only);
    decompressor->is_in_frame = false;
}

/* libzstd may be built to read its formats from before 1.0 too, and holds those to no limit on the window. */
static bool starts_frame(const void *bytes, size_t size)
{
    static const uint8_t magic[] = {0x28, 0xB5, 0x2F, 0xFD};
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

tac_status tac_decompress(tac_decompressor *decompressor, const void *bytes, size_t size, uint64_t limit,
                          tac_buffer *out, tac_error *error)
{
    if (!decompressor->is_in_frame && !starts_frame(bytes, size))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "zstd: a block does not start with a frame of RFC 8878");
    decompressor->is_in_frame = true;
    ZSTD_inBuffer input = {bytes, size, 0};
    uint64_t produced = 0;
    for (;;) {
        ZSTD_outBuffer output = {tac_buffer_reserve(out, OUTPUT_STEP), OUTPUT_STEP, 0};
        if (!output.dst)
            return tac_out_of_memory(error);
        size_t result = ZSTD_decompressStream(decompressor->context, &output, &input);
        if (ZSTD_isError(result))
            return fail(error, TAC_ERROR_DAMAGED, result);
        out->size += output.pos;
        produced += output.pos;
        if (produced > limit)
            return TAC_ERROR_LIMIT;
        if (result == 0)
            return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "zstd: a block's frame ends, which it may not");

        /* A full output may hide more, even when all the input has been taken. */
        if (input.pos == input.size && output.pos < output.size)
            return TAC_OK;
    }
}

void tac_buffer_append_compressed(tac_buffer *out, const void *bytes, size_t size)
{
    size_t room = ZSTD_compressBound(size);
    uint8_t *end = tac_buffer_reserve(out, room);
    size_t written = end ? ZSTD_compress(end, room, bytes, size, LEVEL) : 0;
    if (ZSTD_isError(written))
        out->failed = true;
    else
        out->size += written;
}

bool tac_zstd_decompress(const void *bytes, size_t size, void *out, size_t out_size)
{
    if (!starts_frame(bytes, size) || ZSTD_findFrameCompressedSize(bytes, size) != size)
        return false;
    size_t written = ZSTD_decompress(out, out_size, bytes, size);
    return !ZSTD_isError(written) && written == out_size;
}

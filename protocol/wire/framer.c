#include <tactus/internal/wire.h>

#include <string.h>

/* One large frame should not keep its memory for as long as the connection lasts. */
enum { MOST_KEPT_BYTES = 64 * 1024 };

static tac_bytes take(tac_bytes *input, size_t most)
{
    tac_bytes taken = {input->bytes, input->size < most ? input->size : most};
    input->bytes += taken.size;
    input->size -= taken.size;
    return taken;
}

/* As a length, any of these is over a gigabyte. */
static bool is_http(const uint8_t *header)
{
    static const char starts[][TAC_FRAME_HEADER_SIZE + 1] = {"GET ", "HEAD", "POST", "PUT ", "DELE", "CONN",
                                                             "OPTI", "TRAC", "PATC", "PRI ", "HTTP"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (memcmp(header, starts[i], TAC_FRAME_HEADER_SIZE) == 0)
            return true;
    return false;
}

static tac_status read_length(const uint8_t *header, uint64_t limit, uint32_t *length, tac_error *error)
{
    *length = (uint32_t)header[0] << 24 | (uint32_t)header[1] << 16 | (uint32_t)header[2] << 8 | header[3];
    if (*length == 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a frame is empty");
    if (*length <= limit)
        return TAC_OK;
    if (is_http(header))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "got HTTP where a MessagePack frame was due");
    return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                    "a frame of %u bytes is past the limit of %U (its length is four bytes, big-endian)",
                    *length, limit);
}

static bool read_header(tac_framer *framer, tac_bytes *input)
{
    if (framer->header_size == 0 && framer->pieces.capacity > MOST_KEPT_BYTES)
        tac_buffer_free(&framer->pieces);
    if (input->size == 0)
        return false;
    tac_bytes taken = take(input, TAC_FRAME_HEADER_SIZE - framer->header_size);
    memcpy(framer->header + framer->header_size, taken.bytes, taken.size);
    framer->header_size += taken.size;
    return framer->header_size == TAC_FRAME_HEADER_SIZE;
}

tac_status tac_framer_next(tac_framer *framer, tac_bytes *input, uint64_t limit, tac_bytes *frame,
                           tac_error *error)
{
    *frame = (tac_bytes){0};
    if (!read_header(framer, input))
        return TAC_OK;
    uint32_t length = 0;
    tac_status status = read_length(framer->header, limit, &length, error);
    if (status != TAC_OK)
        return status;

    tac_buffer *pieces = &framer->pieces;
    tac_bytes body = take(input, length - pieces->size);
    if (body.size < length) {
        tac_buffer_append(pieces, body.bytes, body.size);
        if (pieces->size < length)
            return tac_buffer_status(pieces, error);
        body = (tac_bytes){pieces->bytes, length};
    }
    *frame = body;
    framer->header_size = 0;
    pieces->size = 0;
    return TAC_OK;
}

void tac_framer_free(tac_framer *framer)
{
    tac_buffer_free(&framer->pieces);
}

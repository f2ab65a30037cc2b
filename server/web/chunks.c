#include "web/chunks.h"

#include <ctype.h>

enum { MOST_DIGITS = 15, MOST_SKIPPED = 64 * 1024 };

tac_status tac_fail_too_large(tac_error *error, uint64_t limit)
{
    return tac_fail(error, TAC_ERROR_LIMIT, "body", "may be %U bytes at most", limit);
}

static bool end_line(tac_chunks *chunks)
{
    bool is_empty = chunks->line_length == 0;
    chunks->line_length = 0;
    switch (chunks->phase) {
    case TAC_CHUNKS_DATA_END:
        chunks->phase = TAC_CHUNKS_SIZE;
        return true;
    case TAC_CHUNKS_TRAILER:
        chunks->phase = is_empty ? TAC_CHUNKS_DONE : TAC_CHUNKS_TRAILER;
        return true;
    default:
        chunks->phase = chunks->left > 0 ? TAC_CHUNKS_DATA : TAC_CHUNKS_TRAILER;
        return !is_empty;
    }
}

/* Lines must end in CRLF: a proxy that read a bare LF otherwise would see another request in the body. */
static bool take_framing(tac_chunks *chunks, uint8_t byte)
{
    if (chunks->saw_return != (byte == '\n'))
        return false;
    chunks->saw_return = byte == '\r';
    if (byte == '\r')
        return true;
    if (byte == '\n')
        return end_line(chunks);
    chunks->line_length++;
    if (chunks->phase != TAC_CHUNKS_SIZE)
        return chunks->phase != TAC_CHUNKS_DATA_END && ++chunks->skipped <= MOST_SKIPPED;
    if (!isxdigit(byte)) {
        chunks->phase = TAC_CHUNKS_EXTENSION;
        return chunks->line_length > 1 && (byte == ';' || byte == ' ' || byte == '\t');
    }
    chunks->left = 16 * chunks->left + (uint64_t)(isdigit(byte) ? byte - '0' : (byte | 0x20) - 'a' + 10);
    return chunks->line_length <= MOST_DIGITS;
}

tac_status tac_chunks_read(tac_chunks *chunks, tac_bytes piece, uint64_t limit, tac_buffer *body,
                           tac_error *error)
{
    for (size_t at = 0; at < piece.size && chunks->phase != TAC_CHUNKS_DONE;) {
        if (chunks->phase != TAC_CHUNKS_DATA) {
            if (!take_framing(chunks, piece.bytes[at++]))
                return tac_fail(error, TAC_ERROR_INVALID, "body", "its chunks are malformed after %U bytes",
                                (uint64_t)body->size);
            continue;
        }
        if (chunks->left > limit - body->size)
            return tac_fail_too_large(error, limit);
        size_t size = piece.size - at < chunks->left ? piece.size - at : (size_t)chunks->left;
        tac_buffer_append(body, piece.bytes + at, size);
        at += size;
        chunks->left -= size;
        if (chunks->left == 0)
            chunks->phase = TAC_CHUNKS_DATA_END;
    }
    return tac_buffer_status(body, error);
}

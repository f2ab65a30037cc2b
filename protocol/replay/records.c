#include "replay/records.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <tactus/internal/arena.h>
#include <tactus/internal/replay.h>

#include "replay/compression.h"

/* A head is a kind, a size, and three bytes that check those five. Without them a changed size would look
 * like a torn tail, and recovery would trim good ticks. */
enum { SIZE_AT = 1, HEAD_CHECK_AT = 5, HEAD_CHECK_SIZE = 3 };

/* A payload is read in steps, so a size that the file does not back reserves no memory. */
enum { READ_STEP = 1 << 16 };

static void store(uint8_t *bytes, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

static uint32_t load(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

/* Seeded with the record's offset, so a record is good only where it was written. */
static uint32_t check_of(const tac_record_stream *stream, const void *bytes, size_t size)
{
    return XXH32(bytes, size, (uint32_t)stream->offset);
}

static uint32_t head_check_of(const tac_record_stream *stream, const uint8_t *head)
{
    return check_of(stream, head, HEAD_CHECK_AT) & 0xFFFFFF;
}

static void pass(tac_record_stream *stream, const void *bytes, size_t size)
{
    tac_chain_add(stream->chain, bytes, size);
    stream->offset += size;
}

/* ---- Writing ---- */

static void emit(tac_record_stream *stream, const void *bytes, size_t size, tac_buffer *out)
{
    tac_buffer_append(out, bytes, size);
    pass(stream, bytes, size);
}

void tac_write_magic(tac_record_stream *stream, tac_buffer *out)
{
    emit(stream, TAC_REPLAY_MAGIC, TAC_MAGIC_SIZE, out);
}

void tac_write_record(tac_record_stream *stream, tac_record_kind kind, const void *payload, size_t size,
                      tac_buffer *out)
{
    if (size > UINT32_MAX || !tac_buffer_reserve(out, TAC_RECORD_HEAD_SIZE + size + TAC_RECORD_TAIL_SIZE)) {
        out->failed = true;
        return;
    }
    uint8_t head[TAC_RECORD_HEAD_SIZE] = {(uint8_t)kind};
    uint8_t tail[TAC_RECORD_TAIL_SIZE];
    store(head + SIZE_AT, (uint32_t)size, sizeof(uint32_t));
    store(head + HEAD_CHECK_AT, head_check_of(stream, head), HEAD_CHECK_SIZE);
    store(tail, check_of(stream, payload, size), sizeof tail);
    emit(stream, head, sizeof head, out);
    emit(stream, payload, size, out);
    emit(stream, tail, sizeof tail, out);
}

void tac_write_link(tac_record_stream *stream, uint8_t hash[TAC_CHAIN_SIZE], tac_buffer *out)
{
    tac_chain_close_block(stream->chain, hash);
    tac_write_record(stream, TAC_RECORD_LINK, hash, TAC_CHAIN_SIZE, out);
}

/* ---- Reading ---- */

bool tac_is_record(tac_record_kind kind, const uint8_t *bytes, size_t size, uint64_t offset)
{
    if (size < TAC_RECORD_HEAD_SIZE + TAC_RECORD_TAIL_SIZE || bytes[0] != kind)
        return false;
    const tac_record_stream stream = {.offset = offset};
    const uint8_t *payload = bytes + TAC_RECORD_HEAD_SIZE;
    size -= TAC_RECORD_HEAD_SIZE + TAC_RECORD_TAIL_SIZE;
    return load(bytes + SIZE_AT, sizeof(uint32_t)) == size &&
           load(bytes + HEAD_CHECK_AT, HEAD_CHECK_SIZE) == head_check_of(&stream, bytes) &&
           load(payload + size, TAC_RECORD_TAIL_SIZE) == check_of(&stream, payload, size);
}

tac_replay_remains tac_replay_find_remains(const uint8_t *bytes, size_t size, uint64_t offset)
{
    enum { FRAMING = TAC_RECORD_HEAD_SIZE + TAC_RECORD_TAIL_SIZE };
    tac_replay_remains found = {.first = size};
    for (size_t at = 0; size - at >= FRAMING;) {
        tac_record_kind kind = (tac_record_kind)bytes[at];
        size_t payload = load(bytes + at + SIZE_AT, sizeof(uint32_t));
        if (kind == TAC_RECORD_NONE || payload > size - at - FRAMING ||
            !tac_is_record(kind, bytes + at, FRAMING + payload, offset + at)) {
            at++;
            continue;
        }
        found.first = at < found.first ? at : found.first;
        found.ticks += kind == TAC_RECORD_TICK;
        found.has_seal |= kind == TAC_RECORD_SEAL;
        at += FRAMING + payload;
    }
    return found;
}

static size_t take(tac_record_reader *reader, void *bytes, size_t size)
{
    return reader->source.read(reader->source.context, bytes, size);
}

static tac_status fail_torn(tac_record_reader *reader, tac_error *error)
{
    reader->position.torn = true;
    return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the file ends inside a record");
}

tac_status tac_fail_block_limit(const tac_record_reader *reader, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_LIMIT, NULL, "a block needs more than the limit of %U bytes",
                    reader->source.block_limit);
}

tac_status tac_read_magic(tac_record_reader *reader, tac_error *error)
{
    uint8_t magic[TAC_MAGIC_SIZE];
    size_t size = take(reader, magic, sizeof magic);
    if (size == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is empty, and so not a replay");
    size_t wrong = 0;
    for (size_t i = 0; i < size; i++)
        wrong += magic[i] != (uint8_t)TAC_REPLAY_MAGIC[i];
    if (wrong == 1 && size == sizeof magic)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "one of the eight bytes that mark a replay was changed");
    if (wrong > 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "is not a Tactus replay, such as `tactus run --record` or `serve --record` writes");
    if (size < sizeof magic)
        return fail_torn(reader, error);
    pass(&reader->stream, magic, sizeof magic);
    return TAC_OK;
}

static tac_status read_payload(tac_record_reader *reader, size_t size, tac_error *error)
{
    tac_buffer *payload = &reader->payload;
    tac_buffer_clear(payload);
    do {
        size_t step = size - payload->size < READ_STEP ? size - payload->size : READ_STEP;
        uint8_t *end = tac_buffer_reserve(payload, step);
        if (!end)
            return tac_out_of_memory(error);
        if (take(reader, end, step) < step)
            return fail_torn(reader, error);
        payload->size += step;
    } while (payload->size < size);
    return TAC_OK;
}

static tac_status check_link(tac_record_reader *reader, tac_error *error)
{
    uint8_t hash[TAC_CHAIN_SIZE];
    tac_chain_close_block(reader->stream.chain, hash);
    if (reader->payload.size != sizeof hash || memcmp(reader->payload.bytes, hash, sizeof hash) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "the hash chain breaks: the block that ends here was changed after it was written");
    memcpy(reader->position.chain, hash, sizeof hash);
    return TAC_OK;
}

static tac_status read_after_head(tac_record_reader *reader, const uint8_t *head, tac_error *error)
{
    uint32_t size = load(head + SIZE_AT, sizeof size);
    if (size > tac_compressed_bound(reader->source.block_limit))
        return tac_fail_block_limit(reader, error);
    tac_status status = read_payload(reader, size, error);
    if (status != TAC_OK)
        return status;
    uint8_t tail[TAC_RECORD_TAIL_SIZE];
    if (take(reader, tail, sizeof tail) < sizeof tail)
        return fail_torn(reader, error);
    if (load(tail, sizeof tail) != check_of(&reader->stream, reader->payload.bytes, size))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a record does not match its checksum");

    reader->kind = (tac_record_kind)head[0];
    if (reader->kind == TAC_RECORD_LINK)
        status = check_link(reader, error);
    pass(&reader->stream, head, TAC_RECORD_HEAD_SIZE);
    pass(&reader->stream, reader->payload.bytes, size);
    pass(&reader->stream, tail, sizeof tail);
    return status;
}

tac_status tac_read_record(tac_record_reader *reader, tac_error *error)
{
    reader->position.offset = reader->stream.offset;
    reader->kind = TAC_RECORD_NONE;
    uint8_t head[TAC_RECORD_HEAD_SIZE];
    size_t size = take(reader, head, sizeof head);
    if (size == 0)
        return TAC_OK;
    if (reader->position.sealed)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the file goes on after its seal");
    if (size < sizeof head)
        return fail_torn(reader, error);
    if (head[0] == TAC_RECORD_NONE ||
        load(head + HEAD_CHECK_AT, HEAD_CHECK_SIZE) != head_check_of(&reader->stream, head))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a record's head does not match its checksum");
    return read_after_head(reader, head, error);
}

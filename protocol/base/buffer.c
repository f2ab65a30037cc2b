#include <tactus/internal/buffer.h>

#include <stdlib.h>
#include <string.h>

#include <tactus/internal/arena.h>

enum { SMALLEST_CAPACITY = 64 };

void tac_buffer_free(tac_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (tac_buffer){0};
}

void tac_buffer_clear(tac_buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

static bool grow(tac_buffer *buffer, size_t more)
{
    if (more > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4)
        return false;
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : SMALLEST_CAPACITY;
    if (capacity < buffer->size + more)
        capacity = buffer->size + more;
    uint8_t *bytes = realloc(buffer->bytes, capacity);
    if (!bytes)
        return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

uint8_t *tac_buffer_reserve(tac_buffer *buffer, size_t size)
{
    if (buffer->failed)
        return NULL;
    bool fits = buffer->bytes && size <= buffer->capacity - buffer->size;
    if (!fits && !grow(buffer, size)) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->bytes + buffer->size;
}

void tac_buffer_append(tac_buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *end = size > 0 ? tac_buffer_reserve(buffer, size) : NULL;
    if (!end)
        return;
    memcpy(end, bytes, size);
    buffer->size += size;
}

void tac_buffer_consume(tac_buffer *buffer, size_t size)
{
    if (size >= buffer->size) {
        buffer->size = 0;
        return;
    }
    buffer->size -= size;
    memmove(buffer->bytes, buffer->bytes + size, buffer->size);
}

tac_status tac_buffer_status(const tac_buffer *buffer, tac_error *error)
{
    return buffer->failed ? tac_out_of_memory(error) : TAC_OK;
}

/* A growing run of bytes. */
#pragma once

#include <tactus/internal/errors.h>

/* Starts zeroed. Once memory runs out `failed` stays set and appends do nothing, so a writer need
 * check only once, at its end. */
typedef struct tac_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} tac_buffer;

TAC_API void tac_buffer_free(tac_buffer *buffer);

/* Empties it, clears `failed` and keeps the memory. */
TAC_API void tac_buffer_clear(tac_buffer *buffer);

/* Makes room for `size` more bytes and returns where they go, or NULL. The caller adds what it wrote
 * to `buffer->size`. */
TAC_API uint8_t *tac_buffer_reserve(tac_buffer *buffer, size_t size);

TAC_API void tac_buffer_append(tac_buffer *buffer, const void *bytes, size_t size);

/* Drops the first `size` bytes, by moving the rest. */
TAC_API void tac_buffer_consume(tac_buffer *buffer, size_t size);

/* TAC_ERROR_MEMORY if it has failed. */
TAC_API tac_status tac_buffer_status(const tac_buffer *buffer, tac_error *error);

/* Appends the world as tac_world_save writes it. */
struct tac_world;
TAC_API void tac_buffer_append_world(tac_buffer *buffer, const struct tac_world *world);

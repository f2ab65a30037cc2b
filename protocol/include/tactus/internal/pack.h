/* MessagePack, in and out. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/buffer.h>
#include <tactus/internal/node.h>

/* Parses bytes that hold exactly one value. The tree lives in `arena`, except that TAC_NODE_BYTES point
 * into `bytes`. Counts are checked against the length before anything is allocated, so the tree takes
 * at most 24 bytes for each byte read.
 *
 * TAC_ERROR_DAMAGED for a cut or trailing bytes, nesting past TAC_MAX_DEPTH, text that is not UTF-8, and
 * a key that is repeated or is neither text nor a whole number. */
TAC_API tac_status tac_unpack(const void *bytes, size_t size, tac_arena *arena, tac_node *root,
                              tac_error *error);

/* Each appends one value, or the head of one, in its shortest form. */
TAC_API void tac_pack_nil(tac_buffer *out);
TAC_API void tac_pack_boolean(tac_buffer *out, bool value);
TAC_API void tac_pack_whole(tac_buffer *out, uint64_t value);
TAC_API void tac_pack_integer(tac_buffer *out, int64_t value);
TAC_API void tac_pack_real(tac_buffer *out, double value);
TAC_API void tac_pack_text(tac_buffer *out, const char *text); /* NULL gives nil */
TAC_API void tac_pack_bytes(tac_buffer *out, const void *bytes, size_t size);
TAC_API void tac_pack_list(tac_buffer *out, uint32_t items);
TAC_API void tac_pack_map(tac_buffer *out, uint32_t pairs);

/* A Q32.32 as a plain number: an integer if it is whole, and otherwise a double. */
TAC_API void tac_pack_number(tac_buffer *out, tac_fixed value);

/* A map of up to 255 pairs, whose size is written as it grows. */
typedef struct tac_growing_map {
    tac_buffer *out;
    size_t count_at;
} tac_growing_map;

TAC_API tac_growing_map tac_pack_growing_map(tac_buffer *out);

/* Returns where its value goes. */
TAC_API tac_buffer *tac_pack_key(tac_growing_map map, const char *name);

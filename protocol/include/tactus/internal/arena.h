/* Memory that is given out piece by piece and taken back all at once. */
#pragma once

#include <tactus/internal/errors.h>

/* Starts zeroed, and may be moved by value. */
typedef struct tac_arena {
    struct tac_arena_chunk *chunks;
    size_t used;  /* bytes given out */
    size_t limit; /* the most that it gives out; 0 for no limit */
    bool full;    /* the limit has refused a piece since it was last cleared */
} tac_arena;

/* Zeroed memory for `count` items, aligned for 64-bit numbers. NULL past the limit or out of memory. */
TAC_API void *tac_arena_take(tac_arena *arena, size_t count, size_t size);

/* A copy with a NUL after it, or NULL. */
TAC_API char *tac_arena_text(tac_arena *arena, const char *text, size_t length);

/* Takes everything back, and keeps a little memory for the next use. */
TAC_API void tac_arena_clear(tac_arena *arena);
TAC_API void tac_arena_free(tac_arena *arena);

#include <tactus/internal/arena.h>

#include <stdlib.h>
#include <string.h>

/* Chunks double from the first size to the last, so an arena that holds one command stays small. */
enum { ALIGNMENT = 8, FIRST_CHUNK = 256, LARGEST_CHUNK = 64 * 1024 };

typedef struct tac_arena_chunk {
    struct tac_arena_chunk *older;
    size_t used, capacity;
    _Alignas(ALIGNMENT) uint8_t bytes[];
} chunk;

static chunk *add_chunk(tac_arena *arena, size_t least)
{
    chunk *newest = arena->chunks;
    size_t usual = FIRST_CHUNK;
    if (newest)
        usual = newest->capacity < LARGEST_CHUNK / 2 ? 2 * newest->capacity : LARGEST_CHUNK;
    size_t capacity = least > usual ? least : usual;
    chunk *added = malloc(sizeof *added + capacity);
    if (!added)
        return NULL;
    added->used = 0;
    added->capacity = capacity;

    /* An outsize piece fills its chunk, so it goes behind the one that still has room. */
    chunk **link = newest && least > usual ? &newest->older : &arena->chunks;
    added->older = *link;
    *link = added;
    return added;
}

void *tac_arena_take(tac_arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size)
        return NULL;
    size_t total = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (arena->limit > 0 && (total > arena->limit || arena->used > arena->limit - total)) {
        arena->full = true;
        return NULL;
    }

    chunk *from = arena->chunks;
    if (!from || total > from->capacity - from->used)
        from = add_chunk(arena, total);
    if (!from)
        return NULL;
    uint8_t *piece = from->bytes + from->used;
    from->used += total;
    arena->used += total;
    return memset(piece, 0, total);
}

char *tac_arena_text(tac_arena *arena, const char *text, size_t length)
{
    char *copy = tac_arena_take(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy;
}

static void free_chunks(chunk *newest)
{
    while (newest) {
        chunk *older = newest->older;
        free(newest);
        newest = older;
    }
}

void tac_arena_clear(tac_arena *arena)
{
    chunk *kept = arena->chunks;
    if (!kept || kept->capacity > LARGEST_CHUNK) {
        tac_arena_free(arena);
        return;
    }
    free_chunks(kept->older);
    kept->older = NULL;
    kept->used = 0;
    arena->used = 0;
    arena->full = false;
}

void tac_arena_free(tac_arena *arena)
{
    free_chunks(arena->chunks);
    arena->chunks = NULL;
    arena->used = 0;
    arena->full = false;
}

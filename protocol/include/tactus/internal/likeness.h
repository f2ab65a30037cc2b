/* A medium as snapshot clients are shown it: rounded to whole numbers, and coded against what they have.
 * docs/snapshot-media.md specifies it. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

/* In the order in which they are coded. */
typedef enum tac_likeness_part {
    TAC_PART_HEAD,
    TAC_PART_GAPS, /* 1 for each point that has gone ahead of its turn */
    TAC_PART_POINTS,
    TAC_PART_FACES,
    TAC_PART_CELLS,
    TAC_PART_COUNT
} tac_likeness_part;

typedef struct tac_words {
    int32_t *items;
    uint32_t count;
} tac_words;

typedef struct tac_likeness {
    tac_id id;
    uint64_t tick;
    char *name; /* NULL if it has none */
    tac_words parts[TAC_PART_COUNT];
} tac_likeness;

/* Of a medium that the world has. `last` is its likeness before this one, or NULL. NULL if memory ran out. */
TAC_API tac_likeness *tac_likeness_take(const tac_world *world, const tac_medium_info *medium,
                                        const tac_likeness *last);
TAC_API void tac_likeness_destroy(tac_likeness *likeness);

/* Whether they differ only in their ticks. */
TAC_API bool tac_likenesses_match(const tac_likeness *a, const tac_likeness *b);

/* Its `name` lasts as long as the likeness. */
TAC_API tac_medium_info tac_likeness_info(const tac_likeness *likeness);

/* Appends its record, for a client whose last two likenesses of that medium are `base` and, before that,
 * `older`. Either may be NULL, and is then not built on. */
TAC_API void tac_likeness_write(tac_buffer *out, const tac_likeness *likeness, const tac_likeness *base,
                                const tac_likeness *older);

/* Appends the record that says that a medium has gone, or left the view. */
TAC_API void tac_likeness_write_removal(tac_buffer *out, tac_id medium);

#include <stdlib.h>

#include "snapshot/media/head.h"

enum { MOST_POINTS = 1 << 22, MOST_FACES = 1 << 23, MOST_CELLS = 1 << 24 };

static bool is_within(int32_t word, int32_t most)
{
    return word >= 0 && word <= most;
}

bool tac_head_is_sound(const int32_t *head)
{
    uint64_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        cells *= (uint32_t)head[TAC_HEAD_CELLS + axis];
        if (!is_within(head[TAC_HEAD_CELLS + axis], MOST_CELLS) || cells > MOST_CELLS)
            return false;
    }
    return is_within(head[TAC_HEAD_POINTS], MOST_POINTS) && is_within(head[TAC_HEAD_FACES], MOST_FACES) &&
           is_within(head[TAC_HEAD_CORNERS], 3) &&
           (head[TAC_HEAD_FACES] == 0 || head[TAC_HEAD_CORNERS] >= 2) &&
           is_within(head[TAC_HEAD_POINT_BITS], TAC_BOX_BITS) &&
           is_within(head[TAC_HEAD_CELL_BITS], TAC_MOST_CELL_BITS);
}

uint32_t tac_part_length(const int32_t *head, tac_likeness_part part)
{
    const int32_t *cells = head + TAC_HEAD_CELLS;
    switch (part) {
    case TAC_PART_GAPS:
        return (uint32_t)head[TAC_HEAD_POINTS];
    case TAC_PART_POINTS:
        return 3 * (uint32_t)head[TAC_HEAD_POINTS];
    case TAC_PART_FACES:
        return (uint32_t)(head[TAC_HEAD_FACES] * head[TAC_HEAD_CORNERS]);
    case TAC_PART_CELLS:
        return (uint32_t)(cells[0] * cells[1] * cells[2]);
    default:
        return TAC_HEAD_WORDS;
    }
}

bool tac_words_make(tac_words *words, uint32_t count)
{
    words->items = calloc((size_t)count + 1, sizeof *words->items);
    words->count = words->items ? count : 0;
    return words->items != NULL;
}

static bool words_match(const tac_words *a, const tac_words *b)
{
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

static uint64_t points_gone(const tac_likeness *likeness)
{
    const int32_t *head = head_of(likeness);
    return (uint64_t)(uint32_t)head[TAC_HEAD_GONE_HIGH] << 32 | (uint32_t)head[TAC_HEAD_GONE_LOW];
}

uint32_t tac_points_gone_between(const tac_likeness *earlier, const tac_likeness *later)
{
    uint32_t gone = (uint32_t)points_gone(later) - (uint32_t)points_gone(earlier);
    return gone < earlier->parts[TAC_PART_GAPS].count ? gone : UINT32_MAX;
}

void tac_likeness_destroy(tac_likeness *likeness)
{
    if (!likeness)
        return;
    for (int part = 0; part < TAC_PART_COUNT; part++)
        free(likeness->parts[part].items);
    free(likeness->name);
    free(likeness);
}

bool tac_likenesses_match(const tac_likeness *a, const tac_likeness *b)
{
    bool match = strcmp(a->name ? a->name : "", b->name ? b->name : "") == 0;
    for (int part = 0; match && part < TAC_PART_COUNT; part++)
        match = words_match(&a->parts[part], &b->parts[part]);
    return match;
}

static tac_vec3 corner_of(const int32_t *words)
{
    return (tac_vec3){number_of_word(words[0], TAC_BOX_BITS), number_of_word(words[1], TAC_BOX_BITS),
                      number_of_word(words[2], TAC_BOX_BITS)};
}

tac_medium_info tac_likeness_info(const tac_likeness *likeness)
{
    const int32_t *head = head_of(likeness), *cells = head + TAC_HEAD_CELLS;
    return (tac_medium_info){.size = sizeof(tac_medium_info),
                             .type = (tac_medium_type)head[TAC_HEAD_TYPE],
                             .id = likeness->id,
                             .name = likeness->name,
                             .low = corner_of(head + TAC_HEAD_LOW),
                             .high = corner_of(head + TAC_HEAD_HIGH),
                             .revision = (uint32_t)head[TAC_HEAD_REVISION],
                             .point_count = (uint32_t)head[TAC_HEAD_POINTS],
                             .points_gone = points_gone(likeness),
                             .radius = number_of_word(head[TAC_HEAD_RADIUS], TAC_SIZE_BITS),
                             .face_count = (uint32_t)head[TAC_HEAD_FACES],
                             .corners = (uint32_t)head[TAC_HEAD_CORNERS],
                             .cells = {(uint32_t)cells[0], (uint32_t)cells[1], (uint32_t)cells[2]},
                             .spacing = number_of_word(head[TAC_HEAD_SPACING], TAC_SIZE_BITS)};
}

bool tac_likeness_set_name(tac_likeness *likeness, const char *name)
{
    size_t size = strlen(name) + 1;
    likeness->name = malloc(size);
    if (likeness->name)
        memcpy(likeness->name, name, size);
    return likeness->name != NULL;
}

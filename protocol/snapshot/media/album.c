#include "snapshot/media/album.h"

#include <stdlib.h>

#include <tactus/internal/pack.h>
#include <tactus/internal/search.h>

#include "snapshot/media/head.h"

enum { MOST_MEDIA = 1 << 16, LARGEST_RECORD = 1 << 28, LONGEST_NAME = 1024 };

static uint64_t words_of(const tac_likeness *likeness)
{
    uint64_t words = 0;
    for (int part = 0; likeness && part < TAC_PART_COUNT; part++)
        words += likeness->parts[part].count;
    return words;
}

/* Returns whether it is there, and otherwise `index` is where it would go. */
static bool find_page(const tac_album *album, tac_id medium, size_t *index)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, album->pages.count, album->pages.items[middle].newest->id < medium);
    *index = low;
    return low < album->pages.count && album->pages.items[low].newest->id == medium;
}

static void tear_out(tac_album *album, size_t index)
{
    tac_album_page *page = &album->pages.items[index];
    album->words -= words_of(page->newest);
    tac_likeness_destroy(page->newest);
    tac_likeness_destroy(page->older);
    memmove(page, page + 1, (--album->pages.count - index) * sizeof *page);
}

void tac_album_clear(tac_album *album)
{
    while (album->pages.count > 0)
        tear_out(album, album->pages.count - 1);
    free(album->pages.items);
    tac_framer_free(&album->records);
    *album = (tac_album){.most_words = album->most_words};
}

/* If it succeeds it takes the likeness over, and leaves NULL in its place. */
static tac_status add(tac_album *album, tac_likeness **made, tac_bytes coded, tac_error *error)
{
    tac_likeness *likeness = *made;
    size_t index = 0;
    bool is_known = find_page(album, likeness->id, &index);
    if (!is_known && album->pages.count >= MOST_MEDIA)
        return tac_fail(error, TAC_ERROR_LIMIT, "media", "there are more than a world can hold");
    if (!TAC_LIST_RESERVE(album->pages, 1))
        return tac_out_of_memory(error);
    tac_album_page *page = &album->pages.items[index], past = is_known ? *page : (tac_album_page){NULL, NULL};
    uint64_t others = album->words - words_of(past.newest);
    tac_status status = tac_likeness_read(likeness, past, coded, album->most_words - others, error);
    if (status != TAC_OK)
        return status;
    if (!is_known)
        memmove(page + 1, page, (album->pages.count++ - index) * sizeof *page);
    tac_likeness_destroy(past.older);
    *page = (tac_album_page){likeness, past.newest};
    album->words = others + words_of(likeness);
    *made = NULL;
    return TAC_OK;
}

static bool is_record(const tac_node *list)
{
    if (list->type != TAC_NODE_LIST || list->count == 0 || list->items[0].type != TAC_NODE_WHOLE)
        return false;
    const tac_node *items = list->items;
    return list->count == 1 ||
           (list->count >= 4 && items[1].type == TAC_NODE_WHOLE && items[3].type == TAC_NODE_BYTES &&
            (items[2].type == TAC_NODE_NIL ||
             (items[2].type == TAC_NODE_TEXT && items[2].count <= LONGEST_NAME)));
}

static tac_status apply(tac_album *album, const tac_node *record, tac_error *error)
{
    if (!is_record(record))
        return tac_fail(error, TAC_ERROR_DAMAGED, "media", "expected [id] or [id, tick, name, bytes]");
    const tac_node *items = record->items;
    size_t index = 0;
    if (record->count == 1) {
        if (find_page(album, items[0].whole, &index))
            tear_out(album, index);
        return TAC_OK;
    }
    tac_likeness *likeness = malloc(sizeof *likeness);
    if (!likeness)
        return tac_out_of_memory(error);
    *likeness = (tac_likeness){.id = items[0].whole, .tick = items[1].whole};
    tac_status status = items[2].type == TAC_NODE_NIL || tac_likeness_set_name(likeness, items[2].text)
                            ? add(album, &likeness, (tac_bytes){items[3].bytes, items[3].count}, error)
                            : tac_out_of_memory(error);
    tac_likeness_destroy(likeness);
    return status;
}

tac_status tac_album_take(tac_album *album, tac_bytes payload, tac_error *error)
{
    tac_status status = TAC_OK;
    while (status == TAC_OK && payload.size > 0) {
        tac_bytes frame;
        status = tac_framer_next(&album->records, &payload, LARGEST_RECORD, &frame, error);
        if (status != TAC_OK || !frame.bytes)
            continue;
        tac_arena arena = {0};
        tac_node record;
        status = tac_unpack(frame.bytes, frame.size, &arena, &record, error);
        if (status == TAC_OK)
            status = apply(album, &record, error);
        tac_arena_free(&arena);
    }
    return status;
}

const tac_likeness *tac_album_find(const tac_album *album, tac_ref medium)
{
    size_t index = 0;
    if (!medium.name)
        return find_page(album, medium.id, &index) ? album->pages.items[index].newest : NULL;
    for (; index < album->pages.count; index++) {
        const tac_likeness *likeness = album->pages.items[index].newest;
        if (likeness->name && strcmp(likeness->name, medium.name) == 0)
            return likeness;
    }
    return NULL;
}

#include "state/rows.h"

#include "state/checksum.h"

static char *address_of(const tac_world *world, tac_kind_number kind, uint32_t index)
{
    return world->rows[kind - TAC_FIRST_ROW_KIND].items + (size_t)index * tac_kind_of(kind)->size;
}

const void *tac_row_at(const tac_world *world, tac_kind_number kind, uint32_t index)
{
    return address_of(world, kind, index);
}

static int compare_keys(const tac_kind *kind, const char *a, const char *b)
{
    for (const tac_state_field *field = kind->fields; field < kind->fields + kind->key_count; field++) {
        uint64_t first = (uint64_t)tac_state_number(field, a, 0);
        uint64_t second = (uint64_t)tac_state_number(field, b, 0);
        int order = field->storage == TAC_AS_NAME ? strcmp(a + field->offset, b + field->offset)
                                                  : (first > second) - (first < second);
        if (order != 0)
            return order;
    }
    return 0;
}

static uint64_t first_field_at(const tac_world *world, tac_kind_number kind, size_t size, uint32_t index)
{
    return *(const uint64_t *)(world->rows[kind - TAC_FIRST_ROW_KIND].items + index * size);
}

static uint32_t place_of_key(const tac_world *world, tac_kind_number kind, uint64_t key)
{
    size_t size = tac_kind_of(kind)->size;
    uint32_t place = 0;
    TAC_LOWER_BOUND(place, row_count(world, kind), first_field_at(world, kind, size, middle) < key);
    return place;
}

tac_run tac_rows_of(const tac_world *world, tac_kind_number kind, uint64_t key)
{
    if (row_count(world, kind) == 0)
        return (tac_run){0, 0};
    uint32_t first = place_of_key(world, kind, key);
    return (tac_run){first, place_of_key(world, kind, key + 1) - first};
}

const void *tac_row_of(const tac_world *world, tac_kind_number kind, uint64_t key)
{
    uint32_t count = row_count(world, kind);
    if (count == 0)
        return NULL;
    size_t size = tac_kind_of(kind)->size;
    if (key < first_field_at(world, kind, size, 0) || key > first_field_at(world, kind, size, count - 1))
        return NULL;
    const char *row = address_of(world, kind, place_of_key(world, kind, key));
    return *(const uint64_t *)row == key ? row : NULL;
}

const void *tac_next_row(const tac_world *world, tac_kind_number kind, const void *row)
{
    const char *next = (const char *)row + tac_kind_of(kind)->size;
    bool ends = next == address_of(world, kind, row_count(world, kind));
    return ends || *(const uint64_t *)next != *(const uint64_t *)row ? NULL : next;
}

tac_run tac_find_row(const tac_world *world, tac_kind_number kind, const void *row)
{
    const tac_kind *table = tac_kind_of(kind);
    uint32_t count = row_count(world, kind);
    uint32_t place = 0;
    TAC_LOWER_BOUND(place, count, compare_keys(table, address_of(world, kind, middle), row) < 0);
    return (tac_run){place, place < count && compare_keys(table, address_of(world, kind, place), row) == 0};
}

bool tac_reserve_rows(tac_world *world, tac_kind_number kind, uint64_t more)
{
    tac_rows *rows = &world->rows[kind - TAC_FIRST_ROW_KIND];
    uint64_t wanted = rows->count + more;
    return wanted <= rows->capacity ||
           tac_grow(&world->host, &rows->items, &rows->capacity, wanted, tac_kind_of(kind)->size);
}

void tac_replace_row(tac_world *world, tac_kind_number kind, uint32_t index, const void *row)
{
    char *place = address_of(world, kind, index);
    if (memcmp(place, row, tac_kind_of(kind)->size) == 0)
        return;
    world->hash_sum += tac_hash_object(world, kind, row) - tac_hash_object(world, kind, place);
    memcpy(place, row, tac_kind_of(kind)->size);
}

void tac_put_row(tac_world *world, tac_kind_number kind, const void *row)
{
    tac_run run = tac_find_row(world, kind, row);
    if (run.count > 0) {
        tac_replace_row(world, kind, run.first, row);
        return;
    }
    size_t size = tac_kind_of(kind)->size;
    char *place = address_of(world, kind, run.first);
    memmove(place + size, place, (world->rows[kind - TAC_FIRST_ROW_KIND].count++ - run.first) * size);
    memcpy(place, row, size);
    world->hash_sum += tac_hash_object(world, kind, row);
}

void tac_erase_rows(tac_world *world, tac_kind_number kind, tac_run run)
{
    if (run.count == 0)
        return;
    for (uint32_t i = 0; i < run.count; i++)
        world->hash_sum -= tac_hash_object(world, kind, address_of(world, kind, run.first + i));
    uint32_t left = world->rows[kind - TAC_FIRST_ROW_KIND].count -= run.count;
    memmove(address_of(world, kind, run.first), address_of(world, kind, run.first + run.count),
            (size_t)(left - run.first) * tac_kind_of(kind)->size);
}

void tac_erase_rows_of(tac_world *world, tac_kind_number kind, uint64_t key)
{
    tac_erase_rows(world, kind, tac_rows_of(world, kind, key));
}

void tac_erase_rows_if(tac_world *world, tac_kind_number kind,
                       bool (*goes)(const tac_world *world, const void *row))
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < row_count(world, kind); i++) {
        const char *row = address_of(world, kind, i);
        if (goes(world, row))
            world->hash_sum -= tac_hash_object(world, kind, row);
        else if (kept++ != i)
            memcpy(address_of(world, kind, kept - 1), row, tac_kind_of(kind)->size);
    }
    world->rows[kind - TAC_FIRST_ROW_KIND].count = kept;
}

void tac_erase_rows_of_body(tac_world *world, tac_id body)
{
    for (tac_kind_number kind = (tac_kind_number)TAC_FIRST_ROW_KIND; kind < TAC_KIND_COUNT; kind++)
        if (tac_kind_of(kind)->of_body)
            tac_erase_rows_of(world, kind, body);
}

void tac_erase_barred_rows(tac_world *world, const tac_body_state *body)
{
    for (tac_kind_number kind = (tac_kind_number)TAC_FIRST_ROW_KIND; kind < TAC_KIND_COUNT; kind++)
        if (tac_kind_of(kind)->barred_types >> body->type & 1)
            tac_erase_rows_of(world, kind, body->id);
}

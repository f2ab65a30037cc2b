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

static int compare_keys(const tac_kind *kind, uint32_t key_count, const char *a, const char *b)
{
    for (const tac_state_field *field = kind->fields; field < kind->fields + key_count; field++) {
        uint64_t first = (uint64_t)tac_state_number(field, a, 0);
        uint64_t second = (uint64_t)tac_state_number(field, b, 0);
        int order = field->storage == TAC_AS_NAME ? strcmp(a + field->offset, b + field->offset)
                                                  : (first > second) - (first < second);
        if (order != 0)
            return order;
    }
    return 0;
}

/* The first place from `low` whose row compares as `order` or above with `row`. */
static uint32_t first_place(const tac_world *world, tac_kind_number kind, uint32_t key_count, const void *row,
                            uint32_t low, int order)
{
    for (uint32_t high = row_count(world, kind); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_keys(tac_kind_of(kind), key_count, address_of(world, kind, middle), row) < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static tac_run run_like(const tac_world *world, tac_kind_number kind, uint32_t key_count, const void *row)
{
    uint32_t first = first_place(world, kind, key_count, row, 0, 0);
    if (first == row_count(world, kind) ||
        compare_keys(tac_kind_of(kind), key_count, address_of(world, kind, first), row) != 0)
        return (tac_run){first, 0};
    return (tac_run){first, first_place(world, kind, key_count, row, first + 1, 1) - first};
}

tac_run tac_rows_of(const tac_world *world, tac_kind_number kind, uint64_t key)
{
    return run_like(world, kind, 1, &key);
}

const void *tac_row_of(const tac_world *world, tac_kind_number kind, uint64_t key)
{
    tac_run run = tac_rows_of(world, kind, key);
    return run.count > 0 ? address_of(world, kind, run.first) : NULL;
}

tac_run tac_find_row(const tac_world *world, tac_kind_number kind, const void *row)
{
    return run_like(world, kind, tac_kind_of(kind)->key_count, row);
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
            tac_erase_rows(world, kind, tac_rows_of(world, kind, body));
}

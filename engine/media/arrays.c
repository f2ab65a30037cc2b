#include "media/arrays.h"

#include "state/checksum.h"
#include "state/columns.h"

static const tac_state_field array[] = {
    COLUMN(tac_array_state, 1, medium, UINT64, AN_ID),
    COLUMN(tac_array_state, 2, number, UINT32, 0, TAC_MOST_ARRAYS - 1),
    COLUMN(tac_array_state, 3, length, UINT32, A_COUNT),
    COLUMN(tac_array_state, 4, hash, UINT64, A_HASH),
};

static const char *fault_of_array(const tac_world *world, const void *row)
{
    const tac_array_state *state = row;
    const tac_medium_rules *rules = tac_living_medium(world, state->medium).rules;
    bool known = state->number < rules->array_count && rules->arrays[state->number].role != TAC_DERIVED;
    return known ? NULL : "number";
}

const tac_kind tac_array_kind = {KIND(array, true, 0, 2), .of_medium = true, .fault_of = fault_of_array};

const tac_buffer *tac_buffer_of(const tac_world *world, const tac_array_state *row)
{
    tac_run run = tac_rows_of(world, TAC_KIND_MEDIUM, row->medium);
    return run.count > 0 && row->number < TAC_MOST_ARRAYS
               ? &world->stores.items[run.first].arrays[row->number]
               : NULL;
}

static uint64_t hash_of(const tac_buffer *numbers)
{
    return numbers->count > 0 ? tac_hash_bytes(numbers->items, numbers->count * sizeof *numbers->items) : 0;
}

static bool make_room(const tac_world *world, tac_buffer *numbers, uint64_t wanted)
{
    return wanted <= numbers->capacity ||
           tac_resize(&world->host, &numbers->items, &numbers->capacity, wanted, sizeof *numbers->items);
}

bool tac_size_array(const tac_world *world, tac_medium *medium, uint32_t number, uint64_t count,
                    uint64_t capacity)
{
    tac_buffer *numbers = &medium->arrays[number];
    if (!make_room(world, numbers, count > capacity ? count : capacity))
        return false;
    if (count > numbers->count)
        memset(numbers->items + numbers->count, 0, (size_t)(count - numbers->count) * sizeof *numbers->items);
    numbers->count = (uint32_t)count;
    return true;
}

void tac_commit_array(tac_world *world, const tac_medium *medium, uint32_t number)
{
    tac_buffer *numbers = &medium->arrays[number];
    numbers->stamp = world->now;
    if (medium->rules->arrays[number].role != TAC_DERIVED)
        tac_put_row(world, TAC_KIND_ARRAY,
                    &(tac_array_state){medium->state.id, number, numbers->count, hash_of(numbers)});
}

uint64_t tac_array_corruption(const tac_world *world, const tac_array_state *row)
{
    const tac_buffer *numbers = tac_buffer_of(world, row);
    return numbers ? hash_of(numbers) - row->hash : 0;
}

tac_status tac_diff_numbers(const tac_world *a, const tac_world *b, const tac_array_state *row,
                            tac_error *error)
{
    const tac_buffer *first = tac_buffer_of(a, row);
    const tac_buffer *second = tac_buffer_of(b, row);
    for (uint32_t i = 0; first && second && i < first->count && i < second->count; i++) {
        if (first->items[i] == second->items[i])
            continue;
        tac_error place;
        tac_fail(&place, TAC_ERROR_DESYNC, NULL, "medium(%U).%s[%u]", row->medium,
                 tac_living_medium(a, row->medium).rules->arrays[row->number].name, i);
        return tac_fail(error, TAC_ERROR_DESYNC, place.message, "%f against %f", TAC_WHOLE(first->items[i]),
                        TAC_WHOLE(second->items[i]));
    }
    return TAC_OK;
}

/* Stores past the count are empty, or hold room that a copy has made. */
static bool reserve_stores(tac_world *world, uint64_t wanted)
{
    uint32_t before = world->stores.capacity;
    if (!TAC_RESERVE(&world->host, world->stores, wanted))
        return false;
    for (uint32_t i = before; i < world->stores.capacity; i++)
        world->stores.items[i] = (tac_store){0};
    return true;
}

static void empty_store(tac_world *world, uint32_t index)
{
    tac_store *store = &world->stores.items[index];
    for (uint32_t number = 0; number < TAC_MOST_ARRAYS; number++)
        TAC_RELEASE(&world->host, store->arrays[number]);
    *store = (tac_store){0};
}

bool tac_insert_store(tac_world *world, uint32_t index, tac_id medium)
{
    if (!reserve_stores(world, (uint64_t)world->stores.count + 1))
        return false;
    empty_store(world, world->stores.count);
    TAC_INSERT(world->stores, index, (tac_store){.medium = medium});
    return true;
}

void tac_erase_store(tac_world *world, uint32_t index)
{
    empty_store(world, index);
    TAC_ERASE(world->stores, index, 1);
    world->stores.items[world->stores.count] = (tac_store){0};
}

void tac_release_stores(tac_world *world)
{
    for (uint32_t i = 0; i < world->stores.capacity; i++)
        empty_store(world, i);
    TAC_RELEASE(&world->host, world->stores);
}

bool tac_match_stores(tac_world *to, const tac_world *from)
{
    bool room = reserve_stores(to, from->stores.count);
    for (uint32_t i = 0; room && i < from->stores.count; i++)
        for (uint32_t number = 0; room && number < TAC_MOST_ARRAYS; number++)
            room = make_room(to, &to->stores.items[i].arrays[number],
                             from->stores.items[i].arrays[number].capacity);
    return room;
}

void tac_copy_stores(tac_world *to, const tac_world *from, bool related)
{
    for (uint32_t i = 0; i < from->stores.count; i++) {
        tac_store *store = &to->stores.items[i];
        bool comparable = related && store->medium == from->stores.items[i].medium;
        store->medium = from->stores.items[i].medium;
        for (uint32_t number = 0; number < TAC_MOST_ARRAYS; number++) {
            tac_buffer *copy = &store->arrays[number];
            const tac_buffer *original = &from->stores.items[i].arrays[number];
            /* An array that was loaded has no stamp, and nor has one that was never used. */
            bool same = comparable && copy->stamp == original->stamp && copy->count == original->count;
            if (original->count > 0 && !same)
                memcpy(copy->items, original->items, original->count * sizeof *copy->items);
            copy->count = original->count;
            copy->stamp = original->stamp;
        }
    }
    for (uint32_t i = from->stores.count; i < to->stores.count; i++)
        empty_store(to, i);
    to->stores.count = from->stores.count;
}

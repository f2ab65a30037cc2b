#include "state/data.h"

#include "state/checksum.h"
#include "state/text_heap.h"

static bool is_before(const tac_world *world, const tac_datum_state *datum, tac_id owner, const char *key)
{
    return datum->owner < owner || (datum->owner == owner && strcmp(text_at(world, datum->key), key) < 0);
}

/* The first datum that is not before this owner and key. */
static uint32_t place_of(const tac_world *world, tac_id owner, const char *key)
{
    uint32_t place = 0;
    TAC_LOWER_BOUND(place, world->data.count, is_before(world, &world->data.items[middle], owner, key));
    return place;
}

static bool is_at(const tac_world *world, uint32_t place, tac_id owner, const char *key)
{
    return place < world->data.count && world->data.items[place].owner == owner &&
           strcmp(text_at(world, world->data.items[place].key), key) == 0;
}

uint32_t tac_key_count(const tac_world *world, tac_id owner)
{
    return place_of(world, owner + 1, "") - place_of(world, owner, "");
}

static void erase(tac_world *world, uint32_t first, uint32_t count)
{
    for (uint32_t i = first; i < first + count; i++)
        world->hash_sum -= tac_hash_object(world, TAC_KIND_DATUM, &world->data.items[i]);
    if (count > 0)
        TAC_ERASE(world->data, first, count);
}

void tac_store_datum(tac_world *world, tac_id owner, const char *key, tac_value value)
{
    uint32_t place = place_of(world, owner, key);
    erase(world, place, is_at(world, place, owner, key));
    if (value.type == TAC_VALUE_NONE)
        return;

    tac_datum_state datum = {.owner = owner, .type = value.type, .key = keep_string(world, key)};
    if (value.type == TAC_VALUE_TEXT)
        datum.text = keep_string(world, value.text);
    else
        datum.number = value.type == TAC_VALUE_BOOLEAN ? value.boolean : value.number;
    TAC_INSERT(world->data, place, datum);
    world->hash_sum += tac_hash_object(world, TAC_KIND_DATUM, &datum);
}

void tac_erase_data_of(tac_world *world, tac_id owner)
{
    erase(world, place_of(world, owner, ""), tac_key_count(world, owner));
}

static tac_value value_of(const tac_world *world, const tac_datum_state *datum)
{
    tac_value value = {.type = (tac_value_type)datum->type};
    if (value.type == TAC_VALUE_TEXT)
        value.text = text_at(world, datum->text);
    else if (value.type == TAC_VALUE_BOOLEAN)
        value.boolean = datum->number != 0;
    else
        value.number = datum->number;
    return value;
}

uint32_t tac_world_datum_count(const tac_world *world)
{
    return world->data.count;
}

bool tac_world_datum_at(const tac_world *world, uint32_t index, tac_datum *datum)
{
    if (index >= world->data.count)
        return false;
    const tac_datum_state *kept = &world->data.items[index];
    *datum = (tac_datum){kept->owner, text_at(world, kept->key), value_of(world, kept)};
    return true;
}

tac_value tac_world_data(const tac_world *world, tac_id owner, const char *key)
{
    uint32_t place = place_of(world, owner, key);
    return is_at(world, place, owner, key) ? value_of(world, &world->data.items[place]) : (tac_value){0};
}

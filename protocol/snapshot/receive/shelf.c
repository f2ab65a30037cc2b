#include "snapshot/receive/shelf.h"

#include <stdlib.h>

#include <tactus/internal/search.h>

#include "snapshot/receive/shapes.h"

void tac_shelf_free(tac_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        tac_arena_free(&shelf->items[i].arena);
    free(shelf->items);
}

static size_t place_of(const tac_shelf *shelf, const char *name)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, shelf->count, strcmp(shelf->items[middle].name, name) < 0);
    return low;
}

static tac_shelved *find(const tac_shelf *shelf, const char *name)
{
    size_t place = place_of(shelf, name);
    return place < shelf->count && strcmp(shelf->items[place].name, name) == 0 ? &shelf->items[place] : NULL;
}

/* A client draws from these arrays, so their indices and sizes are checked as a command's are. */
static tac_status read_geometry(const tac_message *message, tac_shelved *item, tac_error *error)
{
    item->name = tac_arena_text(&item->arena, message->name, strlen(message->name));
    if (!item->name)
        return tac_out_of_memory(error);
    const tac_node *node = tac_message_find(message, TAC_KEY_SHAPE);
    tac_status status = tac_read_shown_shape(tac_geometry_schema(), node, &item->arena, &item->shape, error);
    if (status != TAC_OK || !tac_record_variant(tac_shape_schema(), &item->shape))
        return status;
    tac_command define = tac_command_default(TAC_DEFINE_GEOMETRY);
    define.define_geometry = (tac_define_geometry){item->name, &item->shape};
    return tac_command_check(&define, error);
}

tac_status tac_shelf_add(tac_shelf *shelf, const tac_message *message, tac_error *error)
{
    if (!message->name)
        return tac_fail(error, TAC_ERROR_DAMAGED, "geometry", "has no name");
    tac_shelved *known = find(shelf, message->name);
    if (known) {
        known->tick = message->tick;
        return TAC_OK;
    }
    tac_shelved item = {.tick = message->tick};
    tac_status status =
        TAC_LIST_RESERVE(*shelf, 1) ? read_geometry(message, &item, error) : tac_out_of_memory(error);
    if (status != TAC_OK) {
        tac_arena_free(&item.arena);
        return status;
    }
    size_t place = place_of(shelf, item.name);
    memmove(shelf->items + place + 1, shelf->items + place, (shelf->count++ - place) * sizeof item);
    shelf->items[place] = item;
    return TAC_OK;
}

bool tac_shelf_lacks(const tac_shelf *shelf, const tac_node *shape)
{
    const tac_field *field = tac_schema_variant(tac_shape_schema(), TAC_GEOMETRY)->fields;
    while (field->offset != offsetof(tac_shape, geometry))
        field++;
    const tac_node *name = tac_node_find_number(shape, field->number);
    return name && name->type == TAC_NODE_TEXT && !find(shelf, name->text);
}

static void fill_in(tac_shape *shape, const tac_shape *geometry)
{
    shape->type = geometry->type;
    memcpy(shape->spacing, geometry->spacing, sizeof shape->spacing);
    const tac_variant *variant = tac_record_variant(tac_geometry_schema(), geometry);
    for (uint32_t i = 0; variant && i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (field->type != TAC_FIELD_TABLE)
            continue;
        uint32_t rows = 0;
        const void *cells = tac_field_list(field, geometry, &rows);
        tac_field_set_list(field, shape, cells, rows);
        tac_field_set_columns(field, shape, tac_field_columns(field, geometry));
    }
}

tac_status tac_shelf_lend(tac_shelf *shelf, tac_shape *shapes, uint32_t count, tac_error *error)
{
    for (uint32_t i = 0; i < count; i++)
        if (shapes[i].geometry && !find(shelf, shapes[i].geometry))
            return tac_fail(error, TAC_ERROR_DESYNC, NULL, "geometry %q has not been sent",
                            shapes[i].geometry);
    for (uint32_t i = 0; i < count; i++) {
        tac_shelved *item = shapes[i].geometry ? find(shelf, shapes[i].geometry) : NULL;
        if (item) {
            item->users++;
            fill_in(&shapes[i], &item->shape);
        }
    }
    return TAC_OK;
}

void tac_shelf_take_back(tac_shelf *shelf, const tac_shape *shapes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        tac_shelved *item = shapes[i].geometry ? find(shelf, shapes[i].geometry) : NULL;
        if (item)
            item->users--;
    }
}

void tac_shelf_tidy(tac_shelf *shelf, uint64_t tick)
{
    size_t kept = 0;
    for (size_t i = 0; i < shelf->count; i++) {
        if (shelf->items[i].users == 0 && shelf->items[i].tick <= tick)
            tac_arena_free(&shelf->items[i].arena);
        else if (kept++ != i)
            shelf->items[kept - 1] = shelf->items[i];
    }
    shelf->count = kept;
}

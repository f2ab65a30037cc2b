/* Geometry goes to a snapshot client once, in a message of its own, since snapshots are repeated until they
 * are acknowledged and may be skipped. */
#include "snapshot/view.h"

#include <stdlib.h>

enum { NAME_DIGITS = 16, MOST_MATERIALS = 32 };

static void name_of(uint64_t hash, char name[NAME_DIGITS + 1])
{
    for (int i = 0; i < NAME_DIGITS; i++)
        name[i] = "0123456789abcdef"[hash >> 4 * (NAME_DIGITS - 1 - i) & 15];
    name[NAME_DIGITS] = '\0';
}

bool tac_view_note_geometry(tac_view *view, const tac_world *world, tac_id body)
{
    tac_shape shape = {.size = sizeof shape};
    for (uint32_t i = 0; tac_world_shape_at(world, body, i, &shape); i++) {
        tac_view_geometry use = {tac_shape_geometry_hash(&shape), view->tick, body, i};
        if (use.hash != 0 && !TAC_LIST_ADD(view->geometry, use))
            return false;
        view->gained_geometry |= use.hash != 0;
    }
    return true;
}

static int compare_uses(const void *first, const void *second)
{
    const tac_view_geometry *a = first;
    const tac_view_geometry *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->born > b->born) - (a->born < b->born);
}

void tac_view_settle_geometry(tac_view *view, const tac_world *world)
{
    tac_view_geometry *uses = view->geometry.items;
    if (view->gained_geometry) {
        qsort(uses, view->geometry.count, sizeof *uses, compare_uses);
        for (size_t i = 1; i < view->geometry.count; i++)
            if (uses[i].hash == uses[i - 1].hash)
                uses[i].born = uses[i - 1].born;
    }
    if (view->lost_bodies) {
        size_t kept = 0;
        tac_body_info info = tac_body_info_default();
        for (size_t i = 0; i < view->geometry.count; i++)
            if (tac_world_find_body(world, (tac_ref){uses[i].body, NULL}, &info))
                uses[kept++] = uses[i];
        view->geometry.count = kept;
    }
    view->gained_geometry = view->lost_bodies = false;
}

void tac_view_write_geometry(const tac_view *view, const tac_world *world, uint64_t since,
                             tac_spelling spelling, tac_buffer *out)
{
    const tac_view_geometry *uses = view->geometry.items;
    for (size_t i = 0; i < view->geometry.count; i++) {
        if (uses[i].born <= since || (i > 0 && uses[i].hash == uses[i - 1].hash))
            continue;
        char name[NAME_DIGITS + 1];
        name_of(uses[i].hash, name);
        tac_message head = {
            .type = TAC_MESSAGE_GEOMETRY, .spelling = spelling, .tick = tac_world_tick(world), .name = name};
        size_t begun = tac_message_begin(out, &head, 1);
        tac_key_pack(out, spelling, TAC_KEY_SHAPE);
        tac_shape shape = {.size = sizeof shape};
        if (!tac_world_shape_at(world, uses[i].body, uses[i].shape, &shape) ||
            tac_record_encode(out, tac_geometry_schema(), &shape, spelling, NULL) != TAC_OK)
            out->failed = true;
        tac_message_end(out, begun);
    }
}

void tac_view_write_shape(const tac_world *world, tac_id body, uint32_t index, tac_spelling spelling,
                          tac_buffer *out)
{
    tac_shape shape = {.size = sizeof shape};
    tac_world_shape_at(world, body, index, &shape);
    char name[NAME_DIGITS + 1];
    const char *materials[MOST_MATERIALS];
    if (shape.built) {
        name_of(tac_shape_geometry_hash(&shape), name);
        shape.type = TAC_GEOMETRY;
        shape.geometry = name;
        uint32_t count = 0;
        while (count < MOST_MATERIALS &&
               (materials[count] = tac_world_shape_material(world, body, index, count)) != NULL)
            count++;
        shape.materials = (tac_names){materials, count};
    }
    if (tac_record_encode(out, tac_shape_schema(), &shape, spelling, NULL) != TAC_OK)
        out->failed = true;
}

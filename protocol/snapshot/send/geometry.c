/* Geometry goes to a snapshot client once, in a message of its own, since snapshots are repeated until they
 * are acknowledged and may be skipped. */
#include "snapshot/send/feed.h"

#include <stdlib.h>

enum { NAME_DIGITS = 16, MOST_MATERIALS = 32 };

static void name_of(uint64_t hash, char name[NAME_DIGITS + 1])
{
    for (int i = 0; i < NAME_DIGITS; i++)
        name[i] = "0123456789abcdef"[hash >> 4 * (NAME_DIGITS - 1 - i) & 15];
    name[NAME_DIGITS] = '\0';
}

bool tac_note_geometry(const tac_draft *draft, tac_id body)
{
    tac_shape shape = {.size = sizeof shape};
    for (uint32_t i = 0; tac_world_shape_at(draft->world, body, i, &shape); i++) {
        tac_geometry_use use = {tac_shape_geometry_hash(&shape), draft->tick, body, i, true};
        if (use.hash != 0 && !TAC_LIST_ADD(draft->feed->geometry, use))
            return false;
    }
    return true;
}

static int compare_uses(const void *first, const void *second)
{
    const tac_geometry_use *a = first;
    const tac_geometry_use *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->tick > b->tick) - (a->tick < b->tick);
}

static void write_one(const tac_world *world, const tac_geometry_use *use, tac_spelling spelling,
                      tac_buffer *out)
{
    char name[NAME_DIGITS + 1];
    name_of(use->hash, name);
    tac_message head = {
        .type = TAC_MESSAGE_GEOMETRY, .spelling = spelling, .tick = tac_world_tick(world), .name = name};
    size_t begun = tac_message_begin(out, &head, 1);
    tac_key_pack(out, spelling, TAC_KEY_SHAPE);
    tac_shape shape = {.size = sizeof shape};
    if (!tac_world_shape_at(world, use->body, use->shape, &shape) ||
        tac_record_encode(out, tac_geometry_schema(), &shape, spelling, NULL) != TAC_OK)
        out->failed = true;
    tac_message_end(out, begun);
}

bool tac_feed_owes_geometry(const tac_feed *feed)
{
    return feed->new_geometry.count > 0;
}

bool tac_feeds_owe_same_geometry(const tac_feed *a, const tac_feed *b)
{
    bool same = a->config.spelling == b->config.spelling && a->new_geometry.count == b->new_geometry.count;
    for (size_t i = 0; same && i < a->new_geometry.count; i++)
        same = a->new_geometry.items[i].hash == b->new_geometry.items[i].hash;
    return same;
}

void tac_feed_write_geometry(const tac_feed *feed, const tac_world *world, tac_buffer *out)
{
    for (size_t i = 0; i < feed->new_geometry.count; i++)
        write_one(world, &feed->new_geometry.items[i], feed->config.spelling, out);
}

static void drop_stale_uses(tac_feed *feed)
{
    size_t kept = 0;
    for (size_t i = 0; i < feed->geometry.count; i++) {
        const tac_entry *entry = tac_feed_find(feed, feed->geometry.items[i].body);
        if (entry && entry->described <= feed->geometry.items[i].tick)
            feed->geometry.items[kept++] = feed->geometry.items[i];
    }
    feed->geometry.count = kept;
}

bool tac_settle_geometry(const tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    tac_geometry_use *uses = feed->geometry.items;
    size_t count = feed->geometry.count;
    if (count > 0 && uses[count - 1].is_new) {
        qsort(uses, count, sizeof *uses, compare_uses);
        for (size_t i = 0; i < count; i++) {
            if (uses[i].is_new && (i == 0 || uses[i].hash != uses[i - 1].hash) &&
                !TAC_LIST_ADD(feed->new_geometry, uses[i]))
                return false;
            uses[i].is_new = false;
        }
    }
    if (draft->lost_descriptions)
        drop_stale_uses(feed);
    return true;
}

void tac_write_named_shape(tac_buffer *out, tac_spelling spelling, const tac_world *world, tac_id body,
                           uint32_t index)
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

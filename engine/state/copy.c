/* Giving one world the state of another. */
#include "media/arrays.h"
#include "state/changes.h"
#include "state/geometries.h"
#include "state/table.h"

/* Capacities, not counts: some lists rely on room that they do not use yet. The room is matched exactly,
 * or two worlds that are copied back and forth would outgrow each other for ever. */
static bool match_capacity(const tac_host *host, void *items, uint32_t *capacity, uint32_t wanted,
                           size_t size)
{
    return wanted <= *capacity || tac_resize(host, items, capacity, wanted, size);
}

static void copy_items(void *to, const void *from, size_t size)
{
    if (size > 0)
        memcpy(to, from, size);
}

static size_t row_size(uint32_t row_kind)
{
    return tac_kind_of((tac_kind_number)(TAC_FIRST_ROW_KIND + row_kind))->size;
}

static bool make_room(tac_world *to, const tac_world *from)
{
    bool room = true;
#define MATCH_ARRAY(member)                                                                           \
    room &= match_capacity(&to->host, &to->member.items, &to->member.capacity, from->member.capacity, \
                           sizeof to->member.items[0]);
    TAC_WORLD_ARRAYS(MATCH_ARRAY)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++)
        room &= match_capacity(&to->host, &to->rows[i].items, &to->rows[i].capacity, from->rows[i].capacity,
                               row_size(i));
#define MATCH_STAMPS(member) \
    room &= tac_reserve_stamps_like(&to->member.stamps, &to->host, &from->member.stamps);
    TAC_STAMPED_ARRAYS(MATCH_STAMPS)
    return room && tac_match_stores(to, from);
}

tac_status tac_world_copy(tac_world *to, const tac_world *from, tac_error *error)
{
    if (to == from)
        return TAC_OK;
    if (!make_room(to, from))
        return tac_out_of_memory(error);
    bool related = to->family == from->family;
    if (!related)
        tac_join_family(to, from);

    tac_copy_stores(to, from, related);
    tac_retain_geometries(from);
    tac_release_geometries(to);
#define COPY_ARRAY(member)                 \
    to->member.count = from->member.count; \
    copy_items(to->member.items, from->member.items, from->member.count * sizeof to->member.items[0]);
    TAC_PLAIN_ARRAYS(COPY_ARRAY)
    if (!related || to->directory_stamp != from->directory_stamp) {
        TAC_DIRECTORIES(COPY_ARRAY)
    }
    to->directory_stamp = from->directory_stamp;
#define COPY_CHANGED(member)                                                                         \
    to->member.count = from->member.count;                                                           \
    tac_copy_changed(to->member.items, &to->member.stamps, from->member.items, &from->member.stamps, \
                     from->member.count, sizeof to->member.items[0]);
    TAC_STAMPED_ARRAYS(COPY_CHANGED)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++) {
        to->rows[i].count = from->rows[i].count;
        copy_items(to->rows[i].items, from->rows[i].items, from->rows[i].count * row_size(i));
    }
    to->state = from->state;
    to->hash_sum = from->hash_sum;
    to->static_tree.root = from->static_tree.root;
    to->moving_tree.root = from->moving_tree.root;
    to->sensor_tree.root = from->sensor_tree.root;
    to->watched = from->watched;
    to->most_patches = from->most_patches;
    to->lists_are_stale = from->lists_are_stale;
    to->breakable_joints = from->breakable_joints;
    to->joints_are_stale = from->joints_are_stale;
    to->events.count = 0;
    return TAC_OK;
}

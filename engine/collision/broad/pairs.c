#include "collision/broad/pairs.h"

#include "base/sort.h"
#include "state/walk.h"

bool tac_reserve_pairs(tac_world *world, uint64_t more, uint64_t more_patches)
{
    const tac_host *host = &world->host;
    uint64_t total = (uint64_t)pair_count(world) + more;
    uint64_t slots = total > world->pairs.count ? total : world->pairs.count;
    return TAC_RESERVE(host, world->pairs, slots) && TAC_RESERVE(host, world->vacant_pairs, slots) &&
           TAC_RESERVE(host, world->active, slots) && TAC_RESERVE(host, world->waiting, slots) &&
           TAC_RESERVE(host, world->manifolds, world->most_patches + more_patches) &&
           TAC_RESERVE(host, world->vacant_manifolds, world->most_patches + more_patches) &&
           tac_pair_set_reserve(&world->known_pairs, host, total);
}

static const tac_body *body_of(const tac_world *world, uint32_t shape)
{
    return &world->bodies.items[world->shapes.items[shape].body];
}

uint32_t tac_add_pair(tac_world *world, uint32_t shape, uint32_t other_shape)
{
    bool in_order = body_of(world, shape)->state.id < body_of(world, other_shape)->state.id;
    uint32_t slot = TAC_TAKE_SLOT(world->pairs, world->vacant_pairs);
    tac_pair *pair = &world->pairs.items[slot];
    *pair = (tac_pair){.shapes = {in_order ? shape : other_shape, in_order ? other_shape : shape},
                       .first_patch = TAC_NONE};
    world->most_patches += patches_of(&world->shapes.items[shape], &world->shapes.items[other_shape]);
    for (int side = 0; side < 2; side++) {
        TAC_LINK(world->pairs.items, shapes, slot, side, world->shapes.items[pair->shapes[side]].first_pair);
        TAC_STAMP_LINKS(world->pairs, slot, side);
        TAC_STAMP(world->shapes, pair->shapes[side]);
    }
    tac_pair_set_add(&world->known_pairs, shape, other_shape);
    if (!body_of(world, shape)->state.asleep || !body_of(world, other_shape)->state.asleep)
        tac_activate_pair(world, slot);
    return slot;
}

void tac_release_manifold(tac_world *world, uint32_t slot)
{
    world->hash_sum -= world->manifolds.items[slot].hash;
    TAC_STAMP(world->manifolds, slot);
    world->manifolds.items[slot].contact.point_count = 0;
    TAC_PUSH(world->vacant_manifolds, slot);
}

void tac_remove_pair(tac_world *world, uint32_t slot)
{
    tac_pair *pairs = world->pairs.items;
    tac_pair *pair = &pairs[slot];
    for (int side = 0; side < 2; side++) {
        TAC_UNLINK(pairs, shapes, slot, side, world->shapes.items[pair->shapes[side]].first_pair);
        TAC_STAMP_LINKS(world->pairs, slot, side);
        TAC_STAMP(world->shapes, pair->shapes[side]);
    }
    tac_pair_set_remove(&world->known_pairs, pair->shapes[0], pair->shapes[1]);
    world->lists_are_stale |= pair->listed;
    world->most_patches -=
        patches_of(&world->shapes.items[pair->shapes[0]], &world->shapes.items[pair->shapes[1]]);
    TAC_EACH_PATCH (patch, world, pair->first_patch)
        tac_release_manifold(world, patch);
    pair->shapes[0] = TAC_NONE;
    TAC_PUSH(world->vacant_pairs, slot);
}

uint32_t tac_material_count(const tac_collider *a, const tac_collider *b)
{
    const tac_solid *solid = is_triangulated(&a->solid) ? &a->solid : &b->solid;
    return is_triangulated(solid) && solid->geometry->material_count > 0 ? solid->geometry->material_count
                                                                         : 1;
}

uint32_t tac_restore_patch(tac_world *world, uint32_t shape, uint32_t other_shape, uint32_t patch)
{
    if (!tac_pair_set_has(&world->known_pairs, shape, other_shape))
        tac_add_pair(world, shape, other_shape);
    const tac_collider *a = &world->shapes.items[shape], *b = &world->shapes.items[other_shape];
    if (a->first_pair != b->first_pair || patch >= patches_of(a, b))
        return TAC_NONE;

    uint32_t *link = &world->pairs.items[a->first_pair].first_patch, earlier = 0;
    for (; *link != TAC_NONE; earlier++)
        link = &world->manifolds.items[*link].next_patch;
    if (earlier != patch)
        return TAC_NONE;
    *link = TAC_TAKE_SLOT(world->manifolds, world->vacant_manifolds);
    world->manifolds.items[*link] = (tac_manifold){.next_patch = TAC_NONE};
    return *link;
}

void tac_activate_pair(tac_world *world, uint32_t slot)
{
    tac_pair *pair = &world->pairs.items[slot];
    if (pair->listed)
        return;
    TAC_STAMP(world->pairs, slot);
    TAC_PUSH(world->waiting, slot);
    pair->listed = true;
}

static bool stays_listed(tac_world *world, uint32_t slot)
{
    tac_pair *pair = &world->pairs.items[slot];
    pair->listed = pair->shapes[0] != TAC_NONE && !(body_of(world, pair->shapes[0])->state.asleep &&
                                                    body_of(world, pair->shapes[1])->state.asleep);
    if (!pair->listed)
        TAC_STAMP(world->pairs, slot);
    return pair->listed;
}

/* A command may have brought the shapes together again since they were found apart. */
static bool forget_if_apart(tac_world *world, const tac_active_pair *active)
{
    tac_pair *pair = &world->pairs.items[active->pair];
    if (!active->apart || pair->shapes[0] == TAC_NONE ||
        bounds_overlap(&world->shapes.items[active->shapes[0]].fat,
                       &world->shapes.items[active->shapes[1]].fat))
        return false;
    pair->listed = false;
    tac_remove_pair(world, active->pair);
    return true;
}

static void freshen_active(tac_world *world)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        if (forget_if_apart(world, active) || (world->lists_are_stale && !stays_listed(world, active->pair)))
            continue;
        if (kept++ != i)
            world->active.items[kept - 1] = *active;
    }
    world->active.count = kept;
}

void tac_freshen_lists(tac_world *world)
{
    /* A few parted pairs cost less than closing up the list. */
    if (world->lists_are_stale || world->parted_pairs > world->active.count / 32)
        freshen_active(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->waiting.count; i++)
        if (stays_listed(world, world->waiting.items[i]))
            world->waiting.items[kept++] = world->waiting.items[i];
    world->waiting.count = kept;
    world->lists_are_stale = false;
}

void tac_admit_waiting(tac_world *world)
{
    for (uint32_t i = 0; i < world->waiting.count; i++) {
        const tac_pair *pair = &world->pairs.items[world->waiting.items[i]];
        const tac_collider *a = &world->shapes.items[pair->shapes[0]],
                           *b = &world->shapes.items[pair->shapes[1]];
        tac_active_pair active = {.key = {a->state.body, b->state.body, a->state.index, b->state.index},
                                  .pair = world->waiting.items[i],
                                  .first_patch = pair->first_patch,
                                  .shapes = {pair->shapes[0], pair->shapes[1]},
                                  .bodies = {a->body, b->body},
                                  .grounded = a->body_type != TAC_DYNAMIC || b->body_type != TAC_DYNAMIC};
        TAC_EACH_PATCH (slot, world, pair->first_patch)
            if (active.patch_count++ == 0)
                active.point_count = (uint8_t)world->manifolds.items[slot].contact.point_count;
        TAC_PUSH(world->active, active);
    }
    world->waiting.count = 0;
}

static bool active_before(const void *a, const void *b)
{
    return key_before(&((const tac_active_pair *)a)->key, &((const tac_active_pair *)b)->key);
}

void tac_sort_active(tac_world *world, uint32_t sorted)
{
    uint32_t count = world->active.count;
    if (sorted == count)
        return;
    tac_carver carver = carver_of(&world->scratch);
    void *spare = carve(&carver, count, sizeof(tac_active_pair));
    sort_items(world->active.items + sorted, count - sorted, sizeof(tac_active_pair), spare, active_before);
    merge_runs(world->active.items, sorted, count, sizeof(tac_active_pair), spare, active_before);
}

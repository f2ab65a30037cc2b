#include "collision/broad/broad_phase.h"

#include "collision/broad/pairs.h"

enum { GRAIN = 64, KEPT_PARTNERS = 15 };

/* What one moved shape found. The rare shape with more partners is searched again, off the threads. */
typedef struct partners {
    uint32_t count;
    uint32_t shapes[KEPT_PARTNERS];
} partners;

typedef struct search {
    tac_world *world;
    uint32_t shape;
    partners *found;
    uint64_t overlapping; /* new pairs whose swept bounds overlap */
    uint64_t patches;     /* that the new pairs could have */
    bool out_of_memory;
} search;

static bool is_new_partner(const tac_world *world, uint32_t shape, uint32_t other)
{
    /* Two moved shapes find each other; the lower slot speaks for both. */
    const tac_collider *partner = &world->shapes.items[other];
    return !tac_pair_set_has(&world->known_pairs, shape, other) &&
           may_pair(&world->shapes.items[shape], partner) &&
           (partner->moved_index == TAC_NONE || shape < other);
}

static void search_trees(search *from, tac_tree_visitor *visit)
{
    const tac_collider *collider = &from->world->shapes.items[from->shape];
    tac_tree_query(&from->world->moving_tree, &collider->fat, visit, from);
    if (collider->body_type == TAC_DYNAMIC)
        tac_tree_query(&from->world->static_tree, &collider->fat, visit, from);
}

static void note_partner(void *context, uint32_t other)
{
    const search *from = context;
    if (is_new_partner(from->world, from->shape, other) && from->found->count++ < KEPT_PARTNERS)
        from->found->shapes[from->found->count - 1] = other;
}

static void search_range(void *context, uint32_t begin, uint32_t end)
{
    const search *job = context;
    for (uint32_t i = begin; i < end; i++) {
        search from = {.world = job->world, .shape = job->world->moved.items[i], .found = &job->found[i]};
        from.found->count = 0;
        search_trees(&from, note_partner);
    }
}

static bool swept_overlap(const tac_world *world, uint32_t a, uint32_t b)
{
    return bounds_overlap(&world->shapes.items[a].swept, &world->shapes.items[b].swept);
}

static void queue_pair(search *from, uint32_t other)
{
    tac_world *world = from->world;
    from->overlapping += swept_overlap(world, from->shape, other);
    from->patches += patches_of(&world->shapes.items[from->shape], &world->shapes.items[other]);
    if (TAC_RESERVE(&world->host, world->new_pairs, (uint64_t)world->new_pairs.count + 1))
        TAC_PUSH(world->new_pairs, (uint64_t)from->shape << 32 | other);
    else
        from->out_of_memory = true;
}

static void queue_if_new(void *context, uint32_t other)
{
    search *from = context;
    if (is_new_partner(from->world, from->shape, other))
        queue_pair(from, other);
}

/* The limit counts overlaps of swept bounds, which follow from the state alone. The number of pairs does
 * not, but is never smaller, so it saves the count when it is under the limit. */
static bool past_contact_limit(const tac_world *world, uint64_t overlapping)
{
    if (overlapping + pair_count(world) <= world->state.max_contacts)
        return false;
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const uint32_t *shapes = world->pairs.items[i].shapes;
        overlapping += shapes[0] != TAC_NONE && swept_overlap(world, shapes[0], shapes[1]);
    }
    return overlapping > world->state.max_contacts;
}

tac_status tac_find_new_pairs(tac_world *world, tac_error *error)
{
    tac_freshen_lists(world);
    if (!tac_scratch_reserve(&world->scratch, &world->host, (uint64_t)world->moved.count * sizeof(partners)))
        return tac_out_of_memory(error);
    tac_carver carver = carver_of(&world->scratch);
    search all = {.world = world, .found = carve(&carver, world->moved.count, sizeof(partners))};
    run_parallel(world, search_range, &all, world->moved.count, GRAIN);

    world->new_pairs.count = 0;
    for (uint32_t i = 0; i < world->moved.count && all.overlapping <= world->state.max_contacts; i++) {
        all.shape = world->moved.items[i];
        if (all.found[i].count > KEPT_PARTNERS)
            search_trees(&all, queue_if_new);
        else
            for (uint32_t k = 0; k < all.found[i].count; k++)
                queue_pair(&all, all.found[i].shapes[k]);
    }
    if (past_contact_limit(world, all.overlapping))
        return tac_fail(error, TAC_ERROR_LIMIT, "max_contacts",
                        "more than %u pairs of shapes are close together; despawn bodies to go on",
                        world->state.max_contacts);
    if (all.out_of_memory || !tac_reserve_pairs(world, world->new_pairs.count, all.patches))
        return tac_out_of_memory(error);

    for (uint32_t i = 0; i < world->new_pairs.count; i++)
        tac_add_pair(world, (uint32_t)(world->new_pairs.items[i] >> 32), (uint32_t)world->new_pairs.items[i]);
    for (uint32_t i = 0; i < world->moved.count; i++) {
        TAC_STAMP(world->shapes, world->moved.items[i]);
        world->shapes.items[world->moved.items[i]].moved_index = TAC_NONE;
    }
    world->moved.count = 0;
    return TAC_OK;
}

typedef struct crowd {
    const tac_world *world;
    tac_bounds point;
    uint32_t count;
} crowd;

/* A body is counted at the last of its shapes that holds the point. */
static void count_body(void *context, uint32_t shape)
{
    crowd *over = context;
    const tac_collider *shapes = over->world->shapes.items;
    if (shapes[shape].body_type != TAC_DYNAMIC || !bounds_contain(&shapes[shape].swept, &over->point))
        return;
    for (uint32_t later = shapes[shape].next_shape; later != TAC_NONE; later = shapes[later].next_shape)
        if (bounds_contain(&shapes[later].swept, &over->point))
            return;
    over->count++;
}

uint32_t tac_dynamic_bodies_over(const tac_world *world, tac_vec3 point)
{
    crowd over = {world, bounds_between(point, point), 0};
    tac_tree_query(&world->moving_tree, &over.point, count_body, &over);
    return over.count;
}

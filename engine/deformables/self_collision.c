#include "deformables/self_collision.h"

enum { GRAIN = 512 };

/* Points that lie in each other's hollows grip already. With more friction than this, tight folds jam and are
 * forced through each other. */
#define MOST_FRICTION TAC_FRACTION(1, 10)

tac_near_pairs tac_carve_near_pairs(uint32_t point_count, tac_carver *carver)
{
    uint64_t most_pairs = (uint64_t)point_count * TAC_MOST_TOUCHED;
    tac_near_pairs near = {.search.bins = tac_carve_bins(point_count, carver)};
    for (int axis = 0; axis < 3; axis++)
        near.search.at_rest[axis] = carve(carver, (uint64_t)point_count + TAC_MOST_LANES, sizeof(int32_t));
    near.search.touched = carve(carver, point_count, sizeof(tac_touched));
    near.pairs = carve(carver, most_pairs, 2 * sizeof(uint32_t));
    near.palettes = carve(carver, point_count, sizeof(tac_palette));
    near.colours = carve(carver, most_pairs, 1);
    near.set = carve(carver, tac_most_block_numbers(most_pairs, 2), sizeof(int32_t));
    return near;
}

void tac_rein_in(const tac_deformation *run)
{
    const tac_buffer *velocities = &run->medium->arrays[TAC_DEFORMABLE_VELOCITIES];
    int64_t lead = run->own.radius * 2 / 5 * run->rate >> (32 - TAC_SPEED_BITS);
    for (uint32_t axis = 0; axis < 3; axis++) {
        int64_t low = INT32_MAX, high = INT32_MIN;
        for (uint32_t i = axis; i < velocities->count; i += 3) {
            low = least(low, velocities->items[i]);
            high = most(high, velocities->items[i]);
        }
        int64_t slowest = most(low, least(high, 0));
        for (uint32_t i = axis; i < velocities->count && high - low > lead; i += 3)
            velocities->items[i] = (int32_t)(slowest + within(velocities->items[i] - slowest, lead));
    }
}

static void sort_points(const tac_deformation *run, tac_search_job *search, int32_t apart)
{
    const int32_t *rest = run->medium->arrays[TAC_DEFORMABLE_REST].items;
    tac_fill_bins(&search->bins, run->points, run->count, apart);
    for (uint32_t i = 0; i < run->count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            search->at_rest[axis][i] =
                in_cells(&search->bins, rest[3 * (size_t)search->bins.order[i] + axis]);
    for (int axis = 0; axis < 3; axis++)
        memset(search->at_rest[axis] + run->count, 0, TAC_MOST_LANES * sizeof(int32_t));
}

static uint32_t list_pairs(const tac_search_job *search, uint32_t point_count, uint32_t *pairs)
{
    size_t count = 0;
    for (uint32_t i = 0; i < point_count; i++)
        for (uint32_t j = 0; j < search->touched[i].count; j++, count++) {
            pairs[2 * count] = search->bins.order[i];
            pairs[2 * count + 1] = search->bins.order[search->touched[i].places[j]];
        }
    return (uint32_t)count;
}

void tac_collide_with_itself(const tac_deformation *run, tac_near_pairs *near)
{
    tac_fixed apart = most(2 * run->own.radius, TAC_SHORTEST_EDGE);
    const tac_block_job job = {
        .points = run->points,
        .before = run->before,
        .apart = (int32_t)(apart >> (32 - TAC_LENGTH_BITS)),
        .inverse_apart = (int32_t)((INT64_C(1) << 52) / apart),
        .friction = (int32_t)(least(run->own.friction, MOST_FRICTION) >> (32 - TAC_LENGTH_BITS))};
    sort_points(run, &near->search, job.apart);
    run_parallel(run->world, run->kernel->search, &near->search, run->count, GRAIN);
    uint32_t count = list_pairs(&near->search, run->count, near->pairs);
    if (count == 0)
        return;
    tac_fill_blocks(&(tac_block_order){near->pairs, count, 2, 2, run->count, near->palettes, near->colours},
                    near->set);
    tac_run_blocks(run->world, near->set, run->kernel->pairs, job);
}

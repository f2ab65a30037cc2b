/* Finds the shortest ways by Dijkstra's method. */
#include "deformables/tethers.h"

#include "base/invariant.h"
#include "deformables/constraints.h"
#include "deformables/pins.h"

typedef struct visit {
    tac_fixed distance;
    uint32_t point, pin;
} visit;

typedef struct search {
    uint32_t *first_neighbour, *neighbours;
    tac_fixed *distances;
    visit *heap;
    uint32_t heap_count;
} search;

static search carve_search(const tac_medium *medium, tac_carver *carver)
{
    uint64_t points = point_count_of(medium), corners = corners_of(medium->state.type);
    uint64_t ends = element_count_of(medium) * corners * (corners - 1);
    search space = {0};
    space.first_neighbour = carve(carver, points + 2, sizeof(uint32_t));
    space.neighbours = carve(carver, ends, sizeof(uint32_t));
    space.distances = carve(carver, points, sizeof(tac_fixed));
    space.heap = carve(carver, points + ends, sizeof(visit));
    return space;
}

void tac_measure_tethers(const tac_medium *medium, tac_carver *carver)
{
    carve_search(medium, carver);
}

bool tac_reserve_tethers(const tac_world *world, tac_medium *medium)
{
    uint64_t holders = deformable_of(world, medium)->tethers ? TAC_MOST_TETHERED_HOLDERS : 0;
    return tac_size_array(world, medium, TAC_DEFORMABLE_TETHERS, 0, holders * numbers_in_tethers(medium));
}

/* The first round counts, and the second fills in. */
static void list_neighbours(const tac_medium *medium, const search *space)
{
    const tac_block_set *edges = set_of(medium, TAC_DEFORMABLE_EDGES);
    uint32_t points = point_count_of(medium), *first = space->first_neighbour;
    memset(first, 0, ((size_t)points + 2) * sizeof *first);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < (size_t)block_count_of(edges) * TAC_BLOCK_LANES * 2; i++) {
            const tac_block_row *rows = edges->numbers + i / 2 / TAC_BLOCK_LANES * TAC_LINK_ROWS;
            uint32_t from = point_named(rows[i % 2], i / 2 % TAC_BLOCK_LANES);
            if (from < points && round == 0)
                first[from + 2]++;
            else if (from < points)
                space->neighbours[first[from + 1]++] = point_named(rows[1 - i % 2], i / 2 % TAC_BLOCK_LANES);
        }
        for (uint32_t i = 0; i < points && round == 0; i++)
            first[i + 2] += first[i + 1];
    }
}

static void offer(search *space, visit next)
{
    if (next.distance >= space->distances[next.point])
        return;
    space->distances[next.point] = next.distance;
    uint32_t at = space->heap_count++;
    for (; at > 0 && space->heap[(at - 1) / 2].distance > next.distance; at = (at - 1) / 2)
        space->heap[at] = space->heap[(at - 1) / 2];
    space->heap[at] = next;
}

static visit take_nearest(search *space)
{
    visit *heap = space->heap;
    const visit nearest = heap[0], last = heap[--space->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < space->heap_count; at = child, child = 2 * child + 1) {
        child += child + 1 < space->heap_count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

static void spread_from_holder(const tac_medium *medium, tac_pins pins, tac_tethers *tethers, search *space)
{
    for (uint32_t i = 0; i < point_count_of(medium); i++)
        space->distances[i] = 2 * TAC_MAX_DEFORMABLE_SPAN;
    for (uint32_t i = 0; i < pins.count; i++)
        if (pins.items[i].holder == pins.items[tethers->first_pin].holder)
            offer(space, (visit){0, (uint32_t)pins.items[i].point, i});
    while (space->heap_count > 0) {
        const visit here = take_nearest(space);
        if (here.distance > space->distances[here.point])
            continue;
        *tether_number(tethers, here.point, TAC_TETHER_PIN) = (int32_t)here.pin;
        *tether_number(tethers, here.point, TAC_TETHER_INVERSE) =
            here.distance > 0 ? inverse_of_length(here.distance, true) : 0;
        *tether_number(tethers, here.point, TAC_TETHER_LIMIT) = limit_of_length(here.distance);
        for (uint32_t i = space->first_neighbour[here.point]; i < space->first_neighbour[here.point + 1];
             i++) {
            uint32_t next = space->neighbours[i];
            if (space->distances[next] > here.distance)
                offer(space, (visit){here.distance + length(subtract(rest_point(medium, next),
                                                                     rest_point(medium, here.point))),
                                     next, here.pin});
        }
    }
}

static bool has_tethers_to(const tac_medium *medium, tac_pins pins, tac_id holder)
{
    for (uint32_t i = 0; tethers_at(medium, i); i++)
        if (pins.items[tethers_at(medium, i)->first_pin].holder == holder)
            return true;
    return false;
}

void tac_find_tethers(const tac_world *world, tac_medium *medium, tac_carver scratch)
{
    const tac_pins pins = pins_of(world, medium);
    medium->arrays[TAC_DEFORMABLE_TETHERS].count = 0;
    if (pins.count == 0 || !deformable_of(world, medium)->tethers)
        return;
    search space = carve_search(medium, &scratch);
    INVARIANT(space.first_neighbour);
    list_neighbours(medium, &space);
    for (uint32_t i = 0, holders = 0; i < pins.count && holders < TAC_MOST_TETHERED_HOLDERS; i++) {
        if (has_tethers_to(medium, pins, pins.items[i].holder))
            continue;
        medium->arrays[TAC_DEFORMABLE_TETHERS].count += numbers_in_tethers(medium);
        tac_tethers *tethers = tethers_at(medium, holders++);
        memset(tethers, 0, numbers_in_tethers(medium) * sizeof(int32_t));
        tethers->first_pin = (int32_t)i;
        spread_from_holder(medium, pins, tethers, &space);
    }
}

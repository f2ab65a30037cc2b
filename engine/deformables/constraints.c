#include "deformables/constraints.h"

#include "base/invariant.h"

enum { MILLION = 1000000 };

/* The least that six times a tetrahedron's volume may be, over the cube of its longest edge. A regular one
 * has 0.7. */
#define FLATTEST TAC_FRACTION(1, 500)

/* An element's edge, with the corner of a triangle that is not on it. A rope's bends come of its segments'
 * ends in the same way: each is a side from a point to itself. */
typedef struct side {
    uint32_t ends[2], across;
} side;

typedef struct workspace {
    side *sides, *sorted;
    uint32_t *places, *pairs;
    tac_palette *palettes;
    uint8_t *colours;
} workspace;

static uint64_t most_sides(const tac_medium *medium)
{
    static const uint8_t each[] = {[2] = 2, [3] = 3, [4] = 6};
    return (uint64_t)element_count_of(medium) * each[corners_of(medium->state.type)];
}

static workspace carve_workspace(const tac_medium *medium, tac_carver *carver)
{
    uint64_t sides = most_sides(medium);
    workspace space;
    space.sides = carve(carver, sides, sizeof(side));
    space.sorted = carve(carver, sides, sizeof(side));
    space.places = carve(carver, (uint64_t)point_count_of(medium) + 1, sizeof(uint32_t));
    space.pairs = carve(carver, 2 * sides, sizeof(uint32_t));
    space.palettes = carve(carver, point_count_of(medium), sizeof(tac_palette));
    space.colours = carve(carver, sides, 1);
    return space;
}

void tac_measure_constraints(const tac_medium *medium, tac_carver *carver)
{
    carve_workspace(medium, carver);
}

bool tac_reserve_constraints(const tac_world *world, tac_medium *medium)
{
    bool is_solid = medium->state.type == TAC_MEDIUM_SOFT_BODY;
    uint64_t links = tac_most_block_numbers(most_sides(medium), TAC_LINK_ROWS);
    uint64_t volumes = tac_most_block_numbers(is_solid ? element_count_of(medium) : 0, TAC_VOLUME_ROWS);
    return tac_size_array(world, medium, TAC_DEFORMABLE_EDGES, 0, links) &&
           tac_size_array(world, medium, TAC_DEFORMABLE_BENDS, 0,
                          is_solid ? tac_most_block_numbers(0, 0) : links) &&
           tac_size_array(world, medium, TAC_DEFORMABLE_VOLUMES, 0, volumes);
}

/* ---- The shapes of elements ---- */

static tac_fixed rest_length(const tac_medium *medium, uint32_t a, uint32_t b)
{
    return length(subtract(rest_point(medium, a), rest_point(medium, b)));
}

/* A tetrahedron in units of some size. */
typedef struct unit_shape {
    tac_fixed size, volume, squares; /* as D and G in volume_passes.h */
} unit_shape;

static tac_fixed longest_edge(const tac_medium *medium, const uint32_t corners[4])
{
    tac_fixed longest = 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < i; j++)
            longest = most(longest, rest_length(medium, corners[i], corners[j]));
    return longest;
}

static unit_shape shape_in_units(const tac_medium *medium, const uint32_t corners[4], tac_fixed size,
                                 tac_fixed inverse)
{
    unit_shape shape = {.size = size};
    tac_vec3 edges[3], total = TAC_ZERO;
    for (int i = 0; i < 3; i++)
        edges[i] =
            scale(subtract(rest_point(medium, corners[i + 1]), rest_point(medium, corners[0])), inverse);
    for (int i = 0; i < 3; i++) {
        tac_vec3 gradient = cross(edges[i], edges[(i + 1) % 3]);
        total = add(total, gradient);
        shape.squares += dot(gradient, gradient);
    }
    shape.squares += dot(total, total);
    shape.volume = dot(edges[0], cross(edges[1], edges[2]));
    return shape;
}

static unit_shape unit_shape_of(const tac_medium *medium, const uint32_t corners[4])
{
    tac_fixed size = longest_edge(medium, corners);
    return shape_in_units(medium, corners, size, widened(inverse_of_length(size, false), 20));
}

tac_fixed tac_rest_volume(const tac_medium *medium, const uint32_t corners[4])
{
    const unit_shape shape = unit_shape_of(medium, corners);
    return mul(mul(mul(shape.volume, shape.size), shape.size), shape.size);
}

static tac_status check_element(const tac_medium *medium, const uint32_t *corners, uint32_t count,
                                tac_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (corners[i] >= point_count_of(medium))
            return tac_fail(error, TAC_ERROR_INVALID, "", "names point %u, but there are %u", corners[i],
                            point_count_of(medium));
        for (uint32_t j = 0; j < i; j++) {
            tac_fixed edge = rest_length(medium, corners[i], corners[j]);
            if (edge < TAC_SHORTEST_EDGE - TAC_SHORTEST_EDGE / 64 || edge > TAC_LONGEST_EDGE)
                return tac_fail(error, TAC_ERROR_INVALID, "",
                                "points %u and %u are %f m apart; an edge is 1 mm to 4 m long", corners[j],
                                corners[i], edge);
        }
    }
    tac_fixed volume = count == 4 ? unit_shape_of(medium, corners).volume : TAC_ONE;
    if (volume <= -FLATTEST)
        return tac_fail(error, TAC_ERROR_INVALID, "", "is inside out; swap two of its corners");
    if (volume < FLATTEST)
        return tac_fail(error, TAC_ERROR_INVALID, "",
                        "is flat: its volume is under 1/3000 of the cube of its longest edge");
    return TAC_OK;
}

tac_status tac_check_elements(const tac_medium *medium, tac_error *error)
{
    static const char *const lists[] = {[2] = "points", [3] = "triangles", [4] = "tetrahedra"};
    uint32_t corners = corners_of(medium->state.type);
    for (uint32_t i = 0; i < element_count_of(medium); i++)
        if (check_element(medium, element_at(medium, i), corners, error) != TAC_OK) {
            tac_error_within_item(error, lists[corners], i);
            return TAC_ERROR_INVALID;
        }
    return TAC_OK;
}

/* ---- Compliance ----
 *
 * One pass over the constraints leaves each stretched by half of what its neighbours' corrections add, which
 * acts as a compliance of w h² / 2, where w is the constraint's inverse mass and h the substep. So that much
 * is taken off the stated compliance, and the divisor of a step is max(w, w / 2 + compliance / h²). A static
 * load then gives the same strain at any substep that is short enough. */

/* Compliance, in millionths, times the mass of a point over the square of the substep. */
static tac_fixed softness_of(tac_fixed compliance, tac_fixed point_mass, uint32_t substep_rate)
{
    tac_fixed inertia = saturate((tac_wide)point_mass * substep_rate * substep_rate);
    return saturate((wide_product(compliance, inertia) >> 32) / MILLION);
}

tac_block_job tac_link_job(tac_fixed compliance, tac_fixed point_mass, uint32_t substep_rate)
{
    tac_fixed softness = softness_of(compliance, point_mass, substep_rate);
    tac_block_job job = {0};
    for (int held = 0; held < 2; held++) {
        tac_fixed half = TAC_ONE >> held;
        job.gains[held] =
            (int32_t)round_off(divide(TAC_ONE, half + most(half, softness)), 32 - TAC_UNIT_BITS);
    }
    return job;
}

/* ---- Laying out ---- */

static void sort_sides_by(const side *from, side *to, uint32_t count, int end, uint32_t *places,
                          uint32_t point_count)
{
    memset(places, 0, ((size_t)point_count + 1) * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[from[i].ends[end] + 1]++;
    for (uint32_t i = 0; i < point_count; i++)
        places[i + 1] += places[i];
    for (uint32_t i = 0; i < count; i++)
        to[places[from[i].ends[end]]++] = from[i];
}

/* Sorted by their ends, so that those which elements share lie together. */
static uint32_t list_sides(const tac_medium *medium, bool of_ends, const workspace *space)
{
    uint32_t corners = corners_of(medium->state.type), count = 0;
    for (uint32_t each = 0; each < element_count_of(medium); each++) {
        const uint32_t *element = element_at(medium, each);
        for (uint32_t i = 0; i < corners; i++) {
            if (of_ends)
                space->sides[count++] = (side){{element[i], element[i]}, element[1 - i]};
            for (uint32_t j = 0; j < i && !of_ends; j++)
                space->sides[count++] =
                    (side){{(uint32_t)least(element[i], element[j]), (uint32_t)most(element[i], element[j])},
                           corners == 3 ? element[3 - i - j] : 0};
        }
    }
    sort_sides_by(space->sides, space->sorted, count, 1, space->places, point_count_of(medium));
    sort_sides_by(space->sorted, space->sides, count, 0, space->places, point_count_of(medium));
    return count;
}

/* Each side once for the edges. For the bends, the points across each side that is shared. */
static uint32_t list_pairs(const tac_medium *medium, const workspace *space, uint32_t side_count, bool bends)
{
    size_t count = 0;
    for (const side *each = space->sides; each < space->sides + side_count; each++) {
        bool shared = each > space->sides && memcmp(each->ends, each[-1].ends, sizeof each->ends) == 0;
        if (shared != bends ||
            (bends && rest_length(medium, each->across, each[-1].across) < TAC_SHORTEST_EDGE))
            continue;
        space->pairs[2 * count] = bends ? each[-1].across : each->ends[0];
        space->pairs[2 * count++ + 1] = bends ? each->across : each->ends[1];
    }
    return (uint32_t)count;
}

static uint32_t fill_set(tac_medium *medium, tac_deformable_array number, const workspace *space,
                         tac_block_order order)
{
    tac_block_set *set = (tac_block_set *)medium->arrays[number].items;
    order.point_count = point_count_of(medium);
    order.palettes = space->palettes;
    order.colours = space->colours;
    uint32_t crowded = tac_fill_blocks(&order, set);
    medium->arrays[number].count = numbers_in(set);
    return crowded;
}

static void describe_link(const tac_medium *medium, tac_block_row *rows, size_t lane)
{
    tac_fixed rest =
        rest_length(medium, point_named(rows[TAC_LINK_A], lane), point_named(rows[TAC_LINK_B], lane));
    INVARIANT(rest > 0);
    int64_t factor = (TAC_WHOLE(16) + rest - 1) / rest;
    tac_fixed in_units = rest * factor / 16;
    rows[TAC_LINK_FACTOR][lane] = (int32_t)factor;
    rows[TAC_LINK_UNIT][lane] = (int32_t)((16 << TAC_LENGTH_BITS) / factor);
    rows[TAC_LINK_INVERSE_SQUARE][lane] =
        (int32_t)round_off(divide(TAC_ONE, mul(in_units, in_units)), 32 - TAC_UNIT_BITS);
}

static uint32_t lay_out_links(tac_medium *medium, tac_deformable_array number, const workspace *space,
                              uint32_t count)
{
    uint32_t crowded = fill_set(
        medium, number, space,
        (tac_block_order){.items = space->pairs, .count = count, .corners = 2, .rows = TAC_LINK_ROWS});
    tac_block_set *set = (tac_block_set *)medium->arrays[number].items;
    for (size_t block = 0; block < block_count_of(set); block++) {
        tac_block_row *rows = set->numbers + block * TAC_LINK_ROWS;
        for (size_t lane = 0; lane < TAC_BLOCK_LANES && rows[TAC_LINK_A][lane] != rows[TAC_LINK_B][lane];
             lane++)
            describe_link(medium, rows, lane);
    }
    return crowded;
}

/* Its energy is V (strain of volume)² / (2 compliance), which in the units of D is a compliance of 6 D / size
 * times the stated one. */
static void describe_volume(const tac_medium *medium, tac_fixed softness, tac_block_row *rows, size_t lane)
{
    const uint32_t corners[4] = {point_named(rows[0], lane), point_named(rows[1], lane),
                                 point_named(rows[2], lane), point_named(rows[3], lane)};
    int64_t factor = TAC_WHOLE(32) / most(longest_edge(medium, corners), TAC_SHORTEST_EDGE / 2);
    const unit_shape shape = shape_in_units(medium, corners, TAC_WHOLE(32) / factor, TAC_WHOLE(factor) / 32);
    tac_fixed give =
        least(divide_wide(wide_product(softness, 6 * shape.volume), shape.size), TAC_WHOLE(MILLION));
    tac_fixed divisor = most(most(shape.squares, shape.squares / 2 + give), TAC_ONE / 64);
    rows[TAC_VOLUME_FACTOR][lane] = (int32_t)factor;
    rows[TAC_VOLUME_UNIT][lane] = (int32_t)(shape.size >> (32 - TAC_LENGTH_BITS));
    rows[TAC_VOLUME_REST][lane] = (int32_t)round_off(shape.volume, 32 - 25);
    rows[TAC_VOLUME_GAIN][lane] = (int32_t)round_off(divide(TAC_ONE, divisor), 32 - TAC_LENGTH_BITS);
    rows[TAC_VOLUME_GIVE][lane] = (int32_t)round_off(divide(give, divisor), 32 - 14);
}

static uint32_t lay_out_volumes(const tac_world *world, tac_medium *medium, const workspace *space,
                                uint32_t count)
{
    const tac_deformable_state *own = deformable_of(world, medium);
    tac_fixed softness = softness_of(own->volume_compliance, point_mass_of(own, medium),
                                     own->substeps * world->state.tick_rate);
    uint32_t crowded = fill_set(medium, TAC_DEFORMABLE_VOLUMES, space,
                                (tac_block_order){.items = count > 0 ? element_at(medium, 0) : NULL,
                                                  .count = count,
                                                  .corners = 4,
                                                  .rows = TAC_VOLUME_ROWS});
    tac_block_set *set = (tac_block_set *)medium->arrays[TAC_DEFORMABLE_VOLUMES].items;
    for (size_t block = 0; block < block_count_of(set); block++) {
        tac_block_row *rows = set->numbers + block * TAC_VOLUME_ROWS;
        for (size_t lane = 0; lane < TAC_BLOCK_LANES && rows[0][lane] != rows[1][lane]; lane++)
            describe_volume(medium, softness, rows, lane);
    }
    return crowded;
}

uint32_t tac_lay_out_constraints(const tac_world *world, tac_medium *medium, tac_carver scratch)
{
    const workspace space = carve_workspace(medium, &scratch);
    INVARIANT(space.sides && space.places);
    bool is_solid = medium->state.type == TAC_MEDIUM_SOFT_BODY;
    uint32_t sides = list_sides(medium, false, &space);
    uint32_t of_edges =
        lay_out_links(medium, TAC_DEFORMABLE_EDGES, &space, list_pairs(medium, &space, sides, false));
    if (medium->state.type == TAC_MEDIUM_ROPE)
        sides = list_sides(medium, true, &space);
    uint32_t of_bends = lay_out_links(medium, TAC_DEFORMABLE_BENDS, &space,
                                      list_pairs(medium, &space, is_solid ? 0 : sides, true));
    uint32_t of_volumes = lay_out_volumes(world, medium, &space, is_solid ? element_count_of(medium) : 0);
    return (uint32_t)least(of_edges, least(of_bends, of_volumes));
}

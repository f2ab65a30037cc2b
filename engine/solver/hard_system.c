#include "solver/hard_system.h"

#include "solver/kernel.h"

/* A row whose speed is off by less than this, 0.06 mm/s, is solved. So is one within a share of the
 * largest error that the solve began with. */
#define TOLERANCE (TAC_ONE >> 14)
enum { ERROR_DIVISOR = 256 };

/* Only a heading's direction matters. So its largest part is kept at 2 to this power, 256, and the slow modes
 * keep their precision however small the residual has become. */
enum { HEADING_BITS = 40 };

/* These bounds keep every sum of products in range. No island that can be solved comes near them. */
#define LARGEST_SPEED TAC_WHOLE(1 << 22)
#define LARGEST_RATIO TAC_WHOLE(1 << 20)

/* An island with few rows that have bounds may take all the iterations that are allowed. Each row that meets
 * its bound spoils the steps so far, so one with more gets fewer in proportion, and leaves the rest to the
 * next solve. The higher the mass ratio, the less that can be left: what counts as few grows with it. */
enum { FEW_BOUNDED_ROWS = 12, RATIO_PER_ROW = 8, FEWEST_ITERATIONS = 6 };

/* An island whose speeds are all under this is solved further, so that it can come to rest and sleep. */
#define CALM_SPEED (TAC_ONE / 4)
enum { FEW_ROWS_WHEN_CALM = 48 };

/* Sums wrap, as they do in the lanes. */
static inline void add_wrapping(tac_vec3 *total, tac_vec3 a, tac_fixed factor)
{
    for (int i = 0; i < 3; i++)
        *part_of(total, i) = (tac_fixed)((uint64_t)part(*total, i) + (uint64_t)mul(part(a, i), factor));
}

static inline tac_vec3 less_wrapping(tac_vec3 a, tac_vec3 b)
{
    for (int i = 0; i < 3; i++)
        *part_of(&a, i) = (tac_fixed)((uint64_t)part(a, i) - (uint64_t)part(b, i));
    return a;
}

void tac_apply_hard_row(const tac_hard_row *row, tac_fixed impulse, tac_hard_speed *speeds)
{
    for (int side = 0; side < 2; side++) {
        if (row->records[side] == TAC_GROUND)
            continue;
        tac_vec3 *parts = speeds[row->records[side]].parts;
        if (row->has_axis)
            add_wrapping(&parts[0], row->responses[side].parts[0], impulse);
        add_wrapping(&parts[1], row->responses[side].parts[1], impulse);
    }
}

static inline tac_fixed speed_along(const tac_hard_row *row, const tac_hard_speed *speeds)
{
    const tac_vec3 *a = speeds[row->records[0]].parts;
    const tac_vec3 *b = speeds[row->records[1]].parts;
    tac_sum speed = plus_dot(TAC_EMPTY_SUM, row->arms[1], b[1]);
    if (row->records[0] != TAC_GROUND)
        speed = plus_dot(speed, negate(row->arms[0]), a[1]);
    if (row->has_axis)
        speed = plus_dot(speed, row->axis, less_wrapping(b[0], a[0]));
    return within(total_of(speed), LARGEST_SPEED);
}

/* With the other rows' impulses as they are, and before its bound. */
static tac_fixed wanted_impulse(const tac_hard_row *row, const tac_hard_speed *speeds)
{
    tac_fixed unheld = speed_along(row, speeds) + row->bias -
                       within(to_fixed_saturated(wide_product(row->diagonal, row->impulse)), LARGEST_SPEED);
    tac_fixed lacking = most(row->low, least(unheld, row->high)) - unheld;
    return within(to_fixed_saturated(wide_product(row->gain, lacking)) - row->push, TAC_HARD_IMPULSE);
}

/* Returns what the change did to the row's speed. */
static tac_fixed set_impulse(const tac_hard_system *system, tac_hard_row *row, tac_fixed impulse)
{
    tac_fixed change = impulse - row->impulse;
    row->impulse = impulse;
    if (change != 0)
        tac_apply_hard_row(row, change, system->speeds);
    return magnitude(to_fixed_saturated(wide_product(change, row->diagonal)));
}

static tac_fixed friction_bound(const tac_hard_system *system, const tac_hard_row *row)
{
    tac_fixed load = 0;
    for (uint32_t i = 0; i < row->load_count; i++)
        load += system->rows[row->first_load + i].impulse;
    return least(mul(row->grip, load), TAC_HARD_IMPULSE);
}

/* A row is free if it is strictly inside its bounds. One that holds a range of speeds holds one end of it. */
static void note_freedom(tac_hard_row *row, bool inside)
{
    bool two_ways = row->low == row->high;
    row->least = two_ways || row->impulse < 0 ? -row->bound : 0;
    row->most = two_ways || row->impulse > 0 ? row->bound : 0;
    row->is_free = inside && !row->is_spring && row->least < row->impulse && row->impulse < row->most;
}

/* Returns the largest change of speed. */
static tac_fixed sweep(const tac_hard_system *system)
{
    tac_fixed largest = 0;
    for (tac_hard_row *row = system->rows; row < system->rows + system->row_count; row += 1 + row->paired) {
        tac_fixed bound = row->load_count > 0 ? friction_bound(system, row) : row->bound;
        tac_vec3 wanted = {wanted_impulse(row, system->speeds),
                           row->paired ? wanted_impulse(row + 1, system->speeds) : 0, 0};
        bool inside = is_shorter(wanted, bound);
        if (!inside)
            wanted = row->paired ? limit_length(wanted, bound) : along_axis(0, within(wanted.x, bound));
        for (int k = 0; k <= row->paired; k++) {
            row[k].bound = bound;
            largest = most(largest, set_impulse(system, row + k, part(wanted, k)));
            note_freedom(row + k, inside);
        }
    }
    return largest;
}

#define EACH_FREE_ROW(row, system) \
    for (tac_hard_row **place = (system)->free_rows, *(row); ((row) = *place) != NULL; place++)

/* `b` is above 0. */
static tac_fixed ratio_of(tac_wide a, tac_wide b)
{
    while (b >> 62 != 0 || (a < 0 ? -a : a) >> 92 != 0) {
        a /= 16;
        b /= 16;
    }
    return within(divide_wide(a * TAC_ONE, most((tac_fixed)b, 1)), LARGEST_RATIO);
}

/* `size` has the highest bit of any of the numbers that are scaled together. */
static inline tac_fixed rescaled(tac_fixed value, tac_fixed size)
{
    int shift = HEADING_BITS - 63 + __builtin_clzll((uint64_t)size | 1);
    return shift >= 0 ? value * (INT64_C(1) << shift) : value >> -shift;
}

static void start_descent(const tac_hard_system *system)
{
    tac_hard_row **next = system->free_rows;
    for (tac_hard_row *row = system->rows; row < system->rows + system->row_count; row++)
        if (row->is_free)
            *next++ = row;
    *next = NULL;
    EACH_FREE_ROW (row, system) {
        row->heading = 0;
        row->trial = row->impulse;
        row->residual = (row->impulse > 0 ? row->low : row->high) - speed_along(row, system->speeds) -
                        row->bias - mul(row->give, row->impulse);
    }
}

/* Heads down the preconditioned residual, less the part that would undo the last step, whose `curvature` is
 * 0 if there was none. The system is symmetric once each row is weighed by its reduced mass. Leaves what the
 * headings do to the bodies in `changes`. Returns false if all free rows are solved. */
static bool choose_headings(const tac_hard_system *system, tac_wide curvature, tac_fixed tolerance)
{
    tac_fixed largest = 0;
    tac_fixed size = 0;
    EACH_FREE_ROW (row, system) {
        row->descent = to_fixed_saturated(wide_product(row->gain, row->residual));
        largest = most(largest, magnitude(row->residual));
        size |= magnitude(row->descent);
    }
    if (largest < tolerance / 4)
        return false;
    tac_wide overlap = 0;
    EACH_FREE_ROW (row, system) {
        row->descent = rescaled(row->descent, size);
        overlap += curvature > 0 ? wide_product(mul(row->weight, row->descent), row->effect) : 0;
    }
    tac_fixed carried = curvature > 0 ? ratio_of(-overlap, curvature) : 0;
    size = 0;
    EACH_FREE_ROW (row, system) {
        row->heading = row->descent + mul(carried, row->heading);
        size |= magnitude(row->heading);
    }
    memset(system->changes, 0, system->record_count * sizeof *system->changes);
    EACH_FREE_ROW (row, system) {
        row->heading = rescaled(row->heading, size);
        tac_apply_hard_row(row, row->heading, system->changes);
    }
    return true;
}

/* Finds what the headings do to each row. Returns the curvature along them, and gives the slope. */
static tac_wide find_effects(const tac_hard_system *system, tac_wide *slope)
{
    tac_wide curvature = 0;
    *slope = 0;
    EACH_FREE_ROW (row, system) {
        tac_fixed weighed = mul(row->weight, row->heading);
        row->effect = speed_along(row, system->changes) + mul(row->give, row->heading);
        curvature += wide_product(weighed, row->effect);
        *slope += wide_product(weighed, row->residual);
    }
    return curvature;
}

/* Steps to the lowest point along the headings, but no farther than the first bound. Returns whether one was
 * met. */
static bool take_step(const tac_hard_system *system, tac_wide slope, tac_wide curvature)
{
    tac_fixed step = most(ratio_of(slope, curvature), 0);
    tac_hard_row *stopped = NULL;
    EACH_FREE_ROW (row, system) {
        tac_wide room = widen(row->heading > 0 ? row->most - row->trial : row->trial - row->least);
        if (wide_product(step, magnitude(row->heading)) > room) {
            step = (tac_fixed)(room / magnitude(row->heading));
            stopped = row;
        }
    }
    EACH_FREE_ROW (row, system) {
        row->trial = most(row->least, least(row->trial + mul(step, row->heading), row->most));
        row->residual =
            within(row->residual - to_fixed_saturated(wide_product(step, row->effect)), LARGEST_SPEED);
    }
    if (stopped)
        stopped->trial = stopped->heading > 0 ? stopped->most : stopped->least;
    return stopped != NULL;
}

/* Ends at the first bound, for a sweep to decide anew which rows are free. Returns how many steps it took. */
static uint32_t descend(const tac_hard_system *system, uint32_t most_steps, tac_fixed tolerance)
{
    start_descent(system);
    tac_wide curvature = 0;
    uint32_t steps = 0;
    while (steps < most_steps && choose_headings(system, curvature, tolerance)) {
        tac_wide slope = 0;
        curvature = find_effects(system, &slope);
        steps++;
        if (curvature <= 0 || take_step(system, slope, curvature))
            break;
    }
    EACH_FREE_ROW (row, system)
        set_impulse(system, row, row->trial);
    return steps;
}

static uint32_t iterations_for(const tac_hard_system *system, uint32_t allowed)
{
    int64_t bounded = 0;
    for (const tac_hard_row *row = system->rows; row < system->rows + system->row_count; row++)
        bounded += row->low != row->high || row->load_count > 0 || row->bound < TAC_HARD_IMPULSE;
    int64_t few = most(system->fastest < CALM_SPEED ? FEW_ROWS_WHEN_CALM : FEW_BOUNDED_ROWS,
                       system->mass_ratio / RATIO_PER_ROW);
    return (uint32_t)least(allowed, most(FEWEST_ITERATIONS, allowed * few / most(bounded, 1)));
}

void tac_solve_hard_system(const tac_hard_system *system, uint32_t allowed)
{
    uint32_t iterations = iterations_for(system, allowed);
    tac_fixed error = sweep(system);
    tac_fixed tolerance = most(TOLERANCE, least(error, TAC_WHOLE(4)) / ERROR_DIVISOR);
    for (uint32_t used = 1; error >= tolerance && used < iterations; used++) {
        used += descend(system, iterations - used - 1, tolerance);
        error = sweep(system);
    }
}

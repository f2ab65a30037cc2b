/* The passes that find and solve pairs of particles. All have the same mass, so an impulse is a velocity. */
#pragma once

#include "particles/flight_passes.h"

enum {
    /* Of a run of three buckets, a span and at most so many more are looked at. A heap has about twelve. */
    GRAIN_SPAN = TAC_SPOT_PADDING,
    GRAIN_LONGEST_RUN = 2 * GRAIN_SPAN,

    /* In a sweep, a contact asks to mend 2^-MENDING of its overlap, and forgets 2^-FORGETTING of its impulse.
     * That makes it a spring and a damper. If it mended faster than it forgot, a deep heap would shake. */
    GRAIN_MENDING = 4,
    GRAIN_FORGETTING = 4,
    GRAIN_PARTING_SPEED = 1 << TAC_GRAIN_BITS,
    GRAIN_HARDEST_IMPULSE = TAC_GRAIN_TOP_SPEED / 2
};

typedef struct grain_search {
    const tac_grain_hash *hash;
    narrow spot[3], reach;
    uint32_t *found;
    uint32_t count;
} grain_search;

/* A bit for each of the first GRAIN_SPAN particles of a run that is in reach. */
LANE_INLINE uint32_t grains_in_reach(const grain_search *search, uint32_t begin, uint32_t end)
{
    const tac_grain_hash *hash = search->hash;
    uint32_t length = end - begin < GRAIN_SPAN ? end - begin : GRAIN_SPAN;
    uint32_t bits = 0;
    for (uint32_t at = 0; at < (LANES == 1 ? length : GRAIN_SPAN); at += LANES) {
        narrow reach = sum(search->reach, load_lanes(hash->reaches + begin + at));
        narrow room = times(reach, reach);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            narrow apart = clamped(difference(load_lanes(hash->spots[axis] + begin + at), search->spot[axis]),
                                   every(-(2 << TAC_CELL_BITS)), every(2 << TAC_CELL_BITS));
            room = difference(room, times(apart, apart));
        }
        bits |= lane_bits(above(room, every(0))) << at;
    }
    return bits & ((1U << length) - 1);
}

/* `bits` has a span for each of `begins`. */
LANE_INLINE void grains_list(grain_search *search, uint64_t bits, const uint32_t *begins)
{
    for (; bits != 0 && search->count < TAC_MOST_NEIGHBOURS; bits &= bits - 1) {
        uint32_t place = (uint32_t)__builtin_ctzll(bits);
        search->found[search->count++] = begins[place / GRAIN_SPAN] + place % GRAIN_SPAN;
    }
}

LANE_INLINE void grains_search_on(grain_search *search, uint32_t begin, uint32_t end)
{
    for (uint32_t at = begin; at < end && at < begin + GRAIN_LONGEST_RUN; at += GRAIN_SPAN)
        grains_list(search, grains_in_reach(search, at, end), &at);
}

/* From particle `begin` to the end of bucket `last`, which may be past the table's end. Returns the first
 * span, which is most often all, so that the spans of several runs can be listed with few branches. */
LANE_INLINE uint32_t grains_search_to(grain_search *search, uint32_t begin, uint32_t last)
{
    const tac_grain_hash *hash = search->hash;
    uint32_t end = hash->starts[(last < hash->mask ? last : hash->mask) + 1];
    grains_search_on(search, begin + GRAIN_SPAN, end);
    if (last > hash->mask)
        grains_search_on(search, 0, hash->starts[last - hash->mask]);
    return grains_in_reach(search, begin, end);
}

/* Each looks in half of the cells around it, so a pair is found once. */
static void grains_find_neighbours(void *context, uint32_t begin, uint32_t end)
{
    const tac_grain_hash hash = *(const tac_grain_hash *)context;
    const uint32_t rows[] = {hash.strides[0], hash.strides[1] - hash.strides[0], hash.strides[1],
                             hash.strides[1] + hash.strides[0]};
    for (uint32_t i = begin; i < end; i++) {
        grain_search search = {&hash,
                               {every(hash.spots[0][i]), every(hash.spots[1][i]), every(hash.spots[2][i])},
                               every(hash.reaches[i]),
                               hash.neighbours[i],
                               0};
        uint32_t bucket = bucket_at(&hash, hash.spots[0][i], hash.spots[1][i], hash.spots[2][i]);
        uint32_t begins[TAC_COUNT_OF(rows)];
        uint32_t beside = grains_search_to(&search, i + 1, bucket + 1);
        uint64_t bits = 0;
        for (size_t row = 0; row < TAC_COUNT_OF(rows); row++) {
            uint32_t first = (bucket + rows[row] - 1) & hash.mask;
            begins[row] = hash.starts[first];
            bits |= (uint64_t)grains_search_to(&search, begins[row], first + 2) << row * GRAIN_SPAN;
        }
        grains_list(&search, beside, (uint32_t[]){i + 1});
        grains_list(&search, bits, begins);
        hash.neighbour_counts[i] = (uint8_t)search.count;
    }
}

LANE_INLINE bool grains_mark(const tac_grain_hash *hash, uint32_t owner, uint32_t other, uint32_t mark)
{
    uint32_t count = hash->neighbour_counts[owner];
    uint32_t differing = 0;
    for (uint32_t at = 0; at < count; at += LANES) {
        narrow listed = load_lanes((const int32_t *)hash->neighbours[owner] + at);
        differing |= lane_bits(above(listed, every((int32_t)other)) | above(every((int32_t)other), listed))
                     << at;
    }
    uint32_t place = (uint32_t)__builtin_ctz(~differing);
    if (place < count)
        hash->neighbours[owner][place] = mark;
    return place < count;
}

static void grains_recall_pairs(const tac_medium *medium, const tac_grain_hash *hash, const uint32_t *ranks)
{
    tac_grain_contact *contacts = contacts_of(medium);
    for (uint32_t i = 0, count = medium->arrays[TAC_PARTICLE_CONTACTS].count / TAC_CONTACT_NUMBERS; i < count;
         i++) {
        uint32_t first = ranks[contacts[i].first];
        uint32_t second = ranks[contacts[i].second];
        if (first == TAC_NONE || second == TAC_NONE)
            continue;
        contacts[i].first = (int32_t)first;
        contacts[i].second = (int32_t)second;
        if (!grains_mark(hash, first, second, ~i))
            grains_mark(hash, second, first, ~i);
    }
}

#define EACH_PAIR_LANE(block, lane, begin, end)                \
    for (uint32_t block = (begin); (block) < (end); (block)++) \
        for (int lane = 0; (lane) < TAC_MOST_LANES; (lane) += LANES)

/* The quads of one end of some pairs. */
typedef struct grain_ends {
    void *at[LANES];
    narrow parts[4];
} grain_ends;

LANE_INLINE void grains_gather(grain_ends *ends, tac_quad *quads, const int32_t *indices)
{
    for (int lane = 0; lane < LANES; lane++)
        ends->at[lane] = quads + (uint32_t)indices[lane];
    gather_four(ends->parts, (const void *const *)ends->at, 0);
}

/* The second's less the first's. */
LANE_INLINE void grains_compare(grain_ends ends[2], tac_quad *quads, const tac_pair_block *block, int lane,
                                narrow apart[3])
{
    grains_gather(&ends[0], quads, block->first + lane);
    grains_gather(&ends[1], quads, block->second + lane);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        apart[axis] = difference(ends[1].parts[axis], ends[0].parts[axis]);
}

/* The sweeps wait on memory, so a block keeps the eight numbers of its axes in four. */
LANE_INLINE narrow grains_packed(narrow high, narrow low)
{
    return (sum(high, every(0x8000)) & every(~0xFFFF)) | (sum(low, every(0x8000)) >> 16 & every(0xFFFF));
}

LANE_INLINE narrow grains_axis_part(const tac_pair_block *block, int lane, int k, int axis)
{
    static const int halves[3][3] = {{0, 1, 2}, {3, 4, 5}, {5, 6, 7}};
    narrow both = load_lanes(block->axes[halves[k][axis] / 2] + lane);
    return halves[k][axis] % 2 ? times(both, every(1 << 16)) : both & every(~0xFFFF);
}

LANE_INLINE narrow grains_along(const tac_pair_block *block, int lane, int k, const narrow vector[3])
{
    const narrow axis[3] = {grains_axis_part(block, lane, k, 0), grains_axis_part(block, lane, k, 1),
                            grains_axis_part(block, lane, k, 2)};
    return rounded(dot_lanes(axis, vector), LANE_UNIT);
}

LANE_INLINE narrow grains_in_world(const tac_pair_block *block, int lane, int axis, const narrow parts[3])
{
    const narrow column[3] = {grains_axis_part(block, lane, 0, axis), grains_axis_part(block, lane, 1, axis),
                              grains_axis_part(block, lane, 2, axis)};
    return rounded(dot_lanes(column, parts), LANE_UNIT);
}

LANE_INLINE void grains_exchange(grain_ends ends[2], const tac_pair_block *block, int lane,
                                 const narrow impulse[3])
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        narrow given = grains_in_world(block, lane, axis, impulse);
        ends[0].parts[axis] = difference(ends[0].parts[axis], given);
        ends[1].parts[axis] = sum(ends[1].parts[axis], given);
    }
    scatter_four(ends[0].at, 0, ends[0].parts);
    scatter_four(ends[1].at, 0, ends[1].parts);
}

/* Takes the normal as it was measured, in Q1.30. The tangents are x and z under the shortest turn from y to
 * the normal or its opposite. */
LANE_INLINE void grains_set_tangents(tac_pair_block *block, int lane)
{
    const narrow normal[3] = {load_lanes(block->axes[0] + lane), load_lanes(block->axes[1] + lane),
                              load_lanes(block->axes[2] + lane)};
    narrow one = every(1 << LANE_UNIT);
    narrow down = above(every(0), normal[1]);
    narrow x = choose(down, opposite(normal[0]), normal[0]);
    narrow z = choose(down, opposite(normal[2]), normal[2]);
    narrow root = inverse_root(sum(every(1 << 28), size_of(normal[1]) >> 2));
    narrow x_over = scaled(x, root, LANE_UNIT);
    narrow z_over = scaled(z, root, LANE_UNIT);
    narrow mixed = opposite(scaled(x_over, z_over, LANE_UNIT));
    const narrow packed[4] = {grains_packed(normal[0], normal[1]),
                              grains_packed(normal[2], difference(one, scaled(x_over, x_over, LANE_UNIT))),
                              grains_packed(opposite(x), mixed),
                              grains_packed(opposite(z), difference(one, scaled(z_over, z_over, LANE_UNIT)))};
    for (int k = 0; k < 4; k++)
        store_lanes(block->axes[k] + lane, packed[k]);
}

/* A pair that is remembered takes its ends and its impulse from its contact. */
LANE_INLINE void grains_start_lanes(const tac_swarm *swarm, const tac_pair_list *list, tac_pair_block *block,
                                    int lane)
{
    static const tac_grain_contact none;
    const tac_grain_contact *contacts = contacts_of(swarm->medium);
    const void *from[LANES];
    for (int k = 0; k < LANES; k++) {
        int32_t other = list->others[lane + k];
        const tac_grain_contact *choices[] = {&none, contacts + (~other & other >> 31)};
        from[k] = choices[other < 0];
    }
    narrow ends[4];
    narrow rest[4];
    gather_four(ends, from, 0);
    gather_four(rest, from, 1);
    narrow other = load_lanes(list->others + lane);
    store_lanes(block->first + lane, choose(other >> 31, ends[0], load_lanes(list->owners + lane)));
    store_lanes(block->second + lane, choose(other >> 31, ends[1], other));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        store_lanes(block->impulse[axis] + lane, rest[axis + 1]);
}

/* Most pairs are about a diameter apart, which one factor brings into the range of the root. */
LANE_INLINE void grains_measure_lanes(const tac_swarm *swarm, int32_t factor, tac_pair_block *block, int lane)
{
    grain_ends ends[2];
    narrow apart[3];
    grains_compare(ends, swarm->places, block, lane, apart);
    narrow size = grain_size(apart);
    narrow unusual = above(every(swarm->radius + swarm->radius / 64), size) |
                     above(size, every(2 * swarm->radius + swarm->radius / 4));
    narrow filling = every(factor);
    if (any(unusual)) {
        narrow coincide = above(every(1), size);
        apart[1] = difference(apart[1], coincide);
        filling = choose(unusual, power_to_fill(difference(size, coincide), 29), filling);
    }
    narrow normal[3];
    narrow gap = difference(grain_direction(apart, filling, normal), every(2 * swarm->radius));
    narrow is_real = above(load_lanes(block->first + lane) ^ load_lanes(block->second + lane), every(0));
    store_lanes(block->gap + lane, gap & is_real);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        store_lanes(block->axes[axis] + lane, normal[axis]);
}

LANE_INLINE void grains_warm_lanes(const tac_swarm *swarm, tac_pair_block *block, int lane)
{
    narrow remembered[3];
    narrow impulse[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        remembered[axis] = load_lanes(block->impulse[axis] + lane);
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        impulse[k] = grains_along(block, lane, k, remembered);
        store_lanes(block->impulse[k] + lane, impulse[k]);
    }
    grain_ends ends[2];
    grains_gather(&ends[0], swarm->gains, block->first + lane);
    grains_gather(&ends[1], swarm->gains, block->second + lane);
    grains_exchange(ends, block, lane, impulse);
}

/* Each stage is one long chain, so it takes several blocks in turn and the processor overlaps them. */
static void grains_prepare_pairs(void *context, uint32_t begin, uint32_t end)
{
    enum { BATCH = 16 };
    const tac_pair_job *job = context;
    const tac_swarm swarm = *job->swarm;
    int32_t factor = (1 << 28) / swarm.radius;
    for (uint32_t first = begin; first < end; first += BATCH) {
        uint32_t past = first + BATCH < end ? first + BATCH : end;
        EACH_PAIR_LANE (i, lane, first, past)
            grains_start_lanes(&swarm, job->lists + i, job->blocks + i, lane);
        EACH_PAIR_LANE (i, lane, first, past)
            grains_measure_lanes(&swarm, factor, job->blocks + i, lane);
        EACH_PAIR_LANE (i, lane, first, past)
            grains_set_tangents(job->blocks + i, lane);
        EACH_PAIR_LANE (i, lane, first, past)
            grains_warm_lanes(&swarm, job->blocks + i, lane);
    }
}

typedef struct grain_terms {
    narrow rate, widest_gap;
    narrow friction, hardest_gripping; /* Q7.24; the impulse past which their product would not fit */
} grain_terms;

/* How fast two may close: across a gap, so as just to touch. It is below 0 if they overlap. */
LANE_INLINE narrow grains_leeway(const tac_swarm *swarm, const grain_terms *terms, tac_pair_block *block,
                                 int lane)
{
    grain_ends ends[2];
    narrow moved[3];
    grains_compare(ends, swarm->shifts, block, lane, moved);
    narrow gap = sum(load_lanes(block->gap + lane), grains_along(block, lane, 0, moved));
    narrow speed = times(clamped(gap, opposite(terms->widest_gap), terms->widest_gap), terms->rate);
    return larger(speed, larger(speed >> GRAIN_MENDING, every(-GRAIN_PARTING_SPEED)));
}

LANE_INLINE void grains_solve_lanes(const tac_swarm *swarm, const grain_terms *terms, tac_pair_block *block,
                                    int lane)
{
    narrow leeway = grains_leeway(swarm, terms, block, lane);
    grain_ends ends[2];
    narrow parting[3];
    grains_compare(ends, swarm->velocities, block, lane, parting);

    narrow before = load_lanes(block->impulse[0] + lane);
    narrow surplus = sum(grains_along(block, lane, 0, parting) >> 1, leeway >> 1);
    narrow pressed = clamped(difference(difference(before, before >> GRAIN_FORGETTING), surplus), every(0),
                             every(GRAIN_HARDEST_IMPULSE));
    narrow grip = scaled(smaller(pressed, terms->hardest_gripping), terms->friction, 24);
    narrow change[3] = {difference(pressed, before)};
    store_lanes(block->impulse[0] + lane, pressed);
#pragma GCC unroll 3
    for (int k = 1; k < 3; k++) {
        before = load_lanes(block->impulse[k] + lane);
        narrow rubbed =
            clamped(difference(before, grains_along(block, lane, k, parting) >> 1), opposite(grip), grip);
        change[k] = difference(rubbed, before);
        store_lanes(block->impulse[k] + lane, rubbed);
    }
    grains_exchange(ends, block, lane, change);
}

static void grains_solve_pairs(void *context, uint32_t begin, uint32_t end)
{
    const tac_pair_job *job = context;
    const tac_swarm swarm = *job->swarm;
    tac_fixed friction = swarm.emitter->self_friction;
    const grain_terms terms = {every(swarm.sweep_rate), every(2 * TAC_GRAIN_TOP_SPEED / swarm.sweep_rate),
                               every((int32_t)(friction >> 8)),
                               every((int32_t)divide(GRAIN_HARDEST_IMPULSE, most(friction, TAC_ONE)))};
    for (tac_pair_block *block = job->blocks + begin; block < job->blocks + end; block++)
        for (int lane = 0; lane < TAC_MOST_LANES; lane += LANES)
            grains_solve_lanes(&swarm, &terms, block, lane);
}

/* Leaves the normal impulse in place of the gap. */
static void grains_finish_pairs(void *context, uint32_t begin, uint32_t end)
{
    const tac_pair_job *job = context;
    for (tac_pair_block *block = job->blocks + begin; block < job->blocks + end; block++)
        for (int lane = 0; lane < TAC_MOST_LANES; lane += LANES) {
            narrow impulse[3];
#pragma GCC unroll 3
            for (int k = 0; k < 3; k++)
                impulse[k] = load_lanes(block->impulse[k] + lane);
            store_lanes(block->gap + lane, impulse[0]);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++)
                store_lanes(block->impulse[axis] + lane,
                            grain_speed_limited(grains_in_world(block, lane, axis, impulse)));
        }
}

static const tac_particle_kernel particle_kernel = {.feel_airs = grains_feel_airs,
                                                    .speed_up = grains_speed_up,
                                                    .open_gains = grains_open_gains,
                                                    .close_gains = grains_close_gains,
                                                    .move = grains_move,
                                                    .fence_in = grains_fence_in,
                                                    .find_neighbours = grains_find_neighbours,
                                                    .recall_pairs = grains_recall_pairs,
                                                    .prepare_pairs = grains_prepare_pairs,
                                                    .solve_pairs = grains_solve_pairs,
                                                    .finish_pairs = grains_finish_pairs};

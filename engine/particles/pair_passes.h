/* The passes that solve pairs of particles. All have the same mass, so an impulse is a velocity. */
#pragma once

#include "lanes/quads.h"
#include "particles/lane_vectors.h"
#include "particles/search_passes.h"

enum {
    GRAIN_NORMAL = 1, /* of a pair's axes */

    /* In a sweep, a contact asks to mend 2^-MENDING of its overlap, and forgets 2^-FORGETTING of its impulse.
     * That makes it a spring and a damper. If it mended faster than it forgot, a deep heap would shake. */
    GRAIN_MENDING = 4,
    GRAIN_FORGETTING = 4,
    GRAIN_PARTING_SPEED = 1 << TAC_GRAIN_BITS,
    GRAIN_HARDEST_IMPULSE = TAC_GRAIN_TOP_SPEED / 2,

    /* Each stage of a pass is one long chain, so it takes so many blocks in turn and the processor overlaps
       them. */
    GRAIN_BATCH = 2,
    GRAIN_BLOCKS_AHEAD = 2 * GRAIN_BATCH
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `block` and `lane` are being declared */
#define EACH_PAIR_LANE(block, lane, begin, end)                \
    for (uint32_t block = (begin); (block) < (end); (block)++) \
        for (int lane = 0; (lane) < TAC_PAIR_LANES; (lane) += LANES)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A heap's blocks are too many for the cache. */
LANE_INLINE void grains_ask_for(const tac_pair_block *block)
{
    enum { LINE = 64 };
    for (size_t at = 0; at < sizeof *block; at += LINE)
        __builtin_prefetch((const char *)block + at);
}

/* The second's less the first's. */
LANE_INLINE void grains_compare(const tac_quad *quads, const tac_pair_block *block, int lane, narrow apart[4])
{
    narrow first[4];
    fetch_runs(first, quads, block->first + lane);
    span_from(apart, first, quads, block->second + lane);
}

LANE_INLINE narrow grains_packed(narrow high, narrow low)
{
    return times(high, every(1 << 16)) | (low & every(0xFFFF));
}

/* The axes are the rows of a symmetric matrix, so the same product takes a vector from the world to them, and
 * back. A block keeps it in halves of Q1.14: the first two numbers of each row, and then the last of all.
 * The vector is split into halves too. */
LANE_INLINE narrow grains_turn(const tac_pair_block *block, int lane, int row, const narrow vector[3])
{
    narrow front = load_lanes(block->axes[row] + lane),
           back = load_lanes(block->axes[row < 2 ? 2 : 3] + lane);
    narrow high[3], upper = every(~0xFFFF), parts[2];
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        high[axis] = sum(vector[axis], every(0x8000));
    const narrow fronts[2] = {grains_packed(vector[1], vector[0]),
                              (high[1] & upper) | (high[0] >> 16 & ~upper)};
    const narrow backs[2] = {row == 1 ? times(vector[2], every(1 << 16)) : vector[2] & ~upper,
                             row == 1 ? high[2] & upper : high[2] >> 16 & ~upper};
    UNROLLED
    for (int half = 0; half < 2; half++)
        parts[half] = sum(dot_halves(front, fronts[half]), dot_halves(back, backs[half]));
    return sum(less_bits(parts[0], 14), times(parts[1], every(4)));
}

LANE_INLINE void grains_exchange(tac_quad *quads, const tac_pair_block *block, int lane,
                                 const narrow impulse[3])
{
    narrow given[4] = {[3] = every(0)}, runs[4];
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        given[axis] = grains_turn(block, lane, axis, impulse);
    transpose(runs, given);
    shift_runs(quads, block->first + lane, runs, true);
    shift_runs(quads, block->second + lane, runs, false);
}

/* Of two numbers in Q1.14. */
LANE_INLINE narrow grains_times(narrow a, narrow b)
{
    return less_bits(short_times(a, b), 14);
}

/* Takes the normal as it was measured, in Q1.30. The axes are x, y and z under the half turn that takes y to
 * the normal. For a normal that points down they are those of its opposite, negated. */
LANE_INLINE void grains_set_tangents(tac_pair_block *block, int lane)
{
    narrow normal[3], one = every(1 << 14);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = less_bits(load_lanes(block->axes[axis] + lane), 16);
    narrow x = normal[0], y = size_of(normal[1]), z = normal[2], down = above(every(0), normal[1]);

    /* 1 / (1 + y), by two of Newton's steps from (16 - 8 y) / 17. */
    narrow inverse = difference(every(15420), grains_times(every(7710), y));
    for (int step = 0; step < 2; step++)
        inverse = sum(inverse,
                      grains_times(inverse, difference(difference(one, inverse), grains_times(inverse, y))));
    inverse = choose(down, opposite(inverse), inverse);
    one = choose(down, opposite(one), one);
    narrow x_over = grains_times(inverse, x), z_over = grains_times(inverse, z);
    const narrow packed[4] = {grains_packed(x, difference(grains_times(x_over, x), one)),
                              grains_packed(normal[1], x), grains_packed(z, grains_times(x_over, z)),
                              difference(grains_times(z_over, z), one)};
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
    narrow size = every(sizeof(tac_quad));
    store_lanes(block->first + lane,
                times(choose(other >> 31, ends[0], load_lanes(list->owners + lane)), size));
    store_lanes(block->second + lane, times(choose(other >> 31, ends[1], other), size));
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        store_lanes(block->impulse[axis] + lane, rest[axis + 1]);
}

/* Most pairs are about a diameter apart, which one factor brings into the range of the root. */
LANE_INLINE void grains_measure_lanes(const tac_swarm *swarm, int32_t factor, tac_pair_block *block, int lane)
{
    narrow apart[4];
    grains_compare(swarm->places, block, lane, apart);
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
    gap =
        choose(above(size, every(1 << 29)), size, gap); /* the hash can pair two whose square would not fit */
    narrow is_real = above(load_lanes(block->first + lane) ^ load_lanes(block->second + lane), every(0));
    store_lanes(block->gap + lane, gap & is_real);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        store_lanes(block->axes[axis] + lane, normal[axis]);
}

LANE_INLINE void grains_warm_lanes(const tac_swarm *swarm, tac_pair_block *block, int lane)
{
    narrow remembered[3];
    narrow impulse[3];
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        remembered[axis] = load_lanes(block->impulse[axis] + lane);
    UNROLLED
    for (int k = 0; k < 3; k++) {
        impulse[k] = grains_turn(block, lane, k, remembered);
        store_lanes(block->impulse[k] + lane, impulse[k]);
    }
    grains_exchange(swarm->gains, block, lane, impulse);
}

LANE_INLINE void grains_ask_for_contacts(const tac_swarm *swarm, const tac_pair_list *list)
{
    const tac_grain_contact *contacts = contacts_of(swarm->medium);
    for (int lane = 0; lane < TAC_PAIR_LANES; lane++)
        __builtin_prefetch(contacts + (~list->others[lane] & list->others[lane] >> 31));
}

static void grains_prepare_pairs(void *context, uint32_t begin, uint32_t end)
{
    const tac_pair_job *job = context;
    const tac_swarm swarm = *job->swarm;
    int32_t factor = (1 << 28) / swarm.radius;
    for (uint32_t first = begin; first < end; first += GRAIN_BATCH) {
        uint32_t past = first + GRAIN_BATCH < end ? first + GRAIN_BATCH : end;
        for (uint32_t i = first + GRAIN_BLOCKS_AHEAD; i < past + GRAIN_BLOCKS_AHEAD && i < end; i++) {
            grains_ask_for(job->blocks + i);
            grains_ask_for_contacts(&swarm, job->lists + i);
        }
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
    narrow moved[4];
    grains_compare(swarm->shifts, block, lane, moved);
    narrow gap = sum(load_lanes(block->gap + lane), grains_turn(block, lane, GRAIN_NORMAL, moved));
    narrow speed = times(clamped(gap, opposite(terms->widest_gap), terms->widest_gap), terms->rate);
    return larger(speed, larger(speed >> GRAIN_MENDING, every(-GRAIN_PARTING_SPEED)));
}

/* Half of how fast two part along each axis. The normal has the leeway added. */
LANE_INLINE void grains_find_surplus(const tac_swarm *swarm, const grain_terms *terms, tac_pair_block *block,
                                     int lane, narrow surplus[3])
{
    narrow leeway = grains_leeway(swarm, terms, block, lane), parting[4];
    reload();
    grains_compare(swarm->velocities, block, lane, parting);
    UNROLLED
    for (int k = 0; k < 3; k++)
        surplus[k] = grains_turn(block, lane, k, parting) >> 1;
    surplus[GRAIN_NORMAL] = sum(surplus[GRAIN_NORMAL], leeway >> 1);
}

LANE_INLINE void grains_solve_lanes(const tac_swarm *swarm, const grain_terms *terms, tac_pair_block *block,
                                    int lane, const narrow surplus[3])
{
    narrow before = load_lanes(block->impulse[GRAIN_NORMAL] + lane);
    narrow pressed =
        clamped(difference(difference(before, before >> GRAIN_FORGETTING), surplus[GRAIN_NORMAL]), every(0),
                every(GRAIN_HARDEST_IMPULSE));
    narrow grip = scaled(smaller(pressed, terms->hardest_gripping), terms->friction, 24);
    narrow change[3] = {[GRAIN_NORMAL] = difference(pressed, before)};
    store_lanes(block->impulse[GRAIN_NORMAL] + lane, pressed);
    UNROLLED
    for (int k = 0; k < 3; k += 2) {
        before = load_lanes(block->impulse[k] + lane);
        narrow rubbed = clamped(difference(before, surplus[k]), opposite(grip), grip);
        change[k] = difference(rubbed, before);
        store_lanes(block->impulse[k] + lane, rubbed);
    }
    grains_exchange(swarm->velocities, block, lane, change);
}

LANE_INLINE void grains_finish_lanes(tac_pair_block *block, int lane)
{
    narrow impulse[3];
    UNROLLED
    for (int k = 0; k < 3; k++)
        impulse[k] = load_lanes(block->impulse[k] + lane);
    block->pressing = (lane == 0 ? 0 : block->pressing) | lane_bits(above(impulse[GRAIN_NORMAL], every(0)))
                                                              << lane;
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        store_lanes(block->impulse[axis] + lane,
                    grain_speed_limited(grains_turn(block, lane, axis, impulse)));
}

static void grains_solve_pairs(void *context, uint32_t begin, uint32_t end)
{
    const tac_pair_job job = *(const tac_pair_job *)context;
    const tac_swarm swarm = *job.swarm;
    tac_fixed friction = swarm.emitter->self_friction;
    const grain_terms terms = {every(swarm.sweep_rate), every(2 * TAC_GRAIN_TOP_SPEED / swarm.sweep_rate),
                               every((int32_t)(friction >> 8)),
                               every((int32_t)divide(GRAIN_HARDEST_IMPULSE, most(friction, TAC_ONE)))};
    narrow surplus[GRAIN_BATCH][TAC_PAIR_LANES / LANES][3];
    for (uint32_t first = begin; first < end; first += GRAIN_BATCH) {
        uint32_t past = first + GRAIN_BATCH < end ? first + GRAIN_BATCH : end;
        EACH_PAIR_LANE (i, lane, first, past) {
            if (lane == 0 && i + GRAIN_BLOCKS_AHEAD < end)
                grains_ask_for(job.blocks + i + GRAIN_BLOCKS_AHEAD);
            grains_find_surplus(&swarm, &terms, job.blocks + i, lane, surplus[i - first][lane / LANES]);
        }
        EACH_PAIR_LANE (i, lane, first, past)
            grains_solve_lanes(&swarm, &terms, job.blocks + i, lane, surplus[i - first][lane / LANES]);
        EACH_PAIR_LANE (i, lane, first, job.is_last ? past : first)
            grains_finish_lanes(job.blocks + i, lane);
    }
}

/* clang-format off */
#define TAC_GRAIN_PAIR_PASSES {grains_find_neighbours, grains_recall_pairs, grains_prepare_pairs, grains_solve_pairs}
/* clang-format on */

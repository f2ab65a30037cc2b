/* The solver's view of a block of joints, and how its rows are built.
 *
 * With each arm weighed by the root of its side's share, a row is a vector of nine numbers, and an impulse on
 * one row changes the speed of another by their dot product. So the locked rows are made orthonormal, by
 * Gram and Schmidt's method, and every other row is made orthogonal to them. One sweep then solves a joint
 * exactly, as inverting its mass matrix would, but with no determinant to overflow. A spring, motor or limit
 * meets the mass that the locked axes leave it: a door's about its hinge. */
#pragma once

#include "solver/pins.h"

/* The direction, then A's arm, then B's. */
enum { ROW_PARTS = 9, ARM_A = 3, ARM_B = 6 };

/* A row whose parts are all below this is rounding: nothing can move along it. */
enum { EMPTY_ROW = 1 << 10 };

typedef struct joint_row {
    narrow axis[3];
    row row; /* its gain is the `keep` of tac_stated_row, without the flags */
    narrow low, high, push, bound, flags;
} joint_row;

typedef struct joint_block {
    narrow records[2], share_b;
    narrow rows_used;        /* the same in every lane: the most that any lane has */
    narrow total[ROW_PARTS]; /* the rows, each times its impulse */
    narrow borne[ROW_PARTS]; /* the mean of that over the substeps */
    narrow stated;           /* likewise: some lane has rows that are not a pin's */
    narrow row_count, roots[2], inverse_roots[2];
    narrow pin[PIN_SIZE]; /* a tac_pin_terms */
    joint_row rows[];
} joint_block;

_Static_assert(sizeof(joint_block) == (size_t)LANES * TAC_JOINT_HEAD_BYTES &&
                   sizeof(joint_row) == (size_t)LANES * TAC_JOINT_ROW_BYTES,
               "the workspace is sized by these");

/* Where the runs of eight put each field. */

enum { STATED_SCALE = 6 };
enum { STATED_LOW = 3, STATED_HIGH, STATED_PUSH, STATED_BOUND, STATED_KEEP };

LANE_INLINE joint_block *joint_block_at(const tac_lane_job *job, uint32_t index)
{
    return (joint_block *)((char *)job->blocks + (size_t)index * LANES * joint_lane_size(job->joints->group));
}

LANE_INLINE narrow has_flag(const joint_row *of, int32_t flag)
{
    return above(of->flags & every(flag), every(0));
}

LANE_INLINE narrow part_of_row(const joint_row *of, int part)
{
    if (part < ARM_A)
        return of->axis[part];
    return part < ARM_B ? of->row.arm_a[part - ARM_A] : of->row.arm_b[part - ARM_B];
}

/* Of all rows, or of the locked ones alone. */
LANE_INLINE void sum_rows(narrow total[ROW_PARTS], const joint_block *joints, bool locked_only)
{
    wide sums[ROW_PARTS];
    for (int i = 0; i < ROW_PARTS; i++)
        sums[i] = product(every(0), every(0));
    for (const joint_row *of = joints->rows; of < joints->rows + lane_of(&joints->rows_used, 0); of++) {
        narrow impulse = locked_only ? has_flag(of, TAC_ROW_LOCKED) & of->row.impulse : of->row.impulse;
        for (int i = 0; i < ROW_PARTS; i++)
            sums[i] = plus(sums[i], product(part_of_row(of, i), impulse));
    }
    for (int i = 0; i < ROW_PARTS; i++)
        total[i] = rounded(sums[i], ARM);
}

/* After each substep. */
LANE_INLINE void note_joint_load(joint_block *joints, const tac_solver_terms *terms)
{
    sum_rows(joints->total, joints, false);
    for (int i = 0; i < ROW_PARTS; i++)
        joints->borne[i] =
            sum(joints->borne[i], scaled(joints->total[i], every((1 << UNIT) / terms->substeps), UNIT));
}

LANE_INLINE wide dot_rows(const narrow a[ROW_PARTS], const narrow b[ROW_PARTS])
{
    return plus(plus(dot_lanes(a, b), dot_lanes(a + ARM_A, b + ARM_A)), dot_lanes(a + ARM_B, b + ARM_B));
}

/* Scales a row to unit length, or to zero if it is empty. Returns the factor, in Q15.16. */
LANE_INLINE narrow normalise_row(narrow parts[ROW_PARTS])
{
    narrow size = every(0);
    for (int i = 0; i < ROW_PARTS; i++)
        size |= size_of(parts[i]);
    narrow present = above(size, every(EMPTY_ROW));

    /* First by a power of two, which takes the length to between 2^30 and 2^31. */
    narrow factor = choose(present, power_to_fill(size, 29), every(1));
    narrow grown[ROW_PARTS];
    for (int i = 0; i < ROW_PARTS; i++)
        grown[i] = times(parts[i], factor);
    narrow square = rounded(dot_rows(grown, grown), 32);
    narrow more = every(1);
    for (int step = 0; step < 2; step++) {
        narrow small = above(every(1 << 28), square);
        square = choose(small, times(square, every(4)), square);
        more = choose(small, sum(more, more), more);
    }
    narrow inverse = present & inverse_root(square);
    narrow to_unit = scaled(inverse, more, 4);
    for (int i = 0; i < ROW_PARTS; i++)
        parts[i] = scaled(grown[i], to_unit, 32);
    return scaled(inverse, times(factor, more), 20);
}

/* a times b, stopping at TAC_ROW_OPEN either way. */
LANE_INLINE narrow scaled_within_open(narrow a, narrow b, int bits)
{
    narrow upper = scaled(a, b, 32);
    narrow limit = every(TAC_ROW_OPEN >> (32 - bits));
    narrow beyond = choose(above(upper, every(0)), every(TAC_ROW_OPEN), every(-TAC_ROW_OPEN));
    return choose(above(size_of(upper), limit), beyond, scaled(a, b, bits));
}

/* What the rows of one block are built from. */
typedef struct row_builder {
    narrow levers[8]; /* times the roots */
    narrow pushes[3]; /* of a pin */
    arm_frames frames;
    narrow held[ROW_PARTS];                /* the locked rows' last impulse, weighed */
    narrow basis[TAC_FREEDOMS][ROW_PARTS]; /* the rows so far, weighed */
} row_builder;

LANE_INLINE void weigh_row(narrow parts[ROW_PARTS], const row_builder *builder, const joint_block *joints,
                           const narrow stated[8], narrow angular)
{
    bool turns = any(angular);
    for (int i = 0; i < 3; i++)
        parts[i] = ~angular & scaled(stated[i], builder->levers[STATED_SCALE], ARM);
    for (int side = 0; side < 2; side++) {
        narrow torque[3];
        cross_lanes(torque, builder->levers + (side ? 3 : 0), stated);
        for (int i = 0; i < 3 && turns; i++)
            torque[i] =
                choose(angular, scaled(stated[i], joints->pin[PIN_TWIST_SCALES + side], ARM), torque[i]);
        for (int i = 0; i < 3; i++)
            parts[(side ? ARM_B : ARM_A) + i] =
                rounded(dot_lanes(side ? builder->frames.b[i] : builder->frames.a[i], torque), ARM);
    }
}

/* Takes out of a row, and out of what it asks for, the part that the locked rows before it see to. */
LANE_INLINE void clear_of_locked(narrow parts[ROW_PARTS], narrow stated[8], const row_builder *builder,
                                 const joint_block *joints, int index)
{
    narrow locked = has_flag(&joints->rows[index], TAC_ROW_LOCKED);
    for (int k = 0; k < index && k < TAC_FREEDOMS; k++) {
        const joint_row *earlier = &joints->rows[k];
        if (!any(has_flag(earlier, TAC_ROW_LOCKED)))
            return;
        narrow overlap = has_flag(earlier, TAC_ROW_LOCKED) & rounded(dot_rows(parts, builder->basis[k]), ARM);
        for (int i = 0; i < ROW_PARTS; i++)
            parts[i] = difference(parts[i], scaled(overlap, builder->basis[k][i], ARM));
        narrow speed = scaled(overlap, earlier->low, ARM);
        stated[STATED_LOW] = difference(stated[STATED_LOW], speed);
        stated[STATED_HIGH] = difference(stated[STATED_HIGH], speed);
        stated[STATED_PUSH] = difference(stated[STATED_PUSH], locked & scaled(overlap, earlier->push, ARM));
    }
}

LANE_INLINE void build_row(joint_block *joints, row_builder *builder, int index, narrow stated[8])
{
    joint_row *of = &joints->rows[index];
    of->flags = stated[STATED_KEEP] & every(TAC_ROW_FLAGS);
    of->row.gain = stated[STATED_KEEP] & every(~TAC_ROW_FLAGS);
    narrow raw[ROW_PARTS];
    weigh_row(raw, builder, joints, stated, has_flag(of, TAC_ROW_ANGULAR));
    clear_of_locked(raw, stated, builder, joints, index);
    narrow unit[ROW_PARTS];
    memcpy(unit, raw, sizeof unit);
    narrow factor = normalise_row(unit);
    if (index < TAC_FREEDOMS)
        memcpy(builder->basis[index], unit, sizeof unit);
    for (int i = 0; i < 3; i++) {
        of->axis[i] = unit[i];
        of->row.arm_a[i] = scaled(unit[ARM_A + i], joints->inverse_roots[0], ARM);
        of->row.arm_b[i] = scaled(unit[ARM_B + i], joints->inverse_roots[1], ARM);
    }

    of->push = scaled_within_open(stated[STATED_PUSH], factor, 16);
    of->low = of->high = every(0);
    if (any(stated[STATED_LOW] | stated[STATED_HIGH])) {
        of->low = scaled_within_open(stated[STATED_LOW], factor, 16);
        of->high = scaled_within_open(stated[STATED_HIGH], factor, 16);
    }
    of->bound = above(factor, every(0)) & every(LARGEST_IMPULSE);
    narrow bounded = above(every(TAC_ROW_OPEN), stated[STATED_BOUND]);
    if (any(bounded)) {
        narrow bound = scaled_within_open(stated[STATED_BOUND], rounded(dot_rows(raw, unit), ARM), ARM);
        of->bound = choose(bounded, clamped(bound, every(0), of->bound), of->bound);
    }
    /* The locked rows share out their last impulse anew, so it carries over however they have turned. */
    narrow impulse =
        choose(has_flag(of, TAC_ROW_LOCKED), rounded(dot_rows(builder->held, unit), ARM), of->row.impulse);
    of->row.impulse = clamped(impulse, opposite(of->bound), of->bound);
}

LANE_INLINE void add_pins(row_builder *builder, const joint_block *joints, const tac_lane_job *job)
{
    narrow pinned = above(joints->pin[PIN_FIRST_ROW], every(TAC_NOT_PINNED));
    narrow levers[STATED_SCALE + 1];
    follow_pins(levers, builder->pushes, joints->pin, joints->records, job);
    levers[STATED_SCALE] = joints->pin[PIN_SCALE];
    for (int i = 0; i <= STATED_SCALE; i++)
        builder->levers[i] = choose(pinned, levers[i], builder->levers[i]);
    for (int i = 0; i < 3; i++)
        builder->pushes[i] = scaled(builder->pushes[i], joints->pin[PIN_SCALE], ARM);
}

/* For the lanes in which this row is a pin's. Theirs is all zero so far. */
LANE_INLINE void state_pin_row(narrow stated[8], const row_builder *builder, const joint_block *joints,
                               int index, int32_t keep)
{
    narrow axis = difference(every(index), joints->pin[PIN_FIRST_ROW]);
    narrow own = above(axis, every(-1)) & above(every(3), axis);
    for (int i = 0; i < 3; i++) {
        narrow along_it = above(axis, every(i - 1)) & above(every(i + 1), axis);
        stated[i] |= along_it & every(1 << ARM);
        stated[STATED_PUSH] |= along_it & builder->pushes[i];
    }
    stated[STATED_BOUND] |= own & every(TAC_ROW_OPEN);
    stated[STATED_KEEP] |= own & every(keep | TAC_ROW_LOCKED);
}

/* A row of each lane's statement, or with -1 its levers. A lane that has none gets zeros. */
LANE_INLINE void load_stated(narrow fields[8], const tac_stated_joint stated[LANES],
                             const joint_block *joints, int index)
{
    static const int32_t none[8];
    const void *addresses[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int32_t first = lane_of(&joints->pin[PIN_FIRST_ROW], lane);
        bool is_of_pin = index < 0 ? first != TAC_NOT_PINNED : index >= first && index < first + 3;
        addresses[lane] = index < 0 ? (const void *)&stated[lane] : &stated[lane].rows[index];
        if (is_of_pin || most(index, 0) >= lane_of(&joints->row_count, lane))
            addresses[lane] = none;
    }
    gather(fields, addresses);
}

/* Builds a block's rows as its bodies now stand. `held` is the locked rows' last impulse. */
static void build_joint_rows(const tac_lane_job *job, uint32_t index, const narrow held[ROW_PARTS])
{
    joint_block *joints = joint_block_at(job, index);
    bool has_statements = lane_of(&joints->stated, 0);
    row_builder builder;
    memset(builder.levers, 0, sizeof builder.levers);
    tac_stated_joint stated[LANES];
    for (uint32_t lane = 0; lane < LANES && has_statements; lane++) {
        const tac_joint_terms *terms = item_in(job, (size_t)index * LANES + lane);
        if (terms && needs_statement(terms))
            tac_state_joint(job->joints, terms, &stated[lane]);
    }
    if (has_statements)
        load_stated(builder.levers, stated, joints, -1);
    add_pins(&builder, joints, job);
    load_frame(builder.frames.a, job->frames, &joints->records[0]);
    load_frame(builder.frames.b, job->frames, &joints->records[1]);
    for (int i = 0; i < 3; i++)
        builder.held[i] = held[i];
    for (int i = 0; i < 6; i++) {
        builder.levers[i] = scaled(builder.levers[i], joints->roots[i / 3], UNIT);
        builder.held[ARM_A + i] = scaled(held[ARM_A + i], joints->roots[i / 3], UNIT);
    }
    for (int k = 0; k < lane_of(&joints->rows_used, 0); k++) {
        narrow fields[8] = {0};
        if (has_statements)
            load_stated(fields, stated, joints, k);
        state_pin_row(fields, &builder, joints, k, keep_of(job->joints->spring));
        build_row(joints, &builder, k, fields);
    }
}

/* After each move. */
LANE_INLINE void rebuild_joint_rows(const tac_lane_job *job, uint32_t index)
{
    narrow held[ROW_PARTS];
    sum_rows(held, joint_block_at(job, index), true);
    build_joint_rows(job, index, held);
}

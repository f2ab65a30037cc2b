/* The solver's view of a block of contacts. */
#pragma once

#include "solver/rows.h"

typedef struct point_row {
    row row; /* a gain of 0 marks a point that the lane's contact does not have */
    narrow first_gap, gap;
} point_row;

/* What the solve pass reads comes first. */
typedef struct block {
    /* The most that any lane needs. */
    uint8_t points_used;
    bool has_a : 1, twists : 1, rolls : 1, bounces : 1;

    narrow records[2], share_b, grounded;
    narrow drift;      /* the parting speed between two spaces */
    narrow axis[3][3]; /* the normal and two tangents, in the world */
    narrow couplings[TAC_MAX_POINTS * (TAC_MAX_POINTS - 1) / 2]; /* see coupling_between */
    point_row points[TAC_MAX_POINTS];

    narrow friction, twist_lever, rolling_resistance;
    narrow belt[2]; /* the slip that the surfaces' own velocities ask for */
    narrow borne;
    narrow drifted; /* the gap that the drift has made */
    row slide[2], twist;

    row roll[2];
    narrow rebound[TAC_MAX_POINTS]; /* the parting speed that restitution asks for */
    narrow pressed[TAC_MAX_POINTS]; /* above 0 once the point has borne an impulse */
} block;

_Static_assert(sizeof(block) == (size_t)LANES * TAC_BYTES_PER_LANE, "the workspace is sized by this");

/* An arm's square reaches 12,288, so a row's mass ratio has fewer fraction bits than the arm. */
enum { WEIGHT = 16 };

/* The place of what an impulse at one point adds to the speed of another, either way round. */
LANE_INLINE int coupling_between(int point, int other)
{
    return point > other ? point * (point - 1) / 2 + other : other * (other - 1) / 2 + point;
}

/* 15 µm. A point that is apart is rigid, so without this one that had just closed its gap would hover
 * there, and bear more than its share. */
enum { TOUCHING = 1 << (ARM - 16) };

/* Overlaps part no faster than this. */
enum { FASTEST_PUSH = 3 << SPEED };

/* After each move. */
LANE_INLINE void measure_gaps(block *contacts, const tac_lane_job *job, bool has_a)
{
    records moves;
    load_sides(&moves, contacts->records, job->moves, has_a);
    contacts->drifted =
        sum(contacts->drifted, scaled(contacts->drift, every(job->terms->substep), 32 + SPEED - ARM));
    narrow parted = sum(along(contacts->axis[0], &moves), contacts->drifted);
    for (int k = 0; k < contacts->points_used; k++) {
        point_row *point = &contacts->points[k];
        point->gap = sum(point->first_gap, sum(parted, turning(&point->row, &moves)));
    }
}

/* After each substep. Returns the points' whole impulse. */
LANE_INLINE narrow note_load(block *contacts)
{
    narrow load = every(0);
    for (int k = 0; k < contacts->points_used; k++)
        load = sum(load, contacts->points[k].row.impulse);
    contacts->borne = sum(contacts->borne, smaller(load, difference(every(INT32_MAX), contacts->borne)));
    return load;
}

/* The spin of several impulses, summed in 64 bits and rounded once. */
typedef struct total_push {
    wide a[3], b[3];
} total_push;

LANE_INLINE total_push no_push(void)
{
    const wide none = product(every(0), every(0));
    return (total_push){{none, none, none}, {none, none, none}};
}

LANE_INLINE void add_push(total_push *total, const records *bodies, const block *contacts, const row *of,
                          narrow impulse)
{
    narrow to_b = share_of(bodies, contacts->share_b, impulse);
    narrow to_a = difference(impulse, to_b);
    for (int i = 0; i < 3; i++) {
        if (bodies->has_a)
            total->a[i] = plus(total->a[i], product(of->arm_a[i], to_a));
        total->b[i] = plus(total->b[i], product(of->arm_b[i], to_b));
    }
}

LANE_INLINE void apply_push(records *bodies, const total_push *total)
{
    for (int i = 0; i < 3; i++) {
        if (bodies->has_a)
            bodies->a[TAC_SPIN + i] = difference(bodies->a[TAC_SPIN + i], rounded(total->a[i], ARM));
        bodies->b[TAC_SPIN + i] = sum(bodies->b[TAC_SPIN + i], rounded(total->b[i], ARM));
    }
}

/* Pushes along the normal and both tangents at once. */
LANE_INLINE void push_along_axes(records *bodies, const block *contacts, const narrow impulses[3])
{
    for (int i = 0; i < 3; i++) {
        const narrow parts[3] = {contacts->axis[0][i], contacts->axis[1][i], contacts->axis[2][i]};
        narrow impulse = rounded(dot_lanes(parts, impulses), ARM);
        narrow to_b = share_of(bodies, contacts->share_b, impulse);
        bodies->a[TAC_LINEAR + i] = difference(bodies->a[TAC_LINEAR + i], difference(impulse, to_b));
        bodies->b[TAC_LINEAR + i] = sum(bodies->b[TAC_LINEAR + i], to_b);
    }
}

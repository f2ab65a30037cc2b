/* The solver's view of a block of contacts. */
#pragma once

#include "solver/rows.h"

typedef struct point_row {
    row row; /* a gain of 0 marks a point that the lane's contact does not have */
    narrow first_gap, gap;
} point_row;

/* What most passes read comes first. */
typedef struct block {
    narrow records[2], share_b, grounded;
    narrow points_used, twists, rolls, bounces; /* the same in every lane: the most that any lane needs */
    narrow friction, twist_lever, rolling_resistance, restitution;
    narrow belt[2]; /* the slip that the surfaces' own velocities ask for */
    narrow borne;
    narrow drift, drifted; /* the parting speed between two spaces, and the gap that it has made */
    narrow axis[3][3];     /* the normal and two tangents, in the world */
    row slide[2], twist;
    point_row points[TAC_MAX_POINTS];
    row roll[2];
    narrow rebound[TAC_MAX_POINTS]; /* the parting speed that restitution asks for */
    narrow pressed[TAC_MAX_POINTS]; /* above 0 once the point has borne an impulse */
} block;

_Static_assert(sizeof(block) == (size_t)LANES * TAC_BYTES_PER_LANE, "the workspace is sized by this");

/* 15 µm. A point that is apart is rigid, so without this one that had just closed its gap would hover
 * there, and bear more than its share. */
enum { TOUCHING = 1 << (ARM - 16) };

/* Overlaps part no faster than this. */
enum { FASTEST_PUSH = 3 << SPEED };

/* After each move. */
LANE_INLINE void measure_gaps(block *contacts, const tac_lane_job *job)
{
    records moves;
    load_records(&moves, contacts->records, job->moves);
    contacts->drifted =
        sum(contacts->drifted, scaled(contacts->drift, every(job->terms->substep), 32 + SPEED - ARM));
    narrow parted = sum(along(contacts->axis[0], &moves), contacts->drifted);
    for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
        point_row *point = &contacts->points[k];
        point->gap = sum(point->first_gap, sum(parted, turning(&point->row, &moves)));
    }
}

/* After each substep. Returns the points' whole impulse. */
LANE_INLINE narrow note_load(block *contacts)
{
    narrow load = every(0);
    for (int k = 0; k < lane_of(&contacts->points_used, 0); k++)
        load = sum(load, contacts->points[k].row.impulse);
    contacts->borne = sum(contacts->borne, smaller(load, difference(every(INT32_MAX), contacts->borne)));
    return load;
}

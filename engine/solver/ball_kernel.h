/* The passes of plain ball joints, the stuff of chains and nets. With short levers and no other rows, such a
 * joint's mass matrix has its eigenvalues between 1 and 128. So it can be inverted outright, which takes a
 * third of the work of solver/joint_rows.h, and its impulse is one vector in the world. */
#pragma once

#include "solver/pins.h"

/* Fraction bits of the mass matrix. */
enum { MASS = 22 };

typedef struct ball_block {
    narrow records[2], share_b;
    narrow impulse[3];
    row rows[3];          /* only their arms, for x, y and z */
    narrow inverse[3][3]; /* of the mass matrix, in Q1.30 */
    narrow pushes[3];
    narrow borne[3];
    narrow levers[6];
    narrow pin[PIN_SIZE];
} ball_block;

_Static_assert(sizeof(ball_block) == (size_t)LANES * TAC_BALL_BYTES, "the workspace is sized by this");

/* By way of L D L', in which each pivot is 1 or more. */
LANE_INLINE void invert_mass(narrow inverse[3][3], narrow mass[3][3])
{
    narrow gains[3] = {reciprocal(mass[0][0], MASS)};
    narrow y_by_x = scaled(mass[1][0], gains[0], UNIT + MASS - ARM);
    narrow z_by_x = scaled(mass[2][0], gains[0], UNIT + MASS - ARM);
    gains[1] = reciprocal(difference(mass[1][1], scaled(y_by_x, mass[1][0], ARM)), MASS);
    narrow coupling = difference(mass[2][1], scaled(z_by_x, mass[1][0], ARM));
    narrow z_by_y = scaled(coupling, gains[1], UNIT + MASS - ARM);
    gains[2] = reciprocal(
        difference(mass[2][2], rounded(plus(product(z_by_x, mass[2][0]), product(z_by_y, coupling)), ARM)),
        MASS);

    narrow corner = difference(scaled(y_by_x, z_by_y, ARM), z_by_x);
    narrow from_y = scaled(y_by_x, gains[1], ARM);
    inverse[2][2] = gains[2];
    inverse[2][1] = inverse[1][2] = opposite(scaled(z_by_y, gains[2], ARM));
    inverse[2][0] = inverse[0][2] = scaled(corner, gains[2], ARM);
    inverse[1][1] = difference(gains[1], scaled(z_by_y, inverse[2][1], ARM));
    inverse[1][0] = inverse[0][1] = opposite(sum(from_y, scaled(z_by_y, inverse[2][0], ARM)));
    inverse[0][0] =
        sum(gains[0], rounded(plus(product(y_by_x, from_y), product(corner, inverse[2][0])), ARM));
}

LANE_INLINE void build_balls(ball_block *balls, const tac_lane_job *job)
{
    follow_pins(balls->levers, balls->pushes, balls->pin, balls->records, job);
    for (int side = 0; side < 2; side++) {
        narrow frame[3][3];
        load_frame(frame, job->frames, &balls->records[side]);
        for (int i = 0; i < 3; i++) {
            narrow arms[3];
            cross_lanes(arms, frame[i], balls->levers + (side ? 3 : 0));
            for (int axis = 0; axis < 3; axis++)
                (side ? balls->rows[axis].arm_b : balls->rows[axis].arm_a)[i] = arms[axis];
        }
    }
    narrow mass[3][3];
    for (int i = 0; i < 3; i++)
        for (int k = 0; k <= i; k++) {
            narrow of_a = rounded(dot_lanes(balls->rows[i].arm_a, balls->rows[k].arm_a), 2 * ARM - MASS);
            narrow of_b = rounded(dot_lanes(balls->rows[i].arm_b, balls->rows[k].arm_b), 2 * ARM - MASS);
            mass[i][k] = sum(sum(of_a, scaled(balls->share_b, difference(of_b, of_a), UNIT)),
                             every(i == k ? 1 << MASS : 0));
        }
    invert_mass(balls->inverse, mass);
}

LANE_INLINE void push_balls(records *speeds, const ball_block *balls, const narrow impulse[3])
{
    narrow to_a[3];
    narrow to_b[3];
    for (int i = 0; i < 3; i++) {
        to_b[i] = scaled(balls->share_b, impulse[i], UNIT);
        to_a[i] = difference(impulse[i], to_b[i]);
        speeds->a[TAC_LINEAR + i] = difference(speeds->a[TAC_LINEAR + i], to_a[i]);
        speeds->b[TAC_LINEAR + i] = sum(speeds->b[TAC_LINEAR + i], to_b[i]);
    }
    const row *rows = balls->rows;
    for (int i = 0; i < 3; i++) {
        const narrow arms_a[3] = {rows[0].arm_a[i], rows[1].arm_a[i], rows[2].arm_a[i]};
        const narrow arms_b[3] = {rows[0].arm_b[i], rows[1].arm_b[i], rows[2].arm_b[i]};
        speeds->a[TAC_SPIN + i] = difference(speeds->a[TAC_SPIN + i], rounded(dot_lanes(arms_a, to_a), ARM));
        speeds->b[TAC_SPIN + i] = sum(speeds->b[TAC_SPIN + i], rounded(dot_lanes(arms_b, to_b), ARM));
    }
}

LANE_INLINE void sweep_balls(ball_block *balls, const tac_lane_job *job, bool soft)
{
    records speeds;
    load_records(&speeds, balls->records, job->speeds);
    narrow keep = every(keep_of(job->joints->spring));
    narrow parting[3];
    for (int i = 0; i < 3; i++) {
        parting[i] = sum(difference(speeds.b[TAC_LINEAR + i], speeds.a[TAC_LINEAR + i]),
                         turning(&balls->rows[i], &speeds));
        if (soft)
            parting[i] = sum(scaled(keep, parting[i], UNIT), balls->pushes[i]);
    }
    narrow changes[3];
    for (int i = 0; i < 3; i++) {
        narrow kept = soft ? scaled(keep, balls->impulse[i], UNIT) : balls->impulse[i];
        narrow impulse = clamped(difference(kept, rounded(dot_lanes(balls->inverse[i], parting), UNIT)),
                                 every(-LARGEST_IMPULSE), every(LARGEST_IMPULSE));
        changes[i] = difference(impulse, balls->impulse[i]);
        balls->impulse[i] = impulse;
    }
    push_balls(&speeds, balls, changes);
    store_records(&speeds, balls->records, job->speeds);
}

static void prepare_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        ball_block *balls = (ball_block *)job->blocks + i;
        void *const *items = job->items + (size_t)i * LANES;
        fetch_terms_ahead(job, i, end);
        narrow terms[8];
        load_joint_terms(terms, balls->pin, items);
        memcpy(balls->records, terms + TERMS_RECORDS, sizeof balls->records);
        balls->share_b = terms[TERMS_SHARE_B];
        for (int k = 0; k < 3; k++) {
            balls->impulse[k] = balls->borne[k] = every(0);
            for (int lane = 0; lane < LANES && items[lane]; lane++)
                set_lane(&balls->impulse[k], lane, ((const tac_joint_terms *)items[lane])->held.linear[k]);
        }
        build_balls(balls, job);
    }
}

static void warm_start_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (const ball_block *balls = (ball_block *)job->blocks + begin; balls < (ball_block *)job->blocks + end;
         balls++) {
        records speeds;
        load_records(&speeds, balls->records, job->speeds);
        push_balls(&speeds, balls, balls->impulse);
        store_records(&speeds, balls->records, job->speeds);
    }
}

static void solve_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        sweep_balls((ball_block *)job->blocks + i, job, true);
}

static void relax_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    narrow share = every((1 << UNIT) / job->terms->substeps);
    for (ball_block *balls = (ball_block *)job->blocks + begin; balls < (ball_block *)job->blocks + end;
         balls++) {
        build_balls(balls, job);
        sweep_balls(balls, job, false);
        for (int k = 0; k < 3; k++)
            balls->borne[k] = sum(balls->borne[k], scaled(balls->impulse[k], share, UNIT));
    }
}

/* The torques are for the general solver, should the joint come to need it. */
static void store_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const ball_block *balls = (ball_block *)job->blocks + i;
        void *const *items = job->items + (size_t)i * LANES;
        fetch_terms_ahead(job, i, end);
        narrow torques[2][3];
        cross_lanes(torques[0], balls->levers, balls->impulse);
        cross_lanes(torques[1], balls->levers + 3, balls->impulse);
        for (int lane = 0; lane < LANES && items[lane]; lane++) {
            tac_joint_terms *own = items[lane];
            for (int k = 0; k < 3; k++) {
                own->held.linear[k] = lane_of(&balls->impulse[k], lane);
                own->held.torques[0][k] = lane_of(&torques[0][k], lane);
                own->held.torques[1][k] = lane_of(&torques[1][k], lane);
                own->borne.linear[k] = lane_of(&balls->borne[k], lane);
            }
        }
    }
}

static void bounce_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        sweep_balls((ball_block *)job->blocks + i, job, false);
}

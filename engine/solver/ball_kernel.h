/* The passes of plain ball joints, the stuff of chains and nets. With short levers and no other rows, such a
 * joint's mass matrix has its eigenvalues between 1 and 128. So it can be inverted outright, which takes a
 * third of the work of solver/joint_rows.h, and its impulse is one vector in the world. */
#pragma once

#include "solver/pins.h"

/* Fraction bits of the mass matrix. */
enum { MASS = 22 };

/* Where the first run of a tac_ball_terms has its impulse. */
enum { TERMS_IMPULSE = 4 };

typedef struct ball_block {
    narrow records[2], share_b;
    narrow impulse[3];
    row rows[3];       /* only their arms, for x, y and z */
    narrow inverse[6]; /* of the mass matrix, in Q1.30: its diagonal, then the entry opposite each of those */
    narrow pushes[3];
    narrow borne[3];
    narrow levers[6];
    narrow pin[PIN_SIZE];
} ball_block;

_Static_assert(sizeof(ball_block) == (size_t)LANES * TAC_BALL_BYTES, "the workspace is sized by this");

/* Both are laid out as a block's `inverse`. The determinant is from 1 to 2^20, and what it loses to rounding
 * only scales the result, by a thousandth at most. */
LANE_INLINE void invert_mass(narrow inverse[6], const narrow mass[6])
{
    enum { COFACTOR = 16, DETERMINANT = 10 };
    narrow cofactors[6];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        cofactors[i] =
            rounded(minus(product(mass[j], mass[k]), product(mass[3 + i], mass[3 + i])), 2 * MASS - COFACTOR);
        cofactors[3 + i] = rounded(minus(product(mass[3 + j], mass[3 + k]), product(mass[i], mass[3 + i])),
                                   2 * MASS - COFACTOR);
    }
    wide determinant = plus(product(mass[0], cofactors[0]),
                            plus(product(mass[4], cofactors[4]), product(mass[5], cofactors[5])));
    narrow gain = reciprocal(rounded(determinant, MASS + COFACTOR - DETERMINANT), DETERMINANT);
    for (int i = 0; i < 6; i++)
        inverse[i] = scaled(cofactors[i], gain, COFACTOR);
}

LANE_INLINE void build_balls(ball_block *balls, const tac_lane_job *job)
{
    follow_pins(balls->levers, balls->pushes, balls->pin, balls->records, job);
    for (int side = 0; side < 2; side++) {
        narrow frame[3][4];
        load_frame(frame, job->frames, &balls->records[side]);
        for (int i = 0; i < 3; i++) {
            narrow arms[3];
            cross_lanes(arms, frame[i], balls->levers + (side ? 3 : 0));
            for (int axis = 0; axis < 3; axis++)
                (side ? balls->rows[axis].arm_b : balls->rows[axis].arm_a)[i] = arms[axis];
        }
    }
    narrow mass[6];
    for (int i = 0; i < 3; i++) {
        const row *rows = balls->rows;
        mass[i] = sum(coupling_of(&rows[i], &rows[i], balls->share_b, true, MASS), every(1 << MASS));
        mass[3 + i] = coupling_of(&rows[(i + 1) % 3], &rows[(i + 2) % 3], balls->share_b, true, MASS);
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
        const narrow inverse[3] = {balls->inverse[i == 0 ? 0 : 6 - i], balls->inverse[i == 1 ? 1 : 5 - i],
                                   balls->inverse[i == 2 ? 2 : 4 - i]};
        narrow kept = soft ? scaled(keep, balls->impulse[i], UNIT) : balls->impulse[i];
        narrow impulse = clamped(difference(kept, rounded(dot_lanes(inverse, parting), UNIT)),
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
        fetch_items(job, i + 1, end, 0, sizeof(tac_ball_terms));
        narrow terms[8];
        load_joint_terms(terms, balls->pin, job, i);
        memcpy(balls->records, terms + TERMS_RECORDS, sizeof balls->records);
        balls->share_b = terms[TERMS_SHARE_B];
        for (int k = 0; k < 3; k++) {
            balls->impulse[k] = terms[TERMS_IMPULSE + k];
            balls->borne[k] = every(0);
        }
        build_balls(balls, job);
    }
}

static void warm_start_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (const ball_block *balls = (ball_block *)job->blocks + begin; balls < (ball_block *)job->blocks + end;
         balls++) {
        if (balls + 2 < (ball_block *)job->blocks + end)
            prefetch(balls + 2, offsetof(ball_block, inverse));
        records speeds;
        load_records(&speeds, balls->records, job->speeds);
        push_balls(&speeds, balls, balls->impulse);
        store_records(&speeds, balls->records, job->speeds);
    }
}

static void solve_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        if (i + 2 < end)
            prefetch((ball_block *)job->blocks + i + 2, offsetof(ball_block, borne));
        sweep_balls((ball_block *)job->blocks + i, job, true);
    }
}

/* The joint in a lane, or NULL. */
LANE_INLINE tac_joint *joint_in(const tac_lane_job *job, uint32_t index, int lane)
{
    uint32_t item = lane < LANES ? job->links[(size_t)index * LANES + (size_t)lane].item : TAC_NONE;
    return item == TAC_NONE ? NULL : &job->joints->world->joints.items[job->joints->group->joint_slots[item]];
}

/* The torques are for the general solver, should the joint come to need it. */
static void store_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const ball_block *balls = (ball_block *)job->blocks + i;
        narrow torques[2][3];
        cross_lanes(torques[0], balls->levers, balls->impulse);
        cross_lanes(torques[1], balls->levers + 3, balls->impulse);
        for (int lane = 0; joint_in(job, i, lane); lane++) {
            tac_joint_impulse_state *own = &joint_in(job, i, lane)->impulse;
            for (int k = 0; k < 3; k++) {
                own->held.linear[k] = lane_of(&balls->impulse[k], lane);
                own->held.torques[0][k] = lane_of(&torques[0][k], lane);
                own->held.torques[1][k] = lane_of(&torques[1][k], lane);
                own->borne.linear[k] = lane_of(&balls->borne[k], lane);
                own->borne.torques[0][k] = own->borne.torques[1][k] = 0;
            }
        }
    }
}

static void relax_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    narrow share = every((1 << UNIT) / job->terms->substeps);
    for (uint32_t i = begin; i < end; i++) {
        ball_block *balls = (ball_block *)job->blocks + i;
        if (i + 1 < end)
            prefetch(balls + 1, sizeof *balls);
        for (int lane = 0; job->is_last && joint_in(job, i, lane); lane++)
            prefetch(&joint_in(job, i, lane)->impulse, offsetof(tac_joint_impulse_state, drives));
        build_balls(balls, job);
        sweep_balls(balls, job, false);
        for (int k = 0; k < 3; k++)
            balls->borne[k] = sum(balls->borne[k], scaled(balls->impulse[k], share, UNIT));
        if (job->is_last)
            store_balls(context, i, i + 1);
    }
}

static void bounce_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        sweep_balls((ball_block *)job->blocks + i, job, false);
}

/* The passes of plain ball joints, the stuff of chains and nets. With short levers and no other rows, such a
 * joint's mass matrix has its eigenvalues between 1 and 128. So it can be inverted outright, which takes a
 * third of the work of solver/joint_rows.h, and its impulse is one vector in the world. */
#pragma once

#include "solver/pins.h"

/* Fraction bits of the mass matrix. */
enum { MASS = 22 };

/* Where a tac_ball_terms has each field, after its anchoring. */
enum { BALL_SHARE_B = 12, BALL_IMPULSE = 13, BALL_TERMS_SIZE = 16 };

/* What the solve pass reads comes first. */
typedef struct ball_block {
    narrow records[2], share_b;
    narrow impulse[3];
    narrow arms[2][3][3]; /* by side, for x, y and z */
    narrow inverse[6]; /* of the mass matrix, in Q1.30: its diagonal, then the entry opposite each of those */
    narrow pushes[3];
    narrow borne[3];
    narrow anchoring[ANCHORING_SIZE];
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

LANE_INLINE narrow mass_between(const ball_block *balls, int one, int other)
{
    return shared_dot(balls->arms[0][one], balls->arms[0][other], balls->arms[1][one], balls->arms[1][other],
                      balls->share_b, MASS);
}

/* Takes the spin of the impulse from `unpushed`, so that the next substep applies it again: see kick_movers.
 * It has been given with the block's old arms, so only what the new ones add is left to take. */
LANE_INLINE void set_ball_arms(ball_block *balls, int side, const narrow levers[3], narrow impulse[3],
                               const tac_lane_job *job)
{
    narrow frame[3][4];
    narrow unpushed[TAC_RECORD_SIZE];
    load_frame(frame, job->frames, &balls->records[side]);
    load_four(unpushed + TAC_SPIN, job->movers->unpushed, sizeof(tac_body_record), &balls->records[side],
              TAC_SPIN);
    for (int i = 0; i < 3; i++) {
        narrow arms[3];
        narrow added[3];
        cross_lanes(arms, frame[i], levers);
        for (int axis = 0; axis < 3; axis++) {
            added[axis] = difference(arms[axis], balls->arms[side][axis][i]);
            balls->arms[side][axis][i] = arms[axis];
        }
        narrow spin = rounded(dot_lanes(added, impulse), ARM);
        unpushed[TAC_SPIN + i] =
            side ? difference(unpushed[TAC_SPIN + i], spin) : sum(unpushed[TAC_SPIN + i], spin);
    }
    store_halves(unpushed, job->movers->unpushed, &balls->records[side], TAC_SPIN);
}

LANE_INLINE void share_out(narrow shares[2][3], const ball_block *balls, const narrow impulse[3])
{
    for (int i = 0; i < 3; i++) {
        shares[1][i] = scaled(balls->share_b, impulse[i], UNIT);
        shares[0][i] = difference(impulse[i], shares[1][i]);
    }
}

LANE_INLINE void push_centres(records *speeds, narrow shares[2][3])
{
    for (int i = 0; i < 3; i++) {
        speeds->a[TAC_LINEAR + i] = difference(speeds->a[TAC_LINEAR + i], shares[0][i]);
        speeds->b[TAC_LINEAR + i] = sum(speeds->b[TAC_LINEAR + i], shares[1][i]);
    }
}

static void build_balls(ball_block *balls, const tac_lane_job *job)
{
    narrow levers[6];
    narrow shares[2][3];
    follow_pins(levers, balls->pushes, balls->anchoring, balls->records, job);
    share_out(shares, balls, balls->impulse);
    set_ball_arms(balls, 0, levers, shares[0], job);
    set_ball_arms(balls, 1, levers + 3, shares[1], job);
    narrow mass[6];
    for (int i = 0; i < 3; i++) {
        mass[i] = sum(mass_between(balls, i, i), every(1 << MASS));
        mass[3 + i] = mass_between(balls, (i + 1) % 3, (i + 2) % 3);
    }
    invert_mass(balls->inverse, mass);
}

LANE_INLINE void push_balls(records *speeds, const ball_block *balls, const narrow impulse[3])
{
    narrow shares[2][3];
    share_out(shares, balls, impulse);
    push_centres(speeds, shares);
    for (int i = 0; i < 3; i++) {
        const narrow arms_a[3] = {balls->arms[0][0][i], balls->arms[0][1][i], balls->arms[0][2][i]};
        const narrow arms_b[3] = {balls->arms[1][0][i], balls->arms[1][1][i], balls->arms[1][2][i]};
        speeds->a[TAC_SPIN + i] =
            difference(speeds->a[TAC_SPIN + i], rounded(dot_lanes(arms_a, shares[0]), ARM));
        speeds->b[TAC_SPIN + i] = sum(speeds->b[TAC_SPIN + i], rounded(dot_lanes(arms_b, shares[1]), ARM));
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
                         rounded(minus(dot_lanes(balls->arms[1][i], speeds.b + TAC_SPIN),
                                       dot_lanes(balls->arms[0][i], speeds.a + TAC_SPIN)),
                                 ARM));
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
    reload();
    push_balls(&speeds, balls, changes);
    store_records(&speeds, balls->records, job->speeds);
}

static void prepare_balls(void *context, uint32_t begin, uint32_t end)
{
    static const tac_ball_terms none;
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        ball_block *balls = (ball_block *)job->blocks + i;
        fetch_items(job, i + 1, end, 0, sizeof none);
        narrow terms[BALL_TERMS_SIZE];
        load_items(terms, BALL_TERMS_SIZE, job, i, &none);
        load_links(balls->records, job, i);
        balls->share_b = terms[BALL_SHARE_B];
        for (int k = 0; k < ANCHORING_SIZE; k++)
            balls->anchoring[k] = terms[k];
        narrow recalled[3];
        for (int k = 0; k < 3; k++) {
            balls->impulse[k] = terms[BALL_IMPULSE + k];
            recalled[k] = opposite(balls->impulse[k]);
            balls->borne[k] = every(0);
            for (int axis = 0; axis < 3; axis++)
                balls->arms[0][axis][k] = balls->arms[1][axis][k] = every(0);
        }
        records unpushed;
        narrow shares[2][3];
        load_records(&unpushed, balls->records, job->movers->unpushed);
        share_out(shares, balls, recalled);
        push_centres(&unpushed, shares);
        store_records(&unpushed, balls->records, job->movers->unpushed);
        build_balls(balls, job);
    }
}

static void solve_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        if (job->streams && i + 2 < end)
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
static void store_balls(const ball_block *balls, const tac_lane_job *job, uint32_t index)
{
    narrow levers[6];
    narrow torques[2][3];
    turn_levers(levers, balls->anchoring, balls->records, job);
    cross_lanes(torques[0], levers, balls->impulse);
    cross_lanes(torques[1], levers + 3, balls->impulse);
    for (int lane = 0; joint_in(job, index, lane); lane++) {
        tac_joint_impulse_state *own = &joint_in(job, index, lane)->impulse;
        for (int k = 0; k < 3; k++) {
            own->held.linear[k] = lane_of(&balls->impulse[k], lane);
            own->held.torques[0][k] = lane_of(&torques[0][k], lane);
            own->held.torques[1][k] = lane_of(&torques[1][k], lane);
            own->borne.linear[k] = lane_of(&balls->borne[k], lane);
            own->borne.torques[0][k] = own->borne.torques[1][k] = 0;
        }
    }
}

static void relax_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    narrow share = every((1 << UNIT) / job->terms->substeps);
    for (uint32_t i = begin; i < end; i++) {
        ball_block *balls = (ball_block *)job->blocks + i;
        if (job->streams && i + 1 < end)
            prefetch(balls + 1, sizeof *balls);
        for (int lane = 0; job->is_last && joint_in(job, i, lane); lane++)
            prefetch(&joint_in(job, i, lane)->impulse, offsetof(tac_joint_impulse_state, drives));
        build_balls(balls, job);
        sweep_balls(balls, job, false);
        for (int k = 0; k < 3; k++)
            balls->borne[k] = sum(balls->borne[k], scaled(balls->impulse[k], share, UNIT));
        if (job->is_last)
            store_balls(balls, job, i);
    }
}

static void bounce_balls(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        sweep_balls((ball_block *)job->blocks + i, job, false);
}

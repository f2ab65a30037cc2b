/* The passes of the joint solver, written once for any number of lanes. They follow those of the contacts.
 * A lane's spare rows are all zero, so a joint's result does not depend on which others share its block. */
#pragma once

#include "solver/joint_rows.h"

/* Where a tac_joint_terms has each field. */
enum {
    TERMS_RECORDS = 0,
    TERMS_SHARE_B = 2,
    TERMS_ROW_COUNT = 3,
    TERMS_ROOTS = 4,
    TERMS_INVERSE_ROOTS = 6,
    TERMS_PIN = 8
};

/* A large island's blocks outgrow the caches, and a pass reads only parts of each, which the processor does
 * not foresee. So each pass asks for those parts of a later block. */
LANE_INLINE void fetch_ahead(const tac_lane_job *job, uint32_t index, uint32_t end, size_t first, size_t size)
{
    enum { AHEAD = 2 };
    for (size_t at = first; index + AHEAD < end && at < first + size; at += TAC_CACHE_LINE)
        __builtin_prefetch((const char *)joint_block_at(job, index + AHEAD) + at);
}

LANE_INLINE void fetch_terms_ahead(const tac_lane_job *job, uint32_t index, uint32_t end)
{
    fetch_items(job, index + 1, end, 0, offsetof(tac_joint_terms, ends));
}

LANE_INLINE tac_joint_terms *terms_in(const tac_lane_job *job, uint32_t index, int lane)
{
    return lane < LANES ? item_in(job, (size_t)index * LANES + (size_t)lane) : NULL;
}

LANE_INLINE size_t size_of_rows(const joint_block *joints)
{
    return (size_t)lane_of(&joints->rows_used, 0) * sizeof(joint_row);
}

/* Turns the two torques of an impulse into arms, or with the inverse frames, back. */
LANE_INLINE void turn_push(narrow parts[ROW_PARTS], const joint_block *joints, const tac_arm_frame *frames)
{
    for (int side = 0; side < 2; side++) {
        narrow frame[3][4];
        load_frame(frame, frames, &joints->records[side]);
        narrow *turned = parts + (side ? ARM_B : ARM_A);
        const narrow given[3] = {turned[0], turned[1], turned[2]};
        for (int i = 0; i < 3; i++)
            turned[i] = rounded(dot_lanes(frame[i], given), ARM);
    }
}

LANE_INLINE int32_t *part_of_push(tac_joint_push *of, int part)
{
    return part < ARM_A ? &of->linear[part] : &of->torques[part / ARM_B][part % 3];
}

LANE_INLINE void start_joint_block(joint_block *joints, const tac_lane_job *job, uint32_t i)
{
    static const tac_joint_terms none = {.pin.first_row = TAC_NOT_PINNED};
    narrow terms[TERMS_PIN + PIN_SIZE];
    load_items(terms, TERMS_PIN + PIN_SIZE, job, i, &none);
    int32_t used = 0;
    bool stated = false;
    for (int lane = 0; terms_in(job, i, lane); lane++) {
        used = (int32_t)most(used, lane_of(&terms[TERMS_ROW_COUNT], lane));
        stated |= needs_statement(terms_in(job, i, lane));
    }
    *joints = (joint_block){.records = {terms[TERMS_RECORDS], terms[TERMS_RECORDS + 1]},
                            .share_b = terms[TERMS_SHARE_B],
                            .rows_used = every(used),
                            .stated = every(stated),
                            .row_count = terms[TERMS_ROW_COUNT],
                            .roots = {terms[TERMS_ROOTS], terms[TERMS_ROOTS + 1]},
                            .inverse_roots = {terms[TERMS_INVERSE_ROOTS], terms[TERMS_INVERSE_ROOTS + 1]}};
    memcpy(joints->pin, terms + TERMS_PIN, sizeof joints->pin);
    for (int k = 0; k < used; k++)
        joints->rows[k].row.impulse = every(0);
}

static void prepare_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        joint_block *joints = joint_block_at(job, i);
        fetch_terms_ahead(job, i, end);
        start_joint_block(joints, job, i);
        fetch_ahead(job, i, end, 0, sizeof *joints + size_of_rows(joints));
        narrow held[ROW_PARTS] = {0};
        for (int lane = 0; terms_in(job, i, lane); lane++) {
            tac_joint_terms *own = terms_in(job, i, lane);

            for (int k = 0; k < ROW_PARTS; k++)
                set_lane(&held[k], lane, *part_of_push(&own->held, k));
            joint_row *drives = joints->rows + own->row_count - own->drive_count;
            for (uint32_t k = 0; k < own->drive_count; k++)
                set_lane(&drives[k].row.impulse, lane, own->joint->impulse.drives[k]);
        }
        turn_push(held, joints, job->frames);
        build_joint_rows(job, i, held);
        sum_rows(joints->total, joints, false);
    }
}

static void warm_start_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const joint_block *joints = joint_block_at(job, i);
        fetch_ahead(job, i, end, 0, offsetof(joint_block, borne));
        records speeds;
        load_records(&speeds, joints->records, job->speeds);
        for (int k = 0; k < 3; k++) {
            const narrow *total = joints->total + k;
            narrow to_b = scaled(joints->share_b, total[0], UNIT);
            narrow spin_a = difference(total[ARM_A], scaled(joints->share_b, total[ARM_A], UNIT));
            speeds.a[TAC_LINEAR + k] = difference(speeds.a[TAC_LINEAR + k], difference(total[0], to_b));
            speeds.b[TAC_LINEAR + k] = sum(speeds.b[TAC_LINEAR + k], to_b);
            speeds.a[TAC_SPIN + k] = difference(speeds.a[TAC_SPIN + k], spin_a);
            speeds.b[TAC_SPIN + k] = sum(speeds.b[TAC_SPIN + k], scaled(joints->share_b, total[ARM_B], UNIT));
        }
        store_records(&speeds, joints->records, job->speeds);
    }
}

LANE_INLINE void sweep_joint_rows(joint_block *joints, tac_body_record *all_speeds, bool soft)
{
    records speeds;
    load_records(&speeds, joints->records, all_speeds);
    for (joint_row *of = joints->rows; of < joints->rows + lane_of(&joints->rows_used, 0); of++) {
        /* The speed that the row would have without its own impulse. */
        narrow unheld =
            difference(sum(along(of->axis, &speeds), turning(&of->row, &speeds)), of->row.impulse);
        narrow low = of->low;
        narrow high = of->high;
        if (soft) {
            unheld = sum(scaled(of->row.gain, unheld, UNIT), of->push);
            low = scaled(of->row.gain, low, UNIT);
            high = scaled(of->row.gain, high, UNIT);
        }
        narrow impulse =
            clamped(difference(clamped(unheld, low, high), unheld), opposite(of->bound), of->bound);
        if (!soft)
            impulse = choose(has_flag(of, TAC_ROW_SPRING), of->row.impulse, impulse);
        narrow change = difference(impulse, of->row.impulse);
        of->row.impulse = impulse;
        push(&speeds, TAC_LINEAR, of->axis, of->axis, joints->share_b, change);
        push(&speeds, TAC_SPIN, of->row.arm_a, of->row.arm_b, joints->share_b, change);
    }
    store_records(&speeds, joints->records, all_speeds);
}

static void solve_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        joint_block *joints = joint_block_at(job, i);
        fetch_ahead(job, i, end, 0, offsetof(joint_block, total));
        fetch_ahead(job, i, end, sizeof *joints, size_of_rows(joints));
        sweep_joint_rows(joints, job->speeds, true);
    }
}

static void store_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        joint_block *joints = joint_block_at(job, i);
        narrow held[ROW_PARTS];
        sum_rows(held, joints, true);
        turn_push(held, joints, job->movers->inverse_frames);
        turn_push(joints->borne, joints, job->movers->inverse_frames);
        for (int lane = 0; terms_in(job, i, lane); lane++) {
            tac_joint_terms *own = terms_in(job, i, lane);
            for (int k = 0; k < ROW_PARTS; k++) {
                *part_of_push(&own->joint->impulse.held, k) = lane_of(&held[k], lane);
                *part_of_push(&own->joint->impulse.borne, k) = lane_of(&joints->borne[k], lane);
            }
            const joint_row *drives = joints->rows + own->row_count - own->drive_count;
            for (uint32_t k = 0; k < own->drive_count; k++)
                own->joint->impulse.drives[k] = lane_of(&drives[k].row.impulse, lane);
        }
    }
}

/* Bodies do not move between this pass and the next solve, so both use the rows built here. */
static void relax_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        fetch_ahead(job, i, end, 0, sizeof(joint_block) + size_of_rows(joint_block_at(job, i)));
        if (job->is_last)
            fetch_terms_ahead(job, i, end);
        rebuild_joint_rows(job, i);
        sweep_joint_rows(joint_block_at(job, i), job->speeds, false);
        note_joint_load(joint_block_at(job, i), job->terms);
        if (job->is_last)
            store_joints(context, i, i + 1);
    }
}

/* Passes a bounce on to the bodies that are joined to the one that was hit. */
static void bounce_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++)
        sweep_joint_rows(joint_block_at(job, i), job->speeds, false);
}

/* Joints are measured afresh in each substep, so their bodies turn substep by substep. */
#pragma once

#include "solver/mover.h"

/* The rows of a jointed body's frame that end in these. The first, in Q1.30, gives a substep's turn from the
 * speed of a rim at the body's reach. The lanes can turn the body while each part of its spin is under the
 * second. */
enum { TAC_TURN_PER_SPEED = 0, TAC_SLIGHT_SPIN = 1 };

/* For a body whose outset and frame are set. */
void tac_start_stance(const tac_mover_job *job, uint32_t index, const tac_body *body);

/* Turns a body by one substep of any spin. */
tac_packed_rotation tac_stance_after(const tac_mover_job *job, uint32_t record);

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record);

static inline tac_quat rotation_so_far(const tac_mover_job *job, uint32_t record)
{
    const int32_t *parts = job->rotations[record].parts;
    const tac_vec3 vector = widened_vector(parts, TAC_UNIT_BITS);
    return (tac_quat){vector.x, vector.y, vector.z, widened(parts[3], TAC_UNIT_BITS)};
}

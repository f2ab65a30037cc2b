/* Joints are measured afresh in each substep, so their bodies turn substep by substep. */
#pragma once

#include "solver/mover.h"

void tac_start_stance(const tac_mover_job *job, uint32_t index, const tac_body *body,
                      const tac_axes *principal, tac_divisor per_second);

/* After the move, for those of a range of movers that have joints. */
void tac_advance_stances(const tac_mover_job *job, uint32_t begin, uint32_t end);

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record);

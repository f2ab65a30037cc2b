/* The constraints that follow from a deformable's elements and its shape at rest. */
#pragma once

#include "deformables/deformable.h"
#include "deformables/kernel.h"

/* Refuses an element that names no point, or is too small, too large, flat or inside out. */
tac_status tac_check_elements(const tac_medium *medium, tac_error *error);

/* Room for as many as its elements could have, whichever of them are torn away. */
bool tac_reserve_constraints(const tac_world *world, tac_medium *medium);
void tac_measure_constraints(const tac_medium *medium, tac_carver *carver);

/* Returns a point with so many that some were left out, or TAC_NONE. */
uint32_t tac_lay_out_constraints(const tac_world *world, tac_medium *medium, tac_carver scratch);

/* Has only its gains. */
tac_block_job tac_link_job(tac_fixed compliance, tac_fixed point_mass, uint32_t substep_rate);

/* Six times a tetrahedron's volume at rest. */
tac_fixed tac_rest_volume(const tac_medium *medium, const uint32_t corners[4]);

static inline const tac_block_set *set_of(const tac_medium *medium, tac_deformable_array number)
{
    return (const tac_block_set *)medium->arrays[number].items;
}

/* Of a length: Q11.20 per m, rounded to the longer side if it is to be `slack`. */
static inline int32_t inverse_of_length(tac_fixed length, bool slack)
{
    return (int32_t)(((INT64_C(1) << 52) + (slack ? 0 : length / 2)) / most(length, TAC_SHORTEST_EDGE / 2));
}

static inline int32_t limit_of_length(tac_fixed length)
{
    return (int32_t)least(3 * length >> (32 - TAC_LENGTH_BITS), INT32_MAX);
}

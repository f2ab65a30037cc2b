/* A pair's patches: kept while the pair's pose holds, and otherwise built again. */
#pragma once

#include "collision/broad/colliders.h"
#include "collision/contacts/stock.h"

/* Brings the contacts, their terms and the active pair's summary of them up to date for this tick. */
void tac_update_manifold(const tac_world *world, tac_active_pair *active, tac_tick_scale tick,
                         tac_stock *stock);

/* Takes one patch away. Those after it move up. */
void tac_drop_patch(tac_world *world, tac_active_pair *active, uint32_t slot);

/* Between Q32.32 and the manifold's Q7.24. */
static inline int32_t to_lane(tac_fixed value)
{
    return (int32_t)round_off(value, 32 - TAC_LENGTH_BITS);
}

static inline tac_fixed from_lane(int32_t value)
{
    return widened(value, TAC_LENGTH_BITS);
}

static inline void to_lanes(int32_t lanes[3], tac_vec3 vector)
{
    lanes[0] = to_lane(vector.x);
    lanes[1] = to_lane(vector.y);
    lanes[2] = to_lane(vector.z);
}

static inline tac_vec3 from_lanes(const int32_t lanes[3])
{
    return widened_vector(lanes, TAC_LENGTH_BITS);
}

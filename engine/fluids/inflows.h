/* Regions that set a fluid's velocity, and give smoke or pour liquid. */
#pragma once

#include "commands/rules.h"
#include "fluids/grid/grid.h"

#define TAC_LARGEST_INFLOW TAC_WHOLE(10000)

enum { TAC_MAX_INFLOWS = 64 }; /* of one medium */

typedef struct tac_inflow_state {
    tac_id medium;
    tac_name name;
    tac_vec3 position;
    tac_vec3 half_extents; /* each is a ball's radius */
    tac_vec3 velocity;
    tac_fixed smoke;
    uint32_t is_ball, sets_velocity;
} tac_inflow_state;

extern const tac_kind tac_inflow_kind;
extern const tac_op_rules tac_set_inflow_rules, tac_remove_inflow_rules;

/* An inflow as a grid sees it. It is at least a cell across, and in 2D has no z. */
typedef struct tac_inflow {
    tac_vec3 centre, half_extents; /* a place and a size, in Q32.32 */
    bool is_ball;
    int axes;
    int32_t flow[3];
    tac_block block; /* holds its cells */
} tac_inflow;

tac_inflow tac_inflow_on(const tac_grid *grid, const tac_inflow_state *state);

static inline bool inflow_holds(const tac_inflow *inflow, const int32_t place[3])
{
    tac_vec3 offset = subtract(widened_vector(place, TAC_FLOW_BITS), inflow->centre);
    offset.z = inflow->axes == 3 ? offset.z : 0;
    const tac_vec3 half = inflow->half_extents;
    return offset.x >= -half.x && offset.x < half.x && offset.y >= -half.y && offset.y < half.y &&
           offset.z >= -half.z && offset.z < half.z && (!inflow->is_ball || is_shorter(offset, half.x));
}

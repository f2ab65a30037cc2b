/* Contacts made ahead of time stop a body that flies as it was flying when the tick began. They cannot
 * know of speed that it gains within the tick, or follow a fast spin. So after the solve each such body's
 * flight is swept, and cut short where it would have gone through something. The body keeps its velocity,
 * and meets the obstacle with an ordinary contact in the next tick. */
#pragma once

#include "state/world.h"

/* An awake body's tick. The solver leaves it beside the body's new state. */
typedef struct tac_flight {
    tac_vec3 centre; /* at the start */
    tac_quat rotation;
    tac_vec3 move, turn; /* in the world */
    bool at_risk;        /* it must be swept however slow it is */

    bool shortened; /* to these */
    tac_vec3 safe_move, safe_turn;
} tac_flight;

/* `flights` is in the order of `awake`. The colliders still stand as the tick began. */
void tac_sweep_fast_bodies(tac_world *world, tac_flight *flights);

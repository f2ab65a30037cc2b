/* What islands need to know of each active pair and joint. Finding it out visits objects all over the memory,
 * so it is done once and on any thread, and the rest of the stage reads only this list. */
#pragma once

#include "state/world.h"

typedef struct tac_tie {
    uint32_t slot;
    uint32_t members[2]; /* each body's place in `awake`, or TAC_NONE if it is not dynamic */
    uint8_t size;        /* the points of a pair's first patch, or a joint's rows */
    uint8_t count;       /* a pair's patches that touch; 1 for a joint */
    bool hard : 1;       /* it asks for a global solve */
    bool restless : 1;   /* a kinematic body or a motor moves it */
    bool bouncy : 1;     /* it has restitution; found out only if there are joints to pass a bounce on */
    bool at_risk : 1;    /* as its tac_active_pair */
} tac_tie;

/* Those of `active`, and then those of `active_joints`. With `may_be_hard` false, none is looked at for that.
 */
void tac_list_ties(const tac_world *world, tac_tie *ties, bool may_be_hard);

/* The part of the world that a snapshot client asks for, or that a backend confines it to. */
#pragma once

#include <string.h>

#include <tactus/base.h>

/* What touches both the ball and the box. The default is the whole world. */
typedef struct tac_interest {
    uint32_t size;
    uint32_t issuer; /* the client that a backend confines; 0 for the sender's own wish */

    tac_id follow; /* the body at the ball's centre, or TAC_NO_ID */
    bool has_centre;
    tac_vec3 centre;
    tac_fixed radius; /* with 0 there is no ball, and its centre only says what matters most */

    bool has_box;
    tac_vec3 low, high;
} tac_interest;

static inline tac_interest tac_interest_default(void)
{
    tac_interest interest;
    memset(&interest, 0, sizeof interest);
    interest.size = sizeof interest;
    return interest;
}

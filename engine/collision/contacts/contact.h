/* One patch of a manifold, as the state holds it. */
#pragma once

#include "collision/contacts/manifold.h"
#include "collision/contacts/touches.h"

/* The two sides of a pair. */
typedef struct tac_sides {
    const tac_collider *shapes[2];
    const tac_body *bodies[2];
} tac_sides;

/* A body that is not dynamic may be of any size, so it borrows its partner's levers. */
static inline int lever_side(const tac_sides *pair, int side)
{
    return is_dynamic(pair->bodies[side]) ? side : !side;
}

static inline tac_fixed reach_of(const tac_sides *pair, int side)
{
    return pair->bodies[lever_side(pair, side)]->inertia.reach;
}

static inline int smaller_side(const tac_sides *pair)
{
    return reach_of(pair, 1) < reach_of(pair, 0);
}

static inline void pack_rotation(int32_t packed[4], tac_quat rotation)
{
    packed[0] = (int32_t)round_off(rotation.x, 32 - TAC_UNIT_BITS);
    packed[1] = (int32_t)round_off(rotation.y, 32 - TAC_UNIT_BITS);
    packed[2] = (int32_t)round_off(rotation.z, 32 - TAC_UNIT_BITS);
    packed[3] = (int32_t)round_off(rotation.w, 32 - TAC_UNIT_BITS);
}

/* Fills in all but the key, the patch's number and the impulses, which are 0. */
void tac_build_contact(const tac_sides *pair, const tac_touch *touch, tac_contact_state *contact);

/* Starts a contact that has just been built from the impulses of the one that it replaces. */
void tac_carry_impulses(const tac_sides *pair, const tac_contact_state *old, tac_contact_state *contact);

/* Gives the gaps as the bodies stand now. Returns false if the pair has drifted, or is about to, too far
 * for the contact to be kept. */
bool tac_follow_contact(const tac_sides *pair, const tac_contact_state *contact,
                        int32_t gaps[TAC_MAX_POINTS]);

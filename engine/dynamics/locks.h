/* The world's axes along which a dynamic body may not move, and about which it may not turn. */
#pragma once

#include "state/world.h"

/* As a set of a joint's axes. */
static inline unsigned locks_of(const tac_world *world, const tac_body_state *body)
{
    enum { X = 1, Y = 2, Z = 4 };
    if (body->type != TAC_DYNAMIC)
        return 0;
    if (world->state.plane == TAC_NO_PLANE)
        return body->locks;
    return body->locks | (world->state.plane == TAC_SIDE_ON ? Z | (X | Y) << TAC_AXIS_TWIST
                                                            : Y | (X | Z) << TAC_AXIS_TWIST);
}

static inline uint8_t changed_locks(unsigned locks, tac_lock position, tac_lock rotation)
{
    unsigned linear = position != TAC_SAME_LOCK ? position - TAC_LOCK_NONE : locks & TAC_LINEAR_AXES;
    unsigned angular = rotation != TAC_SAME_LOCK ? rotation - TAC_LOCK_NONE : locks >> TAC_AXIS_TWIST;
    return (uint8_t)(linear | angular << TAC_AXIS_TWIST);
}

/* Reads the lowest three bits of `axes`. */
static inline tac_vec3 without_axes(tac_vec3 a, unsigned axes)
{
    return (tac_vec3){axes & 1 ? 0 : a.x, axes & 2 ? 0 : a.y, axes & 4 ? 0 : a.z};
}

/* What is left of a spin, in the solver's terms, once the locks have pushed back without doing work. */
tac_vec3 tac_unlocked_spin(const tac_body *body, const tac_axes *principal, unsigned locks, tac_vec3 spin);

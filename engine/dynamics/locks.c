#include "dynamics/locks.h"

tac_vec3 tac_unlocked_spin(const tac_body *body, const tac_axes *principal, unsigned locks, tac_vec3 spin)
{
    unsigned locked = locks >> TAC_AXIS_TWIST;
    int count = __builtin_popcount(locked);
    if (count == 0 || count == 3)
        return count == 0 ? spin : TAC_ZERO;
    /* The one axis that differs from the other two. */
    tac_vec3 odd = into_frame(principal, along_axis(__builtin_ctz(count == 1 ? locked : ~locked), TAC_ONE));
    tac_vec3 line = normalise(scale_each(odd, count == 1 ? body->inverse_gyration : body->inertia.gyration));
    tac_vec3 along = scale(line, dot(line, spin));
    return count == 1 ? subtract(spin, along) : along;
}

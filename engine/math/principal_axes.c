/* Jacobi's method, with the rotation kept as a quaternion so that it stays a rotation. */
#include "math/principal_axes.h"

enum { MOST_TURNS = 24, NEGLIGIBLE = 8 /* steps of Q32.32: the rounding noise of an entry */ };

static tac_fixed entry(const tac_axes *matrix, const tac_axes *frame, int row, int column)
{
    return dot(frame->axis[row], into_frame(matrix, frame->axis[column]));
}

/* Turns (cosine, sine), of any size, into the same for half the angle. The cosine is not negative. */
static void halve_angle(tac_fixed *cosine, tac_fixed *sine)
{
    tac_vec3 unit = normalise((tac_vec3){*cosine, *sine, 0});
    *cosine = TAC_ONE + unit.x;
    *sine = unit.y;
}

/* The turn about `axis` that clears the entry which couples the other two. */
static tac_quat clearing_turn(const tac_axes *matrix, const tac_axes *frame, int axis)
{
    int i = (axis + 1) % 3;
    int j = (axis + 2) % 3;
    tac_fixed difference = entry(matrix, frame, i, i) - entry(matrix, frame, j, j);
    tac_fixed cosine = magnitude(difference);
    tac_fixed sine = with_sign_of(2 * entry(matrix, frame, i, j), difference);
    halve_angle(&cosine, &sine); /* those were of twice the turn, */
    halve_angle(&cosine, &sine); /* and a quaternion holds half of it */
    tac_vec3 vector = along_axis(axis, sine);
    return tac_normalise_rotation((tac_quat){vector.x, vector.y, vector.z, cosine});
}

tac_quat tac_principal_axes(const tac_axes *matrix, tac_vec3 *values)
{
    tac_quat rotation = TAC_UNTURNED;
    tac_axes frame = tac_axes_of(rotation);
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        int worst = -1;
        tac_fixed largest = NEGLIGIBLE;
        for (int axis = 0; axis < 3; axis++) {
            tac_fixed coupling = magnitude(entry(matrix, &frame, (axis + 1) % 3, (axis + 2) % 3));
            if (coupling > largest) {
                largest = coupling;
                worst = axis;
            }
        }
        if (worst < 0)
            break;
        rotation = tac_renormalise(compose(rotation, clearing_turn(matrix, &frame, worst)));
        frame = tac_axes_of(rotation);
    }
    for (int axis = 0; axis < 3; axis++)
        *part_of(values, axis) = entry(matrix, &frame, axis, axis);
    return rotation;
}

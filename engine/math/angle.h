/* Angles, in radians. */
#pragma once

#include "math/rotation.h"

/* The angle from the x axis to (x, y), from -pi to pi, and 0 for the origin. Both are within ±TAC_HUGE. */
tac_fixed tac_angle_of(tac_fixed y, tac_fixed x);

void tac_sine_cosine(tac_fixed angle, tac_fixed *sine, tac_fixed *cosine);

/* The inverse of tac_rotation_by: the shortest turn that gives this unit quaternion. */
tac_vec3 tac_turn_of(tac_quat rotation);

/* The shortest rotation from one unit vector to another. */
tac_quat tac_rotation_between(tac_vec3 from, tac_vec3 to);

/* Some unit vector at right angles to one that is not zero. */
tac_vec3 tac_any_perpendicular(tac_vec3 a);

/* The rotation that takes x along `axis`, and y as near to `up` as it can come. Neither is zero. */
tac_quat tac_frame_along(tac_vec3 axis, tac_vec3 up);

/* Rotations, as unit quaternions to keep and as three axes to use. */
#pragma once

#include "math/vector.h"

#define TAC_UNTURNED ((tac_quat){0, 0, 0, TAC_ONE})

/* A frame's axes as its parent sees them: the columns of its rotation matrix. */
typedef struct tac_axes {
    tac_vec3 axis[3];
} tac_axes;

typedef struct tac_pose {
    tac_vec3 position;
    tac_axes axes;
} tac_pose;

static inline tac_vec3 vector_part(tac_quat q)
{
    return (tac_vec3){q.x, q.y, q.z};
}

static inline bool is_unturned(tac_quat q)
{
    return is_zero(vector_part(q));
}

static inline tac_quat inverse(tac_quat q)
{
    return (tac_quat){-q.x, -q.y, -q.z, q.w};
}

static inline tac_wide wide_norm(tac_quat q)
{
    return wide_dot(vector_part(q), vector_part(q)) + wide_product(q.w, q.w);
}

/* To within the rounding that tac_renormalise leaves. */
static inline bool is_unit(tac_quat rotation)
{
    return magnitude(to_fixed(wide_norm(rotation)) - TAC_ONE) < 32;
}

static inline tac_fixed quat_dot(tac_quat a, tac_quat b)
{
    return total_of(plus_product(plus_dot(TAC_EMPTY_SUM, vector_part(a), vector_part(b)), a.w, b.w));
}

/* The rotation b and then a. */
static inline tac_quat compose(tac_quat a, tac_quat b)
{
    return (tac_quat){quat_dot(a, (tac_quat){b.w, b.z, -b.y, b.x}),
                      quat_dot(a, (tac_quat){-b.z, b.w, b.x, b.y}),
                      quat_dot(a, (tac_quat){b.y, -b.x, b.w, b.z}), quat_dot(a, inverse(b))};
}

static inline tac_vec3 rotate(tac_quat q, tac_vec3 a)
{
    tac_vec3 twice = cross(add(vector_part(q), vector_part(q)), a);
    return add(add_scaled(a, twice, q.w), cross(vector_part(q), twice));
}

/* A vector of the parent, as the frame sees it. */
static inline tac_vec3 into_frame(const tac_axes *frame, tac_vec3 a)
{
    return (tac_vec3){dot(frame->axis[0], a), dot(frame->axis[1], a), dot(frame->axis[2], a)};
}

static inline tac_vec3 out_of_frame(const tac_axes *frame, tac_vec3 a)
{
    const tac_vec3 *axis = frame->axis;
    return (tac_vec3){dot((tac_vec3){axis[0].x, axis[1].x, axis[2].x}, a),
                      dot((tac_vec3){axis[0].y, axis[1].y, axis[2].y}, a),
                      dot((tac_vec3){axis[0].z, axis[1].z, axis[2].z}, a)};
}

tac_axes tac_axes_of(tac_quat q);

/* `q` is not zero, and may be of any size. */
tac_quat tac_normalise_rotation(tac_quat q);

/* The rotation about `turn` by its length in radians. */
tac_quat tac_rotation_by(tac_vec3 turn);

/* Rounding leaves a product of rotations a few steps from unit length. This takes it back. */
tac_quat tac_renormalise(tac_quat q);

/* Geometry in long double, which shares no code with the engine, and seeded random numbers. */
#pragma once

#include <math.h>

#include <tactus/base.h>

typedef long double real;

#define PI 3.141592653589793238462643383279502884L

/* One step of Q32.32. */
#define STEP 0x1p-32L

typedef union vec {
    real part[3];
    struct {
        real x, y, z;
    };
} vec;

#define V(x, y, z) ((vec){{x, y, z}})

/* The columns of a matrix. For a rotation they are its axes. */
typedef struct matrix {
    vec axis[3];
} matrix;

real real_of(tac_fixed value);
vec vec_of(tac_vec3 value);
matrix matrix_of(tac_quat rotation);
tac_fixed fixed_of(real value);
tac_vec3 vec3_of(vec value);

/* A turn is an axis times an angle. */
tac_quat quat_of(vec turn);
matrix turned_by(vec turn);

vec plus(vec a, vec b);
vec minus(vec a, vec b);
vec times(vec a, real factor);
vec times_each(vec a, vec factors);
vec outer(vec a, vec b); /* the cross product */
real inner(vec a, vec b);
real norm(vec a);
vec unit(vec a);
vec to_parent(matrix frame, vec a);
vec to_local(matrix frame, vec a);

/* Each test starts from the same seed. Draw once a statement: C leaves the order of arguments open. */
void seed_random(uint64_t seed);
uint64_t random_bits(void);
uint32_t random_below(uint32_t limit);
bool one_in(uint32_t odds);
real random_between(real low, real high);
real random_size(real low, real high); /* even in its logarithm */
vec random_vec(real limit);
vec random_direction(void);

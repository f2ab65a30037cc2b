#include "engine/support/reference.h"

real real_of(tac_fixed value)
{
    return (real)value * STEP;
}

vec vec_of(tac_vec3 value)
{
    return V(real_of(value.x), real_of(value.y), real_of(value.z));
}

tac_fixed fixed_of(real value)
{
    return llroundl(value / STEP);
}

tac_vec3 vec3_of(vec value)
{
    return (tac_vec3){fixed_of(value.x), fixed_of(value.y), fixed_of(value.z)};
}

matrix matrix_of(tac_quat rotation)
{
    vec sine = vec_of((tac_vec3){rotation.x, rotation.y, rotation.z});
    return turned_by(times(unit(sine), 2 * atan2l(norm(sine), real_of(rotation.w))));
}

tac_quat quat_of(vec turn)
{
    tac_vec3 sine = vec3_of(times(unit(turn), sinl(norm(turn) / 2)));
    return (tac_quat){sine.x, sine.y, sine.z, fixed_of(cosl(norm(turn) / 2))};
}

/* Rodrigues' formula. */
matrix turned_by(vec turn)
{
    vec about = unit(turn);
    real sine = sinl(norm(turn));
    real cosine = cosl(norm(turn));
    matrix frame;
    for (int i = 0; i < 3; i++) {
        vec axis = V(i == 0, i == 1, i == 2);
        frame.axis[i] = plus(plus(times(axis, cosine), times(outer(about, axis), sine)),
                             times(about, about.part[i] * (1 - cosine)));
    }
    return frame;
}

vec plus(vec a, vec b)
{
    return V(a.x + b.x, a.y + b.y, a.z + b.z);
}

vec minus(vec a, vec b)
{
    return V(a.x - b.x, a.y - b.y, a.z - b.z);
}

vec times(vec a, real factor)
{
    return V(a.x * factor, a.y * factor, a.z * factor);
}

vec times_each(vec a, vec factors)
{
    return V(a.x * factors.x, a.y * factors.y, a.z * factors.z);
}

vec outer(vec a, vec b)
{
    return V(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

real inner(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

real norm(vec a)
{
    return sqrtl(inner(a, a));
}

vec unit(vec a)
{
    return norm(a) > 0 ? times(a, 1 / norm(a)) : a;
}

vec to_parent(matrix frame, vec a)
{
    return plus(plus(times(frame.axis[0], a.x), times(frame.axis[1], a.y)), times(frame.axis[2], a.z));
}

vec to_local(matrix frame, vec a)
{
    return V(inner(frame.axis[0], a), inner(frame.axis[1], a), inner(frame.axis[2], a));
}

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed;
}

/* SplitMix64. */
uint64_t random_bits(void)
{
    uint64_t bits = random_state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

uint32_t random_below(uint32_t limit)
{
    return (uint32_t)((random_bits() >> 32) * limit >> 32);
}

bool one_in(uint32_t odds)
{
    return random_below(odds) == 0;
}

real random_between(real low, real high)
{
    return low + (high - low) * (real)random_bits() * 0x1p-64L;
}

real random_size(real low, real high)
{
    return expl(random_between(logl(low), logl(high)));
}

vec random_vec(real limit)
{
    vec result;
    for (int i = 0; i < 3; i++)
        result.part[i] = random_between(-limit, limit);
    return result;
}

vec random_direction(void)
{
    return unit(random_vec(1));
}

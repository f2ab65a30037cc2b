#include "snapshot/coding/motion.h"

#include <math.h>
#include <stdlib.h>

enum { NEAR = TAC_FINE * 3 / 2, SPIN_ONE = 1 << 18, MOST_VELOCITY = 1 << 30 };

/* To the nearest, and halves upwards. The divisor is positive. */
static inline int64_t divide(int64_t dividend, int64_t divisor)
{
    dividend += divisor / 2;
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t within(int64_t value, int64_t bound)
{
    if (value < -bound)
        return -bound;
    return value > bound ? bound : value;
}

static inline void multiply(const int64_t a[4], const int32_t b[4], int64_t product[4])
{
    product[0] = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
    product[1] = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
    product[2] = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
    product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
}

/* Spin is kept as modified Rodrigues parameters, which turn into a quaternion and back with no root. */
void tac_guess_rotation(const tac_flight *flight, bool turns, int64_t guess[4])
{
    const int32_t *start = flight->from->words + TAC_POSITION_WORDS;
    for (int i = 0; i < 4; i++)
        guess[i] = start[i];
    if (!turns)
        return;
    int64_t turn[4], square = 0;
    for (int i = 0; i < TAC_AXIS_COUNT; i++) {
        int64_t part = within(flight->from->spin[i] * flight->ticks, SPIN_ONE);
        square += part * part;
        turn[i] = 2 * part;
    }
    square = divide(square, SPIN_ONE);
    turn[3] = SPIN_ONE - square;
    multiply(turn, start, guess);
    for (int i = 0; i < 4; i++)
        guess[i] = divide(guess[i], SPIN_ONE + square);
}

int64_t tac_missing_part(const int32_t parts[4], int missing, int64_t one)
{
    int64_t rest = one * one;
    for (int i = 0; i < 4; i++)
        rest -= i == missing ? 0 : (int64_t)parts[i] * parts[i];
    /* The root of a whole number up to 2^30 is never within 2^-18 of a half, so every machine rounds it
     * alike. */
    return rest > 0 ? (int64_t)(sqrt((double)rest) * 2 + 1) / 2 : 0;
}

/* A miss of about a step is mostly rounding, so it only nudges the estimates: an alpha-beta filter. */
static void learn_velocity(const tac_flight *flight, tac_motion *motion, int axis)
{
    const tac_motion *from = flight->from;
    tac_path path = motion->path;
    int64_t moved = ((int64_t)motion->words[axis] - from->words[axis]) * TAC_FINE;
    int64_t miss = moved - tac_travel(flight, path, axis);
    int64_t velocity = (path == TAC_PATH_STAYS ? 0 : from->velocity[axis]) + tac_pull_on(flight, path, axis);
    bool near = path != TAC_PATH_STAYS && llabs(miss) < NEAR;
    motion->fraction[axis] = (int8_t)(near ? divide(-miss, 4) : 0);
    velocity += near ? divide(miss, 4 * flight->ticks) : divide(miss, flight->ticks);
    motion->velocity[axis] = (int32_t)within(velocity, MOST_VELOCITY);
}

static void learn_spin(const tac_flight *flight, tac_motion *motion)
{
    const int32_t *start = flight->from->words + TAC_POSITION_WORDS;
    const int32_t *end = motion->words + TAC_POSITION_WORDS;
    int64_t turn[4];
    multiply((const int64_t[]){end[0], end[1], end[2], end[3]},
             (const int32_t[]){-start[0], -start[1], -start[2], start[3]}, turn);
    int64_t divisor = (flight->one * flight->one + llabs(turn[3])) * flight->ticks;
    for (int i = 0; i < TAC_AXIS_COUNT; i++) {
        int64_t spin = divide((turn[3] < 0 ? -turn[i] : turn[i]) * SPIN_ONE, divisor);
        int64_t miss = spin - flight->from->spin[i];
        if (motion->turns && llabs(miss) * flight->ticks * flight->one < SPIN_ONE)
            spin -= divide(miss, 2);
        motion->spin[i] = (int32_t)spin;
    }
}

void tac_learn_motion(const tac_flight *flight, tac_motion *motion)
{
    for (int axis = 0; axis < TAC_AXIS_COUNT; axis++)
        learn_velocity(flight, motion, axis);
    learn_spin(flight, motion);
}

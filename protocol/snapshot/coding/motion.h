/* Guessing a body's pose from an earlier one, the same on both sides. Every number stays below 2^53, whatever
 * the input, so that a double holds it. */
#pragma once

#include "snapshot/words.h"

enum { TAC_AXIS_COUNT = 3, TAC_MOST_GRAVITY = 1 << 30 };

/* Parts of a step. */
enum { TAC_FINE_SHIFT = 8, TAC_FINE = 1 << TAC_FINE_SHIFT };

typedef enum tac_path { TAC_PATH_STAYS, TAC_PATH_COASTS, TAC_PATH_FALLS, TAC_PATH_COUNT } tac_path;

/* A body as one snapshot had it, and what the snapshots before that one showed of its motion. */
typedef struct tac_motion {
    uint64_t tick;
    int32_t words[TAC_POSE_WORDS];
    int32_t velocity[TAC_AXIS_COUNT];   /* 256ths of a step, each tick */
    int32_t spin[TAC_AXIS_COUNT];       /* the axis times tan(angle / 4) each tick, in 2^-18 */
    int8_t fraction[TAC_AXIS_COUNT];    /* where it seems to be within its step, in 256ths */
    uint8_t misses[TAC_AXIS_COUNT + 1]; /* how badly each axis, and the rotation, was last guessed */
    uint8_t path;
    bool turns, asleep;
} tac_motion;

/* How a guess is made. Gravity is in 256ths of a step for each tick squared. */
typedef struct tac_flight {
    const tac_motion *from;
    int64_t ticks; /* 1 to TAC_LONGEST_FLIGHT */
    const int32_t *gravity;
    int64_t one; /* 1 in steps of rotation */
} tac_flight;

enum { TAC_LONGEST_FLIGHT = 255 };

static inline int64_t tac_pull_on(const tac_flight *flight, tac_path path, int axis)
{
    return path == TAC_PATH_FALLS ? flight->gravity[axis] * flight->ticks : 0;
}

/* In 256ths of a step from the word that it starts at. */
static inline int64_t tac_travel(const tac_flight *flight, tac_path path, int axis)
{
    if (path == TAC_PATH_STAYS)
        return 0;
    const tac_motion *from = flight->from;
    return from->fraction[axis] +
           (from->velocity[axis] + ((tac_pull_on(flight, path, axis) + 1) >> 1)) * flight->ticks;
}

static inline int64_t tac_guess_position(const tac_flight *flight, tac_path path, int axis)
{
    return flight->from->words[axis] + ((tac_travel(flight, path, axis) + TAC_FINE / 2) >> TAC_FINE_SHIFT);
}

void tac_guess_rotation(const tac_flight *flight, bool turns, int64_t guess[4]);

/* The part of a rotation that makes its length 1, given the other three, without its sign. */
int64_t tac_missing_part(const int32_t parts[4], int missing, int64_t one);

/* Fills in the velocity, fraction and spin of a motion whose words, path and `turns` are known. */
void tac_learn_motion(const tac_flight *flight, tac_motion *motion);

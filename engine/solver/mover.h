/* A body during the substeps. Its velocity stays 64 bits wide: the solver sees and changes the upper
 * ones, in its record, and the rest are kept here, so the body takes the solver's change but not its
 * rounding. */
#pragma once

#include "dynamics/continuous.h"

#include "solver/kernel.h"

/* The bits of Q32.32 that a speed's record lacks, and those that a sum of speeds leaves to `fine_travel`. */
enum { TAC_REST_BITS = 32 - TAC_SPEED_BITS, TAC_FINE_BITS = 8 };

/* These are laid out as records of speeds, so the lanes work on all the parts at once. */
typedef struct tac_mover {
    tac_body_record rest;                /* Q.32: the speed less what the record holds */
    tac_body_record travel, fine_travel; /* Q.12 and Q.32: the sum of the speeds at which it moved */
} tac_mover;

typedef struct tac_mover_forces {
    tac_body_record kick, kick_rest; /* added each substep */
    tac_body_record loss;            /* Q1.30: the share of a speed that a substep takes away */
} tac_mover_forces;

#define TAC_WORLD_AXES                        \
    {                                         \
        {                                     \
            {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, \
            {                                 \
                0, 0, TAC_ONE                 \
            }                                 \
        }                                     \
    }

/* How a body began the tick. */
typedef struct tac_outset {
    tac_vec3 spin;
    bool forced, supported;
    bool is_round; /* any axes are principal, so it takes the world's */
    uint8_t locks;
    tac_axes principal; /* unless it is round */
} tac_outset;

typedef struct tac_packed_rotation {
    int32_t parts[4]; /* Q1.30 */
} tac_packed_rotation;

/* Mover i owns record i + 1. */
typedef struct tac_mover_job {
    const tac_world *world;
    const tac_solver_terms *terms;
    const uint32_t *bodies; /* slots, for the movers that are bodies */
    /* By record: not 0 if the body has a contact, a plain ball joint, or any other joint. */
    const uint32_t *colours, *ball_colours, *row_colours;
    tac_flight *flights; /* in the order of `awake` */
    tac_mover *movers;
    tac_outset *outsets;
    tac_mover_forces *forces; /* by record; the first is for all that only fall */
    bool *only_falls;         /* by mover */
    tac_body_record *speeds, *moves;
    tac_body_record
        *unpushed; /* the speeds, less what contacts and plain ball joints have added in this substep */
    tac_arm_frame *frames;
    bool warm; /* a substep begins with their push of the last */
    bool has_joints;
    tac_packed_rotation *rotations; /* by record, of the bodies that have joints */
    tac_arm_frame *inverse_frames;  /* of those with `row_colours`: they turn an arm back into a torque */
} tac_mover_job;

static inline bool has_joints(const tac_mover_job *job, uint32_t record)
{
    return (job->ball_colours[record] | job->row_colours[record]) != 0;
}

static inline const tac_mover_forces *forces_on(const tac_mover_job *job, uint32_t index)
{
    return &job->forces[job->only_falls[index] ? 0 : index + 1];
}

static inline const tac_axes *principal_of(const tac_outset *outset)
{
    static const tac_axes of_world = TAC_WORLD_AXES;
    return outset->is_round ? &of_world : &outset->principal;
}

/* `half` is TAC_LINEAR or TAC_SPIN. */
static inline tac_vec3 joined(const tac_body_record *upper, int bits, const tac_body_record *lower, int half)
{
    return add(widened_vector(upper->parts + half, 32 - bits), widened_vector(lower->parts + half, 32));
}

static inline tac_vec3 speed_of(const tac_mover_job *job, uint32_t index, int half)
{
    return joined(&job->speeds[index + 1], TAC_REST_BITS, &job->movers[index].rest, half);
}

static inline tac_vec3 travel_of(const tac_mover *mover, int half)
{
    return joined(&mover->travel, TAC_REST_BITS + TAC_FINE_BITS, &mover->fine_travel, half);
}

/* Divides by a whole number. The reciprocal has 62 fraction bits, so the result is right to the last. */
typedef struct tac_divisor {
    int64_t reciprocal;
} tac_divisor;

static inline tac_divisor divisor_of(uint32_t value)
{
    return (tac_divisor){(INT64_C(1) << 62) / value};
}

static inline tac_vec3 over(tac_vec3 a, tac_divisor by)
{
    for (int i = 0; i < 3; i++)
        *part_of(&a, i) = (tac_fixed)((wide_product(part(a, i), by.reciprocal) + (INT64_C(1) << 61)) >> 62);
    return a;
}

static inline void set_frame(tac_arm_frame *frame, const tac_axes *arms)
{
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 4; i++)
            frame->rows[row][i] =
                i < 3 ? (int32_t)round_off(part(arms->axis[row], i), 32 - TAC_LENGTH_BITS) : 0;
}

static inline __attribute__((always_inline)) tac_body *body_with_next_fetched(const tac_mover_job *job,
                                                                              uint32_t index, uint32_t end)
{
    enum { AHEAD = 4 };
    if (index + AHEAD < end)
        prefetch(&job->world->bodies.items[job->bodies[index + AHEAD]], sizeof(tac_body));
    return &job->world->bodies.items[job->bodies[index]];
}

/* Sets the first of `forces`. */
void tac_start_fall(const tac_mover_job *job);

/* Each takes a tac_mover_job and a range of its movers. */
tac_task tac_start_movers, tac_finish_movers;

/* To the world's top speed. */
void tac_limit_mover(const tac_mover_job *job, uint32_t index);

/* The passes take a body to be free along every axis. This takes back what they did along locked ones. */
tac_task tac_hold_locks;

/* A moving kinematic body may be kilometres long. So each of its contacts gets a mover of its own, which
 * moves as the kinematic body does at the centre of the dynamic `load`, and shares that one's levers. */
void tac_start_guide(const tac_mover_job *job, uint32_t index, const tac_body *kinematic,
                     const tac_body *load);

void tac_advance_kinematic(const tac_world *world, tac_body *body, tac_flight *flight);

/* Between joints and the lanes. What differs from one type of joint to the next is worked out here, one joint
 * at a time and in 64 bits, and handed to the lanes as a list of rows that all follow one law. */
#pragma once

#include "dynamics/islands.h"
#include "joints/measure.h"
#include "solver/mover.h"

typedef enum tac_drive_role { TAC_DRIVE_SPRING, TAC_DRIVE_MOTOR, TAC_DRIVE_LIMIT } tac_drive_role;

/* A spring, motor or limit through one tick. */
typedef struct tac_drive_terms {
    uint8_t role, axis;
    bool limited;  /* a motor's axis is, and its limit is the next drive */
    bool is_stiff; /* a spring is too much so to swing */
    int32_t keep;  /* Q1.30: the share of a spring's impulse that does not give way */
    tac_fixed low; /* a spring's target, a motor's speed or a lower limit */
    tac_fixed high;
    tac_fixed stiffness; /* per second: a spring's push for each metre or radian */
    tac_fixed bound;     /* the largest impulse over the reduced mass */
} tac_drive_terms;

/* Most joints hold two anchors together. The lanes follow those by themselves, from these numbers. */
typedef struct tac_pin_terms {
    tac_anchoring anchoring;
    int32_t scale;
    int32_t first_row;       /* of the three, or -4 if the joint is not left to the lanes */
    int32_t twist_scales[2]; /* Q7.24: the root, times the smaller reach over the side's own */
} tac_pin_terms;

enum { TAC_NOT_PINNED = -4 };

/* All that a plain ball joint needs. The lanes load it in runs of four. */
typedef struct tac_ball_terms {
    tac_anchoring anchoring;
    int32_t share_b, impulse[3];
} tac_ball_terms;

/* Any other joint through one tick. */
typedef struct tac_joint_terms {
    /* The lanes load these in runs of eight. */
    int32_t records[2], share_b, row_count;
    int32_t roots[2];         /* Q1.30: of each side's share, but no less than 1/64; 0 for the ground */
    int32_t inverse_roots[2]; /* Q7.24 */
    tac_pin_terms pin;

    tac_joint_push held; /* as the tick begins */
    uint32_t drive_count;
    unsigned measured; /* a set of axes */

    tac_joint *joint;
    const tac_body *ends[2];
    const tac_drive_terms *drives;
    tac_vec3 local_levers[2];
    tac_fixed inverse_reaches[2]; /* 0 unless dynamic */
    tac_fixed gauge;              /* a quarter of the smaller reach: it turns an angular row into a speed */
    tac_fixed span;               /* the longest lever or reach of a dynamic side, up to 1 km */
    tac_fixed fastest_push;
    bool guided; /* by a moving kinematic body */
} tac_joint_terms;

typedef struct tac_joint_job {
    const tac_world *world;
    const tac_group *group;
    tac_ball_terms *balls; /* in the group's order; each joint uses its place in one of these two */
    tac_joint_terms *terms;
    tac_drive_terms *drives;
    const tac_mover_job *movers;

    tac_spring spring; /* of locked axes and limits */
    uint32_t substeps_taken;
} tac_joint_job;

static inline size_t joint_lane_size(const tac_group *group)
{
    return TAC_JOINT_HEAD_BYTES + (size_t)group->joint_rows * TAC_JOINT_ROW_BYTES;
}

/* Takes a tac_joint_job and a range of its group's joints. */
tac_task tac_start_joints;

enum {
    TAC_ROW_LOCKED = 1,
    TAC_ROW_ANGULAR = 2,
    TAC_ROW_SPRING = 4, /* its push is a real force, which the relax pass must not take back */
    TAC_ROW_FLAGS = 7
};

/* Q11.20. As a speed, it leaves that side open; as a bound, it is none. */
enum { TAC_ROW_OPEN = 1000 << TAC_SPEED_BITS };

/* A row asks for a speed from `low` to `high`, with an impulse of at most `bound`. A soft pass keeps only a
 * share of that impulse, and takes `push` from it. All four are Q11.20. */
typedef struct tac_stated_row {
    int32_t direction[3]; /* Q7.24, no longer than 1 */
    int32_t low, high, push, bound;
    int32_t keep; /* Q1.30, with the flags in its last bits */
} tac_stated_row;

/* A lever may be far longer than its body. So levers and linear rows are scaled down together, by a power of
 * two, until neither is longer than a reach. */
typedef struct tac_stated_joint {
    int32_t levers[2][3]; /* Q7.24, in reaches */
    int32_t scale, unused;
    tac_stated_row rows[TAC_MOST_JOINT_ROWS]; /* the locked ones first */
} tac_stated_joint;

/* How often levers must be halved, given in reaches. */
static inline int halvings_for(const tac_vec3 levers[2])
{
    tac_fixed size = rough_length(levers[0]) | rough_length(levers[1]);
    return size < TAC_ONE ? 0 : 32 - __builtin_clzll((uint64_t)size);
}

static inline int32_t keep_of(tac_spring spring)
{
    return ((1 << TAC_UNIT_BITS) - spring.softness) & ~TAC_ROW_FLAGS;
}

static inline bool needs_statement(const tac_joint_terms *terms)
{
    return terms->pin.first_row == TAC_NOT_PINNED || terms->measured != 0;
}

/* Per second: the push of a locked axis or a limit, for each metre or radian. */
static inline tac_fixed stiffness_of(tac_spring spring)
{
    return (int64_t)spring.bias_rate * ((1 << TAC_UNIT_BITS) - spring.softness) >> (TAC_UNIT_BITS - 16);
}

/* As its bodies now stand. The levers and the linear rows of a pin are left out. Moves the joint's `travel`
 * on. */
void tac_state_joint(const tac_joint_job *job, const tac_joint_terms *terms, tac_stated_joint *stated);

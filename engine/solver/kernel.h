/* The solver of contacts and joints, as the rest of the engine sees it. Its source, passes.h, is compiled
 * once for each instruction set, and all give the same bits. */
#pragma once

#include "dynamics/islands.h"
#include "lanes/sets.h"

/* A body's speeds (Q11.20 m/s), or how far it has moved this tick (Q7.24 m). Spin is about the principal
 * axes, times the radius of gyration of each, so it is a speed too. */
enum { TAC_LINEAR = 0, TAC_SPIN = 4, TAC_RECORD_SIZE = 8 };
typedef struct tac_body_record {
    int32_t parts[TAC_RECORD_SIZE];
} tac_body_record;

/* Record 0 stands for everything that is still and cannot be moved. It is zero, and never written. */
enum { TAC_GROUND = 0 };

/* Turns a torque about an anchor, in world axes, into the arm that the body's spin sees: each row is a
 * principal axis, times reach over radius of gyration. Q7.24, up to 64. */
typedef struct tac_arm_frame {
    int32_t rows[3][4]; /* the lanes load runs of four */
} tac_arm_frame;

/* A damped spring, as one substep of the solver sees it. */
typedef struct tac_spring {
    int32_t bias_rate; /* Q15.16, per second: the parting speed that a metre of overlap asks for */
    int32_t softness;  /* Q1.30: the share of an impulse that gives way */
} tac_spring;

typedef struct tac_solver_terms {
    tac_spring between_bodies, against_ground;
    int32_t substeps, substep_rate;
    int32_t substep; /* Q.32 s */
    tac_spring of_joints;
    int32_t widest_gap;              /* Q7.24: no pair can close more in one substep */
    int32_t bounce_speed, top_speed; /* Q11.20 */
} tac_solver_terms;

/* Contacts or joints, in blocks of one per lane. No two of a block share a dynamic body. */
typedef struct tac_lane_job {
    void *blocks;
    tac_link *links; /* one for each lane */
    char *items;     /* the array that they index, of tac_manifold, tac_joint_terms or tac_ball_terms */
    size_t item_size;
    tac_body_record *speeds, *moves;
    const tac_arm_frame *frames;
    const tac_solver_terms *terms;
    const struct tac_mover_job *movers;
    const struct tac_joint_job *joints;
    bool streams; /* the blocks outgrow the cache of a core, so each is asked for ahead of time */
    bool is_last; /* of the substeps: the relax pass stores each block while it is at hand */
} tac_lane_job;

/* NULL for an empty lane. */
static inline void *item_in(const tac_lane_job *job, size_t lane)
{
    uint32_t item = job->links[lane].item;
    return item == TAC_NONE ? NULL : job->items + item * job->item_size;
}

typedef enum tac_pass {
    TAC_PASS_PREPARE,    /* builds the rows from the manifolds */
    TAC_PASS_WARM_START, /* applies the last impulses again; only TAC_JOINTS need it */
    TAC_PASS_SOLVE,      /* pushes overlaps apart, softly */
    TAC_PASS_RELAX,      /* after the move: takes that push back out of the speeds, and adds friction */
    TAC_PASS_STORE,      /* leaves the impulses in the manifolds */
    TAC_PASS_BOUNCE,
    TAC_PASS_COUNT
} tac_pass;

/* In the order of a pass. Contacts come last, so that a joint gives way before the ground does. */
typedef enum tac_link_kind { TAC_JOINTS, TAC_BALLS, TAC_CONTACTS, TAC_LINK_KINDS } tac_link_kind;

typedef struct tac_kernel {
    const char *name;
    uint32_t lanes;
    /* Each takes a tac_lane_job and a range of its blocks. */
    tac_task *passes[TAC_LINK_KINDS][TAC_PASS_COUNT];
    /* Each takes a tac_mover_job and a range of its movers: see solver/mover_kernel.h. */
    tac_task *kick, *swap_pushes, *advance;
    /* Or NULL. If there is one, it takes the movers, whose records have eight numbers, and small groups. */
    const struct tac_kernel *(*narrower)(void);
} tac_kernel;

enum { TAC_WIDEST_BLOCK = 16, TAC_BYTES_PER_LANE = 464 };

/* What one lane of a block of joints takes. */
enum { TAC_JOINT_HEAD_BYTES = 176, TAC_JOINT_ROW_BYTES = 64, TAC_BALL_BYTES = 192 };

const tac_kernel *tac_four_lane_kernel(void); /* only with TAC_HAS_FOUR_LANES */
const tac_kernel *tac_portable_kernel(void);
const tac_kernel *tac_avx2_kernel(void);   /* only on x86-64 */
const tac_kernel *tac_avx512_kernel(void); /* likewise */
const tac_kernel *tac_choose_kernel(const tac_host *host);

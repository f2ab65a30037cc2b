/* A body during the substeps. Its velocity stays 64 bits wide: the solver sees and changes the upper
 * ones, in its record, and the rest are kept here, so the body takes the solver's change but not its
 * rounding. */
#pragma once

#include "dynamics/continuous.h"

#include "solver/kernel.h"

/* Each pair of vectors is the linear part and then the spin, all in m/s. */
typedef struct tac_mover {
    tac_vec3 rest[2];   /* the speed less what the record holds */
    tac_vec3 kick[2];   /* added each substep */
    tac_vec3 travel[2]; /* the sum of the speeds at which it moved */
    tac_fixed decay[2]; /* the share of a speed that is left after a substep */
    tac_vec3 first_spin;
    tac_axes principal;
    bool forced, supported;
    uint8_t locks;
} tac_mover;

/* The rotation of a body with joints, through the substeps. */
typedef struct tac_turner {
    tac_quat rotation;
    tac_axes rates; /* with 44 fraction bits: each gives a substep's turn about an axis of the world, from the
                       spin */
} tac_turner;

/* Mover i owns record i + 1. */
typedef struct tac_mover_job {
    const tac_world *world;
    const uint32_t *bodies;                  /* slots, for the movers that are bodies */
    const uint32_t *colours, *joint_colours; /* by record; not 0 if the body has a contact, or a joint */
    tac_flight *flights;                     /* in the order of `awake` */
    tac_mover *movers;
    tac_body_record *speeds, *moves;
    tac_arm_frame *frames;
    /* By record, of the bodies that have joints. The frames turn an arm back into a torque. */
    tac_turner *turners;
    tac_arm_frame *inverse_frames;
    tac_arm_frame *attitudes; /* likewise: each one's rotation as a matrix, in Q1.30 */
} tac_mover_job;

/* Each takes a tac_mover_job and a range of its movers. */
tac_task tac_start_movers, tac_kick_movers, tac_advance_movers, tac_finish_movers;

tac_vec3 tac_centre_so_far(const tac_mover_job *job, uint32_t record);

/* The passes take a body to be free along every axis. This takes back what they did along locked ones. */
tac_task tac_hold_locks;

/* A moving kinematic body may be kilometres long. So each of its contacts gets a mover of its own, which
 * moves as the kinematic body does at the centre of the dynamic `load`, and shares that one's levers. */
void tac_start_guide(const tac_mover_job *job, uint32_t index, const tac_body *kinematic,
                     const tac_body *load);

void tac_advance_kinematic(const tac_world *world, tac_body *body, tac_flight *flight);

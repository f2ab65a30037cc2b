/* What a joint bears, and its breaking. */
#pragma once

#include "joints/measure.h"

/* On body B, at its anchor. */
typedef struct tac_load {
    tac_vec3 force, torque;
} tac_load;

tac_load tac_load_of(const tac_world *world, const tac_joint *joint, const tac_joint_pose *pose);

/* The mass that an impulse between two bodies meets. At least one is dynamic; NULL stands for the world. */
tac_fixed tac_reduced_mass(const tac_body *a, const tac_body *b);

/* After the solve: removes the joints that bore too much. */
void tac_break_joints(tac_world *world);

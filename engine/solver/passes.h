/* All the passes of a kernel, for the one file that compiles them for each instruction set. */
#pragma once

#include "solver/ball_kernel.h"
#include "solver/contact_kernel.h"
#include "solver/joint_kernel.h"
#include "solver/mover_kernel.h"

/* clang-format off */
static const tac_kernel kernel = {
    LANES_NAME, LANES,
    {[TAC_BALLS] = {prepare_balls, NULL, solve_balls, relax_balls, NULL, bounce_balls},
     [TAC_JOINTS] = {prepare_joints, warm_start_joints, solve_joints, relax_joints, store_joints, bounce_joints},
     [TAC_CONTACTS] = {prepare_contacts, NULL, solve_contacts, relax_contacts, store_contacts, bounce_contacts}},
    kick_movers, swap_pushes, advance_movers};
/* clang-format on */

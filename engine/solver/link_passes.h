/* The passes of a kernel over contacts and joints. */
#pragma once

#include "solver/ball_kernel.h"
#include "solver/contact_kernel.h"
#include "solver/joint_kernel.h"

/* clang-format off */
#define TAC_LINK_PASSES \
    {[TAC_BALLS] = {prepare_balls, NULL, solve_balls, relax_balls, NULL, bounce_balls}, \
     [TAC_JOINTS] = {prepare_joints, warm_start_joints, solve_joints, relax_joints, store_joints, bounce_joints}, \
     [TAC_CONTACTS] = {prepare_contacts, NULL, solve_contacts, relax_contacts, store_contacts, bounce_contacts}}
/* clang-format on */

/* All the passes of a kernel, for the one file that compiles them for each instruction set. */
#pragma once

#include "solver/contact_kernel.h"
#include "solver/joint_kernel.h"

/* clang-format off */
#define KERNEL_NAMED(name) \
    {name, LANES, \
     {[TAC_PASS_PREPARE] = prepare, [TAC_PASS_WARM_START] = warm_start, [TAC_PASS_SOLVE] = solve, \
      [TAC_PASS_RELAX] = relax, [TAC_PASS_STORE] = store, [TAC_PASS_BOUNCE] = bounce}, \
     {[TAC_PASS_PREPARE] = prepare_joints, [TAC_PASS_WARM_START] = warm_start_joints, \
      [TAC_PASS_SOLVE] = solve_joints, [TAC_PASS_RELAX] = relax_joints, [TAC_PASS_STORE] = store_joints, \
      [TAC_PASS_BOUNCE] = bounce_joints}}
/* clang-format on */

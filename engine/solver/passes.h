/* All the passes of a kernel, for the one file that compiles them for each instruction set. */
#pragma once

#include "solver/ball_kernel.h"
#include "solver/contact_kernel.h"
#include "solver/joint_kernel.h"

/* clang-format off */
#define PASSES_OF(links) \
    {[TAC_PASS_PREPARE] = prepare_##links, [TAC_PASS_WARM_START] = warm_start_##links, \
     [TAC_PASS_SOLVE] = solve_##links, [TAC_PASS_RELAX] = relax_##links, [TAC_PASS_STORE] = store_##links, \
     [TAC_PASS_BOUNCE] = bounce_##links}

static const tac_kernel kernel = {
    LANES_NAME, LANES,
    {[TAC_BALLS] = PASSES_OF(balls), [TAC_JOINTS] = PASSES_OF(joints), [TAC_CONTACTS] = PASSES_OF(contacts)}};
/* clang-format on */

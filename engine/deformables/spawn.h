#pragma once

#include "commands/rules.h"

/* For spawn_rope, spawn_cloth and spawn_soft_body alike. */
extern const tac_op_rules tac_spawn_deformable_rules;

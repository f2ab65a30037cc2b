/* The commands that change a living body or the world's settings. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_set_body_rules, tac_add_shapes_rules, tac_remove_shape_rules,
    tac_set_world_rules;

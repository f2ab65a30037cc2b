/* Adding, changing and removing joints. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_add_joint_rules, tac_set_joint_rules, tac_remove_joint_rules;

/* The commands that push one body. */
#pragma once

#include "commands/rules.h"

/* The first is for forces and torques alike. */
extern const tac_op_rules tac_hold_rules, tac_impulse_rules, tac_cancel_force_rules;

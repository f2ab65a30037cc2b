/* Giving a body a space, and taking it away. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_set_space_rules, tac_remove_space_rules;

/* For a command's field `space`. */
tac_status tac_plan_find_space(const tac_plan *plan, tac_ref host, tac_id *space, tac_error *error);

/* Setting and removing fields, and explosions. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_set_field_rules, tac_remove_field_rules, tac_explode_rules;

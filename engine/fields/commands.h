/* Setting and removing fields, and explosions. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_set_field_rules, tac_remove_field_rules, tac_explode_rules;

/* What `explode` does to one body. */
void tac_blast_body(tac_world *world, uint32_t slot, const tac_explode *blast);

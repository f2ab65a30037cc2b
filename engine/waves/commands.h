/* Spawning waves. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_spawn_waves_rules;

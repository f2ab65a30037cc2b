/* Spawning an emitter, and changing it. */
#pragma once

#include "commands/rules.h"

extern const tac_op_rules tac_spawn_particles_rules, tac_set_emitter_rules;

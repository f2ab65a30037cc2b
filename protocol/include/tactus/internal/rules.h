/* The other side of tactus/rules.h. */
#pragma once

#include <tactus/internal/wire.h>
#include <tactus/rules.h>

/* For whoever runs hooks: what it passes as `rules` starts with a pointer to one of these. */
typedef struct tac_rule_calls {
    tac_status (*submit)(tac_rules *rules, const tac_command *command, tac_id *spawned, tac_error *error);
    /* Takes a "message" or "lend". May be NULL. */
    tac_status (*post)(tac_rules *rules, const tac_message *message, tac_error *error);
} tac_rule_calls;

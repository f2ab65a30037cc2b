/* Running the game's hooks on a predicted tick. What they submit lives until the next rollback. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/rules.h>

/* Starts zeroed, but for its hooks. */
typedef struct tac_guesses {
    const tac_rule_calls *calls; /* first, since hooks get this struct as their tac_rules */
    tac_hooks hooks;
    uint32_t ids_used; /* of the server's issuer */
    TAC_LIST(tac_command) commands;
    tac_arena arena;
} tac_guesses;

void tac_guesses_free(tac_guesses *guesses);

/* Opens the coming tick of `world` as the server does. `stepped` has the same state, and the events of the
 * step that made it. */
void tac_guesses_open_tick(tac_guesses *guesses, const tac_world *stepped, tac_world *world);

/* The player's own commands and inputs that the confirmed world does not hold yet. */
#pragma once

#include <tactus/internal/codec.h>
#include <tactus/internal/list.h>
#include <tactus/world.h>

typedef struct tac_action {
    uint64_t sequence; /* 0 for an input */
    uint64_t tick, expires;
    bool answered; /* `tick` is then the server's */
    tac_command command;
    tac_arena arena;
} tac_action;

/* In the order of sending. Starts zeroed. */
typedef TAC_LIST(tac_action) tac_actions;

void tac_actions_free(tac_actions *actions);

/* Copies the command and builds its geometry, once for all rollbacks. If that fails, the command is only
 * not predicted. */
void tac_actions_add(tac_actions *actions, tac_action action);
void tac_actions_take_answer(tac_actions *actions, uint64_t sequence, bool applied, uint64_t tick);

/* The server has applied this input at this tick, or, with `input` NULL, refused all for the body. */
void tac_actions_take_input(tac_actions *actions, tac_id body, const tac_command *input, uint64_t tick);

/* Drops what `tick` holds. An input has no answer, so one that has not shown after `patience` ticks is taken
 * to have changed nothing. */
void tac_actions_settle(tac_actions *actions, uint64_t tick, uint64_t patience);

/* Applies those of the world's coming tick, as the server will. If that is the first unconfirmed tick, it
 * takes those that are late too. Only memory can make it fail. */
tac_status tac_actions_apply(const tac_actions *actions, tac_world *world, bool first, tac_error *error);

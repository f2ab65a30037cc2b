/* The part of taking a command that needs only its message, and costs in proportion to that. Any thread may
 * do it beforehand. Each step does nothing if it is done already. */
#pragma once

#include <tactus/internal/wire.h>

/* Starts zeroed. */
typedef struct tac_command_draft {
    /* What the command claims to be, read without trusting it, so that even a malformed or unread one uses up
     * the ids that its sender expects. */
    uint64_t parts, spawns;

    bool is_decoded;
    tac_error fault;  /* of that */
    bool has_command; /* which lies in the arena */
    tac_command command;
    tac_arena arena;
} tac_command_draft;

/* Fills in `parts` and `spawns`. */
void tac_outline_command(tac_command_draft *draft, const tac_message *message);

/* Fills in all of it. */
void tac_draft_command(tac_command_draft *draft, const tac_message *message);

void tac_command_draft_free(tac_command_draft *draft);

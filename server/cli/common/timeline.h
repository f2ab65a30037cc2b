/* A saved world or a replay, as states that follow one another. */
#pragma once

#include <tactus/internal/replay.h>

#include "terminal/report.h"

/* Starts zeroed. */
typedef struct cli_timeline {
    const char *name;
    tac_world *world;
    uint64_t checksum; /* of that tick, as the file records it */
    bool ended;

    FILE *file;
    tac_buffer bytes; /* all of a file that is no replay, or the start of one that is */
    tac_replay_reader *reader;
} cli_timeline;

/* Each prints why it fails. */

/* Leaves it at its first state. A desync report is left in `bytes`, with no
 * world. It must not move, and must be closed even after a failure. */
cli_exit cli_timeline_open(cli_timeline *line, const char *path, uint64_t size_limit);

/* Simulates the next tick, or sets `ended`. */
cli_exit cli_timeline_advance(cli_timeline *line);
void cli_timeline_close(cli_timeline *line);

/* Applies a tick's commands and steps, and prints nothing. A command that is refused now and was not then
 * shows in the checksum. */
tac_status cli_simulate_tick(tac_world *world, const tac_replay_item *tick, tac_error *error);

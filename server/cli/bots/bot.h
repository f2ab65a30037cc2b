/* One player that spawns a ball and rolls it from place to place. */
#pragma once

#include <tactus/client.h>

typedef struct cli_bot_totals {
    uint64_t joined, applied, refused, checked, desyncs, disconnects, resumes, closed;
    uint64_t first_tick, last_tick, worst_round_trip;
    tac_error first_refusal, first_failure;
} cli_bot_totals;

/* Starts zeroed, but for the first four. */
typedef struct cli_bot {
    tac_client *client;
    bool uses_inputs, draws;
    const char *reports; /* the folder for desync reports; may be NULL */

    tac_error interruption; /* why it has no link; TAC_OK while it has one */
    double next_frame;      /* seconds */
    tac_id ball;
    uint64_t spawn_sequence; /* 0 once the spawn is answered */
    uint64_t next_move;      /* a tick */
    uint64_t random;
    double goal_x, goal_z, last_x, last_z;
} cli_bot;

/* Acts on what has come, without waiting. Returns when it is next due, in seconds. */
double cli_bot_play(cli_bot *bot, double now, cli_bot_totals *totals);

/* One that is still trying to resume counts as disconnected. */
void cli_bot_finish(cli_bot *bot, cli_bot_totals *totals);

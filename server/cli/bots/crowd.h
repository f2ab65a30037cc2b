/* Many bots on one thread. */
#pragma once

#include <tactus/session.h>

#include "terminal/report.h"

typedef struct cli_crowd_options {
    uint64_t count;
    double seconds;
    uint32_t mode;
    bool json;
    const char *key_file, *token_key, *server_key, *room, *reports, *receipts;
    uint64_t snapshot_rate, position_bits, rotation_bits, budget;
    bool inputs, predict;
    uint64_t max_input_delay;
    uint64_t round_trip, jitter, burst, seed;
    double loss, duplicates, reordering;
} cli_crowd_options;

/* Plays, and prints the totals. */
cli_exit cli_run_crowd(const cli_crowd_options *options, const char *url, const tac_join *join);

/* A line on standard error that shows how far long work has come. Only a terminal gets it, and only
 * once the work has lasted half a second. */
#pragma once

#include <tactus/base.h>

typedef struct cli_progress {
    const char *unit;
    uint64_t total;
    uint64_t started, next_draw; /* ns */
    bool enabled, visible;
} cli_progress;

/* `unit` is a plural such as "ticks". `total` is 0 if unknown. */
cli_progress cli_progress_start(const char *unit, uint64_t total);

/* Cheap enough to call every tick. */
void cli_progress_update(cli_progress *progress, uint64_t done);

/* Wipes the line: call it before printing anything else, and at the end. */
void cli_progress_clear(cli_progress *progress);

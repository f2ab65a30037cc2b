#include "terminal/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <uv.h>

enum { QUIET_NS = 500000000, REDRAW_NS = 100000000 };

#define WIPE_LINE "\r\033[K"

cli_progress cli_progress_start(const char *unit, uint64_t total)
{
    const char *terminal = getenv("TERM");
    bool dumb = terminal && strcmp(terminal, "dumb") == 0;
    uint64_t now = uv_hrtime();
    return (cli_progress){.unit = unit,
                          .total = total,
                          .started = now,
                          .next_draw = now + QUIET_NS,
                          .enabled = isatty(STDERR_FILENO) && !dumb};
}

static void draw(const cli_progress *progress, uint64_t done, uint64_t now)
{
    fprintf(stderr, WIPE_LINE "%" PRIu64, done);
    if (done > 0 && done <= progress->total) {
        double share = (double)done / (double)progress->total;
        double seconds_left = (double)(now - progress->started) / 1e9 * (1 - share) / share;
        fprintf(stderr, " of %" PRIu64 " %s (%.0f%%), about %.0f s left", progress->total, progress->unit,
                100 * share, seconds_left);
    } else {
        fprintf(stderr, " %s", progress->unit);
    }
    fflush(stderr);
}

void cli_progress_update(cli_progress *progress, uint64_t done)
{
    if (!progress->enabled)
        return;
    uint64_t now = uv_hrtime();
    if (now < progress->next_draw)
        return;
    draw(progress, done, now);
    progress->next_draw = now + REDRAW_NS;
    progress->visible = true;
}

void cli_progress_clear(cli_progress *progress)
{
    if (!progress->visible)
        return;
    fputs(WIPE_LINE, stderr);
    fflush(stderr);
    progress->visible = false;
}

/* What `tactus verify` found of one file, as a line of JSON. */
#pragma once

#include <tactus/replay.h>

#include "report.h"

typedef struct cli_finding {
    const char *subject;
    tac_verdict verdict;
    tac_replay_report report;
} cli_finding;

/* `status` is the file's. It fails only if it cannot write. */
cli_exit cli_print_finding(const cli_finding *finding, cli_exit status);

#include "import/stage.h"

#include <stdio.h>

#include "terminal/progress.h"

void cli_show_stage(const char *stage)
{
    if (cli_progress_start(NULL, 0).enabled)
        fprintf(stderr, "\r\033[K%s%s", stage ? stage : "", stage ? "...\r" : "");
}

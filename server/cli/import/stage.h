/* A line on a terminal that says what the importer is doing. Its stages cannot tell how long they will take.
 */
#pragma once

/* Replaces the line. NULL wipes it: do that before printing anything else. */
void cli_show_stage(const char *stage);

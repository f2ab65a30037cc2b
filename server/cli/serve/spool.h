/* Standard error by way of a thread, so that a reader who stalls holds up nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Between the two, lines wait in memory. The second gives up on a reader who takes nothing for two seconds.
 */
void cli_spool_start(void);
void cli_spool_end(void);

/* False if so much waits that the line is left out. With no thread it is written at once. */
bool cli_spool_write(const void *line, size_t size);

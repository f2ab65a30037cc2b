/* Memory for a program that does one job and has nothing to keep: if it runs out, the program says so and
 * exits with status 2. No file is open for writing while these are in use. */
#pragma once

#include <stdlib.h>

#include <tactus/internal/list.h>

_Noreturn void cli_exit_out_of_memory(void);

/* Zeroed, and never NULL. */
void *cli_allocate(size_t count, size_t size);

/* For a TAC_LIST. */
#define APPEND(list, item)                                                 \
    do {                                                                   \
        if ((list).count == (list).capacity && !TAC_LIST_RESERVE(list, 1)) \
            cli_exit_out_of_memory();                                      \
        (list).items[(list).count] = (item);                               \
        (list).count++;                                                    \
    } while (0)

#include "import/memory.h"

#include <stdio.h>

_Noreturn void cli_exit_out_of_memory(void)
{
    fputs("tactus import: out of memory; simplify the model, or import it in parts\n", stderr);
    _Exit(2);
}

void *cli_allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory)
        cli_exit_out_of_memory();
    return memory;
}

#include "input.h"

#include <string.h>

#include "report.h"

FILE *cli_open_input(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        cli_fail_errno(path, "cannot open");
    return file;
}

void cli_close_input(FILE *file)
{
    if (file != stdin)
        fclose(file);
}

const char *cli_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

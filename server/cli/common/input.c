#include "common/input.h"

#include <string.h>

#include "terminal/report.h"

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

cli_exit cli_read_rest(FILE *file, const char *subject, uint64_t size_limit, const char *flag,
                       tac_buffer *bytes)
{
    enum { READ_STEP = 1 << 16 };
    tac_error error;
    for (size_t got = READ_STEP; got == READ_STEP;) {
        uint8_t *end = tac_buffer_reserve(bytes, READ_STEP);
        if (!end) {
            tac_out_of_memory(&error);
            return cli_fail(subject, &error);
        }
        got = fread(end, 1, READ_STEP, file);
        bytes->size += got;
        if (bytes->size > size_limit) {
            tac_fail(&error, TAC_ERROR_LIMIT, NULL, "is larger than the limit of %U bytes%s%s%s", size_limit,
                     flag ? "; " : "", flag ? flag : "", flag ? " raises it" : "");
            return cli_fail(subject, &error);
        }
    }
    return ferror(file) ? cli_fail_errno(subject, "cannot read") : CLI_SUCCESS;
}

cli_exit cli_read_file(const char *path, uint64_t size_limit, const char *flag, tac_buffer *bytes)
{
    FILE *file = cli_open_input(path);
    if (!file)
        return CLI_BAD_INPUT;
    cli_exit status = cli_read_rest(file, cli_input_name(path), size_limit, flag, bytes);
    cli_close_input(file);
    return status;
}

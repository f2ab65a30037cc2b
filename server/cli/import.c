/* tactus import: hands over to the program tactus-import, so that a server never loads the model libraries.
 */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <uv.h>

#include <tactus/internal/errors.h>

#include "common/beside.h"
#include "import/summary.h"
#include "subcommands.h"

static const char importer[] = "tactus-import";

static cli_exit start_importer(const cli_subcommand *self, int count, char **words)
{
    (void)self;
    tac_error error;
    cli_path path;
    int code = cli_beside_program(importer, &path);
    char **arguments = code == 0 ? calloc((size_t)count + 2, sizeof *arguments) : NULL;
    if (!arguments) {
        tac_fail(&error, TAC_ERROR_SYSTEM, NULL, "cannot look for %s: %s", importer,
                 uv_strerror(code == 0 ? UV_ENOMEM : code));
        return cli_fail("tactus import", &error);
    }
    arguments[0] = path.text;
    memcpy(arguments + 1, words, (size_t)count * sizeof *words);
    execv(path.text, arguments);
    tac_fail(&error, TAC_ERROR_SYSTEM, "cannot start",
             "%s. \"tactus import\" needs this program beside it; scripts/build makes both", strerror(errno));
    free(arguments);
    return cli_fail(path.text, &error);
}

const cli_subcommand cli_import = {.name = "import", .summary = CLI_IMPORT_SUMMARY, .main = start_importer};

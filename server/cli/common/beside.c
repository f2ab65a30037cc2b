#include "common/beside.h"

#include <stdio.h>
#include <unistd.h>
#include <uv.h>

int cli_beside_program(const char *relative, cli_path *path)
{
    size_t length = PATH_MAX;
    int code = uv_exepath(path->text, &length);
    if (code != 0)
        return code;
    while (length > 0 && path->text[length - 1] != '/')
        length--;
    (void)snprintf(path->text + length, sizeof path->text - length, "%s", relative);
    return 0;
}

bool cli_find_viewer(cli_path *folder)
{
    return cli_beside_program("../share/tactus/viewer/index.html", folder) == 0 &&
           access(folder->text, R_OK) == 0 && cli_beside_program("../share/tactus/viewer", folder) == 0;
}

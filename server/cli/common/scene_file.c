#include "common/scene_file.h"

#include <tactus/internal/buffer.h>

#include "common/input.h"

cli_exit cli_load_scene(const char *path, uint64_t size_limit, tac_scene *scene)
{
    FILE *file = cli_open_input(path);
    if (!file)
        return CLI_BAD_INPUT;
    const char *subject = cli_input_name(path);
    tac_buffer bytes = {0};
    cli_exit status = cli_read_rest(file, subject, size_limit, "--max-scene-size", &bytes);
    cli_close_input(file);
    tac_error error;
    if (status == CLI_SUCCESS && tac_scene_read(bytes.bytes, bytes.size, scene, &error) != TAC_OK)
        status = cli_fail(subject, &error);
    tac_buffer_free(&bytes);
    return status;
}

#include "common/scene_file.h"

#include <tactus/internal/buffer.h>

#include "common/input.h"

cli_exit cli_load_scene(const char *path, uint64_t size_limit, tac_scene *scene)
{
    tac_buffer bytes = {0};
    tac_error error;
    cli_exit status = cli_read_file(path, size_limit, "--max-scene-size", &bytes);
    if (status == CLI_SUCCESS && tac_scene_read(bytes.bytes, bytes.size, scene, &error) != TAC_OK)
        status = cli_fail(cli_input_name(path), &error);
    tac_buffer_free(&bytes);
    return status;
}

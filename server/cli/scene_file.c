#include "scene_file.h"

#include <tactus/buffer.h>

#include "input.h"

enum { READ_STEP = 1 << 16 };

static cli_exit read_all(FILE *file, const char *subject, uint64_t size_limit, tac_buffer *bytes)
{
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
            tac_fail(&error, TAC_ERROR_LIMIT, NULL,
                     "is larger than the limit of %U bytes; --max-scene-size raises it", size_limit);
            return cli_fail(subject, &error);
        }
    }
    return ferror(file) ? cli_fail_errno(subject, "cannot read") : CLI_SUCCESS;
}

cli_exit cli_load_scene(const char *path, uint64_t size_limit, tac_scene *scene)
{
    FILE *file = cli_open_input(path);
    if (!file)
        return CLI_BAD_INPUT;
    const char *subject = cli_input_name(path);
    tac_buffer bytes = {0};
    cli_exit status = read_all(file, subject, size_limit, &bytes);
    cli_close_input(file);
    tac_error error;
    if (status == CLI_SUCCESS && tac_scene_read(bytes.bytes, bytes.size, scene, &error) != TAC_OK)
        status = cli_fail(subject, &error);
    tac_buffer_free(&bytes);
    return status;
}

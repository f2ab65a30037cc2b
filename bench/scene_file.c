#include "scene_file.h"

#include <errno.h>
#include <stdio.h>

#include <tactus/internal/buffer.h>

tac_status read_scene(const char *path, tac_scene *scene, tac_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return tac_fail(error, TAC_ERROR_SYSTEM, "", "%s", strerror(errno));
    tac_buffer text = {0};
    char piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        tac_buffer_append(&text, piece, size);
    tac_status status = ferror(file) || text.failed
                            ? tac_fail(error, TAC_ERROR_SYSTEM, "", "cannot be read whole")
                            : tac_scene_read(text.bytes, text.size, scene, error);
    fclose(file);
    tac_buffer_free(&text);
    return status;
}

/* Scenes from files. */
#pragma once

#include <tactus/internal/scene.h>

#include "terminal/flags.h"

#define CLI_SCENE_LIMIT (UINT64_C(1) << 30)

/* The row of a flag table that sets the limit, given the offset of a uint64_t. */
#define CLI_SCENE_LIMIT_FLAG(where)                                                                 \
    {                                                                                               \
        .name = "--max-scene-size", .value = "SIZE", .type = CLI_SIZE, .offset = (where), .min = 1, \
        .max = INT32_MAX, .help = "Refuse a larger scene file."                                     \
    }

/* Reads and checks a scene, or prints why not. The path "-" is standard input. */
cli_exit cli_load_scene(const char *path, uint64_t size_limit, tac_scene *scene);

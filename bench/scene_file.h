#pragma once

#include <tactus/internal/scene.h>

tac_status read_scene(const char *path, tac_scene *scene, tac_error *error);

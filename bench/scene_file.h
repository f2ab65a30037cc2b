#pragma once

#include <tactus/scene.h>

tac_status read_scene(const char *path, tac_scene *scene, tac_error *error);

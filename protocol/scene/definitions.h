/* Checks the geometry, materials, channels and profiles that a scene names, by rehearsing its definitions
 * in a world of their own. */
#pragma once

#include <tactus/internal/scene.h>

tac_status tac_check_scene_definitions(const tac_scene *scene, tac_error *error);

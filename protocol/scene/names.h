#pragma once

#include <tactus/internal/scene.h>

/* Follows every name and id through the scene in the order in which it runs. Refuses a body that nothing
 * spawns, a use before the spawn, and a name that a living body has. */
tac_status tac_check_scene_names(const tac_scene *scene, tac_error *error);

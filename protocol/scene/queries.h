#pragma once

#include <tactus/internal/node.h>
#include <tactus/internal/scene.h>

/* Reads the list under "queries", which may be NULL, into a scene that has its settings. */
tac_status tac_read_scene_queries(const tac_node *list, tac_scene *scene, tac_error *error);

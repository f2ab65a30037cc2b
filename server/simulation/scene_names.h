/* The names of bodies that a scene's timed commands use. A player who took one could block the scene's
 * spawn, and would then get the pushes and data that were meant for that body. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/scene.h>

typedef const char *tac_scene_name;
typedef TAC_LIST(tac_scene_name) tac_scene_names;

/* Starts from a zeroed list, whose names then point into the scene. False if memory ran out. */
bool tac_scene_names_gather(tac_scene_names *names, const tac_scene *scene);

/* Refuses a command that spawns a body under one of them. */
tac_status tac_scene_names_check(const tac_scene_names *names, const tac_command *command, tac_error *error);

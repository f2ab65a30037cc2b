/* Scenes: world settings and timed commands, read from JSON. Link tactus::scene. */
#pragma once

#include <tactus/world.h>

/* It never changes, so any number of worlds and rooms may play one scene. */
typedef struct tac_scene tac_scene;

/* Reads a file's bytes and checks all that can be checked without stepping. The error's field is a path
 * such as "commands[2].mass", or "line 3, column 14". On failure `scene` gets NULL. */
TAC_API tac_status tac_scene_create(const void *bytes, size_t size, tac_scene **scene, tac_error *error);

/* It takes NULL. */
TAC_API void tac_scene_destroy(tac_scene *scene);

typedef struct tac_scene_command {
    uint64_t tick;       /* it runs just before the step that makes this state; 0 builds the first state */
    uint32_t index;      /* its place in the file's list */
    tac_command command; /* read its lists with tac_item_at */
} tac_scene_command;

/* Hears of each command that is played. `refusal` is NULL if it was applied, and is otherwise a warning
 * whose field starts with the command's place in the file. */
typedef struct tac_scene_listener {
    void (*played)(void *context, const tac_scene_command *command, const tac_error *refusal);
    void *context;
} tac_scene_listener;

/* Makes state 0. A command for a body that has gone or is of the wrong type is a warning; any other
 * refusal fails the call. `host` and `listener` may be NULL. */
TAC_API tac_status tac_scene_build(const tac_scene *scene, const tac_host *host,
                                   const tac_scene_listener *listener, tac_world **world, tac_error *error);

/* Applies the commands that are due before the world's next step. Every refusal is a warning: it fails
 * only when memory runs out. */
TAC_API tac_status tac_scene_apply_due(const tac_scene *scene, tac_world *world,
                                       const tac_scene_listener *listener, tac_error *error);

/* Scenes: world settings, timed commands and timed queries, read from JSON. Link tactus::scene. */
#pragma once

#include <tactus/arena.h>
#include <tactus/node.h>
#include <tactus/query.h>

/* The last tick that a JSON number holds exactly. */
#define TAC_LAST_SCENE_TICK ((UINT64_C(1) << 53) - 1)

typedef struct tac_scene_command {
    uint64_t tick;  /* it runs just before the step that makes this state; 0 builds the first state */
    uint32_t index; /* its place in the file's list */
    tac_command command;
} tac_scene_command;

typedef struct tac_scene_query {
    uint64_t tick;  /* it reads this state */
    uint32_t index; /* its place in the file's list */
    tac_query query;
} tac_scene_query;

/* Never changes once read, so any number of worlds may play one scene. Its geometry is built. */
typedef struct tac_scene {
    tac_settings settings;
    const tac_scene_command *commands; /* by tick, then by index */
    uint32_t command_count;
    const tac_scene_query *queries; /* likewise */
    uint32_t query_count;
    tac_arena arena;
} tac_scene;

/* Reads a file's bytes and checks all that can be checked without stepping. The error's field is a path
 * such as "commands[2].mass", or "line 3, column 14". A failed read leaves nothing to free. */
TAC_API tac_status tac_scene_read(const void *bytes, size_t size, tac_scene *scene, tac_error *error);

/* The same, of a document that has been parsed. */
TAC_API tac_status tac_scene_decode(const tac_node *root, tac_scene *scene, tac_error *error);
TAC_API void tac_scene_free(tac_scene *scene);

/* The commands or queries of one tick, in order. */
TAC_API const tac_scene_command *tac_scene_commands_at(const tac_scene *scene, uint64_t tick,
                                                       uint32_t *count);
TAC_API const tac_scene_query *tac_scene_queries_at(const tac_scene *scene, uint64_t tick, uint32_t *count);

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

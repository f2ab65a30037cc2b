/* The inside of a scene. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/node.h>
#include <tactus/internal/world.h>
#include <tactus/scene.h>

/* The last tick that a JSON number holds exactly. */
#define TAC_LAST_SCENE_TICK ((UINT64_C(1) << 53) - 1)

typedef struct tac_scene_query {
    uint64_t tick;  /* it reads this state */
    uint32_t index; /* its place in the file's list */
    tac_query query;
} tac_scene_query;

/* Its geometry is built. */
struct tac_scene {
    tac_settings settings;
    const tac_scene_command *commands; /* by tick, then by index */
    uint32_t command_count;
    const tac_scene_query *queries; /* likewise */
    uint32_t query_count;
    tac_arena arena;
};

/* As tac_scene_create, in memory of the caller's. A failed read leaves nothing to free. */
TAC_API tac_status tac_scene_read(const void *bytes, size_t size, tac_scene *scene, tac_error *error);

/* The same, of a document that has been parsed. */
TAC_API tac_status tac_scene_decode(const tac_node *root, tac_scene *scene, tac_error *error);
TAC_API void tac_scene_free(tac_scene *scene);

/* The commands or queries of one tick, in order. */
TAC_API const tac_scene_command *tac_scene_commands_at(const tac_scene *scene, uint64_t tick,
                                                       uint32_t *count);
TAC_API const tac_scene_query *tac_scene_queries_at(const tac_scene *scene, uint64_t tick, uint32_t *count);

/* Worlds that the host steps itself: a sandbox's and a replay's. */
#include <stdlib.h>

#include <tactus/internal/results.h>
#include <tactus/internal/scene.h>

#include "bridge.h"

enum { MOST_HITS = 8192 };

WEB_EXPORT tac_world *web_world_load(void)
{
    tac_world *world = NULL;
    web_check(tac_world_load(web_inbox().bytes, web_inbox().size, web_host(), &world, web_error()));
    return world;
}

WEB_EXPORT void web_world_save(const tac_world *world)
{
    tac_buffer_append_world(web_outbox(), world);
}

WEB_EXPORT void web_world_destroy(tac_world *world)
{
    tac_world_destroy(world);
}

WEB_EXPORT bool web_world_step(tac_world *world)
{
    return web_check(tac_world_step(world, web_error()));
}

/* Leaves the first id that it made. */
WEB_EXPORT bool web_world_apply(tac_world *world)
{
    tac_node node;
    tac_command command;
    if (!web_parse(&node) || !web_check(tac_command_decode(&node, web_arena(), &command, web_error())))
        return false;
    tac_id made = TAC_NO_ID;
    if (!web_check(tac_world_apply(world, &command, &made, web_error())))
        return false;
    tac_pack_whole(web_outbox(), made);
    return true;
}

WEB_EXPORT bool web_world_query(const tac_world *world)
{
    tac_node node;
    tac_query query;
    if (!web_parse(&node) || !web_check(tac_query_decode(&node, web_arena(), &query, web_error())))
        return false;
    tac_hit *hits = tac_arena_take(web_arena(), MOST_HITS, sizeof *hits);
    tac_answer answer = tac_answer_into(hits, hits ? MOST_HITS : 0);
    bool answered = web_check(tac_query_build(&query, NULL, web_error())) &&
                    web_check(tac_world_query(world, &query, &answer, web_error()));
    tac_query_release(&query);
    if (answered)
        tac_result_write(web_outbox(), TAC_PLAIN, &answer);
    return answered;
}

/* Takes the scene's document as MessagePack. */
WEB_EXPORT tac_scene *web_scene_read(void)
{
    tac_node root;
    tac_scene *scene = malloc(sizeof *scene);
    if (web_check(scene ? TAC_OK : tac_out_of_memory(web_error())) && web_parse(&root) &&
        web_check(tac_scene_decode(&root, scene, web_error())))
        return scene;
    free(scene);
    return NULL;
}

WEB_EXPORT void web_scene_free(tac_scene *scene)
{
    tac_scene_free(scene);
    free(scene);
}

WEB_EXPORT tac_world *web_scene_build(const tac_scene *scene)
{
    tac_world *world = NULL;
    web_check(tac_scene_build(scene, web_host(), NULL, &world, web_error()));
    return world;
}

static void pack_refusal(void *out, const tac_scene_command *command, const tac_error *refusal)
{
    (void)command;
    if (refusal)
        web_pack_error(out, refusal);
}

/* Leaves one refusal after another. */
WEB_EXPORT bool web_scene_apply_due(const tac_scene *scene, tac_world *world)
{
    const tac_scene_listener listener = {pack_refusal, web_outbox()};
    return web_check(tac_scene_apply_due(scene, world, &listener, web_error()));
}

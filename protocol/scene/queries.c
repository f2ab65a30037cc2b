#include "scene/queries.h"

#include <stdlib.h>

#include <tactus/internal/search.h>

#include "codec/record.h"

static tac_status read_query(const tac_node *node, tac_arena *arena, tac_scene_query *timed, tac_error *error)
{
    tac_status status = tac_query_decode_with(node, "tick", arena, &timed->query, error);
    const tac_node *tick = tac_node_find(node, "tick");
    if (status != TAC_OK || !tick)
        return status;
    return tac_node_whole(tick, "tick", 0, TAC_LAST_SCENE_TICK, &timed->tick, error);
}

static int compare_turns(const void *first, const void *second)
{
    const tac_scene_query *a = first;
    const tac_scene_query *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

tac_status tac_read_scene_queries(const tac_node *list, tac_scene *scene, tac_error *error)
{
    if (!list)
        return TAC_OK;
    if (list->type != TAC_NODE_LIST)
        return tac_node_mismatch(list, "queries", "a list", error);
    tac_scene_query *queries = tac_arena_take(&scene->arena, list->count, sizeof *queries);
    if (!queries)
        return tac_out_of_memory(error);
    scene->queries = queries;
    for (uint32_t i = 0; i < list->count; i++) {
        queries[i] = (tac_scene_query){.index = i};
        tac_status status = read_query(&list->items[i], &scene->arena, &queries[i], error);
        scene->query_count += status == TAC_OK;
        if (status == TAC_OK)
            status = tac_query_build(&queries[i].query, &scene->settings, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "queries", i);
            return status;
        }
    }
    qsort(queries, list->count, sizeof *queries, compare_turns);
    return TAC_OK;
}

static uint32_t count_before(const tac_scene *scene, uint64_t tick)
{
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, scene->query_count, scene->queries[middle].tick < tick);
    return low;
}

const tac_scene_query *tac_scene_queries_at(const tac_scene *scene, uint64_t tick, uint32_t *count)
{
    uint32_t first = count_before(scene, tick);
    *count = tick <= TAC_LAST_SCENE_TICK ? count_before(scene, tick + 1) - first : 0;
    return *count > 0 ? &scene->queries[first] : NULL;
}

#include <tactus/internal/scene.h>
#include <tactus/internal/search.h>

static uint32_t first_at_or_after(const tac_scene *scene, uint64_t tick)
{
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, scene->command_count, scene->commands[middle].tick < tick);
    return low;
}

const tac_scene_command *tac_scene_commands_at(const tac_scene *scene, uint64_t tick, uint32_t *count)
{
    uint32_t first = first_at_or_after(scene, tick);
    uint32_t end = first;
    while (end < scene->command_count && scene->commands[end].tick == tick)
        end++;
    *count = end - first;
    return end > first ? &scene->commands[first] : NULL;
}

static bool is_warning(tac_status refusal, uint64_t tick)
{
    if (tick == 0)
        return refusal == TAC_ERROR_NOT_FOUND || refusal == TAC_ERROR_WRONG_TYPE;
    return refusal != TAC_ERROR_MEMORY;
}

static tac_status play(const tac_scene *scene, uint64_t tick, tac_world *world,
                       const tac_scene_listener *listener, tac_error *error)
{
    uint32_t count = 0;
    const tac_scene_command *due = tac_scene_commands_at(scene, tick, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_error refusal;
        tac_status status = tac_world_apply(world, &due[i].command, NULL, &refusal);
        if (status != TAC_OK)
            tac_error_within_item(&refusal, "commands", due[i].index);
        if (status != TAC_OK && !is_warning(status, tick))
            return tac_fail(error, status, refusal.field, "%s", refusal.message);
        if (listener)
            listener->played(listener->context, &due[i], status == TAC_OK ? NULL : &refusal);
    }
    return TAC_OK;
}

tac_status tac_scene_build(const tac_scene *scene, const tac_host *host, const tac_scene_listener *listener,
                           tac_world **world, tac_error *error)
{
    tac_world *built = NULL;
    tac_status status = tac_world_create(&scene->settings, host, &built, error);
    if (status != TAC_OK)
        return status;
    status = play(scene, 0, built, listener, error);
    if (status == TAC_OK)
        *world = built;
    else
        tac_world_destroy(built);
    return status;
}

tac_status tac_scene_apply_due(const tac_scene *scene, tac_world *world, const tac_scene_listener *listener,
                               tac_error *error)
{
    return play(scene, tac_world_tick(world) + 1, world, listener, error);
}

#include "simulation/scene_names.h"

#include <stdlib.h>
#include <string.h>

#include <tactus/internal/codec.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const tac_scene_name *)a, *(const tac_scene_name *)b);
}

bool tac_scene_names_gather(tac_scene_names *names, const tac_scene *scene)
{
    for (uint32_t i = 0; i < scene->command_count; i++) {
        uint32_t count = 0;
        const tac_command *parts = tac_command_parts(&scene->commands[i].command, &count);
        for (uint32_t j = 0; j < count && scene->commands[i].tick > 0; j++) {
            const char *name = parts[j].op == TAC_SPAWN ? parts[j].spawn.name : parts[j].body.name;
            if (name && !TAC_LIST_ADD(*names, name))
                return false;
        }
    }
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

tac_status tac_scene_names_check(const tac_scene_names *names, const tac_command *command, tac_error *error)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    for (uint32_t i = 0; i < count && names->count > 0; i++) {
        const char *name = parts[i].op == TAC_SPAWN ? parts[i].spawn.name : NULL;
        if (!name || !bsearch(&name, names->items, names->count, sizeof name, compare_names))
            continue;
        tac_fail(error, TAC_ERROR_TAKEN, "name", "%q is kept for a body of the scene; choose another", name);
        if (command->op == TAC_BATCH)
            tac_error_within_item(error, "commands", i);
        return TAC_ERROR_TAKEN;
    }
    return TAC_OK;
}

#include "ragdolls/skeleton.h"

uint32_t tac_bone_count(const tac_spawn_ragdoll *spawn)
{
    return spawn->bone_count > 0 ? spawn->bone_count : TAC_HUMANOID_BONES;
}

static tac_bone stated_bone(const tac_spawn_ragdoll *spawn, uint32_t index)
{
    if (spawn->bone_count == 0)
        return tac_humanoid_bone(index, spawn->height);
    tac_bone bone;
    tac_schema_read(tac_bone_schema(), spawn->bones, index, &bone, NULL);
    bone.pivot = given_or(bone.pivot, bone.from);
    return bone;
}

/* Among the first `count` that the command states, or TAC_NONE. */
static uint32_t find_stated(const tac_spawn_ragdoll *spawn, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(stated_bone(spawn, i).name, name) == 0)
            return i;
    return TAC_NONE;
}

/* Gives the place of its parent in the command. */
static tac_status check_bone(const tac_spawn_ragdoll *spawn, uint32_t index, uint32_t *parent,
                             tac_error *error)
{
    const tac_bone bone = stated_bone(spawn, index);
    if (find_stated(spawn, index, bone.name) != TAC_NONE)
        return tac_fail(error, TAC_ERROR_INVALID, "name", "%q is the name of an earlier bone too", bone.name);
    *parent = bone.parent ? find_stated(spawn, tac_bone_count(spawn), bone.parent) : TAC_NONE;
    if (bone.parent && *parent == TAC_NONE)
        return tac_fail(error, TAC_ERROR_INVALID, "parent", "no bone is named %q", bone.parent);
    if (bone.limits[0] > bone.limits[1])
        return tac_fail(error, TAC_ERROR_INVALID, "limits", "are crossed: the low %f is above the high %f",
                        bone.limits[0], bone.limits[1]);
    return tac_check_direction("hinge", bone.hinge, error);
}

static tac_status refuse_bone(uint32_t index, const char *cause, tac_error *error)
{
    tac_fail(error, TAC_ERROR_INVALID, "parent", "%s", cause);
    tac_error_within_item(error, "bones", index);
    return TAC_ERROR_INVALID;
}

tac_status tac_list_bones(const tac_spawn_ragdoll *spawn, tac_bone_list *list, tac_error *error)
{
    uint32_t count = tac_bone_count(spawn);
    uint32_t parents[TAC_MAX_BONES] = {0};
    uint32_t places[TAC_MAX_BONES];
    for (uint32_t i = 0; i < count; i++) {
        places[i] = TAC_NONE;
        if (check_bone(spawn, i, &parents[i], error) != TAC_OK) {
            tac_error_within_item(error, "bones", i);
            return TAC_ERROR_INVALID;
        }
    }
    list->count = 0;
    for (uint32_t before = TAC_NONE; before != list->count;) {
        before = list->count;
        for (uint32_t i = 0; i < count; i++) {
            if (places[i] != TAC_NONE || (parents[i] != TAC_NONE && places[parents[i]] == TAC_NONE))
                continue;
            if (parents[i] == TAC_NONE && list->count > 0)
                return refuse_bone(i, "is missing, and only one bone can be the root", error);
            places[i] = list->count++;
            list->bones[places[i]] = stated_bone(spawn, i);
            list->parents[places[i]] = parents[i] == TAC_NONE ? 0 : places[parents[i]];
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (places[i] == TAC_NONE)
            return refuse_bone(i, "leads round in a cycle, and never to a root", error);
    return TAC_OK;
}

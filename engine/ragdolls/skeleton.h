/* The bones that a spawn_ragdoll describes. */
#pragma once

#include "ragdolls/ragdoll.h"

typedef struct tac_bone_list {
    tac_bone bones[TAC_MAX_BONES]; /* each after its parent, with its pivot given */
    uint32_t parents[TAC_MAX_BONES];
    uint32_t count;
} tac_bone_list;

uint32_t tac_bone_count(const tac_spawn_ragdoll *spawn);

/* Refuses bones that are not one tree. */
tac_status tac_list_bones(const tac_spawn_ragdoll *spawn, tac_bone_list *list, tac_error *error);

enum { TAC_HUMANOID_BONES = 14 };

/* It stands on its origin with its arms out to the sides, and faces along z. */
tac_bone tac_humanoid_bone(uint32_t index, tac_fixed height);

/* Ragdolls. docs/ragdolls.md explains them, and tactus/command.h says how to send their commands. */
#pragma once

#include <string.h>

#include <tactus/defaults.h>

/* A capsule and the joint to its parent, in the ragdoll's frame and its rest pose. */
typedef struct tac_bone {
    uint32_t size;
    const char *name;
    const char *parent; /* NULL for the root */
    tac_vec3 from, to;
    tac_vec3 pivot; /* the joint, and the origin of the bone's body; absent: `from` */
    tac_fixed radius;
    tac_vec3 hinge; /* absent: a ball joint */
    tac_fixed cone;
    tac_fixed limits[2]; /* of the hinge, or of the ball joint's twist */
} tac_bone;

typedef struct tac_spawn_ragdoll {
    tac_id id; /* these six are as in tac_spawn */
    const char *name;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 velocity;
    tac_ref space;
    tac_fixed mass;
    tac_fixed height;      /* of the ready humanoid */
    const tac_bone *bones; /* none: that humanoid */
    uint32_t bone_count;
} tac_spawn_ragdoll;

/* Each field is left alone if absent. */
typedef struct tac_bone_pose {
    uint32_t size;
    const char *name;
    tac_quat rotation; /* against its parent, from the rest pose */
    tac_fixed weight;
} tac_bone_pose;

/* Of the ragdoll whose root is the command's body. Each field is left alone if absent. */
typedef struct tac_pose_ragdoll {
    tac_vec3 position; /* of the root's pivot, in the world */
    tac_quat rotation;
    tac_fixed weight; /* of every bone, before the list */
    const tac_bone_pose *bones;
    uint32_t bone_count;
    uint32_t ticks; /* in which a bone that is exactly animated gets there */
} tac_pose_ragdoll;

static inline tac_bone tac_bone_default(void)
{
    tac_bone bone;
    tac_schema_init(tac_bone_schema(), 0, &bone, sizeof bone);
    return bone;
}

static inline tac_bone_pose tac_bone_pose_default(void)
{
    tac_bone_pose pose;
    tac_schema_init(tac_bone_pose_schema(), 0, &pose, sizeof pose);
    return pose;
}

enum { TAC_MAX_BONES = 64 };

/* A bone as it should be drawn: its physical pose blended with its animated one, by its weight. */
typedef struct tac_bone_info {
    uint32_t size;
    uint32_t parent; /* its place in the list; 0 for the root too */
    const char *name;
    tac_id body, joint;
    tac_vec3 position; /* of its pivot, in the world */
    tac_quat rotation;
    tac_fixed weight;
} tac_bone_info;

static inline tac_bone_info tac_bone_info_default(void)
{
    tac_bone_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* Returns how many bones the ragdoll of this root has, and writes as many as fit, each after its parent.
 * Start `bones[0]` from its default, if there is room for any. */
TAC_API uint32_t tac_world_bones(const tac_world *world, tac_id root, tac_bone_info *bones,
                                 uint32_t capacity);

/* A ragdoll is bodies and joints like any others, and a row for each bone that says how it is animated. */
#pragma once

#include "commands/rules.h"
#include "state/rows.h"

enum { TAC_MAX_BONE_NAME_BYTES = 64 };

/* All bones have the ragdoll's own axes in its rest pose. A bone's body or joint may have gone since. */
typedef struct tac_bone_state {
    tac_id root;
    uint32_t index, parent; /* a parent comes before its children; the root is its own */
    tac_id body, joint;
    tac_vec3 offset;   /* from its parent's pivot to its own; the root's is where the animation puts it */
    tac_quat rotation; /* animated, against its parent */
    tac_fixed weight;
    tac_id space; /* in whose frame the root's offset and rotation are */
    tac_text name;
} tac_bone_state;

extern const tac_kind tac_bone_kind;
extern const tac_op_rules tac_spawn_ragdoll_rules, tac_pose_ragdoll_rules, tac_despawn_ragdoll_rules;

/* The bones of one ragdoll, which lie side by side. */
typedef struct tac_skeleton {
    const tac_bone_state *bones;
    tac_run run;
} tac_skeleton;

static inline tac_skeleton skeleton_of(const tac_world *world, tac_id root)
{
    tac_run run = tac_rows_of(world, TAC_KIND_BONE, root);
    return (tac_skeleton){run.count > 0 ? tac_row_at(world, TAC_KIND_BONE, run.first) : NULL, run};
}

tac_status tac_require_ragdoll(const tac_world *world, tac_id root, tac_error *error);

/* The root's animated pose, in the world. False if it was given in a space that the root has left. */
bool tac_animated_root(const tac_world *world, const tac_bone_state *root, tac_vec3 *position,
                       tac_quat *rotation);

/* Of the springs by which a weight pulls. */
tac_fixed tac_hertz_of_weight(tac_fixed weight);

/* Adds to this tick's pushes, for the roots that are neither limp nor exactly animated. */
void tac_guide_ragdolls(tac_world *world);

/* The ops on ragdolls. Only commands/table.c includes this. */
#pragma once

#include "commands/table.h"
#include "joints/limits.h"
#include "ragdolls/ragdoll.h"

/* clang-format off */
#define BONE(number, member, type) FIELD(number, #member, type, tac_bone, member)
#define A_BONE_NAME RANGE(1, TAC_MAX_BONE_NAME_BYTES)
#define IN_RAGDOLL UP_TO(TAC_WHOLE(20)), .unit = "m"
static const tac_field bone[] = {
    {BONE(1, name, TEXT), A_BONE_NAME, REQUIRED, .help = "Any text that no other bone of the ragdoll has."},
    {BONE(2, parent, TEXT), A_BONE_NAME, OPTIONAL, .help = "Absent for the one root."},
    {BONE(3, from, VECTOR), IN_RAGDOLL, REQUIRED, .help = "One end of its capsule's segment, in the ragdoll at rest."},
    {BONE(4, to, VECTOR), IN_RAGDOLL, REQUIRED, .help = "The other end."},
    {BONE(5, radius, NUMBER), RANGE(TAC_MIN_DYNAMIC_SIZE / 2, TAC_WHOLE(10)), REQUIRED, .unit = "m", .help = "Of its capsule."},
    {BONE(6, pivot, VECTOR), IN_RAGDOLL, OPTIONAL, .help = "Its joint, and the origin of its body. Absent: `from`."},
    {BONE(7, hinge, VECTOR), ANY_SIZE, OPTIONAL, .help = "The axis of its joint. Absent: a ball joint."},
    {BONE(8, cone, NUMBER), RANGE(0, TAC_WIDEST_SWING), .initial = {TAC_FRACTION(7, 10)}, .unit = "rad",
     .help = "Of a ball joint, about the line from the pivot to the capsule's middle. 0: no limit."},
    {BONE(9, limits, PAIR), UP_TO(TAC_PI), .initial = {-TAC_HALF, TAC_HALF}, .unit = "rad",
     .help = "Of the hinge, or of the ball joint's twist."},
};
static const tac_variant bone_variant = VARIANT("bone", 0, bone, "One bone of a skeleton.");
static const tac_schema bone_table = {"bone", NULL, sizeof(tac_bone), 1, &bone_variant};

#define A_WEIGHT RANGE(0, TAC_ONE), OPTIONAL
static const tac_field bone_pose[] = {
    {FIELD(1, "name", TEXT, tac_bone_pose, name), A_BONE_NAME, REQUIRED, .help = "The bone's."},
    {FIELD(2, "rotation", ROTATION, tac_bone_pose, rotation), ANY_SIZE, OPTIONAL,
     .help = "Against its parent, from the rest pose."},
    {FIELD(3, "weight", NUMBER, tac_bone_pose, weight), A_WEIGHT, .help = "From limp at 0 to exactly animated at 1."},
};
static const tac_variant bone_pose_variant = VARIANT("bone pose", 0, bone_pose, "How one bone is animated.");
static const tac_schema bone_pose_table = {"bone pose", NULL, sizeof(tac_bone_pose), 1, &bone_pose_variant};

static const tac_field spawn_ragdoll[] = {
    PLACING_FIELDS(spawn_ragdoll, "Of its frame. The humanoid stands on it."),
    {OP(spawn_ragdoll, 6, velocity, VECTOR), ANY_SIZE, .unit = "m/s", .help = "Of every bone."},
    {OP(spawn_ragdoll, 7, height, NUMBER), RANGE(TAC_ONE / 4, TAC_WHOLE(20)), .initial = {TAC_FRACTION(18, 10)},
     .unit = "m", .help = "Of the humanoid."},
    {OP(spawn_ragdoll, 8, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_MASS), .initial = {TAC_WHOLE(75)}, .unit = "kg",
     .help = "Shared among the bones by volume."},
    {OP(spawn_ragdoll, 9, bones, LIST), RANGE(0, TAC_MAX_BONES), OPTIONAL, .items = &bone_table,
     .help = "In any order. Absent: the humanoid."},
};

static const tac_field pose_ragdoll[] = {
    TARGET,
    {OP(pose_ragdoll, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Of the root's pivot, in the world."},
    {OP(pose_ragdoll, 3, rotation, ROTATION), ANY_SIZE, OPTIONAL, .help = "Of the root, in the world."},
    {OP(pose_ragdoll, 4, weight, NUMBER), A_WEIGHT, .help = "Of every bone that the list gives none."},
    {OP(pose_ragdoll, 5, bones, LIST), RANGE(0, TAC_MAX_BONES), OPTIONAL, .items = &bone_pose_table,
     .help = "The others keep their poses."},
    {OP(pose_ragdoll, 6, ticks, COUNT), RANGE(1, UINT32_MAX), .initial = {1}, .unit = "ticks",
     .help = "In which a bone that is exactly animated gets there."},
};

static const tac_field despawn_ragdoll[] = {TARGET};

#define TAC_RAGDOLL_OPS \
    {OP_ROW(spawn_ragdoll, TAC_SPAWN_RAGDOLL, "Makes a body for each bone, and joins them. It starts limp."), \
     .makes = TAC_MAKES_ASSEMBLY, .rules = &tac_spawn_ragdoll_rules}, \
    {OP_ROW(pose_ragdoll, TAC_POSE_RAGDOLL, "Changes the poses and the weights of a ragdoll that it gives."), \
     .privilege = TAC_PRIVILEGE_SCENERY, .rules = &tac_pose_ragdoll_rules}, \
    {OP_ROW(despawn_ragdoll, TAC_DESPAWN_RAGDOLL, "Despawns all the bones of a ragdoll."), \
     .rules = &tac_despawn_ragdoll_rules}
/* clang-format on */

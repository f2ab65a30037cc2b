/* A weight pulls a bone towards its animated pose by springs in its joint. A bone of weight 1 whose parents
 * all have that too is kinematic, and so is exactly animated whatever it meets. */
#include "base/invariant.h"
#include "commands/batch.h"
#include "dynamics/body.h"
#include "dynamics/destinations.h"
#include "dynamics/sleep.h"
#include "joints/tuning.h"
#include "ragdolls/ragdoll.h"
#include "spaces/spaces.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* The ragdoll as the command leaves it. */
typedef struct posing {
    tac_bone_state bones[TAC_MAX_BONES];
    bool exact[TAC_MAX_BONES];
    uint32_t count, ticks;
} posing;

static void change_bone(tac_bone_state *bone, tac_quat rotation, tac_fixed weight)
{
    if (rotation.x != TAC_ABSENT)
        bone->rotation = tac_normalise_rotation(rotation);
    take_if_given(&bone->weight, weight);
}

static void change_root(const tac_world *world, tac_bone_state *root, const tac_pose_ragdoll *given)
{
    const tac_body_state *body = &living_body(world, root->root)->state;
    tac_vec3 position = origin_of(body);
    tac_quat rotation = body->rotation;
    /* A limp root has no pose of its own to keep. */
    if (root->weight > 0)
        tac_animated_root(world, root, &position, &rotation);
    if (given->rotation.x != TAC_ABSENT)
        rotation = tac_normalise_rotation(given->rotation);
    root->space = body->space;
    root->offset = tac_point_into_space(world, root->space, given_or(given->position, position));
    root->rotation =
        tac_normalise_rotation(compose(inverse(tac_space_rotation(world, root->space)), rotation));
}

static tac_status change_named_bone(const tac_world *world, posing *doll, const tac_bone_pose *pose,
                                    tac_error *error)
{
    for (uint32_t i = 0; i < doll->count; i++) {
        if (strcmp(text_at(world, doll->bones[i].name), pose->name) != 0)
            continue;
        if (i == 0 && pose->rotation.x != TAC_ABSENT)
            return tac_fail(error, TAC_ERROR_INVALID, "rotation",
                            "the root has no parent; give the command's own rotation");
        change_bone(&doll->bones[i], pose->rotation, pose->weight);
        return TAC_OK;
    }
    return tac_fail(error, TAC_ERROR_NOT_FOUND, "name", "the ragdoll has no bone named %q", pose->name);
}

static tac_status read_pose(const tac_world *world, tac_id root, const tac_pose_ragdoll *given, posing *doll,
                            tac_error *error)
{
    const tac_skeleton skeleton = skeleton_of(world, root);
    INVARIANT(skeleton.bones);
    doll->count = skeleton.run.count;
    doll->ticks = given->ticks;
    memcpy(doll->bones, skeleton.bones, doll->count * sizeof *doll->bones);
    change_root(world, &doll->bones[0], given);
    for (uint32_t i = 0; i < doll->count; i++)
        take_if_given(&doll->bones[i].weight, given->weight);
    for (uint32_t i = 0; i < given->bone_count; i++) {
        tac_bone_pose pose;
        tac_schema_read(tac_bone_pose_schema(), given->bones, i, &pose, NULL);
        tac_status status = change_named_bone(world, doll, &pose, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "bones", i);
            return status;
        }
    }
    for (uint32_t i = 0; i < doll->count; i++) {
        const tac_bone_state *bone = &doll->bones[i];
        bool is_held = i == 0 || (doll->exact[bone->parent] &&
                                  tac_world_resolve(world, TAC_OBJECT_JOINT, (tac_ref){bone->joint, NULL}));
        doll->exact[i] = is_held && bone->weight == TAC_ONE;
    }
    return TAC_OK;
}

static bool must_change_type(const tac_world *world, const posing *doll, uint32_t index)
{
    const tac_body *body = body_with(world, doll->bones[index].body);
    return body && body->state.type != (doll->exact[index] ? TAC_KINEMATIC : TAC_DYNAMIC);
}

static void pull_joint(tac_world *world, const tac_bone_state *bone)
{
    uint32_t slot = tac_find_object(world, TAC_OBJECT_JOINT, (tac_ref){bone->joint, NULL});
    if (slot == TAC_NONE)
        return;
    const tac_joint_state *joint = &world->joints.items[slot].state;
    tac_vec3 angles =
        tac_angles_of(compose(inverse(joint->frames[0]), compose(bone->rotation, joint->frames[1])));
    tac_joint_axis axes[3];
    tac_joint_tuning tuning = tac_command_default(TAC_SET_JOINT).set_joint.tuning;
    tuning.axes = axes;
    for (int k = 0; k < 3; k++) {
        if (joint->locked >> (TAC_AXIS_TWIST + k) & 1)
            continue;
        tac_joint_axis *axis = &axes[tuning.axis_count++];
        *axis = tac_joint_axis_default((tac_freedom)(TAC_TWIST + k));
        axis->drive.spring_hertz = tac_hertz_of_weight(bone->weight);
        axis->drive.spring_target = bone->weight > 0 ? part(angles, k) : 0;
    }
    tac_tune_joint(world, slot, &tuning);
    tac_wake_joint(world, &world->joints.items[slot]);
}

/* Fails only for memory, and then before it has changed anything. */
static tac_status drive_bones(tac_world *world, const posing *doll, tac_error *error)
{
    if (!tac_reserve_rows(world, TAC_KIND_JOINT_AXIS, 3 * (uint64_t)doll->count) ||
        !tac_reserve_rows(world, TAC_KIND_DESTINATION, doll->count))
        return tac_out_of_memory(error);
    tac_vec3 positions[TAC_MAX_BONES];
    tac_quat rotations[TAC_MAX_BONES];
    tac_animated_root(world, &doll->bones[0], &positions[0], &rotations[0]);
    tac_rouse(world, find_id(world, doll->bones[0].root));
    for (uint32_t i = 0; i < doll->count; i++) {
        tac_bone_state bone = doll->bones[i];
        const tac_bone_state *kept = skeleton_of(world, bone.root).bones;
        INVARIANT(kept);
        bone.name = kept[i].name;
        tac_put_row(world, TAC_KIND_BONE, &bone);
        if (i > 0) {
            positions[i] = add(positions[bone.parent], rotate(rotations[bone.parent], bone.offset));
            rotations[i] = tac_renormalise(compose(rotations[bone.parent], bone.rotation));
            pull_joint(world, &bone);
        }
        if (doll->exact[i] && body_with(world, bone.body))
            tac_send_body(world, find_id(world, bone.body),
                          within_each(positions[i], all_axes(4 * TAC_MAX_POSITION)), rotations[i],
                          doll->ticks);
    }
    return TAC_OK;
}

static tac_status retype_and_drive(tac_world *world, void *context, tac_error *error)
{
    const posing *doll = context;
    for (uint32_t i = 0; i < doll->count; i++) {
        tac_command command = tac_command_default(TAC_SET_BODY);
        command.body.id = doll->bones[i].body;
        command.set_body.type = doll->exact[i] ? TAC_TO_KINEMATIC : TAC_TO_DYNAMIC;
        if (must_change_type(world, doll, i))
            TRY(tac_world_apply(world, &command, NULL, error));
    }
    return drive_bones(world, doll, error);
}

static tac_status pose_ragdoll(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    *made = TAC_NO_ID;
    posing doll;
    TRY(tac_require_ragdoll(world, command->body.id, error));
    TRY(tac_check_position(&(tac_plan){.world = world}, command->pose_ragdoll.position, error));
    TRY(read_pose(world, command->body.id, &command->pose_ragdoll, &doll, error));
    for (uint32_t i = 0; i < doll.count; i++)
        if (must_change_type(world, &doll, i))
            return tac_try_on_copy(world, retype_and_drive, &doll, error);
    return drive_bones(world, &doll, error);
}

const tac_op_rules tac_pose_ragdoll_rules = {.perform = pose_ragdoll};

/* A ragdoll's rows, and what a game reads of them. */
#include "commands/record.h"
#include "dynamics/body.h"
#include "math/angle.h"
#include "ragdolls/ragdoll.h"
#include "spaces/spaces.h"
#include "state/columns.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* A weight of one half pulls at the first, and none at more than the second. */
#define MIDDLE_HERTZ TAC_WHOLE(8)
#define STIFFEST_HERTZ TAC_WHOLE(120)

/* clang-format off */
#define BONE(...) COLUMN(tac_bone_state, __VA_ARGS__)
static const tac_state_field bone[] = {
    BONE(1, root, UINT64, AN_ID),
    BONE(2, index, UINT32, 0, TAC_MAX_BONES - 1),
    BONE(3, parent, UINT32, 0, TAC_MAX_BONES - 1),
    BONE(4, body, UINT64, AN_ID),
    BONE(5, joint, UINT64, AN_ID_OR_NONE),
    BONE(6, offset, FIXED, EITHER_WAY(32 * TAC_MAX_POSITION)),
    BONE(7, rotation, FIXED, A_ROTATION),
    BONE(8, weight, FIXED, 0, TAC_ONE),
    BONE(9, space, UINT64, AN_ID_OR_NONE),
    BONE(10, name, TEXT, 1, TAC_MAX_BONE_NAME_BYTES),
};
/* clang-format on */

static const char *fault_of_bone(const tac_world *world, const void *row)
{
    const tac_bone_state *own = row;
    if (own->index != tac_rows_of(world, TAC_KIND_BONE, own->root).count)
        return "index";
    if (own->index == 0 ? own->parent != 0 || own->body != own->root
                        : own->parent >= own->index || largest_part(own->offset) > TAC_WHOLE(1000))
        return "parent";
    return is_unit(own->rotation) ? NULL : "rotation";
}

const tac_kind tac_bone_kind = {KIND(bone, true, 1, 2), .of_body = true, .fault_of = fault_of_bone};

tac_status tac_require_ragdoll(const tac_world *world, tac_id root, tac_error *error)
{
    if (tac_row_of(world, TAC_KIND_BONE, root))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                    "is not the root of a ragdoll, which has the ragdoll's own name and id");
}

bool tac_animated_root(const tac_world *world, const tac_bone_state *root, tac_vec3 *position,
                       tac_quat *rotation)
{
    if (living_body(world, root->root)->state.space != root->space)
        return false;
    *position = tac_point_from_space(world, root->space, root->offset);
    *rotation = tac_renormalise(compose(tac_space_rotation(world, root->space), root->rotation));
    return true;
}

tac_fixed tac_hertz_of_weight(tac_fixed weight)
{
    return least(divide(mul(MIDDLE_HERTZ, weight), most(TAC_ONE - weight, TAC_ONE / 1024)), STIFFEST_HERTZ);
}

static tac_quat blend(tac_quat from, tac_quat to, tac_fixed weight)
{
    if (weight == 0 || weight == TAC_ONE)
        return weight == 0 ? from : to;
    return tac_renormalise(
        compose(from, tac_rotation_by(scale(tac_turn_of(compose(inverse(from), to)), weight))));
}

static void blend_root(const tac_world *world, const tac_bone_state *root, tac_bone_info *info)
{
    tac_vec3 position = info->position;
    tac_quat rotation = info->rotation;
    /* One that is exactly animated is on its way to the pose, and must be drawn where its body is. */
    if (is_dynamic(living_body(world, root->root)))
        tac_animated_root(world, root, &position, &rotation);
    info->position = add_scaled(info->position, subtract(position, info->position), root->weight);
    info->rotation = blend(info->rotation, rotation, root->weight);
}

static tac_bone_info blend_bone(const tac_world *world, const tac_bone_state *bones, uint32_t index,
                                const tac_bone_info *earlier)
{
    const tac_bone_state *own = &bones[index];
    const tac_body *body = body_with(world, own->body);
    const tac_body *parent = body_with(world, bones[own->parent].body);
    tac_bone_info info = {.parent = own->parent,
                          .name = text_at(world, own->name),
                          .body = body ? own->body : TAC_NO_ID,
                          .joint = tac_world_resolve(world, TAC_OBJECT_JOINT, (tac_ref){own->joint, NULL}),
                          .position = body ? origin_of(&body->state) : TAC_ZERO,
                          .rotation = body ? body->state.rotation : TAC_UNTURNED,
                          .weight = own->weight};
    if (index == 0)
        blend_root(world, own, &info);
    /* A limb that has come off is its own. One that has gone follows its parent. */
    if (index == 0 || (body && (!parent || info.joint == TAC_NO_ID || !is_dynamic(body))))
        return info;
    const tac_bone_info *above = &earlier[own->parent];
    tac_quat physical = body ? compose(inverse(parent->state.rotation), info.rotation) : own->rotation;
    info.position = add(above->position, rotate(above->rotation, own->offset));
    info.rotation = tac_renormalise(compose(above->rotation, blend(physical, own->rotation, own->weight)));
    return info;
}

uint32_t tac_world_bones(const tac_world *world, tac_id root, tac_bone_info *bones, uint32_t capacity)
{
    const tac_skeleton skeleton = root <= TAC_MAX_ID ? skeleton_of(world, root) : (tac_skeleton){0};
    tac_bone_info blended[TAC_MAX_BONES];
    uint32_t size = capacity > 0 ? bones->size : 0;
    for (uint32_t i = 0; i < skeleton.run.count && i < capacity; i++) {
        blended[i] = blend_bone(world, skeleton.bones, i, blended);
        char *theirs = (char *)bones + (size_t)i * size;
        memcpy(theirs, &size, sizeof size);
        tac_hand_out(theirs, &blended[i], sizeof blended[i]);
    }
    return skeleton.run.count;
}

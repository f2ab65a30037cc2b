/* A ragdoll is made as a batch: a spawn for each bone, and then a joint for each but the root. */
#include "commands/limits.h"
#include "dynamics/body.h"
#include "math/angle.h"
#include "ragdolls/skeleton.h"
#include "spaces/commands.h"
#include "spaces/spaces.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* Flesh soon stops a limb from spinning, and a torso from rolling. */
#define FLESH_DAMPING TAC_WHOLE(2)

enum { PART_NAME_SIZE = TAC_MAX_NAME_BYTES + 1 };

typedef struct assembly {
    const tac_spawn_ragdoll *spawn;
    tac_bone_list list;
    tac_id first_id, space;
    tac_quat rotation;
    tac_command commands[2 * TAC_MAX_BONES];
    tac_shape shapes[TAC_MAX_BONES];
    char names[TAC_MAX_BONES][PART_NAME_SIZE];
} assembly;

static uint32_t count_ids(const tac_command *command)
{
    return 2 * tac_bone_count(&command->spawn_ragdoll) - 1;
}

static tac_status check_spawn(const tac_command *command, tac_error *error)
{
    tac_bone_list list;
    return tac_list_bones(&command->spawn_ragdoll, &list, error);
}

static tac_part part_of_bone(const tac_bone *bone)
{
    return (tac_part){.state = {.type = TAC_CAPSULE,
                                .radius = bone->radius,
                                .half_extents.y = length(subtract(bone->to, bone->from)) / 2}};
}

static tac_shape shape_of_bone(const tac_bone *bone)
{
    tac_fixed half_height = part_of_bone(bone).state.half_extents.y;
    tac_shape shape = tac_shape_default(half_height < TAC_MIN_DIMENSION ? TAC_SPHERE : TAC_CAPSULE);
    shape.radius = bone->radius;
    shape.position = subtract(scale(add(bone->from, bone->to), TAC_HALF), bone->pivot);
    if (shape.type == TAC_CAPSULE) {
        shape.half_height = half_height;
        shape.rotation =
            tac_rotation_between(along_axis(1, TAC_ONE), normalise(subtract(bone->to, bone->from)));
    }
    return shape;
}

static const char *name_part(assembly *doll, uint32_t index)
{
    const char *whole = doll->spawn->name;
    if (!whole || index == 0)
        return whole;
    size_t length = strlen(whole);
    memcpy(doll->names[index], whole, length);
    doll->names[index][length] = '/';
    memcpy(doll->names[index] + length + 1, doll->list.bones[index].name,
           strlen(doll->list.bones[index].name) + 1);
    return doll->names[index];
}

static tac_id id_of_part(const assembly *doll, uint32_t index)
{
    return doll->spawn->id != TAC_NO_ID ? doll->first_id + index : TAC_NO_ID;
}

static tac_vec3 placed_point(const assembly *doll, tac_vec3 point)
{
    return add(doll->spawn->position, rotate(doll->rotation, point));
}

static void add_bodies(assembly *doll)
{
    tac_wide volume = 0;
    for (uint32_t i = 0; i < doll->list.count; i++) {
        const tac_part solid = part_of_bone(&doll->list.bones[i]);
        volume += tac_volume_of(&solid) >> 16;
    }
    for (uint32_t i = 0; i < doll->list.count; i++) {
        const tac_bone *bone = &doll->list.bones[i];
        const tac_part solid = part_of_bone(bone);
        doll->shapes[i] = shape_of_bone(bone);
        doll->commands[i] = tac_command_default(TAC_SPAWN);
        tac_spawn *spawn = &doll->commands[i].spawn;
        spawn->id = id_of_part(doll, i);
        spawn->name = name_part(doll, i);
        spawn->position = placed_point(doll, bone->pivot);
        spawn->rotation = doll->rotation;
        spawn->velocity = doll->spawn->velocity;
        spawn->space = (tac_ref){doll->space, NULL};
        spawn->mass =
            most((tac_fixed)((tac_volume_of(&solid) >> 16) * doll->spawn->mass / volume), TAC_MIN_MASS);
        spawn->angular_damping = FLESH_DAMPING;
        spawn->shapes = &doll->shapes[i];
        spawn->shape_count = 1;
    }
}

static void add_joints(const tac_world *world, assembly *doll)
{
    tac_quat rotation = compose(tac_space_rotation(world, doll->space), doll->rotation);
    for (uint32_t i = 1; i < doll->list.count; i++) {
        const tac_bone *bone = &doll->list.bones[i];
        uint32_t place = doll->list.count + i - 1;
        doll->commands[place] = tac_command_default(TAC_ADD_JOINT);
        tac_add_joint *join = &doll->commands[place].add_joint;
        join->id = id_of_part(doll, place);
        join->name = doll->commands[i].spawn.name;
        join->type = is_given(bone->hinge) ? TAC_JOINT_HINGE : TAC_JOINT_BALL;
        join->body_a.id = doll->first_id + doll->list.parents[i];
        join->body_b.id = doll->first_id + i;
        join->anchor = tac_point_from_space(world, doll->space, placed_point(doll, bone->pivot));
        if (is_given(bone->hinge))
            join->axis = rotate(rotation, normalise(bone->hinge));
        else
            join->tuning.cone = bone->cone;
        memcpy(join->tuning.drive.limits, bone->limits, sizeof bone->limits);
    }
}

static void add_bones(tac_world *world, const assembly *doll)
{
    for (uint32_t i = 0; i < doll->list.count; i++) {
        const tac_bone *bone = &doll->list.bones[i];
        const tac_bone_state row = {
            .root = doll->first_id,
            .index = i,
            .parent = doll->list.parents[i],
            .body = doll->first_id + i,
            .joint = i > 0 ? doll->first_id + doll->list.count + i - 1 : TAC_NO_ID,
            .offset = i > 0 ? subtract(bone->pivot, doll->list.bones[doll->list.parents[i]].pivot)
                            : placed_point(doll, bone->pivot),
            .rotation = i > 0 ? TAC_UNTURNED : doll->rotation,
            .space = i > 0 ? TAC_NO_ID : doll->space,
            .name = keep_string(world, bone->name)};
        tac_put_row(world, TAC_KIND_BONE, &row);
    }
}

static tac_status assemble(tac_world *world, assembly *doll, tac_id *made, tac_error *error)
{
    const tac_spawn_ragdoll *spawn = doll->spawn;
    TRY(tac_list_bones(spawn, &doll->list, error));
    if (is_named(spawn->space))
        TRY(tac_plan_find_space(&(tac_plan){.world = world}, spawn->space, &doll->space, error));
    add_bodies(doll);
    add_joints(world, doll);
    tac_command batch = tac_command_default(TAC_BATCH);
    batch.batch = (tac_batch){doll->commands, 2 * doll->list.count - 1};
    /* With room for all the texts at once, the batch cannot use up that of the bones' names. */
    if (!tac_reserve_rows(world, TAC_KIND_BONE, doll->list.count) ||
        !tac_reserve_text(world, (uint64_t)doll->list.count * 3 *
                                     ((spawn->name ? strlen(spawn->name) : 0) + TAC_MAX_BONE_NAME_BYTES + 2)))
        return tac_out_of_memory(error);
    tac_status status = tac_world_apply(world, &batch, made, error);
    if (status == TAC_OK)
        add_bones(world, doll);
    else
        tac_error_out_of_item(error);
    return status;
}

static tac_status spawn_ragdoll(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_spawn_ragdoll *spawn = &command->spawn_ragdoll;
    assembly *doll = tac_reallocate(&world->host, NULL, sizeof *doll);
    if (!doll)
        return tac_out_of_memory(error);
    doll->spawn = spawn;
    doll->first_id = spawn->id != TAC_NO_ID ? spawn->id : (tac_id)world->state.issued + 1;
    doll->space = TAC_NO_ID;
    doll->rotation = tac_normalise_rotation(spawn->rotation);
    tac_status status = assemble(world, doll, made, error);
    tac_reallocate(&world->host, doll, 0);
    return status;
}

static tac_status plan_despawn(tac_plan *plan, tac_planned *step, tac_error *error)
{
    return tac_require_ragdoll(plan->world, step->body, error);
}

/* The root goes last, since the rows go with it. */
static void despawn(tac_world *world, const tac_planned *step)
{
    for (uint32_t i = skeleton_of(world, step->body).run.count; i-- > 0;) {
        const tac_skeleton skeleton = skeleton_of(world, step->body);
        uint32_t slot = i < skeleton.run.count ? find_id(world, skeleton.bones[i].body) : TAC_NONE;
        if (slot != TAC_NONE)
            tac_remove_body(world, slot);
    }
}

const tac_op_rules tac_spawn_ragdoll_rules = {
    .check = check_spawn, .id_count = count_ids, .perform = spawn_ragdoll};
const tac_op_rules tac_despawn_ragdoll_rules = {.plan = plan_despawn, .apply = despawn};

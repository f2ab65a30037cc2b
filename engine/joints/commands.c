#include "joints/commands.h"

#include "joints/build.h"
#include "joints/path.h"
#include "joints/tuning.h"
#include "state/directory.h"

/* Where a planned step keeps the ids that it names. */
enum { BODY_A, BODY_B, INPUT_BODY };
enum { JOINT = 0 };

static tac_status check_frame(const tac_add_joint *join, tac_error *error)
{
    bool needs_axis =
        join->type == TAC_JOINT_HINGE || join->type == TAC_JOINT_SLIDER || join->type == TAC_JOINT_WHEEL;
    if (needs_axis && !is_given(join->axis))
        return tac_fail(error, TAC_ERROR_INVALID, "axis", "is missing; a hinge, slider or wheel needs one");
    TRY(tac_check_direction("axis", join->axis, error));
    TRY(tac_check_direction("up", join->up, error));
    if ((is_given(join->up) || join->type == TAC_JOINT_WHEEL) && is_given(join->axis) &&
        is_shorter(cross(normalise(join->axis), normalise(given_or(join->up, along_axis(1, TAC_ONE)))),
                   TAC_ONE / 1000))
        return tac_fail(error, TAC_ERROR_INVALID, "up", "lies along the axis; give one across it");
    return TAC_OK;
}

static tac_status refuse_self(tac_error *error)
{
    return tac_fail(error, TAC_ERROR_INVALID, "body_b",
                    "is body_a too, and a body cannot be joined to itself");
}

static tac_status check_add(const tac_command *command, tac_error *error)
{
    const tac_add_joint *join = &command->add_joint;
    const tac_joint_state joint = {.type = join->type};
    if (join->body_a.name ? join->body_b.name && strcmp(join->body_a.name, join->body_b.name) == 0
                          : !join->body_b.name && join->body_a.id == join->body_b.id)
        return refuse_self(error);
    if (keeps_distance(&joint) && !is_named(join->body_a) && !is_given(join->anchor))
        return tac_fail(error, TAC_ERROR_INVALID, "anchor",
                        "is missing; without body_a, it is the point to hang from");
    if (join->type == TAC_JOINT_PATH)
        TRY(tac_check_path(join, error));
    else if (join->path_count > 0 || join->closed)
        return tac_fail(error, TAC_ERROR_INVALID, join->closed ? "closed" : "path",
                        "is only for a path joint");
    TRY(check_frame(join, error));
    return tac_check_tuning(&joint, &join->tuning, error);
}

/* A joint goes with either of its bodies. */
static bool outlives_plan(const tac_plan *plan, const tac_id bodies[2])
{
    return !tac_plan_despawns(plan, bodies[0]) && !tac_plan_despawns(plan, bodies[1]);
}

static bool name_is_taken(const tac_plan *plan, const char *name)
{
    for (const tac_planned *step = plan->steps; step < plan->steps + plan->count; step++)
        if (step->command.op == TAC_ADD_JOINT && step->command.add_joint.name &&
            strcmp(step->command.add_joint.name, name) == 0 && outlives_plan(plan, step->others))
            return true;
    uint32_t slot = tac_find_object(plan->world, TAC_OBJECT_JOINT, (tac_ref){TAC_NO_ID, name});
    return slot != TAC_NONE && outlives_plan(plan, plan->world->joints.items[slot].state.bodies);
}

static tac_status find_input_body(const tac_plan *plan, tac_planned *step, tac_ref ref, tac_error *error)
{
    tac_planned found = {0};
    if (is_named(ref))
        TRY(tac_plan_find_body(plan, ref, "input_body", &found, error));
    step->others[INPUT_BODY] = found.body;
    return TAC_OK;
}

static tac_status find_ends(const tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_add_joint *join = &step->command.add_joint;
    tac_planned a = {.type = TAC_STATIC};
    tac_planned b;
    if (is_named(join->body_a))
        TRY(tac_plan_find_body(plan, join->body_a, "body_a", &a, error));
    TRY(tac_plan_find_body(plan, join->body_b, "body_b", &b, error));
    if (a.body == b.body)
        return refuse_self(error);
    if (b.type != TAC_DYNAMIC && (a.type != TAC_DYNAMIC || join->type == TAC_JOINT_TARGET))
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body_b",
                        "is not dynamic, so the joint would have nothing to move");
    if (a.space != b.space && (a.body != TAC_NO_ID || join->type != TAC_JOINT_TARGET))
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body_b",
                        "is in another space than body_a, and a joint cannot cross between spaces");
    step->others[BODY_A] = a.body;
    step->others[BODY_B] = b.body;
    return find_input_body(plan, step, join->tuning.input_body, error);
}

static tac_status plan_add(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_add_joint *join = &step->command.add_joint;
    tac_world *world = plan->world;
    TRY(find_ends(plan, step, error));
    if (join->name && name_is_taken(plan, join->name))
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "a joint is already named %q", join->name);
    if (joint_count(world) + plan->joints >= world->state.max_joints)
        return tac_past_limit(error, "op", "the number of joints", world->state.max_joints, "max_joints");
    TRY(tac_plan_take_ids(plan, step, error));
    plan->joints++;
    plan->rows[TAC_KIND_JOINT_AXIS] += TAC_FREEDOMS;
    plan->rows[TAC_KIND_PATH_POINT] += join->path_count + join->closed;
    plan->text_bytes += join->name ? strlen(join->name) + 1 : 0;
    return TAC_OK;
}

static void add_joint(tac_world *world, const tac_planned *step)
{
    tac_build_joint(world, step->made, step->others, &step->command.add_joint);
}

static tac_status find_joint(const tac_plan *plan, tac_planned *step, tac_ref ref, tac_error *error)
{
    step->others[JOINT] = tac_world_resolve(plan->world, TAC_OBJECT_JOINT, ref);
    if (step->others[JOINT] != TAC_NO_ID)
        return TAC_OK;
    return ref.name ? tac_fail(error, TAC_ERROR_NOT_FOUND, "joint", "no joint is named %q", ref.name)
                    : tac_fail(error, TAC_ERROR_NOT_FOUND, "joint", "no joint has the id %U", ref.id);
}

static uint32_t slot_of(const tac_world *world, const tac_planned *step)
{
    return tac_find_object(world, TAC_OBJECT_JOINT, (tac_ref){step->others[JOINT], NULL});
}

/* Whatever would be refused on a joint of any type. */
static tac_status check_set(const tac_command *command, tac_error *error)
{
    tac_joint_tuning tuning = command->set_joint.tuning;
    tuning.length = TAC_ABSENT;
    return tac_check_tuning(&(tac_joint_state){.type = TAC_JOINT_GENERIC}, &tuning, error);
}

static tac_status plan_set(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_set_joint *set = &step->command.set_joint;
    TRY(find_joint(plan, step, set->joint, error));
    const tac_joint_state *joint = &plan->world->joints.items[slot_of(plan->world, step)].state;
    if (joint->type == TAC_JOINT_PATH && is_given(set->anchor))
        return tac_fail(error, TAC_ERROR_INVALID, "anchor",
                        "a path joint has its path in place of an anchor");
    TRY(tac_check_tuning(joint, &set->tuning, error));
    plan->rows[TAC_KIND_JOINT_AXIS] += TAC_FREEDOMS;
    return find_input_body(plan, step, set->tuning.input_body, error);
}

static void set_joint(tac_world *world, const tac_planned *step)
{
    const tac_set_joint *set = &step->command.set_joint;
    uint32_t slot = slot_of(world, step);
    tac_joint *joint = &world->joints.items[slot];
    if (is_given(set->anchor))
        joint->state.anchors[0] = tac_point_in_body(end_of(world, joint, 0), set->anchor);
    if (step->others[INPUT_BODY] != TAC_NO_ID)
        joint->state.input_body = step->others[INPUT_BODY];
    tac_tune_joint(world, slot, &set->tuning);
    tac_wake_joint(world, joint);
}

static tac_status plan_remove(tac_plan *plan, tac_planned *step, tac_error *error)
{
    return find_joint(plan, step, step->command.remove_joint.joint, error);
}

static void remove_joint(tac_world *world, const tac_planned *step)
{
    tac_drop_joint(world, slot_of(world, step), 0);
}

const tac_op_rules tac_add_joint_rules = {
    .check = check_add, .plan = plan_add, .apply = add_joint, .foresees = true};
const tac_op_rules tac_set_joint_rules = {.check = check_set, .plan = plan_set, .apply = set_joint};
const tac_op_rules tac_remove_joint_rules = {.plan = plan_remove, .apply = remove_joint};

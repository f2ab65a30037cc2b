#include "commands/check.h"
#include "commands/core_rules.h"
#include "commands/plan_shapes.h"
#include "dynamics/body.h"
#include "dynamics/locks.h"
#include "dynamics/remodel.h"
#include "dynamics/sleep.h"
#include "spaces/commands.h"
#include "spaces/spaces.h"
#include "state/channels.h"
#include "state/directory.h"
#include "state/geometries.h"

static uint32_t count_parts(const tac_world *world, const tac_command *command)
{
    uint32_t slot = tac_find_body(world, command->body);
    return (slot == TAC_NONE ? 0 : world->bodies.items[slot].state.shape_count) +
           (command->op == TAC_ADD_SHAPES ? command->add_shapes.shape_count : 0);
}

/* Adds the body's shapes to the plan's parts, but for the one at `left_out`. A shape on the usual channel
 * of the old type goes to that of the new. */
static void plan_own_parts(tac_plan *plan, const tac_planned *step, uint32_t left_out)
{
    TAC_EACH_SHAPE (slot, plan->world, living_body(plan->world, step->body)) {
        const tac_collider *collider = &plan->world->shapes.items[slot];
        if (collider->state.index == left_out)
            continue;
        tac_part *part = &plan->parts[plan->part_count++];
        *part = (tac_part){collider->state, collider->solid.geometry};
        tac_use_geometry(plan->world, part->geometry);
        if (part->state.responses.channel == usual_channel(collider->body_type, part->state.trigger))
            part->state.responses.channel = usual_channel(step->type, part->state.trigger);
    }
}

/* The plan has only this step, so all its parts are the body's. */
static tac_status plan_remodelling(tac_plan *plan, tac_planned *step, tac_fixed mass, tac_vec3 centre,
                                   tac_error *error)
{
    tac_shelved_mass_state stated =
        tac_stated_mass_of(plan->world, &living_body(plan->world, step->body)->state);
    step->parts = (tac_parts){plan->parts, plan->part_count};
    plan->shapes += plan->part_count;
    plan->rows[TAC_KIND_SHELVED_MASS]++;
    return tac_weigh(step->type, step->parts, number_or(mass, stated.mass), given_or(centre, stated.centre),
                     &step->mass, error);
}

static void remodel(tac_world *world, const tac_planned *step)
{
    uint32_t kept =
        step->command.op == TAC_REMOVE_SHAPE ? step->command.remove_shape.index : step->parts.count;
    tac_remodel_body(world, find_id(world, step->body),
                     &(tac_remodelling){step->type, step->parts, kept, step->mass});
}

static tac_status check_reshapable(const tac_body_state *body, tac_error *error)
{
    return body->has_legs
               ? tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "is a character, whose shapes are its own")
               : TAC_OK;
}

static tac_status plan_add_shapes(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_add_shapes *more = &step->command.add_shapes;
    uint32_t limit = plan->world->state.max_shapes_per_body;
    TRY(check_reshapable(&living_body(plan->world, step->body)->state, error));
    if (count_parts(plan->world, &step->command) > limit)
        return tac_past_limit(error, "shapes", "the number of a body's shapes", limit, "max_shapes_per_body");
    TRY(tac_check_shapes(step->type, more->shapes, more->shape_count, &(bool){false}, error));
    plan_own_parts(plan, step, TAC_NONE);
    TRY(tac_plan_parts(plan, more->shapes, more->shape_count, step->type, error));
    return plan_remodelling(plan, step, TAC_ABSENT, all_axes(TAC_ABSENT), error);
}

static tac_status check_add_shapes(const tac_command *command, tac_error *error)
{
    return tac_check_shapes(TAC_STATIC, command->add_shapes.shapes, command->add_shapes.shape_count,
                            &(bool){false}, error);
}

static tac_status plan_remove_shape(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_body_state *body = &living_body(plan->world, step->body)->state;
    uint32_t index = step->command.remove_shape.index;
    TRY(check_reshapable(body, error));
    if (index >= body->shape_count)
        return tac_fail(error, TAC_ERROR_NOT_FOUND, "index",
                        "is %u, and the body has %u shapes, counted from 0", index, body->shape_count);
    if (body->shape_count == 1)
        return tac_fail(error, TAC_ERROR_INVALID, "index",
                        "is the body's only shape; add another first, or despawn the body");
    plan_own_parts(plan, step, index);
    return plan_remodelling(plan, step, TAC_ABSENT, all_axes(TAC_ABSENT), error);
}

static tac_status check_set_body(const tac_command *command, tac_error *error)
{
    if (command->set_body.leave_space && is_named(command->set_body.space))
        return tac_fail(error, TAC_ERROR_INVALID, "leave_space", "cannot be given with a space to go to");
    return TAC_OK;
}

static tac_status plan_change_of_space(const tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_set_body *set = &step->command.set_body;
    const tac_body *body = living_body(plan->world, step->body);
    if (set->leave_space)
        step->space = TAC_NO_ID;
    else if (is_named(set->space))
        TRY(tac_plan_find_space(plan, set->space, &step->space, error));
    if (step->space == body->state.space)
        return TAC_OK;
    if (tac_row_of(plan->world, TAC_KIND_SPACE, step->body))
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                        "is the host of a space, and spaces do not nest");
    if (body->first_joint != TAC_NONE)
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                        "has a joint, which cannot cross between spaces");
    return TAC_OK;
}

static tac_status plan_set_body(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_set_body *set = &step->command.set_body;
    tac_body_type before = step->type;
    if (set->type != TAC_SAME_TYPE)
        step->type = (tac_body_type)(set->type - TAC_TO_DYNAMIC);
    if (set->mass != TAC_ABSENT || is_given(set->centre_of_mass))
        TRY(tac_require_type(step, TAC_DYNAMIC, "be given a mass or its centre", error));
    TRY(plan_change_of_space(plan, step, error));
    if (step->type == before && !is_given(set->centre_of_mass))
        return TAC_OK;
    plan_own_parts(plan, step, TAC_NONE);
    return plan_remodelling(plan, step, set->mass, set->centre_of_mass, error);
}

static void set_mass(tac_world *world, tac_body *body, tac_fixed mass)
{
    body->state.mass = mass;
    body->state.stated |= TAC_STATED_MASS;
    TAC_EACH_SHAPE (shape, world, body)
        TAC_EACH_PAIR (pair, world, shape)
            TAC_EACH_PATCH (patch, world, world->pairs.items[pair].first_patch) {
                TAC_STAMP(world->manifolds, patch);
                world->manifolds.items[patch].has_terms = false;
            }
}

static void set_body(tac_world *world, const tac_planned *step)
{
    const tac_set_body *set = &step->command.set_body;
    uint32_t slot = find_id(world, step->body);
    tac_body *body = &world->bodies.items[slot];
    tac_body_state *state = &body->state;
    tac_wake_around(world, slot);
    if (step->parts.count > 0)
        remodel(world, step);
    if (set->mass != TAC_ABSENT)
        set_mass(world, body, set->mass);
    if (is_given(set->centre_of_mass))
        state->stated |= TAC_STATED_CENTRE;
    if (set->can_sleep != TAC_UNCHANGED)
        state->stated =
            (uint8_t)((state->stated & ~TAC_STAYS_AWAKE) | (set->can_sleep == TAC_OFF ? TAC_STAYS_AWAKE : 0));
    take_if_given(&state->gravity_scale, set->gravity_scale);
    take_if_given(&state->linear_damping, set->linear_damping);
    take_if_given(&state->angular_damping, set->angular_damping);
    state->locks = changed_locks(state->locks, set->lock_position, set->lock_rotation);
    world->watched.reporting_bodies -= state->sleep_events;
    state->sleep_events = switched(set->sleep_events, state->sleep_events);
    state->reported_asleep &= state->sleep_events;
    world->watched.reporting_bodies += state->sleep_events;
    if (step->space != state->space)
        tac_change_space(world, slot, step->space);
    tac_refresh_body(world, slot);
}

const tac_op_rules tac_set_body_rules = {
    .check = check_set_body, .part_count = count_parts, .plan = plan_set_body, .apply = set_body};
const tac_op_rules tac_add_shapes_rules = {
    .check = check_add_shapes, .part_count = count_parts, .plan = plan_add_shapes, .apply = remodel};
const tac_op_rules tac_remove_shape_rules = {
    .part_count = count_parts, .plan = plan_remove_shape, .apply = remodel};

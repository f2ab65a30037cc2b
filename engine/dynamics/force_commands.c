#include "dynamics/force_commands.h"

#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/sleep.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* A torque is held as a force is. */
static tac_apply_force as_force(const tac_command *command)
{
    if (command->op == TAC_APPLY_FORCE)
        return command->apply_force;
    const tac_apply_torque *torque = &command->apply_torque;
    return (tac_apply_force){torque->torque,   {TAC_ABSENT, 0, 0}, torque->ticks, torque->frame,
                             torque->per_mass, torque->input,      torque->key};
}

/* Of one row, or none. */
static tac_run find_keyed(const tac_world *world, tac_id body, const char *key)
{
    tac_run run = tac_rows_of(world, TAC_KIND_FORCE, body);
    for (uint32_t i = run.first; key && i < run.first + run.count; i++)
        if (strcmp(text_at(world, ((const tac_force_state *)tac_row_at(world, TAC_KIND_FORCE, i))->key),
                   key) == 0)
            return (tac_run){i, 1};
    return (tac_run){0, 0};
}

static tac_status check_hold(const tac_command *command, tac_error *error)
{
    const tac_apply_force hold = as_force(command);
    if (hold.ticks > 0 || hold.key)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "ticks",
                    "is 0, which holds it until it is cancelled; give it a key to cancel it by");
}

static tac_status plan_hold(tac_plan *plan, tac_planned *step, tac_error *error)
{
    TRY(tac_require_type(step, TAC_DYNAMIC, "be pushed", error));
    const char *key = as_force(&step->command).key;
    uint32_t limit = plan->world->state.max_forces_per_body;
    uint32_t held = tac_rows_of(plan->world, TAC_KIND_FORCE, step->body).count +
                    tac_plan_steps_on(plan, step->body, TAC_APPLY_FORCE) +
                    tac_plan_steps_on(plan, step->body, TAC_APPLY_TORQUE);
    if (held >= limit && find_keyed(plan->world, step->body, key).count == 0)
        return tac_past_limit(error, "body", "the number of forces held on it", limit, "max_forces_per_body");
    plan->rows[TAC_KIND_FORCE]++;
    plan->text_bytes += key ? strlen(key) + 1 : 0;
    return TAC_OK;
}

/* From the centre of mass, in the body. */
static tac_vec3 lever_to(const tac_body_state *body, tac_vec3 point, tac_frame frame)
{
    if (!is_given(point))
        return TAC_ZERO;
    return frame == TAC_BODY_FRAME ? subtract(point, body->local_centre)
                                   : rotate(inverse(body->rotation), subtract(point, body->centre));
}

static void hold(tac_world *world, const tac_planned *step)
{
    const tac_apply_force given = as_force(&step->command);
    tac_force_state held = {.body = step->body,
                            .last_tick = given.ticks > 0 ? world->state.tick + given.ticks : INT64_MAX,
                            .point =
                                lever_to(&living_body(world, step->body)->state, given.point, given.frame),
                            .input = given.input,
                            .frame = given.frame,
                            .per_mass = given.per_mass,
                            .key = keep_string(world, given.key)};
    *(step->command.op == TAC_APPLY_FORCE ? &held.force : &held.torque) = given.force;
    tac_erase_rows(world, TAC_KIND_FORCE, find_keyed(world, step->body, given.key));
    tac_run run = tac_rows_of(world, TAC_KIND_FORCE, held.body);
    if (run.count > 0)
        held.serial =
            ((const tac_force_state *)tac_row_at(world, TAC_KIND_FORCE, run.first + run.count - 1))->serial +
            1;
    tac_put_row(world, TAC_KIND_FORCE, &held);
    tac_rouse(world, find_id(world, step->body));
}

static tac_status plan_impulse(tac_plan *plan, tac_planned *step, tac_error *error)
{
    (void)plan;
    return tac_require_type(step, TAC_DYNAMIC, "be pushed", error);
}

static void strike(tac_world *world, const tac_planned *step)
{
    const tac_apply_impulse *given = &step->command.apply_impulse;
    uint32_t slot = find_id(world, step->body);
    tac_body *body = &world->bodies.items[slot];
    tac_vec3 velocity = given->per_mass ? divide_limited(given->impulse, TAC_ONE, 16 * TAC_MAX_SPEED)
                                        : tac_velocity_from(body, given->impulse);
    tac_vec3 point = given_or(given->point, body->state.centre);
    if (given->frame == TAC_BODY_FRAME) {
        velocity = rotate(body->state.rotation, velocity);
        point = add(body->state.centre,
                    rotate(body->state.rotation, lever_to(&body->state, given->point, given->frame)));
    }
    tac_wake_around(world, slot);
    tac_strike(world, body, velocity, point);
    tac_refresh_body(world, slot);
}

/* One that has run out, or was never held, is already as the command wants it. */
static void cancel(tac_world *world, const tac_planned *step)
{
    const char *key = step->command.cancel_force.key;
    tac_erase_rows(world, TAC_KIND_FORCE,
                   key ? find_keyed(world, step->body, key) : tac_rows_of(world, TAC_KIND_FORCE, step->body));
}

const tac_op_rules tac_hold_rules = {.check = check_hold, .plan = plan_hold, .apply = hold, .foresees = true};
const tac_op_rules tac_impulse_rules = {.plan = plan_impulse, .apply = strike, .foresees = true};
const tac_op_rules tac_cancel_force_rules = {.apply = cancel};

/* The ops that make and remove a body. */
#include "collision/broad/broad_phase.h"
#include "commands/check.h"
#include "commands/core_rules.h"
#include "commands/plan_shapes.h"
#include "commands/resolve.h"
#include "commands/stated.h"
#include "dynamics/body.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "spaces/commands.h"
#include "spaces/spaces.h"
#include "state/directory.h"
#include "state/text_heap.h"

static tac_status check_motion(const tac_spawn *spawn, tac_error *error)
{
    if (spawn->type == TAC_STATIC && !(is_zero(spawn->velocity) && is_zero(spawn->angular_velocity)))
        return tac_fail(error, TAC_ERROR_INVALID, is_zero(spawn->velocity) ? "angular_velocity" : "velocity",
                        "a static body cannot move; make it kinematic");
    return TAC_OK;
}

static tac_status weigh_without_world(const tac_spawn *spawn, tac_error *error)
{
    const tac_host host = tac_host_default();
    tac_part only;
    tac_part *parts =
        spawn->shape_count == 1 ? &only : tac_reallocate(&host, NULL, spawn->shape_count * sizeof *parts);
    if (!parts)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < spawn->shape_count; i++) {
        tac_shape shape = shape_in(spawn->shapes, i);
        parts[i] = tac_plain_part(&shape, holds_geometry(&shape) ? shape.built : NULL);
    }
    tac_mass mass;
    tac_status status = tac_weigh(spawn->type, (tac_parts){parts, spawn->shape_count}, spawn->mass,
                                  spawn->centre_of_mass, &mass, error);
    if (parts != &only)
        tac_reallocate(&host, parts, 0);
    return status;
}

static tac_status check_spawn(const tac_command *command, tac_error *error)
{
    const tac_spawn *spawn = &command->spawn;
    bool weighable = spawn->type == TAC_DYNAMIC;
    TRY(check_motion(spawn, error));
    TRY(tac_check_shapes(spawn->type, spawn->shapes, spawn->shape_count, &weighable, error));
    return weighable ? weigh_without_world(spawn, error) : TAC_OK;
}

static uint32_t count_parts(const tac_world *world, const tac_command *command)
{
    (void)world;
    return command->spawn.shape_count;
}

/* Bodies of the world count as they stand before the batch. */
static uint32_t crowd_at(const tac_plan *plan, tac_vec3 point)
{
    uint32_t crowd = tac_dynamic_bodies_over(plan->world, point);
    for (uint32_t i = 0; i < plan->count; i++) {
        const tac_planned *step = &plan->steps[i];
        crowd += step->command.op == TAC_SPAWN && step->type == TAC_DYNAMIC &&
                 is_shorter(subtract(point, step->centre), step->mass.inertia.reach);
    }
    return crowd;
}

static tac_status check_room_to_spawn(const tac_plan *plan, const tac_planned *step, tac_error *error)
{
    const tac_world_state *limits = &plan->world->state;
    const tac_spawn *spawn = &step->command.spawn;
    if (spawn->name && tac_plan_has_body(plan, (tac_ref){TAC_NO_ID, spawn->name}))
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "a body is already named %q", spawn->name);
    if (plan->living >= limits->max_bodies)
        return tac_past_limit(error, "op", "the number of bodies", limits->max_bodies, "max_bodies");
    if (step->type == TAC_DYNAMIC && crowd_at(plan, step->centre) >= limits->max_crowding)
        return tac_past_limit(error, "position", "the number of dynamic bodies over one spawn point",
                              limits->max_crowding, "max_crowding");
    return tac_check_position(plan, spawn->position, error);
}

static tac_status plan_spawn(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_spawn *spawn = &step->command.spawn;
    uint32_t most_shapes = plan->world->state.max_shapes_per_body;
    if (spawn->shape_count > most_shapes)
        return tac_past_limit(error, "shapes", "the number of a body's shapes", most_shapes,
                              "max_shapes_per_body");
    step->parts = (tac_parts){plan->parts + plan->part_count, spawn->shape_count};
    TRY(check_motion(spawn, error));
    if (is_named(spawn->space))
        TRY(tac_plan_find_space(plan, spawn->space, &step->space, error));
    TRY(tac_plan_parts(plan, spawn->shapes, spawn->shape_count, spawn->type, error));
    TRY(tac_weigh(spawn->type, step->parts, spawn->mass, spawn->centre_of_mass, &step->mass, error));

    step->type = spawn->type;
    step->centre = add(spawn->position, rotate(tac_normalise_rotation(spawn->rotation), step->mass.centre));
    step->centre = tac_point_from_space(plan->world, step->space, step->centre);
    TRY(tac_plan_take_ids(plan, step, error));
    TRY(check_room_to_spawn(plan, step, error));

    step->body = step->made;
    plan->living++;
    plan->bodies++;
    plan->shapes += spawn->shape_count;
    plan->text_bytes += spawn->name ? strlen(spawn->name) + 1 : 0;
    return TAC_OK;
}

static void spawn_body(tac_world *world, const tac_planned *step)
{
    const tac_spawn *spawn = &step->command.spawn;
    tac_body_state state = {.id = step->body,
                            .rotation = tac_normalise_rotation(spawn->rotation),
                            .velocity = spawn->velocity,
                            .angular_velocity = spawn->angular_velocity,
                            .local_centre = step->mass.centre,
                            .mass = step->mass.mass,
                            .gravity_scale = spawn->gravity_scale,
                            .linear_damping = spawn->linear_damping,
                            .angular_damping = spawn->angular_damping,
                            .type = spawn->type,
                            .shape_count = spawn->shape_count,
                            .sleep_events = spawn->sleep_events,
                            .name = keep_string(world, spawn->name)};
    set_origin(&state, spawn->position);
    state.locks = changed_locks(0, spawn->lock_position, spawn->lock_rotation);
    if (spawn->type == TAC_DYNAMIC)
        state.stated = (spawn->mass != TAC_ABSENT ? TAC_STATED_MASS : 0) |
                       (is_given(spawn->centre_of_mass) ? TAC_STATED_CENTRE : 0);
    state.stated |= spawn->can_sleep == TAC_OFF ? TAC_STAYS_AWAKE : 0;
    if (step->space != TAC_NO_ID)
        tac_place_in_space(world, step->space, &state);
    tac_limit_speeds(world, &state, step->mass.inertia.reach);
    state.asleep = spawn->type != TAC_DYNAMIC && !is_moving(&state);
    uint32_t slot = tac_add_body(world, &state, step->parts, &step->mass.inertia);
    if (spawn->type != TAC_DYNAMIC)
        tac_wake_overlapping(world, slot);
}

static tac_status plan_despawn(tac_plan *plan, tac_planned *step, tac_error *error)
{
    (void)step;
    (void)error;
    plan->living--;
    return TAC_OK;
}

static void despawn_body(tac_world *world, const tac_planned *step)
{
    tac_remove_body(world, find_id(world, step->body));
}

const tac_op_rules tac_spawn_rules = {.check_early = check_spawn,
                                      .part_count = count_parts,
                                      .plan = plan_spawn,
                                      .apply = spawn_body,
                                      .foresees = true};
const tac_op_rules tac_despawn_rules = {.plan = plan_despawn, .apply = despawn_body, .foresees = true};

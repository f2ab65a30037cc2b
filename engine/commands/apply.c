/* Carries out a plan. Whatever could refuse or run out of memory has been done before the first change. */
#include "collision/broad/broad_phase.h"
#include "collision/broad/colliders.h"
#include "commands/batch.h"
#include "commands/check.h"
#include "commands/rules.h"
#include "dynamics/body.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "events/watch.h"
#include "joints/store.h"
#include "spaces/spaces.h"
#include "state/changes.h"
#include "state/data.h"
#include "state/directory.h"
#include "state/geometries.h"
#include "state/text_heap.h"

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

/* The command's velocities are in the world, and a passenger's are against its space. */
static void set_velocity(const tac_world *world, tac_body_state *body, const tac_set_velocity *set)
{
    if (is_given(set->velocity))
        body->velocity = subtract(set->velocity, tac_frame_velocity(world, body->space, body->centre));
    if (is_given(set->angular_velocity))
        body->angular_velocity = subtract(set->angular_velocity, tac_frame_spin(world, body->space));
}

static void set_pose(tac_body_state *body, const tac_set_pose *set)
{
    tac_vec3 origin = is_given(set->position) ? set->position : origin_of(body);
    if (set->rotation.x != TAC_ABSENT)
        body->rotation = tac_normalise_rotation(set->rotation);
    set_origin(body, origin);
}

static void move_body(tac_world *world, uint32_t slot, const tac_command *command)
{
    tac_body *body = &world->bodies.items[slot];
    tac_wake_around(world, slot);
    tac_erase_rows_of(world, TAC_KIND_DESTINATION, body->state.id);
    if (command->op == TAC_SET_VELOCITY)
        set_velocity(world, &body->state, &command->set_velocity);
    else
        set_pose(&body->state, &command->set_pose);
    tac_refresh_body(world, slot);
    if (command->op == TAC_SET_POSE && !is_dynamic(body))
        tac_wake_overlapping(world, slot);
    if (command->op == TAC_SET_POSE && tac_row_of(world, TAC_KIND_SPACE, body->state.id))
        tac_carry_passengers(world);
}

static void carry_out(tac_world *world, const tac_planned *step)
{
    const tac_command *command = &step->command;
    if (rules_of(command)) {
        rules_of(command)->apply(world, step);
        return;
    }
    switch (command->op) {
    case TAC_SPAWN:
        spawn_body(world, step);
        break;
    case TAC_DESPAWN:
        tac_remove_body(world, find_id(world, step->body));
        break;
    case TAC_SET_VELOCITY:
    case TAC_SET_POSE:
        move_body(world, find_id(world, step->body), command);
        break;
    case TAC_SET_DATA:
        tac_store_datum(world, step->body, command->set_data.key, command->set_data.value);
        break;
    case TAC_DEFINE_GEOMETRY:
        if (step->geometry)
            tac_name_geometry(world, command->define_geometry.name, step->geometry);
        break;
    case TAC_REMOVE_GEOMETRY:
        tac_unname_geometry(world, command->remove_geometry.name);
        break;
    case TAC_DEFINE_CHANNEL:
        tac_refilter_colliders(world);
        tac_note_change_of_all(world);
        break;
    default:
        break;
    }
}

static bool make_room(tac_world *world, const tac_plan *plan)
{
    for (tac_kind_number kind = (tac_kind_number)TAC_FIRST_ROW_KIND; kind < TAC_KIND_COUNT; kind++)
        if (plan->rows[kind] > 0 && !tac_reserve_rows(world, kind, plan->rows[kind]))
            return false;
    return tac_reserve_bodies(world, plan->bodies, plan->shapes) &&
           tac_reserve_joints(world, plan->joints + plan->rows[TAC_KIND_NOTICE]) &&
           TAC_RESERVE(&world->host, world->data, (uint64_t)world->data.count + plan->data) &&
           TAC_RESERVE(&world->host, world->geometry_names,
                       world->geometry_names.count + plan->new_geometry_names) &&
           tac_reserve_text(world, plan->text_bytes);
}

/* Its rules are given a command whose target lives, and is named by its id. */
static tac_status perform(tac_world *world, const tac_command *given, tac_command *command, tac_id *spawned,
                          tac_error *error)
{
    TRY(tac_command_check(given, error));
    tac_planned target = {0};
    tac_id made = TAC_NO_ID;
    tac_status status = TAC_OK;
    if (is_named(command->body) &&
        tac_record_variant(tac_command_schema(), command)->makes == TAC_MAKES_NOTHING)
        status = tac_plan_find_body(&(tac_plan){.world = world}, command->body, "body", &target, error);
    command->body = (tac_ref){target.body, NULL};
    if (status == TAC_OK)
        status = rules_of(command)->perform(world, command, &made, error);
    if (status != TAC_OK && given->op == TAC_BATCH)
        tac_error_within_item(error, "commands", 0);
    if (status == TAC_OK)
        world->events.count = 0;
    if (status == TAC_OK && spawned)
        *spawned = made;
    return status;
}

tac_status tac_world_apply(tac_world *world, const tac_command *command, tac_id *spawned, tac_error *error)
{
    if (spawned)
        *spawned = TAC_NO_ID;
    if (tac_command_copies_world(command))
        return tac_apply_to_copy(world, command, spawned, error);
    if (!tac_begin_change(world))
        return tac_out_of_memory(error);
    tac_command alone;
    if (tac_find_performed(command, &alone))
        return perform(world, command, &alone, spawned, error);
    tac_plan plan;
    tac_status status = tac_make_plan(world, command, &plan, error);
    if (status == TAC_OK && !make_room(world, &plan))
        status = tac_out_of_memory(error);
    if (status != TAC_OK) {
        tac_close_plan(&plan, false);
        return status;
    }

    world->events.count = 0;
    world->state.issued = plan.issued;
    for (uint32_t i = 0; i < plan.count; i++) {
        carry_out(world, &plan.steps[i]);
        if (spawned && *spawned == TAC_NO_ID)
            *spawned = plan.steps[i].made;
    }
    tac_close_plan(&plan, true);
    return TAC_OK;
}

/* Carries out a plan. Whatever could refuse or run out of memory has been done before the first change. */
#include "commands/batch.h"
#include "commands/check.h"
#include "commands/rules.h"
#include "dynamics/body.h"
#include "joints/store.h"
#include "state/changes.h"
#include "state/rows.h"
#include "state/text_heap.h"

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
        const tac_op_rules *rules = rules_of(&plan.steps[i].command);
        if (rules->apply)
            rules->apply(world, &plan.steps[i]);
        if (spawned && *spawned == TAC_NO_ID)
            *spawned = plan.steps[i].made;
    }
    tac_close_plan(&plan, true);
    return TAC_OK;
}

#include "media/commands.h"

#include "commands/check.h"
#include "media/arrays.h"
#include "media/budget.h"
#include "state/channels.h"
#include "state/text_heap.h"

/* A blast that is given as an impulse moves a medium as it would a sheet of this many kg/m². */
enum { BLASTED_MASS = 100 };

static void remove_medium(tac_world *world, tac_id id)
{
    for (tac_kind_number kind = TAC_KIND_MEDIUM; kind < TAC_KIND_COUNT; kind++)
        if (tac_kind_of(kind)->of_medium)
            tac_erase_rows_of(world, kind, id);
    tac_erase_store(world, tac_rows_of(world, TAC_KIND_MEDIUM, id).first);
    tac_erase_rows_of(world, TAC_KIND_MEDIUM, id);
}

static tac_status add_empty_medium(tac_world *world, tac_medium_state *state, const char *name,
                                   tac_error *error)
{
    if (!tac_reserve_rows(world, TAC_KIND_MEDIUM, 1) ||
        !tac_reserve_rows(world, TAC_KIND_ARRAY, TAC_MOST_ARRAYS) ||
        !tac_reserve_rows(world, tac_rules_of_medium(state->type)->kind, 1) ||
        !tac_reserve_text(world, name ? strlen(name) + 1 : 0) ||
        !tac_insert_store(world, tac_rows_of(world, TAC_KIND_MEDIUM, state->id).first, state->id))
        return tac_out_of_memory(error);
    state->name = keep_string(world, name);
    tac_put_row(world, TAC_KIND_MEDIUM, state);
    return TAC_OK;
}

tac_status tac_spawn_medium(tac_world *world, const tac_command *command, const tac_medium_order *order,
                            tac_id *made, tac_error *error)
{
    const tac_medium_head *head = order->head;
    tac_plan plan = {.world = world, .issued = world->state.issued};
    tac_planned step = {.command = *command};
    if (head->name && tac_resolve_medium(world, (tac_ref){TAC_NO_ID, head->name}))
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "a medium is already named %q", head->name);
    TRY(tac_check_position(&plan, head->position, error));
    TRY(tac_check_media_budget(world, order->points, order->cells, error));
    TRY(tac_plan_take_ids(&plan, &step, error));

    tac_medium_state state = {.id = step.made,
                              .origin = head->position,
                              .type = order->type,
                              .points = (uint32_t)order->points,
                              .cells = (uint32_t)order->cells};
    TRY(tac_resolve_responses(world, &head->filtering, TAC_CHANNEL_DYNAMIC, &state.responses, error));
    TRY(add_empty_medium(world, &state, head->name, error));

    tac_medium medium = tac_living_medium(world, state.id);
    tac_status status = order->build(world, &medium, command, error);
    if (status != TAC_OK) {
        remove_medium(world, state.id);
        return status;
    }
    tac_commit_medium(world, &medium, true);
    world->state.issued = plan.issued;
    *made = state.id;
    return TAC_OK;
}

tac_status tac_find_medium(const tac_world *world, tac_ref ref, uint32_t types, tac_medium *medium,
                           tac_error *error)
{
    tac_id id = tac_resolve_medium(world, ref);
    if (id == TAC_NO_ID) {
        if (ref.name)
            tac_fail(error, TAC_ERROR_NOT_FOUND, "medium", "no medium is named %q", ref.name);
        else
            tac_fail(error, TAC_ERROR_NOT_FOUND, "medium", "no medium has the id %U", ref.id);
        return TAC_ERROR_NOT_FOUND;
    }
    *medium = tac_living_medium(world, id);
    if (types >> medium->state.type & 1)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_WRONG_TYPE, "medium", "is of the type %s, which this op is not for",
                    tac_medium_type_name((tac_medium_type)medium->state.type));
}

static tac_status despawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, command->despawn_medium.medium, UINT32_MAX, &medium, error));
    if (medium.rules->leave)
        medium.rules->leave(world, &medium);
    remove_medium(world, medium.state.id);
    return TAC_OK;
}

static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    if (given->radius != TAC_ABSENT) {
        tac_vec3 outside = most_each(subtract(medium->state.low, given->position),
                                     subtract(given->position, medium->state.high));
        if (!is_shorter(most_each(outside, TAC_ZERO), given->radius))
            return;
    }
    medium->rules->push(world, medium, given);
    tac_commit_medium(world, medium, false);
}

static tac_status check_push(const tac_command *command, tac_error *error)
{
    const tac_push_medium *given = &command->push_medium;
    if (is_given(given->position) != (given->radius != TAC_ABSENT))
        return tac_fail(error, TAC_ERROR_INVALID, is_given(given->position) ? "radius" : "position",
                        "is missing; give both a position and a radius, or neither to push all of it");
    if (!is_given(given->position) && given->outward_speed != 0)
        return tac_fail(error, TAC_ERROR_INVALID, "outward_speed", "needs a position and a radius");
    return TAC_OK;
}

static tac_status perform_push(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, command->push_medium.medium, UINT32_MAX, &medium, error));
    push(world, &medium, &command->push_medium);
    return TAC_OK;
}

void tac_blast_media(tac_world *world, const tac_explode *blast)
{
    const tac_push_medium outwards = {
        .position = blast->position,
        .radius = blast->radius,
        .outward_speed = within(blast->speed + blast->impulse / BLASTED_MASS, TAC_MAX_SPEED)};
    for (uint32_t i = 0; i < medium_count(world); i++) {
        tac_medium medium = tac_medium_at(world, i);
        push(world, &medium, &outwards);
    }
}

const tac_op_rules tac_despawn_medium_rules = {.perform = despawn};
const tac_op_rules tac_push_medium_rules = {.check = check_push, .perform = perform_push};

#include "media/medium.h"

#include "media/arrays.h"
#include "media/budget.h"
#include "state/channels.h"
#include "state/columns.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* clang-format off */
#define MEDIUM(...) COLUMN(tac_medium_state, __VA_ARGS__)
static const tac_state_field medium[] = {
    MEDIUM(1, id, UINT64, AN_ID),
    MEDIUM(2, origin, FIXED, EITHER_WAY(2 * TAC_MAX_POSITION)),
    MEDIUM(3, low, FIXED, ANYWHERE),
    MEDIUM(4, high, FIXED, ANYWHERE),
    MEDIUM(5, type, UINT32, TAC_MEDIUM_PARTICLES, TAC_MEDIUM_WAVES),
    MEDIUM(6, revision, UINT32, A_COUNT),
    MEDIUM(7, points, UINT32, 0, TAC_MAX_MEDIUM_POINTS),
    MEDIUM(8, cells, UINT32, 0, TAC_MAX_MEDIUM_CELLS),
    MEDIUM(9, responses.channel, UINT32, 0, TAC_MOST_CHANNELS - 1),
    MEDIUM(10, responses.notices, UINT32, A_COUNT),
    MEDIUM(11, responses.blocks, UINT32, A_COUNT),
    MEDIUM(12, responses.named, UINT32, A_COUNT),
    MEDIUM(13, name, TEXT, 0, TAC_MAX_NAME_BYTES),
};
/* clang-format on */

static const char *fault_of_medium(const tac_world *world, const void *row)
{
    const tac_medium_state *state = row;
    if (tac_id_is_in_use(world, state->id) || tac_id_counter(state->id) == 0 ||
        (tac_id_issuer(state->id) == 0 && state->id > world->state.issued))
        return "id";
    if (state->name.length > 0 && tac_resolve_medium(world, (tac_ref){0, text_at(world, state->name)}))
        return "name";
    if (!tac_rules_of_medium(state->type))
        return "type";
    if (state->responses.channel >= channel_count(world))
        return "responses.channel";
    return tac_check_media_budget(world, state->points, state->cells, NULL) == TAC_OK ? NULL : "points";
}

const tac_kind tac_medium_kind = {KIND(medium, true, 1, 1), .fault_of = fault_of_medium};

tac_medium tac_medium_at(const tac_world *world, uint32_t index)
{
    const tac_medium_state *state = tac_row_at(world, TAC_KIND_MEDIUM, index);
    return (tac_medium){*state, tac_rules_of_medium(state->type), world->stores.items[index].arrays};
}

tac_medium tac_living_medium(const tac_world *world, tac_id id)
{
    return tac_medium_at(world, tac_rows_of(world, TAC_KIND_MEDIUM, id).first);
}

tac_id tac_resolve_medium(const tac_world *world, tac_ref ref)
{
    if (!ref.name)
        return tac_row_of(world, TAC_KIND_MEDIUM, ref.id) ? ref.id : TAC_NO_ID;
    for (uint32_t i = 0; i < medium_count(world); i++) {
        const tac_medium_state *state = tac_row_at(world, TAC_KIND_MEDIUM, i);
        if (state->name.length > 0 && strcmp(text_at(world, state->name), ref.name) == 0)
            return state->id;
    }
    return TAC_NO_ID;
}

void tac_commit_medium(tac_world *world, const tac_medium *changed, bool whole)
{
    for (uint32_t number = 0; number < changed->rules->array_count; number++)
        if (whole || changed->rules->arrays[number].role == TAC_MOVING)
            tac_commit_array(world, changed, number);

    /* The heap of texts may have been swept since the row was read. */
    tac_medium_state state = changed->state;
    state.name = ((const tac_medium_state *)tac_row_of(world, TAC_KIND_MEDIUM, state.id))->name;
    tac_put_row(world, TAC_KIND_MEDIUM, &state);
}

tac_vec3 tac_push_felt_at(const tac_push_medium *push, tac_vec3 point)
{
    if (push->radius == TAC_ABSENT)
        return push->velocity;
    tac_vec3 offset = subtract(point, push->position);
    if (!is_shorter(offset, push->radius))
        return TAC_ZERO;
    if (is_zero(offset))
        return push->velocity;
    tac_root distance = tac_root_of(wide_dot(offset, offset));
    return scale(add_scaled(push->velocity, vector_over_root(offset, distance), push->outward_speed),
                 TAC_ONE - divide(distance.value, push->radius));
}

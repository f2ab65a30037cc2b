#include "deformables/pins.h"

#include "deformables/tethers.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "media/commands.h"
#include "media/limits.h"
#include "state/columns.h"
#include "state/directory.h"
#include "state/text_heap.h"

static const tac_state_field pin[] = {
    COLUMN(tac_pin_state, 1, medium, UINT64, AN_ID),
    COLUMN(tac_pin_state, 2, point, UINT64, 0, TAC_MAX_MEDIUM_POINTS - 1),
    COLUMN(tac_pin_state, 3, holder, UINT64, AN_ID_OR_NONE),
    COLUMN(tac_pin_state, 4, anchor, FIXED, EITHER_WAY(32 * TAC_MAX_POSITION)),
    COLUMN(tac_pin_state, 5, key, TEXT, 0, TAC_MAX_KEY_BYTES),
};

static const char *fault_of_pin(const tac_world *world, const void *row)
{
    const tac_pin_state *held = row;
    const tac_medium medium = tac_living_medium(world, held->medium);
    if (medium.rules != &tac_deformable_rules)
        return "medium";
    return held->point < point_count_of(&medium) ? NULL : "point";
}

const tac_kind tac_pin_kind = {KIND(pin, true, 1, 2), .of_medium = true, .fault_of = fault_of_pin};

static void erase_pin(tac_world *world, const tac_pin_state *held)
{
    const tac_pin_state key = *held;
    uint32_t holder = find_id(world, key.holder);
    if (holder != TAC_NONE)
        tac_wake_island(world, holder);
    tac_erase_rows(world, TAC_KIND_PIN, tac_find_row(world, TAC_KIND_PIN, &key));
}

bool tac_drop_pins_without_holders(tac_world *world, const tac_medium *medium)
{
    const tac_pins pins = pins_of(world, medium);
    for (uint32_t i = pins.count; i-- > 0;)
        if (pins.items[i].holder != TAC_NO_ID && !body_with(world, pins.items[i].holder))
            erase_pin(world, &pins.items[i]);
    return pins_of(world, medium).count < pins.count;
}

/* The first with this point, or with this key. */
static const tac_pin_state *find_pin(const tac_world *world, const tac_medium *medium, uint32_t point,
                                     const char *key)
{
    TAC_EACH_ROW (tac_pin_state, held, world, TAC_KIND_PIN, medium->state.id)
        if (held->point == point || (key && strcmp(text_at(world, held->key), key) == 0))
            return held;
    return NULL;
}

/* A hand that takes a curtain by its corner must not take it off its hook. */
static bool is_anothers(const tac_world *world, const tac_medium *medium, uint32_t point, const char *key)
{
    tac_run held =
        tac_find_row(world, TAC_KIND_PIN, &(tac_pin_state){.medium = medium->state.id, .point = point});
    if (!key || held.count == 0)
        return false;
    const tac_pin_state *other = tac_row_at(world, TAC_KIND_PIN, held.first);
    return strcmp(text_at(world, other->key), key) != 0;
}

static uint32_t nearest_point(const tac_world *world, const tac_medium *medium, tac_vec3 place,
                              const char *key)
{
    uint32_t nearest = TAC_NO_POINT;
    tac_wide best = -1;
    for (uint32_t i = 0; i < point_count_of(medium); i++) {
        tac_vec3 offset = subtract(subtract(place, medium->state.origin), present_point(medium, i));
        if ((best < 0 || wide_dot(offset, offset) < best) && !is_anothers(world, medium, i, key)) {
            best = wide_dot(offset, offset);
            nearest = i;
        }
    }
    return nearest;
}

static tac_status choose_point(const tac_world *world, const tac_medium *medium, const tac_pin *given,
                               uint64_t *point, tac_error *error)
{
    if (is_given(given->nearest_to)) {
        *point = nearest_point(world, medium, given->nearest_to, given->key);
        if (*point == TAC_NO_POINT)
            return tac_fail(error, TAC_ERROR_TAKEN, "nearest_to", "every point has another pin");
    } else if (given->point != TAC_NO_POINT) {
        *point = given->point;
    } else {
        const tac_pin_state *held = find_pin(world, medium, TAC_NO_POINT, given->key);
        if (!held)
            return tac_fail(error, TAC_ERROR_NOT_FOUND, "key", "no pin has the key %q; give a point too",
                            given->key);
        *point = held->point;
    }
    if (*point < point_count_of(medium))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "point", "is %U, but the medium has %u points", *point,
                    point_count_of(medium));
}

static tac_status place_pin(const tac_world *world, const tac_medium *medium, const tac_pin *given,
                            tac_pin_state *made, tac_error *error)
{
    made->anchor =
        given_or(given->position, add(medium->state.origin, present_point(medium, (uint32_t)made->point)));
    if (!is_named(given->body))
        return TAC_OK;
    tac_planned found = {0};
    TRY(tac_plan_find_body(&(tac_plan){.world = (tac_world *)world}, given->body, "body", &found, error));
    if (found.space != TAC_NO_ID)
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body",
                        "is in a space, and media meet only the world's own bodies");
    const tac_body_state *holder = &living_body(world, found.body)->state;
    made->holder = holder->id;
    made->anchor = rotate(inverse(holder->rotation), subtract(made->anchor, origin_of(holder)));
    return TAC_OK;
}

static bool reserve_to_tether(tac_world *world, const tac_medium *medium)
{
    tac_carver needs = {0};
    tac_measure_tethers(medium, &needs);
    return tac_scratch_reserve(&world->scratch, &world->host, needs.used);
}

static void tether_again(tac_world *world, tac_medium *medium)
{
    tac_find_tethers(world, medium, carver_of(&world->scratch));
    tac_commit_medium(world, medium, true);
}

static tac_status check_pin(const tac_command *command, tac_error *error)
{
    const tac_pin *given = &command->pin;
    if (given->point != TAC_NO_POINT && is_given(given->nearest_to))
        return tac_fail(error, TAC_ERROR_INVALID, "nearest_to", "cannot be given with point");
    if (given->point == TAC_NO_POINT && !is_given(given->nearest_to) && !given->key)
        return tac_fail(error, TAC_ERROR_INVALID, "point",
                        "is missing; give it, nearest_to, or the key of a pin");
    return TAC_OK;
}

static tac_status perform_pin(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_pin *given = &command->pin;
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, given->medium, TAC_DEFORMABLE_TYPES, &medium, error));
    tac_pin_state row = {.medium = medium.state.id};
    TRY(choose_point(world, &medium, given, &row.point, error));
    TRY(place_pin(world, &medium, given, &row, error));
    if (!tac_reserve_rows(world, TAC_KIND_PIN, 1) || !tac_reserve_text(world, TAC_MAX_KEY_BYTES + 1) ||
        !reserve_to_tether(world, &medium))
        return tac_out_of_memory(error);

    row.key = keep_string(world, given->key);
    bool only_moves = false;
    const tac_pin_state *old = NULL;
    for (int erased = 0; (old = find_pin(world, &medium, (uint32_t)row.point, given->key)); erased++) {
        only_moves = erased == 0 && old->point == row.point && old->holder == row.holder;
        erase_pin(world, old);
    }
    tac_put_row(world, TAC_KIND_PIN, &row);
    if (!only_moves)
        tether_again(world, &medium);
    return TAC_OK;
}

static tac_status perform_unpin(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_unpin *given = &command->unpin;
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, given->medium, TAC_DEFORMABLE_TYPES, &medium, error));
    bool all = given->point == TAC_NO_POINT && !given->key;
    if (!all && !find_pin(world, &medium, given->point, given->key))
        return tac_fail(error, TAC_ERROR_NOT_FOUND, given->key ? "key" : "point",
                        "the medium has no such pin");
    if (!reserve_to_tether(world, &medium))
        return tac_out_of_memory(error);
    for (tac_pins pins = pins_of(world, &medium); all && pins.count > 0; pins.count--)
        erase_pin(world, &pins.items[pins.count - 1]);
    for (const tac_pin_state *old = NULL; (old = find_pin(world, &medium, given->point, given->key));)
        erase_pin(world, old);
    tether_again(world, &medium);
    return TAC_OK;
}

const tac_op_rules tac_pin_rules = {.check = check_pin, .perform = perform_pin};
const tac_op_rules tac_unpin_rules = {.perform = perform_unpin};

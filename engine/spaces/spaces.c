#include "spaces/spaces.h"

#include "control/character.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "spaces/portals.h"
#include "state/columns.h"
#include "state/directory.h"

/* No host can carry a body farther out than this. */
#define FARTHEST (4 * TAC_MAX_POSITION)

/* clang-format off */
#define SPACE(...) COLUMN(tac_space_state, __VA_ARGS__)
static const tac_state_field space[] = {
    SPACE(1, host, UINT64, AN_ID),
    SPACE(2, gravity, FIXED, EITHER_WAY(TAC_MAX_GRAVITY)),
    SPACE(3, origin, FIXED, EITHER_WAY(16 * TAC_MAX_POSITION)),
    SPACE(4, rotation, FIXED, A_ROTATION),
};

#define PORTAL(...) COLUMN(tac_portal_state, __VA_ARGS__)
static const tac_state_field portal[] = {
    PORTAL(1, host, UINT64, AN_ID),
    PORTAL(2, index, UINT64, 0, TAC_MAX_PORTALS - 1),
    PORTAL(3, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    PORTAL(4, rotation, FIXED, A_ROTATION),
    PORTAL(5, half_size, FIXED, TAC_MIN_DIMENSION, TAC_MAX_POSITION),
};
/* clang-format on */

static const char *fault_of_space(const tac_world *world, const void *row)
{
    const tac_space_state *frame = row;
    if (living_body(world, frame->host)->state.space != TAC_NO_ID)
        return "host";
    return is_unit(frame->rotation) ? NULL : "rotation";
}

static const char *fault_of_portal(const tac_world *world, const void *row)
{
    const tac_portal_state *door = row;
    if (!tac_row_of(world, TAC_KIND_SPACE, door->host))
        return "host";
    return is_unit(door->rotation) ? NULL : "rotation";
}

const tac_kind tac_space_kind = {KIND(space, true, 0, 1), .of_body = true, .fault_of = fault_of_space};
const tac_kind tac_portal_kind = {KIND(portal, true, 0, 2), .of_body = true, .fault_of = fault_of_portal};

tac_status tac_check_loaded_passengers(const tac_world *world, tac_error *error)
{
    for (uint32_t i = 0; i < world->passengers.count; i++)
        if (!tac_row_of(world, TAC_KIND_SPACE, world->bodies.items[world->passengers.items[i]].state.space))
            return tac_fail(error, TAC_ERROR_DAMAGED, "space",
                            "the saved world has a body in a space that it lacks");
    return TAC_OK;
}

static const tac_space_state *space_of(const tac_world *world, tac_id host)
{
    static const tac_space_state outside = {.rotation = {0, 0, 0, TAC_ONE}};
    return host == TAC_NO_ID ? &outside : tac_row_of(world, TAC_KIND_SPACE, host);
}

tac_quat tac_space_rotation(const tac_world *world, tac_id host)
{
    return space_of(world, host)->rotation;
}

tac_vec3 tac_point_from_space(const tac_world *world, tac_id host, tac_vec3 point)
{
    const tac_space_state *frame = space_of(world, host);
    return host == TAC_NO_ID
               ? point
               : within_each(add(frame->origin, rotate(frame->rotation, point)), all_axes(FARTHEST));
}

tac_vec3 tac_point_into_space(const tac_world *world, tac_id host, tac_vec3 point)
{
    const tac_space_state *frame = space_of(world, host);
    return rotate(inverse(frame->rotation), subtract(point, frame->origin));
}

tac_vec3 tac_frame_velocity(const tac_world *world, tac_id host, tac_vec3 point)
{
    return host == TAC_NO_ID ? TAC_ZERO : velocity_of_point(&living_body(world, host)->state, point);
}

tac_vec3 tac_frame_spin(const tac_world *world, tac_id host)
{
    return host == TAC_NO_ID ? TAC_ZERO : living_body(world, host)->state.angular_velocity;
}

tac_vec3 tac_gravity_on(const tac_world *world, const tac_body_state *body)
{
    if (body->space == TAC_NO_ID)
        return scale(world->state.gravity, body->gravity_scale);
    const tac_space_state *frame = space_of(world, body->space);
    return scale(rotate(frame->rotation, frame->gravity), body->gravity_scale);
}

static void turn_with(tac_body_state *body, tac_quat turn)
{
    body->rotation = tac_renormalise(compose(turn, body->rotation));
    body->velocity = rotate(turn, limit_length(body->velocity, TAC_MAX_SPEED));
    body->angular_velocity = rotate(turn, limit_length(body->angular_velocity, TAC_WHOLE(10000000)));
}

void tac_place_in_space(const tac_world *world, tac_id host, tac_body_state *body)
{
    body->space = host;
    body->centre = tac_point_from_space(world, host, body->centre);
    turn_with(body, tac_space_rotation(world, host));
}

void tac_unlist_passenger(tac_world *world, uint32_t slot)
{
    tac_slots *list = &world->passengers;
    for (uint32_t i = list->count; world->bodies.items[slot].state.space != TAC_NO_ID && i-- > 0;)
        if (list->items[i] == slot) {
            list->items[i] = list->items[--list->count];
            return;
        }
}

void tac_change_space(tac_world *world, uint32_t slot, tac_id host)
{
    tac_body_state *body = &world->bodies.items[slot].state;
    tac_unlist_passenger(world, slot);
    if (host != TAC_NO_ID)
        TAC_PUSH(world->passengers, slot);
    if (body->type == TAC_DYNAMIC) {
        tac_vec3 drift = tac_drift_between(world, &(tac_body_state){.space = host}, body, body->centre);
        body->velocity = add(body->velocity, drift);
        if (body->has_legs)
            tac_reframe_character(world, body, drift);
        body->angular_velocity = add(body->angular_velocity, subtract(tac_frame_spin(world, body->space),
                                                                      tac_frame_spin(world, host)));
    }
    body->space = host;
    tac_erase_rows_of(world, TAC_KIND_DESTINATION, body->id);
    if (body->type != TAC_DYNAMIC)
        tac_wake_overlapping(world, slot);
}

void tac_dissolve_space(tac_world *world, tac_id host)
{
    if (!tac_row_of(world, TAC_KIND_SPACE, host))
        return;
    tac_clear_doorways(world, host);
    for (uint32_t i = world->passengers.count; i-- > 0;) {
        uint32_t slot = world->passengers.items[i];
        if (world->bodies.items[slot].state.space != host)
            continue;
        tac_wake_around(world, slot);
        tac_change_space(world, slot, TAC_NO_ID);
        tac_refresh_body(world, slot);
    }
    tac_erase_rows_of(world, TAC_KIND_PORTAL, host);
    tac_erase_rows_of(world, TAC_KIND_SPACE, host);
}

static tac_space_state brought_up_to_date(const tac_world *world, const tac_space_state *frame)
{
    const tac_body_state *host = &living_body(world, frame->host)->state;
    return (tac_space_state){frame->host, frame->gravity, origin_of(host), host->rotation};
}

void tac_carry_passengers(tac_world *world)
{
    for (uint32_t i = 0; i < world->passengers.count; i++) {
        uint32_t slot = world->passengers.items[i];
        tac_body_state *body = &world->bodies.items[slot].state;
        const tac_space_state *last = space_of(world, body->space);
        const tac_space_state now = brought_up_to_date(world, last);
        if (memcmp(last, &now, sizeof now) == 0)
            continue;
        tac_vec3 offset = subtract(body->centre, last->origin);
        if (memcmp(&last->rotation, &now.rotation, sizeof now.rotation) != 0) {
            tac_quat turn = tac_renormalise(compose(now.rotation, inverse(last->rotation)));
            offset = rotate(turn, offset);
            turn_with(body, turn);
        }
        body->centre = within_each(add(now.origin, offset), all_axes(FARTHEST));
        tac_refresh_body(world, slot);
    }
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_SPACE); i++) {
        const tac_space_state now = brought_up_to_date(world, tac_row_at(world, TAC_KIND_SPACE, i));
        tac_replace_row(world, TAC_KIND_SPACE, i, &now);
    }
}

#include "dynamics/body.h"

#include "collision/broad/colliders.h"
#include "dynamics/forces.h"
#include "dynamics/locks.h"
#include "dynamics/sleep.h"
#include "events/meetings.h"
#include "events/watch.h"
#include "joints/store.h"
#include "spaces/spaces.h"
#include "state/checksum.h"
#include "state/data.h"
#include "state/directory.h"

bool tac_reserve_bodies(tac_world *world, uint32_t bodies, uint32_t shapes)
{
    const tac_host *host = &world->host;
    uint64_t total = (uint64_t)world->by_id.count + bodies;
    return TAC_RESERVE_POOL(host, world->bodies, world->vacant_bodies, bodies) &&
           TAC_RESERVE(host, world->by_id, total) && TAC_RESERVE(host, world->by_name, total) &&
           TAC_RESERVE(host, world->awake, total) && TAC_RESERVE(host, world->changed, total) &&
           TAC_RESERVE(host, world->passengers, total) && tac_reserve_colliders(world, shapes);
}

void tac_give_shapes(tac_world *world, uint32_t slot, tac_parts shapes, const tac_inertia *inertia)
{
    tac_body *body = &world->bodies.items[slot];
    body->inertia = *inertia;
    body->inverse_gyration = is_dynamic(body) ? divide_each(all_axes(TAC_ONE), inertia->gyration) : TAC_ZERO;
    body->inverse_reach = is_dynamic(body) ? divide(TAC_ONE, inertia->reach) : 0;
    tac_refit_joints_of(world, slot);
    tac_list_if_awake(world, slot);
    tac_rehash_body(world, body);

    /* Each goes to the front of the body's list, which so ends up in order. */
    for (uint32_t i = shapes.count; i-- > 0;) {
        tac_part shape = shapes.items[i];
        shape.state.body = body->state.id;
        shape.state.index = i;
        tac_add_collider(world, slot, &shape);
    }
    tac_watch_body(world, slot);
}

uint32_t tac_add_body(tac_world *world, const tac_body_state *state, tac_parts shapes,
                      const tac_inertia *inertia)
{
    uint32_t slot = TAC_TAKE_SLOT(world->bodies, world->vacant_bodies);
    world->bodies.items[slot] = (tac_body){.state = *state,
                                           .first_shape = TAC_NONE,
                                           .awake_index = TAC_NONE,
                                           .first_meeting = TAC_NONE,
                                           .first_joint = TAC_NONE,
                                           .changed_index = TAC_NONE};
    tac_list_object(world, TAC_OBJECT_BODY, slot);
    if (state->space != TAC_NO_ID)
        TAC_PUSH(world->passengers, slot);
    tac_give_shapes(world, slot, shapes, inertia);
    return slot;
}

void tac_remove_body(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    tac_wake_around(world, slot);
    tac_drop_joints_of(world, slot);
    tac_dissolve_space(world, body->state.id);
    tac_unlist_passenger(world, slot);
    tac_end_meetings_of(world, slot);
    tac_unwatch_body(world, slot);
    tac_remove_colliders(world, body);
    tac_erase_rows_of_body(world, body->state.id);
    tac_erase_data_of(world, body->state.id);
    body->state.asleep = true;
    tac_list_if_awake(world, slot);
    tac_unlist_object(world, TAC_OBJECT_BODY, slot);
    world->hash_sum -= body->hash;
    TAC_PUSH(world->vacant_bodies, slot);
}

void tac_limit_speeds(const tac_world *world, tac_body_state *body, tac_fixed reach)
{
    tac_fixed limit = world->state.max_speed;
    unsigned locks = locks_of(world, body);
    if (locks != 0) {
        body->velocity = without_axes(body->velocity, locks);
        body->angular_velocity = without_axes(body->angular_velocity, locks >> TAC_AXIS_TWIST);
    }
    body->velocity = limit_speed(body->velocity, limit);
    if (wide_product(2 * largest_part(body->angular_velocity), reach) > widen(limit))
        body->angular_velocity = limit_length(body->angular_velocity, divide(limit, reach));
}

void tac_refresh_body(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    tac_limit_speeds(world, &body->state, body->inertia.reach);
    if (!is_dynamic(body)) {
        body->state.asleep = !is_moving(&body->state);
        tac_list_if_awake(world, slot);
    }
    tac_refit_joints_of(world, slot);
    tac_place_colliders(world, body);
    tac_note_change(world, slot);
    tac_rehash_body(world, body);
}

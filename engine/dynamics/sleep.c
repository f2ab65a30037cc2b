#include "dynamics/sleep.h"

#include "collision/broad/pairs.h"
#include "control/character.h"
#include "control/vehicle.h"
#include "joints/store.h"
#include "state/checksum.h"

/* With nothing to stop it, a slow body is drifting, not resting, until it is this much slower still. */
enum { ADRIFT = 1024 };

void tac_list_if_awake(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    TAC_STAMP(world->bodies, slot);
    bool listed = body->awake_index != TAC_NONE;
    if (!listed && !body->state.asleep) {
        body->awake_index = world->awake.count;
        TAC_PUSH(world->awake, slot);
        world->joints_are_stale |= body->first_joint != TAC_NONE;
        TAC_EACH_SHAPE (shape, world, body)
            TAC_EACH_PAIR (pair, world, shape)
                tac_activate_pair(world, pair);
    } else if (listed && body->state.asleep) {
        uint32_t last = world->awake.items[--world->awake.count];
        world->awake.items[body->awake_index] = last;
        TAC_STAMP(world->bodies, last);
        world->bodies.items[last].awake_index = body->awake_index;
        body->awake_index = TAC_NONE;
        world->lists_are_stale = true;
        world->joints_are_stale |= body->first_joint != TAC_NONE;
    }
}

static void wake_one(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    if (!is_dynamic(body) || !body->state.asleep)
        return;
    body->state.asleep = false;
    body->state.still_ticks = 0;
    tac_list_if_awake(world, slot);
    tac_rehash_body(world, body);
}

static void wake_touching(tac_world *world, uint32_t slot)
{
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[slot])
        TAC_EACH_PAIR (each, world, shape) {
            const tac_pair *pair = &world->pairs.items[each];
            if (pair->first_patch != TAC_NONE)
                wake_one(world, world->shapes.items[pair->shapes[pair->shapes[0] == shape]].body);
        }
    TAC_EACH_JOINT (joint, world, slot)
        if (partner_of(&world->joints.items[joint], slot) != TAC_NONE)
            wake_one(world, partner_of(&world->joints.items[joint], slot));
}

/* The end of the awake list serves as the queue. */
static void spread_from(tac_world *world, uint32_t first_woken)
{
    for (uint32_t i = first_woken; i < world->awake.count; i++)
        wake_touching(world, world->awake.items[i]);
}

void tac_wake_island(tac_world *world, uint32_t slot)
{
    uint32_t first_woken = world->awake.count;
    wake_one(world, slot);
    spread_from(world, first_woken);
}

void tac_wake_around(tac_world *world, uint32_t slot)
{
    tac_body *body = &world->bodies.items[slot];
    uint32_t first_woken = world->awake.count;
    if (is_dynamic(body))
        wake_one(world, slot);
    else
        wake_touching(world, slot);
    spread_from(world, first_woken);
    body->state.still_ticks = 0;
    if (!is_dynamic(body)) {
        tac_wake_vehicles_on(world, body->state.id);
        tac_wake_characters_on(world, body->state.id);
    }
}

void tac_rouse(tac_world *world, uint32_t slot)
{
    tac_wake_around(world, slot);
    tac_rehash_body(world, &world->bodies.items[slot]);
}

void tac_wake_all(tac_world *world)
{
    for (uint32_t i = 0; i < world->by_id.count; i++)
        if (is_dynamic(&world->bodies.items[world->by_id.items[i]]))
            tac_rouse(world, world->by_id.items[i]);
}

typedef struct overlap_search {
    tac_world *world;
    const tac_collider *collider;
} overlap_search;

static void wake_if_overlapping(void *context, uint32_t shape)
{
    const overlap_search *search = context;
    const tac_collider *collider = &search->world->shapes.items[shape];
    if (bounds_overlap(&collider->swept, &search->collider->swept) &&
        filters_block(&collider->filter, &search->collider->filter))
        tac_wake_island(search->world, collider->body);
}

void tac_wake_overlapping(tac_world *world, uint32_t slot)
{
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[slot]) {
        overlap_search search = {world, &world->shapes.items[shape]};
        tac_tree_query(&world->moving_tree, &search.collider->swept, wake_if_overlapping, &search);
    }
}

void tac_note_stillness(const tac_world *world, tac_body *body, const tac_motion *motion)
{
    /* A small body is not still while it crosses its own size in a second. */
    tac_fixed limit = mul(world->state.sleep_speed, least(16 * body->inertia.reach, TAC_ONE));
    if (!motion->touching)
        limit /= ADRIFT;
    tac_fixed spin_limit = mul(limit, body->inverse_reach);
    tac_body_state *state = &body->state;
    if (!is_shorter(state->velocity, limit) || !is_shorter(motion->mean_velocity, limit) ||
        !is_shorter(state->angular_velocity, spin_limit) ||
        !is_shorter(motion->mean_angular_velocity, spin_limit)) {
        state->still_ticks = 0;
        return;
    }
    state->still_ticks += state->still_ticks < ticks_to_sleep(world);
    body->quickening =
        dot(subtract(state->velocity, motion->first_velocity), add(state->velocity, motion->first_velocity));
}

void tac_unlist_sleepers(tac_world *world)
{
    for (uint32_t i = world->awake.count; i-- > 0;)
        if (world->bodies.items[world->awake.items[i]].state.asleep)
            tac_list_if_awake(world, world->awake.items[i]);
}

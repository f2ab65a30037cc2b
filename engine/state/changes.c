#include "state/changes.h"

#include <stdatomic.h>

struct tac_family {
    tac_host host; /* that it came from */
    _Atomic uint32_t members, serials;
};

bool tac_found_family(tac_world *world)
{
    world->family = tac_reallocate(&world->host, NULL, sizeof *world->family);
    if (!world->family)
        return false;
    world->family->host = world->host;
    atomic_init(&world->family->members, 1);
    atomic_init(&world->family->serials, 0);
    return true;
}

void tac_join_family(tac_world *world, const tac_world *member)
{
    atomic_fetch_add_explicit(&member->family->members, 1, memory_order_relaxed);
    tac_leave_family(world);
    world->family = member->family;
    world->next_stamp = 0;
    tac_forget_stamps(world);
}

void tac_leave_family(tac_world *world)
{
    if (atomic_fetch_sub_explicit(&world->family->members, 1, memory_order_acq_rel) > 1)
        return;
    tac_host host = world->family->host;
    tac_reallocate(&host, world->family, 0);
}

void tac_forget_stamps(tac_world *world)
{
#define FORGET(member) forget_stamps(&world->member.stamps);
    TAC_STAMPED_ARRAYS(FORGET)
}

/* The upper half of a stamp is a serial from the family, and the lower a count of the world's own. */
static uint64_t take_stamp(tac_world *world)
{
    if ((uint32_t)world->next_stamp == 0)
        world->next_stamp =
            (uint64_t)(atomic_fetch_add_explicit(&world->family->serials, 1, memory_order_relaxed) + 1) << 32;
    return world->next_stamp++;
}

bool tac_begin_change(tac_world *world)
{
    uint64_t now = world->now = take_stamp(world);
    /* A world that has no copy, or is mostly awake, gains nothing by stamps. */
    if (atomic_load_explicit(&world->family->members, memory_order_relaxed) == 1 ||
        world->awake.count > world->by_id.count / 2) {
        tac_forget_stamps(world);
        return true;
    }
    bool room = true;
#define EXTEND(member)                                                                  \
    room &= tac_extend_stamps(&world->member.stamps, &world->host, world->member.count, \
                              sizeof world->member.items[0], now);
    TAC_STAMPED_ARRAYS(EXTEND)
    if (!room)
        tac_forget_stamps(world);
    return room;
}

void tac_stamp_awake(tac_world *world)
{
    if (world->bodies.stamps.of_runs.count == 0)
        return;
    for (uint32_t i = 0; i < world->awake.count; i++)
        stamp_body(world, world->awake.items[i]);
    for (uint32_t i = 0; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        TAC_STAMP(world->pairs, active->pair);
        TAC_EACH_PATCH (slot, world, active->first_patch)
            TAC_STAMP(world->manifolds, slot);
    }
    for (uint32_t i = 0; i < world->active_joints.count; i++)
        TAC_STAMP(world->joints, world->active_joints.items[i]);
}

#include "collision/broad/broad_phase.h"
#include "collision/broad/colliders.h"
#include "collision/contacts/contacts.h"
#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/sleep.h"
#include "events/events.h"
#include "solver/solve.h"
#include "state/checksum.h"

const char *tac_stage_name(tac_stage stage)
{
    static const char *const names[TAC_STAGE_COUNT] = {"pairs", "collide", "islands", "solve",   "sweep",
                                                       "sleep", "events",  "bounds",  "checksum"};
    return (uint32_t)stage < TAC_STAGE_COUNT ? names[stage] : "unknown";
}

static void begin_stage(const tac_world *world, tac_stage stage)
{
    if (world->host.on_stage)
        world->host.on_stage(world->host.stage_context, stage);
}

/* Enough for every body to wake and every pair to touch, so that nothing can fail once the state has
 * begun to change. Pages that go unused are never touched. */
static bool reserve_for_step(tac_world *world)
{
    uint64_t bodies = world->by_id.count;
    uint64_t pairs = world->pairs.count;
    tac_carver solving = {0};
    tac_carve_islands(&solving, bodies, pairs);
    const uint64_t needs[] = {solving.used + tac_workspace_size(bodies, pairs),
                              tac_contacts_scratch_size(world->shapes.count, pairs),
                              tac_placing_scratch_size(bodies), tac_rehash_scratch_size(bodies, pairs)};
    for (uint32_t i = 0; i < TAC_COUNT_OF(needs); i++)
        if (!tac_scratch_reserve(&world->scratch, &world->host, needs[i]))
            return false;
    return true;
}

static void end_tick(tac_world *world)
{
    world->state.tick++;
    tac_release_spent_forces(world);
    tac_unlist_sleepers(world);
    tac_finish_events(world);
}

/* All that can fail, none of which changes the state. */
static tac_status begin_tick(tac_world *world, tac_error *error)
{
    tac_status status = tac_find_new_pairs(world, error);
    if (status == TAC_OK)
        status = tac_prepare_events(world, error);
    return status != TAC_OK || reserve_for_step(world) ? status : tac_out_of_memory(error);
}

static void simulate(tac_world *world)
{
    begin_stage(world, TAC_STAGE_COLLIDE);
    tac_update_contacts(world);

    begin_stage(world, TAC_STAGE_ISLANDS);
    tac_carver carver = carver_of(&world->scratch);
    tac_islands islands = tac_carve_islands(&carver, world->awake.count, world->pairs.count);
    tac_find_islands(world, &islands);

    begin_stage(world, TAC_STAGE_SOLVE);
    tac_note_starts(world);
    tac_solve_islands(world, &islands, carver);

    begin_stage(world, TAC_STAGE_SWEEP);
    tac_sweep_fast_bodies(world, islands.flights);

    begin_stage(world, TAC_STAGE_SLEEP);
    tac_put_still_islands_to_sleep(world, &islands);

    begin_stage(world, TAC_STAGE_EVENTS);
    tac_find_events(world);

    begin_stage(world, TAC_STAGE_BOUNDS);
    tac_place_awake_colliders(world);

    begin_stage(world, TAC_STAGE_CHECKSUM);
    tac_rehash_awake(world);
    end_tick(world);
}

tac_status tac_world_step(tac_world *world, tac_error *error)
{
    begin_stage(world, TAC_STAGE_PAIRS);
    tac_status status = begin_tick(world, error);
    if (status == TAC_OK)
        simulate(world);
    begin_stage(world, TAC_STAGE_COUNT);
    return status;
}

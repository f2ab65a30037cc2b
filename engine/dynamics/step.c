#include "collision/broad/broad_phase.h"
#include "collision/broad/colliders.h"
#include "collision/contacts/contacts.h"
#include "dynamics/body.h"
#include "dynamics/forces.h"
#include "dynamics/sleep.h"
#include "events/events.h"
#include "joints/loads.h"
#include "solver/solve.h"
#include "solver/workspace.h"
#include "state/checksum.h"

const char *tac_stage_name(tac_stage stage)
{
    static const char *const names[TAC_STAGE_COUNT] = {"pairs", "collide", "forces", "islands", "solve",
                                                       "sweep", "sleep",   "events", "bounds",  "checksum"};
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
    const tac_census census = {bodies, pairs, joint_count(world)};
    tac_carver solving = {0};
    tac_carve_islands(&solving, census);
    const uint64_t needs[] = {solving.used + tac_most_workspace(world, census),
                              tac_contacts_scratch_size(world->shapes.count, pairs),
                              tac_joints_scratch_size(census.joints), tac_placing_scratch_size(bodies),
                              tac_rehash_scratch_size(bodies + pairs + census.joints)};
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

    begin_stage(world, TAC_STAGE_FORCES);

    begin_stage(world, TAC_STAGE_ISLANDS);
    tac_list_active_joints(world);
    tac_carver carver = carver_of(&world->scratch);
    tac_islands islands = tac_carve_islands(
        &carver, (tac_census){world->awake.count, world->pairs.count, world->active_joints.count});
    tac_find_islands(world, &islands);

    begin_stage(world, TAC_STAGE_SOLVE);
    tac_note_starts(world);
    tac_solve_islands(world, &islands, carver);

    tac_break_joints(world);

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

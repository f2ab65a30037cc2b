#include "media/step.h"
#include "collision/broad/broad_phase.h"
#include "collision/broad/colliders.h"
#include "collision/contacts/contacts.h"
#include "commands/batch.h"
#include "control/character.h"
#include "control/vehicle.h"
#include "destruction/breakables.h"
#include "dynamics/body.h"
#include "dynamics/destinations.h"
#include "dynamics/forces.h"
#include "dynamics/pushes.h"
#include "dynamics/sleep.h"
#include "events/events.h"
#include "fields/fields.h"
#include "joints/loads.h"
#include "media/obstacles.h"
#include "ragdolls/ragdoll.h"
#include "solver/solve.h"
#include "solver/workspace.h"
#include "spaces/portals.h"
#include "state/changes.h"
#include "state/checksum.h"
#include "waves/floating.h"

const char *tac_stage_name(tac_stage stage)
{
    static const char *const names[TAC_STAGE_COUNT] = {"pairs",  "collide",  "forces", "islands",
                                                       "solve",  "sweep",    "sleep",  "events",
                                                       "bounds", "checksum", "media"};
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
    uint64_t pairs = world->most_patches;
    const tac_census census = {bodies, pairs, joint_count(world)};
    tac_carver solving = {0};
    tac_carve_islands(&solving, census);
    const uint64_t needs[] = {solving.used + tac_most_workspace(world, census),
                              tac_contacts_scratch_size(world->shapes.count, pairs),
                              tac_joints_scratch_size(census.joints),
                              tac_fields_scratch_size(world),
                              tac_portals_scratch_size(world),
                              tac_placing_scratch_size(bodies),
                              tac_rehash_scratch_size(bodies + pairs + census.joints)};
    for (uint32_t i = 0; i < TAC_COUNT_OF(needs); i++)
        if (!tac_scratch_reserve(&world->scratch, &world->host, needs[i]))
            return false;
    return tac_reserve_pushes(world) && tac_prepare_media(world);
}

static void end_tick(tac_world *world)
{
    world->state.tick++;
    tac_release_spent_forces(world);
    tac_wake_under_wheels(world);
    tac_carry_passengers(world);
    tac_cross_portals(world);
    tac_steer_to_destinations(world);
    tac_finish_events(world);
}

/* All that can fail, none of which changes the state. */
static tac_status begin_tick(tac_world *world, tac_error *error)
{
    if (!tac_begin_change(world))
        return tac_out_of_memory(error);
    tac_status status = tac_find_new_pairs(world, error);
    if (status == TAC_OK)
        status = tac_prepare_events(world, error);
    return status != TAC_OK || reserve_for_step(world) ? status : tac_out_of_memory(error);
}

static void simulate(tac_world *world)
{
    begin_stage(world, TAC_STAGE_COLLIDE);
    tac_stop_at_destinations(world);
    tac_wake_jostled_characters(world);
    tac_update_contacts(world);

    begin_stage(world, TAC_STAGE_FORCES);
    tac_clear_pushes(world);
    tac_apply_fields(world);
    tac_float_on_waves(world);
    tac_walk_characters(world);
    tac_drive_vehicles(world);
    tac_guide_ragdolls(world);

    begin_stage(world, TAC_STAGE_ISLANDS);
    tac_list_active_joints(world);
    tac_carver carver = carver_of(&world->scratch);
    tac_islands islands = tac_carve_islands(
        &carver, (tac_census){world->awake.count, world->most_patches, world->active_joints.count});
    tac_find_islands(world, &islands);

    begin_stage(world, TAC_STAGE_SOLVE);
    tac_note_starts(world);
    tac_note_departures(world);
    tac_solve_islands(world, &islands, carver);
    tac_mark_flights_at_risk(world, &islands);

    tac_break_joints(world);
    tac_note_blows(world);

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
    tac_stamp_awake(world);
    tac_unlist_sleepers(world);

    begin_stage(world, TAC_STAGE_MEDIA);
    tac_step_media(world);
    end_tick(world);
}

/* Making pieces can fail, and so can the tick after it. */
static tac_status begin_with_fractures(tac_world *copy, void *context, tac_error *error)
{
    (void)context;
    TRY(tac_fracture_broken_bodies(copy, error));
    return begin_tick(copy, error);
}

tac_status tac_world_step_in(tac_world *world, tac_borrowed memory, tac_error *error)
{
    begin_stage(world, TAC_STAGE_PAIRS);
    tac_status status = tac_has_broken_bodies(world)
                            ? tac_try_on_copy(world, begin_with_fractures, NULL, error)
                            : begin_tick(world, error);
    /* From here on the scratch cannot grow, so it need not be the world's own. */
    const tac_scratch own = world->scratch;
    if (memory.size >= own.size)
        world->scratch.memory = memory.bytes;
    if (status == TAC_OK)
        simulate(world);
    world->scratch = own;
    begin_stage(world, TAC_STAGE_NONE);
    return status;
}

tac_status tac_world_step(tac_world *world, tac_error *error)
{
    return tac_world_step_in(world, (tac_borrowed){NULL, 0}, error);
}

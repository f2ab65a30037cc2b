/* Making and destroying worlds. */
#include "state/world.h"

#include "commands/limits.h"
#include "commands/record.h"
#include "media/arrays.h"
#include "media/budget.h"
#include "solver/kernel.h"
#include "state/changes.h"
#include "state/geometries.h"

enum { USUAL_SUBSTEPS = 4 };

/* Checks the settings, and gives them in this build's size with `substeps` decided. */
static tac_status resolve_settings(const tac_settings *given, tac_settings *settings, tac_error *error)
{
    tac_status status = tac_schema_check(tac_settings_schema(), given, error);
    if (status == TAC_OK)
        status = tac_schema_read(tac_settings_schema(), given, 0, settings, error);
    if (status != TAC_OK)
        return status;

    uint32_t fewest = (TAC_MIN_SUBSTEP_RATE + settings->tick_rate - 1) / settings->tick_rate;
    if (settings->substeps == 0)
        settings->substeps = fewest > USUAL_SUBSTEPS ? fewest : USUAL_SUBSTEPS;
    if (settings->substeps < fewest)
        return tac_fail(error, TAC_ERROR_INVALID, "substeps",
                        "%u at a tick_rate of %u is under %u a second; use %u or more, or leave it out",
                        settings->substeps, settings->tick_rate, (uint32_t)TAC_MIN_SUBSTEP_RATE, fewest);
    return TAC_OK;
}

tac_status tac_settings_check(const tac_settings *settings, tac_error *error)
{
    tac_settings resolved;
    return resolve_settings(settings, &resolved, error);
}

tac_status tac_world_create(const tac_settings *settings, const tac_host *host, tac_world **world,
                            tac_error *error)
{
    *world = NULL;
    tac_settings resolved = tac_settings_default();
    const tac_settings defaults = resolved;
    tac_status status = resolve_settings(settings ? settings : &defaults, &resolved, error);
    if (status != TAC_OK)
        return status;

    tac_host own_host;
    status = tac_read_host(host, &own_host, error);
    if (status != TAC_OK)
        return status;

    tac_world *made = tac_reallocate(&own_host, NULL, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    *made = (tac_world){.host = own_host,
                        .kernel = tac_choose_kernel(&own_host),
                        .static_tree.root = TAC_NONE,
                        .moving_tree.root = TAC_NONE,
                        .sensor_tree.root = TAC_NONE,
                        .state.sleep = resolved.sleep,
                        .state.max_enters_per_tick = resolved.max_enters_per_tick};
#define TAKE_SETTING(member) made->state.member = resolved.member;
    TAC_PLAIN_SETTINGS(TAKE_SETTING)
    if (!tac_found_family(made)) {
        tac_reallocate(&own_host, made, 0);
        return tac_out_of_memory(error);
    }
    if (!tac_set_media_limits(made, &resolved)) {
        tac_world_destroy(made);
        return tac_out_of_memory(error);
    }
    *world = made;
    return TAC_OK;
}

void tac_world_destroy(tac_world *world)
{
    if (!world)
        return;
    tac_host host = world->host;
    tac_release_geometries(world);
    tac_release_stores(world);
    tac_leave_family(world);
#define RELEASE_STAMPS(member) tac_release_stamps(&world->member.stamps, &host);
    TAC_STAMPED_ARRAYS(RELEASE_STAMPS)
#define RELEASE_ARRAY(member) TAC_RELEASE(&host, world->member);
    TAC_WORLD_ARRAYS(RELEASE_ARRAY)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++)
        TAC_RELEASE(&host, world->rows[i]);
    tac_world_destroy(world->spare);
    TAC_RELEASE(&host, world->events);
    TAC_RELEASE(&host, world->starts);
    TAC_RELEASE(&host, world->pushes);
    TAC_RELEASE(&host, world->departures);
    TAC_RELEASE(&host, world->new_pairs);
    TAC_RELEASE(&host, world->old_text);
    tac_reallocate(&host, world->scratch.memory, 0);
    tac_reallocate(&host, world, 0);
}

void tac_world_settings(const tac_world *world, tac_settings *settings)
{
    tac_settings own = tac_settings_default();
    own.sleep = world->state.sleep;
    own.max_enters_per_tick = (uint32_t)world->state.max_enters_per_tick;
#define GIVE_SETTING(member) own.member = world->state.member;
    TAC_PLAIN_SETTINGS(GIVE_SETTING)
    tac_give_media_limits(world, &own);
    tac_hand_out(settings, &own, sizeof own);
}

const char *tac_world_kernel_name(const tac_world *world)
{
    return world->kernel->name;
}

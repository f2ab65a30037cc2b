/* Making, copying and destroying worlds. */
#include "state/world.h"

#include "commands/limits.h"
#include "commands/record.h"
#include "solver/kernel.h"
#include "state/geometries.h"
#include "state/table.h"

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
                        .kernel = tac_choose_kernel(own_host.portable),
                        .static_tree.root = TAC_NONE,
                        .moving_tree.root = TAC_NONE,
                        .sensor_tree.root = TAC_NONE,
                        .state.sleep = resolved.sleep,
                        .state.max_enters_per_tick = resolved.max_enters_per_tick};
#define TAKE_SETTING(member) made->state.member = resolved.member;
    TAC_PLAIN_SETTINGS(TAKE_SETTING)
    *world = made;
    return TAC_OK;
}

void tac_world_destroy(tac_world *world)
{
    if (!world)
        return;
    tac_host host = world->host;
    tac_release_geometries(world);
#define RELEASE_ARRAY(member) TAC_RELEASE(&host, world->member);
    TAC_WORLD_ARRAYS(RELEASE_ARRAY)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++)
        TAC_RELEASE(&host, world->rows[i]);
    tac_world_destroy(world->spare);
    TAC_RELEASE(&host, world->events);
    TAC_RELEASE(&host, world->starts);
    TAC_RELEASE(&host, world->pushes);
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
    tac_hand_out(settings, &own, sizeof own);
}

const char *tac_world_kernel_name(const tac_world *world)
{
    return world->kernel->name;
}

/* Capacities, not counts: some lists rely on room that they do not use yet. The room is matched exactly,
 * or two worlds that are copied back and forth would outgrow each other for ever. */
static bool match_capacity(const tac_host *host, void *items, uint32_t *capacity, uint32_t wanted,
                           size_t size)
{
    return wanted <= *capacity || tac_resize(host, items, capacity, wanted, size);
}

static void copy_items(void *to, const void *from, size_t size)
{
    if (size > 0)
        memcpy(to, from, size);
}

static size_t row_size(uint32_t row_kind)
{
    return tac_kind_of((tac_kind_number)(TAC_FIRST_ROW_KIND + row_kind))->size;
}

tac_status tac_world_copy(tac_world *to, const tac_world *from, tac_error *error)
{
    if (to == from)
        return TAC_OK;
    bool room = true;
#define MATCH_ARRAY(member)                                                                           \
    room &= match_capacity(&to->host, &to->member.items, &to->member.capacity, from->member.capacity, \
                           sizeof to->member.items[0]);
    TAC_WORLD_ARRAYS(MATCH_ARRAY)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++)
        room &= match_capacity(&to->host, &to->rows[i].items, &to->rows[i].capacity, from->rows[i].capacity,
                               row_size(i));
    if (!room)
        return tac_out_of_memory(error);

    tac_retain_geometries(from);
    tac_release_geometries(to);
#define COPY_ARRAY(member)                 \
    to->member.count = from->member.count; \
    copy_items(to->member.items, from->member.items, from->member.count * sizeof to->member.items[0]);
    TAC_WORLD_ARRAYS(COPY_ARRAY)
    for (uint32_t i = 0; i < TAC_ROW_KINDS; i++) {
        to->rows[i].count = from->rows[i].count;
        copy_items(to->rows[i].items, from->rows[i].items, from->rows[i].count * row_size(i));
    }
    to->state = from->state;
    to->hash_sum = from->hash_sum;
    to->static_tree.root = from->static_tree.root;
    to->moving_tree.root = from->moving_tree.root;
    to->sensor_tree.root = from->sensor_tree.root;
    to->watched = from->watched;
    to->most_patches = from->most_patches;
    to->lists_are_stale = from->lists_are_stale;
    to->breakable_joints = from->breakable_joints;
    to->joints_are_stale = from->joints_are_stale;
    to->events.count = 0;
    return TAC_OK;
}

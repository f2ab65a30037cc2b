#include "events/events.h"

#include "dynamics/body.h"
#include "events/meetings.h"
#include "events/notices.h"
#include "events/report.h"
#include "events/touches.h"
#include "events/triggers.h"
#include "events/watch.h"
#include "state/directory.h"

static bool watches_meetings(const tac_world *world)
{
    return world->watched.sensors > 0 || world->watched.reporting_shapes > 0 || meeting_count(world) > 0;
}

/* A touch can begin, hit and end in one tick, and a body can wake, sleep and leave the world. */
static uint64_t most_events(const tac_world *world)
{
    uint64_t touches = meeting_count(world) - world->watched.overlaps + (uint64_t)tac_most_touches(world);
    uint64_t crossings = world->watched.overlaps + 2 * (uint64_t)tac_most_enters(world) + 1;
    uint64_t of_rows = 0;
    for (tac_kind_number kind = (tac_kind_number)TAC_FIRST_ROW_KIND; kind < TAC_KIND_COUNT; kind++)
        of_rows += (uint64_t)tac_kind_of(kind)->events_per_row * row_count(world, kind);
    uint64_t of_portals = row_count(world, TAC_KIND_PORTAL) > 0 ? world->by_id.count : 0;
    return of_rows + of_portals + joint_count(world) + 3 * touches + crossings + world->by_id.count +
           2 * (uint64_t)world->watched.reporting_bodies;
}

/* A breakable gives back some of what it took from a striker's velocity. */
static bool needs_starts(const tac_world *world)
{
    return watches_meetings(world) || row_count(world, TAC_KIND_BREAKABLE) > 0;
}

/* Pages that go unused are never touched. */
static bool reserve(tac_world *world)
{
    const tac_host *host = &world->host;
    uint64_t events = most_events(world);
    return tac_reserve_meetings(world, (uint64_t)tac_most_enters(world) + tac_most_touches(world)) &&
           TAC_RESERVE(host, world->starts, needs_starts(world) ? world->by_id.count : 0) &&
           TAC_RESERVE(host, world->events, events) &&
           tac_scratch_reserve(&world->scratch, host, events / 2 * sizeof(tac_kept_event)) &&
           tac_scratch_reserve(&world->scratch, host, tac_triggers_scratch_size(world)) &&
           tac_scratch_reserve(&world->scratch, host, tac_touches_scratch_size(world));
}

tac_status tac_prepare_events(tac_world *world, tac_error *error)
{
    if (world->watched.overlaps > world->state.max_contacts)
        return tac_fail(error, TAC_ERROR_LIMIT, "max_contacts",
                        "bodies are in triggers more than %u times over; despawn some to go on",
                        world->state.max_contacts);
    return tac_place_changed_sensors(world) && reserve(world) ? TAC_OK : tac_out_of_memory(error);
}

void tac_note_starts(tac_world *world)
{
    world->starts.count = needs_starts(world) ? world->awake.count : 0;
    for (uint32_t i = 0; i < world->starts.count; i++)
        world->starts.items[i] = start_from(&world->bodies.items[world->awake.items[i]].state);
}

/* The bodies that have just fallen asleep are still listed as awake. */
static void report_sleep(tac_world *world)
{
    for (uint32_t i = 0; i < world->awake.count && world->watched.reporting_bodies > 0; i++) {
        tac_body_state *body = &world->bodies.items[world->awake.items[i]].state;
        if (!body->sleep_events || body->type != TAC_DYNAMIC)
            continue;
        if (body->reported_asleep)
            tac_report_body(world, TAC_EVENT_WAKE, body);
        if (body->asleep)
            tac_report_body(world, TAC_EVENT_SLEEP, body);
        body->reported_asleep = body->asleep;
    }
}

/* A sleeper is found by other bounds than a mover, and may be owed an enter. */
static void note_new_sleepers(tac_world *world)
{
    for (uint32_t i = 0; i < world->awake.count && world->watched.sensors > 0; i++)
        if (world->bodies.items[world->awake.items[i]].state.asleep)
            tac_note_change(world, world->awake.items[i]);
}

static void report_strays(tac_world *world)
{
    for (uint32_t i = 0; i < world->awake.count; i++) {
        const tac_body_state *body = &world->bodies.items[world->awake.items[i]].state;
        if (largest_part(body->centre) > world->state.max_position)
            tac_report_body(world, TAC_EVENT_LEFT_WORLD, body);
    }
}

void tac_find_events(tac_world *world)
{
    world->events.count = 0;
    tac_report_touches(world);
    if (tac_report_triggers(world))
        tac_forget_changes(world);
    note_new_sleepers(world);
    report_sleep(world);
    report_strays(world);
}

void tac_finish_events(tac_world *world)
{
    tac_sort_events(world);
    uint32_t sorted = world->events.count;
    for (uint32_t i = 0; i < sorted; i++)
        if (world->events.items[i].type == TAC_EVENT_LEFT_WORLD)
            tac_remove_body(world, find_id(world, world->events.items[i].key.body_a));

    for (uint32_t i = 0; i < world->ended_meetings.count; i++)
        tac_close_meeting(world, world->ended_meetings.items[i]);
    world->ended_meetings.count = 0;
    tac_report_notices(world);
    if (world->events.count > sorted)
        tac_sort_events(world);
}

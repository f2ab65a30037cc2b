#include "events/triggers.h"

#include "base/sort.h"
#include "events/meetings.h"
#include "events/path.h"
#include "events/report.h"
#include "events/watch.h"
#include "state/walk.h"

/* A body that met a trigger which it was not in. */
typedef struct arrival {
    tac_pair_key key;
    bool stays;
} arrival;

typedef struct trigger_search {
    tac_world *world;
    tac_recall recall;
    TAC_ARRAY(arrival) arrivals; /* has room for twice `most_enters` */
    arrival *spare;
    uint32_t most_enters;
    bool overflowed;
    tac_path path; /* of the shape whose partners are being sought */
} trigger_search;

uint32_t tac_most_enters(const tac_world *world)
{
    uint64_t possible = 2 * (uint64_t)world->watched.sensors * world->by_id.count;
    return (uint32_t)least((int64_t)possible, (int64_t)world->state.max_enters_per_tick);
}

static trigger_search carve_search(tac_carver *carver, const tac_world *world)
{
    trigger_search search = {.most_enters = tac_most_enters(world)};
    search.recall = tac_carve_recall(carver, world->watched.overlaps);
    search.arrivals.capacity = 2 * search.most_enters;
    search.arrivals.items = carve(carver, search.arrivals.capacity, sizeof(arrival));
    search.spare = carve(carver, search.most_enters, sizeof(arrival));
    return search;
}

uint64_t tac_triggers_scratch_size(const tac_world *world)
{
    tac_carver carver = {0};
    carve_search(&carver, world);
    return carver.used;
}

static bool arrival_before(const void *a, const void *b)
{
    return key_before(&((const arrival *)a)->key, &((const arrival *)b)->key);
}

/* Leaves one arrival for each pair of bodies. Past the limit it keeps the lowest keys, which do not depend
 * on the order in which they were found. */
static void merge_arrivals(trigger_search *search)
{
    arrival *items = search->arrivals.items;
    sort_items(items, search->arrivals.count, sizeof(arrival), search->spare, arrival_before);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->arrivals.count; i++) {
        if (kept > 0 && !arrival_before(&items[kept - 1], &items[i]))
            items[kept - 1].stays |= items[i].stays;
        else if (kept < search->most_enters)
            items[kept++] = items[i];
        else
            search->overflowed = true;
    }
    search->arrivals.count = kept;
}

static bool blocks_nothing(const tac_collider *shape)
{
    return shape->filter.blocks == 0;
}

/* Of two shapes that overlap, whether the first is a trigger to the second. Each can be to the other. */
static bool is_trigger_to(const tac_collider *shape, const tac_collider *visitor)
{
    if (visitor->body_type == TAC_STATIC)
        return false;
    if (blocks_nothing(shape) || blocks_nothing(visitor))
        return blocks_nothing(shape);
    return shape->body_type == TAC_STATIC || !(shape->filter.blocks & visitor->filter.channel);
}

static void watch_visitor(trigger_search *search, const tac_path *trigger, const tac_path *visitor)
{
    if (!is_trigger_to(trigger->collider, visitor->collider))
        return;
    tac_pair_key key = {trigger->body->id, visitor->body->id, 0, 0};
    tac_recalled *known = tac_find_recalled(&search->recall, &key);
    if (known) {
        known->goes_on = known->goes_on || tac_find_togetherness(trigger, visitor, true).together;
        return;
    }
    tac_togetherness found = tac_find_togetherness(trigger, visitor, false);
    if (!found.met)
        return;
    if (search->arrivals.count == search->arrivals.capacity)
        merge_arrivals(search);
    TAC_PUSH(search->arrivals, ((arrival){key, found.together}));
}

static void examine_pair(trigger_search *search, uint32_t shape)
{
    const tac_collider *own = search->path.collider;
    const tac_collider *other = &search->world->shapes.items[shape];
    if (own->body == other->body || !filters_notice(&own->filter, &other->filter) ||
        filters_block(&own->filter, &other->filter))
        return;
    tac_path path = tac_path_of(search->world, shape);
    if (!bounds_overlap(&path.bounds, &search->path.bounds))
        return;
    watch_visitor(search, &search->path, &path);
    watch_visitor(search, &path, &search->path);
}

static bool searches_too(const tac_world *world, const tac_collider *collider)
{
    return tac_is_examined(world, &world->bodies.items[collider->body], TAC_MEETING_OVERLAP);
}

/* Two examined sensors find each other; the lower slot speaks for both. */
static void found_sensor(void *context, uint32_t shape)
{
    trigger_search *search = context;
    const tac_collider *own = search->path.collider;
    const tac_collider *sensor = &search->world->shapes.items[shape];
    if (!is_sensor(own) || own < sensor || !searches_too(search->world, sensor))
        examine_pair(search, shape);
}

static void found_by_sensor(void *context, uint32_t shape)
{
    trigger_search *search = context;
    const tac_collider *other = &search->world->shapes.items[shape];
    if (!is_sensor(other) && !searches_too(search->world, other))
        examine_pair(search, shape);
}

static void stretch_sensors(void *context, uint32_t body)
{
    tac_world *world = context;
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[body])
        if (is_sensor(&world->shapes.items[shape])) {
            tac_path path = tac_path_of(world, shape);
            tac_stretch_sensor(world, shape, &path.bounds);
        }
}

static void search_from(void *context, uint32_t body)
{
    trigger_search *search = context;
    const tac_world *world = search->world;
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[body]) {
        const tac_collider *collider = &world->shapes.items[shape];
        search->path = tac_path_of(world, shape);
        tac_tree_query(&world->sensor_tree, &search->path.bounds, found_sensor, search);
        if (!is_sensor(collider))
            continue;
        tac_tree_query(&world->moving_tree, &search->path.bounds, found_by_sensor, search);
        if (collider->body_type != TAC_STATIC && !blocks_nothing(collider))
            tac_tree_query(&world->static_tree, &search->path.bounds, found_by_sensor, search);
    }
}

static void report_changes(tac_world *world, const trigger_search *search)
{
    for (uint32_t i = 0; i < search->recall.count; i++)
        if (!search->recall.items[i].goes_on)
            tac_close_meeting(world, search->recall.items[i].meeting);
    for (uint32_t i = 0; i < search->arrivals.count; i++) {
        const arrival *each = &search->arrivals.items[i];
        uint32_t slot =
            tac_add_meeting(world, &(tac_meeting_state){.key = each->key, .type = TAC_MEETING_OVERLAP});
        tac_report_meeting(world, TAC_EVENT_TRIGGER_ENTER, slot);
        if (!each->stays)
            tac_close_meeting(world, slot);
    }
    if (search->overflowed)
        TAC_PUSH(world->events, ((tac_kept_event){.type = TAC_EVENT_TOO_MANY_ENTERS}));
}

bool tac_report_triggers(tac_world *world)
{
    if (world->watched.sensors == 0 && world->watched.overlaps == 0)
        return true;
    tac_carver carver = carver_of(&world->scratch);
    trigger_search search = carve_search(&carver, world);
    search.world = world;
    tac_recall_meetings(world, TAC_MEETING_OVERLAP, &search.recall);
    tac_visit_examined(world, TAC_MEETING_OVERLAP, stretch_sensors, world);
    tac_visit_examined(world, TAC_MEETING_OVERLAP, search_from, &search);
    merge_arrivals(&search);
    report_changes(world, &search);
    return !search.overflowed;
}

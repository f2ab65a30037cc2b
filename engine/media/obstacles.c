#include "media/obstacles.h"

#include "base/sort.h"
#include "state/channels.h"

bool tac_reserve_departures(tac_world *world)
{
    world->departure_round++;
    if (!TAC_RESERVE(&world->host, world->departures, world->bodies.count))
        return false;
    while (world->departures.count < world->bodies.count)
        TAC_PUSH(world->departures, (tac_departure){0});
    return true;
}

void tac_note_departures(tac_world *world)
{
    for (uint32_t i = 0; medium_count(world) > 0 && i < world->awake.count; i++) {
        const tac_body_state *body = &world->bodies.items[world->awake.items[i]].state;
        world->departures.items[world->awake.items[i]] =
            (tac_departure){world->departure_round, body->centre, body->velocity, body->rotation};
    }
}

tac_obstacles tac_carve_obstacles(const tac_world *world, tac_carver *carver)
{
    tac_obstacles room = {0};
    room.items = carve(carver, world->shapes.count, sizeof *room.items);
    room.bodies = carve(carver, world->by_id.count, sizeof *room.bodies);
    room.found = carve(carver, 2 * (uint64_t)world->shapes.count, sizeof(const tac_collider *));
    return room;
}

typedef struct search {
    const tac_world *world;
    tac_obstacles *obstacles;
    tac_filter filter;
    tac_bounds bounds;
} search;

static void offer(const search *wanted, const tac_collider *shape, const tac_bounds *bounds)
{
    if (bounds_overlap(bounds, &wanted->bounds) && filters_block(&shape->filter, &wanted->filter) &&
        wanted->world->bodies.items[shape->body].state.space == TAC_NO_ID)
        wanted->obstacles->found[wanted->obstacles->count++] = shape;
}

static void offer_if_asleep(void *context, uint32_t slot)
{
    const search *wanted = context;
    const tac_collider *shape = &wanted->world->shapes.items[slot];
    if (wanted->world->bodies.items[shape->body].state.asleep)
        offer(wanted, shape, &shape->swept);
}

/* The trees know where a body is going, and not where it has been. */
static void offer_awake(const search *wanted, uint32_t slot)
{
    const tac_world *world = wanted->world;
    const tac_body *body = &world->bodies.items[slot];
    const tac_departure *departure = &world->departures.items[slot];
    tac_vec3 back = departure->round == world->departure_round
                        ? subtract(departure->centre, body->state.centre)
                        : TAC_ZERO;
    const tac_bounds trail = bounds_between(least_each(back, TAC_ZERO), most_each(back, TAC_ZERO));
    TAC_EACH_SHAPE (each, world, body) {
        tac_bounds bounds = world->shapes.items[each].swept;
        for (int axis = 0; axis < 3; axis++) {
            bounds.low[axis] = (int32_t)within((int64_t)bounds.low[axis] + trail.low[axis], INT32_MAX);
            bounds.high[axis] = (int32_t)within((int64_t)bounds.high[axis] + trail.high[axis], INT32_MAX);
        }
        offer(wanted, &world->shapes.items[each], &bounds);
    }
}

static bool shape_before(const void *a, const void *b)
{
    const tac_shape_state *first = &(*(const tac_collider *const *)a)->state;
    const tac_shape_state *second = &(*(const tac_collider *const *)b)->state;
    return first->body != second->body ? first->body < second->body : first->index < second->index;
}

static tac_pose pose_of(const tac_obstacle *obstacle)
{
    const tac_stand_in *body = obstacle->body;
    return (tac_pose){add(body->centre, rotate(body->rotation, obstacle->shape->offset)),
                      tac_axes_of(compose(body->rotation, obstacle->shape->state.rotation))};
}

static void bound(tac_obstacle *obstacle)
{
    const tac_collider *shape = obstacle->shape;
    if (shape->solid.type == TAC_PLANE) {
        obstacle->low = widened_vector(shape->swept.low, 32 - TAC_GRID_SHIFT);
        obstacle->high = widened_vector(shape->swept.high, 32 - TAC_GRID_SHIFT);
        return;
    }
    tac_vec3 extents = most_each(turned_extents(&shape->solid, &obstacle->before.axes),
                                 turned_extents(&shape->solid, &obstacle->pose.axes));
    obstacle->low = subtract(least_each(obstacle->before.position, obstacle->pose.position), extents);
    obstacle->high = add(most_each(obstacle->before.position, obstacle->pose.position), extents);
}

void tac_find_obstacles(const tac_world *world, const tac_medium *medium, tac_vec3 low, tac_vec3 high,
                        uint32_t substeps, tac_obstacles *obstacles)
{
    obstacles->count = obstacles->body_count = obstacles->taken = 0;
    obstacles->substeps = substeps;
    search wanted = {world, obstacles, tac_filter_of(world, &medium->state.responses),
                     bounds_between(low, high)};
    tac_tree_query(&world->static_tree, &wanted.bounds, offer_if_asleep, &wanted);
    tac_tree_query(&world->moving_tree, &wanted.bounds, offer_if_asleep, &wanted);
    for (uint32_t i = 0; i < world->awake.count; i++)
        offer_awake(&wanted, world->awake.items[i]);
    sort_items(obstacles->found, obstacles->count, sizeof(const tac_collider *),
               obstacles->found + obstacles->count, shape_before);

    for (uint32_t i = 0; i < obstacles->count; i++) {
        const tac_collider *shape = obstacles->found[i];
        if (i == 0 || obstacles->found[i - 1]->body != shape->body)
            obstacles->bodies[obstacles->body_count++] =
                tac_stand_in_of(world, &world->bodies.items[shape->body]);
        tac_obstacle *made = &obstacles->items[i];
        *made = (tac_obstacle){.shape = shape, .body = &obstacles->bodies[obstacles->body_count - 1]};
        made->before = made->pose = pose_of(made);
        bound(made);
    }
}

tac_stand_in *tac_stand_in_among(const tac_world *world, tac_obstacles *obstacles, const tac_body *body)
{
    for (uint32_t i = obstacles->body_count; i-- > 0;)
        if (obstacles->bodies[i].body == body)
            return &obstacles->bodies[i];
    obstacles->bodies[obstacles->body_count] = tac_stand_in_of(world, body);
    return &obstacles->bodies[obstacles->body_count++];
}

static void catch_up(const tac_world *world, tac_obstacles *obstacles)
{
    for (uint32_t i = 0; i < obstacles->body_count; i++)
        tac_catch_up_stand_in(world, &obstacles->bodies[i], obstacles->substeps);
}

void tac_advance_obstacles(const tac_world *world, tac_obstacles *obstacles)
{
    tac_obstacle *end = obstacles->items + obstacles->count;
    catch_up(world, obstacles);
    for (tac_obstacle *each = obstacles->items; each < end; each++)
        if (each->body->moves)
            each->before = pose_of(each);
    for (uint32_t i = 0; i < obstacles->body_count; i++)
        if (obstacles->bodies[i].moves)
            tac_advance_stand_in(world, &obstacles->bodies[i], obstacles->taken, obstacles->substeps);
    for (tac_obstacle *each = obstacles->items; each < end; each++)
        if (each->body->moves) {
            each->pose = pose_of(each);
            bound(each);
        }
    obstacles->taken++;
}

void tac_settle_obstacles(tac_world *world, tac_obstacles *obstacles)
{
    catch_up(world, obstacles);
    for (uint32_t i = 0; i < obstacles->body_count; i++)
        if (obstacles->bodies[i].yields)
            tac_settle_stand_in(world, &obstacles->bodies[i]);
}

tac_vec3 tac_obstacle_velocity(const tac_obstacle *obstacle, tac_vec3 point)
{
    tac_vec3 belt = obstacle->shape->state.surface.velocity;
    tac_vec3 own = obstacle->body->moves ? tac_stand_in_velocity(obstacle->body, point) : TAC_ZERO;
    return is_zero(belt) ? own : add(own, out_of_frame(&obstacle->pose.axes, belt));
}

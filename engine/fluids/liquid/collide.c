/* Points against the obstacles' own shapes. The grid turns the flow aside, and this catches what it lets by.
 * Only pressure pushes the bodies. */
#include "fluids/grid/solids.h"
#include "fluids/liquid/step.h"
#include "media/touch.h"

enum { POINTS_A_TASK = 1024 };

/* The cells behind a mesh that a fill leaves empty. */
enum { MESH_DEPTH = 4 };

/* Of a cell's middle: no point in a shallower one touches a solid. */
enum { NEAR = TAC_DEPTH_BAND - TAC_ALL * 5 / 4 };

static int32_t place_along(const tac_grid *grid, tac_vec3 point, int axis)
{
    tac_fixed cells = divide(part(point, axis) - part(grid->low, axis), grid->spacing);
    int64_t place = round_off(cells, 32 - TAC_FLOW_BITS) + TAC_CELL;
    return (int32_t)most(TAC_FIRST_PLACE, least(place, last_place(&grid->lattice, axis)));
}

/* Takes out the part of its velocity that goes into the obstacle. */
static void glance_off(const tac_tank *tank, uint32_t index, tac_vec3 surface, tac_vec3 normal)
{
    const tac_points *points = &tank->points;
    tac_vec3 against = TAC_ZERO;
    for (int axis = 0; axis < points->axes; axis++)
        *part_of(&against, axis) =
            points->velocity[axis][index] - flow_of(&tank->flow.grid, part(surface, axis));
    tac_vec3 change = scale(normal, most(-dot(against, normal), 0));
    for (int axis = 0; axis < points->axes; axis++)
        points->velocity[axis][index] =
            (int32_t)within(points->velocity[axis][index] + part(change, axis), tank->top_speed);
}

static void collide(const tac_tank *tank, uint32_t index, const int32_t start[3], const int32_t end[3])
{
    const tac_grid *grid = &tank->flow.grid;
    const tac_obstacles *obstacles = &tank->flow.obstacles;
    tac_vec3 from = point_of_place(grid, start);
    tac_vec3 to = point_of_place(grid, end);
    tac_vec3 low = subtract(least_each(from, to), all_axes(2 * grid->spacing));
    tac_vec3 high = add(most_each(from, to), all_axes(2 * grid->spacing));
    bool moved = false;
    for (const tac_obstacle *each = obstacles->items; each < obstacles->items + obstacles->count; each++) {
        tac_depth met;
        if (!may_meet(each, low, high) ||
            !tac_meet_obstacle(each, from, to,
                               grid->spacing / (TAC_CELL / TAC_POINT_RADIUS) + tac_padding_of(grid, each),
                               &met))
            continue;
        met.normal.z = grid->lattice.axes == 3 ? met.normal.z : 0;
        to = add_scaled(to, met.normal, met.depth);
        to = most_each(grid->low, least_each(to, grid->high));
        glance_off(tank, index, tac_obstacle_velocity(each, to), met.normal);
        moved = true;
    }
    for (int axis = 0; moved && axis < grid->lattice.axes; axis++)
        tank->points.places[axis][index] = place_along(grid, to, axis);
}

/* A slow point need only look where it has come to. */
static void collide_some(void *job, uint32_t first, uint32_t end)
{
    const tac_tank *tank = job;
    const tac_points points = tank->points;
    bool is_deep = points.axes == 3;
    for (uint32_t i = first; i < end; i++) {
        const int32_t start[3] = {tank->starts[0][i], tank->starts[1][i], is_deep ? tank->starts[2][i] : 0};
        const int32_t place[3] = {points.places[0][i], points.places[1][i],
                                  is_deep ? points.places[2][i] : 0};
        int32_t depth = depth_near(&tank->flow, place);
        if (depth == 0 && depth_near(&tank->flow, start) == 0)
            continue;
        int64_t move =
            magnitude(place[0] - start[0]) | magnitude(place[1] - start[1]) | magnitude(place[2] - start[2]);
        if (depth > NEAR || move >= TAC_CELL)
            collide(tank, i, start, place);
    }
}

void tac_collide_points(tac_tank *tank)
{
    const tac_flow *flow = &tank->flow;
    const tac_obstacles *obstacles = &flow->obstacles;
    tac_fixed time = TAC_ONE / ((int64_t)flow->world->state.tick_rate * flow->substeps);

    /* Their poses do not yet have what the pressure has just given them. */
    for (tac_obstacle *each = obstacles->items; each < obstacles->items + obstacles->count; each++)
        each->pose.position = add_scaled(each->pose.position,
                                         tac_stand_in_late_velocity(each->body, each->pose.position), time);
    if (obstacles->count > 0)
        run_parallel(flow->world, collide_some, tank, tank->points.count, POINTS_A_TASK);
}

static bool is_buried(const tac_flow *flow, tac_vec3 point)
{
    const tac_obstacles *obstacles = &flow->obstacles;
    tac_vec3 reach = all_axes(flow->grid.spacing);
    for (const tac_obstacle *each = obstacles->items; each < obstacles->items + obstacles->count; each++) {
        tac_depth found;
        if (may_meet(each, subtract(point, reach), add(point, reach)) &&
            tac_depth_in_obstacle(each, point, MESH_DEPTH * reach.x, &found) &&
            found.depth + tac_padding_of(&flow->grid, each) > 0)
            return true;
    }
    return false;
}

void tac_drop_buried_points(tac_tank *tank)
{
    tac_points *points = &tank->points;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        int32_t place[3];
        place_of_point(points, i, place);
        if (is_buried(&tank->flow, point_of_place(&tank->flow.grid, place)))
            continue;
        for (int axis = 0; axis < points->axes; axis++) {
            points->places[axis][kept] = place[axis];
            points->velocity[axis][kept] = points->velocity[axis][i];
        }
        kept++;
    }
    points->count = kept;
}

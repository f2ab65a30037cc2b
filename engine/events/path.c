#include "events/path.h"

#include "collision/narrow/gap.h"
#include "events/watch.h"

/* The search may step this deep into an overlap, or this share of what turning moves a surface. So it ends
 * within its limit of steps, and can miss only a graze that is shallower. */
#define LEAST_STRIDE TAC_FRACTION(1, 10000)
enum { STRIDES_IN_A_SWING = 128, MOST_STRIDES = 512 };

static tac_quat negated(tac_quat q)
{
    return (tac_quat){-q.x, -q.y, -q.z, -q.w};
}

static tac_bounds bounds_of_path(const tac_path *path)
{
    const tac_collider *collider = path->collider;
    tac_fixed padding = mul(path->turn, collider->core_reach) + 2 * TAC_OVERLAP_LEEWAY;
    tac_vec3 extents = add(turned_extents(&collider->solid, &collider->pose.axes), all_axes(padding));
    tac_vec3 half_move = scale(path->move, TAC_HALF);
    tac_vec3 middle = add(collider->pose.position, half_move);
    extents = add(extents, absolute(half_move));
    return bounds_between(subtract(middle, extents), add(middle, extents));
}

tac_path tac_path_of(const tac_world *world, uint32_t shape)
{
    const tac_collider *collider = &world->shapes.items[shape];
    const tac_body *body = &world->bodies.items[collider->body];
    tac_path path = {collider, &body->state, TAC_ZERO, body->state.rotation, 0, collider->swept};
    if (!took_part(world, body))
        return path;

    const tac_start *start = &world->starts.items[body->awake_index];
    tac_quat turned = compose(body->state.rotation, inverse(start->rotation));
    path.move = subtract(body->state.centre, start->centre);
    path.first_rotation = turned.w < 0 ? negated(start->rotation) : start->rotation;
    /* A blend of two rotations turns fastest halfway, at 4 tan(angle / 4). */
    if (!is_unturned(turned))
        path.turn = divide(4 * rough_length(vector_part(turned)), TAC_ONE + magnitude(turned.w));
    if (collider->solid.type != TAC_PLANE)
        path.bounds = bounds_of_path(&path);
    return path;
}

static tac_quat rotation_at(const tac_path *path, tac_fixed time)
{
    tac_quat first = path->first_rotation;
    tac_quat last = path->body->rotation;
    if (time == TAC_ONE || path->turn == 0)
        return last;
    tac_vec3 axis = add_scaled(vector_part(first), subtract(vector_part(last), vector_part(first)), time);
    return tac_normalise_rotation((tac_quat){axis.x, axis.y, axis.z, first.w + mul(last.w - first.w, time)});
}

/* At the end of the tick it follows from the body's state alone, however the body came there. */
static tac_pose pose_at(const tac_path *path, tac_fixed time)
{
    const tac_collider *collider = path->collider;
    tac_quat rotation = rotation_at(path, time);
    tac_vec3 centre = add_scaled(path->body->centre, path->move, time - TAC_ONE);
    return (tac_pose){add(centre, rotate(rotation, collider->offset)),
                      tac_axes_of(compose(rotation, collider->state.rotation))};
}

/* B as A sees it, at one time. */
typedef struct view {
    tac_pose pose;
    tac_vec3 move; /* in the whole tick, leaving turns aside */
} view;

typedef struct passage {
    const tac_path *a, *b; /* B is convex */
    view first, last;
    tac_fixed swing; /* the most that turning can bring them closer in the tick */
    tac_fixed span;  /* and that anything can; 0 if they did not move, or are known to have met */
    tac_togetherness found;
} passage;

static view view_at(const passage *way, tac_fixed time)
{
    tac_pose a = pose_at(way->a, time);
    tac_pose b = pose_at(way->b, time);
    view seen = {.pose.position = into_frame(&a.axes, subtract(b.position, a.position)),
                 .move = into_frame(&a.axes, subtract(way->b->move, way->a->move))};
    for (int axis = 0; axis < 3; axis++)
        seen.pose.axes.axis[axis] = into_frame(&a.axes, b.axes.axis[axis]);
    return seen;
}

/* Brian Mirtich's conservative advancement. Only a pose on the path can count as an overlap, so a shape
 * that passes beside, however near, never does. */
static bool met_on_the_way(const passage *way, const tac_solid *solid)
{
    tac_fixed stride = most(LEAST_STRIDE, way->swing / STRIDES_IN_A_SWING);
    tac_fixed time = 0;
    for (int i = 0; i < MOST_STRIDES && time < TAC_ONE; i++) {
        view now = time == 0 ? way->first : view_at(way, time);
        tac_gap gap = tac_find_gap(solid, &way->b->collider->solid, &now.pose, way->span);
        if (gap.distance <= 0)
            return true;
        tac_fixed closing = way->swing - dot(gap.normal, now.move);
        if (closing <= gap.distance)
            return false;
        time += divide(gap.distance + stride, closing);
    }
    return false;
}

static void pass_solid(passage *way, const tac_solid *solid)
{
    tac_gap gap = tac_find_gap(solid, &way->b->collider->solid, &way->last.pose, TAC_OVERLAP_LEEWAY);
    way->found.together |= gap.distance <= TAC_OVERLAP_LEEWAY;
    way->found.met = way->found.met || gap.distance <= 0 || (way->span > 0 && met_on_the_way(way, solid));
}

static tac_fixed pass_triangle(void *context, const tac_triangle *triangle)
{
    passage *way = context;
    pass_solid(way, &(tac_solid){.type = TAC_TRIANGLE, .corners = triangle->corners});
    return way->found.met && way->found.together ? -1 : TAC_ONE;
}

/* How far A's turn can carry B, as A sees it. */
static tac_fixed carried_by_turn(const passage *way)
{
    const tac_collider *b = way->b->collider;
    tac_fixed lever = rough_length(subtract(way->b->body->centre, way->a->body->centre)) + b->core_reach +
                      b->solid.radius + 2 * rough_length(way->last.move);
    return mul(way->a->turn, lever);
}

static void pass_triangles(passage *way)
{
    const tac_collider *b = way->b->collider;
    tac_fixed padding = 2 * TAC_OVERLAP_LEEWAY;
    if (way->span > 0)
        padding += 2 * (carried_by_turn(way) + mul(way->b->turn, b->core_reach));
    tac_box_sweep sweep = {way->last.pose.position,
                           add(turned_extents(&b->solid, &way->last.pose.axes), all_axes(padding)),
                           subtract(way->first.pose.position, way->last.pose.position)};
    tac_visit_triangles(way->a->collider->solid.geometry, &sweep, pass_triangle, way);
}

static void measure_motion(passage *way)
{
    const tac_collider *a = way->a->collider;
    way->swing = carried_by_turn(way);
    if (a->solid.type != TAC_PLANE)
        way->swing = least(way->swing, mul(way->a->turn, a->core_reach));
    way->swing += mul(way->b->turn, way->b->collider->core_reach);
    way->span = way->swing + rough_length(way->last.move);
    if (way->span > 0)
        way->first = view_at(way, 0);
}

static bool is_convex(const tac_path *path)
{
    return path->collider->solid.type != TAC_PLANE && !is_triangulated(&path->collider->solid);
}

tac_togetherness tac_find_togetherness(const tac_path *one, const tac_path *other, bool met)
{
    /* Rounding must not depend on which of them found the other. */
    bool in_order = is_convex(one) == is_convex(other) ? one->body->id < other->body->id : is_convex(other);
    passage way = {.a = in_order ? one : other, .b = in_order ? other : one, .found.met = met};
    if (!is_convex(way.b))
        return way.found;

    way.first = way.last = view_at(&way, TAC_ONE);
    if (!met)
        measure_motion(&way);
    if (is_triangulated(&way.a->collider->solid))
        pass_triangles(&way);
    else
        pass_solid(&way, &way.a->collider->solid);
    return way.found;
}

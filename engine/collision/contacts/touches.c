/* Between colliders in the world and the narrow phase, which works in the frame of one of them. */
#include "collision/contacts/touches.h"

#include "collision/triangles/mesh_touch.h"

/* Past this, spin is left to the sweep after the solve: the solver's lengths end at 128 m. */
#define LONGEST_SWING TAC_WHOLE(8)

/* So is a dynamic body's turn past this, in radians, where a straight line is no guide to an arc. */
#define LONGEST_TURN TAC_HALF

/* A product with the world's own axes is exact, so leaving it out changes no bit. */
static inline tac_vec3 seen_from(const tac_collider *frame, tac_vec3 a)
{
    return frame->aligned ? a : into_frame(&frame->pose.axes, a);
}

static inline tac_vec3 seen_in_world(const tac_collider *frame, tac_vec3 a)
{
    return frame->aligned ? a : out_of_frame(&frame->pose.axes, a);
}

static void pose_in(const tac_collider *frame, const tac_collider *other, tac_pose *pose)
{
    pose->position = seen_from(frame, subtract(other->pose.position, frame->pose.position));
    for (int i = 0; i < 3; i++)
        pose->axes.axis[i] =
            part_at(&other->solid.core, i) > 0 ? seen_from(frame, other->pose.axes.axis[i]) : TAC_ZERO;
}

static tac_fixed swing_between(const tac_collider *a, const tac_collider *b, tac_vec3 offset)
{
    /* A plane's own swing is for a lever of 1 m. */
    tac_fixed own =
        a->solid.type == TAC_PLANE ? mul(a->swing, rough_length(offset) + b->core_reach) : a->swing;
    return least(own + b->swing, LONGEST_SWING);
}

/* Shapes at one point could part in any direction. If all took the same, a heap of them would shoot out in
 * a line, each pushing off the last. So each body is taken to stand a hair off in a direction of its own. */
static tac_vec3 scatter_of(const tac_collider *collider)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = collider->state.body * golden_ratio;
    bits = (bits ^ bits >> 32) * golden_ratio;
    return (tac_vec3){(tac_fixed)(bits >> 48) << 16, (tac_fixed)(bits >> 32 & 0xFFFF) << 16,
                      (tac_fixed)(bits >> 16 & 0xFFFF) << 16};
}

static void turn_to_world(tac_touch *touch, const tac_collider *frame, bool swapped)
{
    touch->normal = seen_in_world(frame, swapped ? negate(touch->normal) : touch->normal);
    for (tac_touch_point *point = touch->points; point < touch->points + touch->count; point++) {
        tac_vec3 on_a = seen_in_world(frame, point->on[0]);
        point->on[!swapped] = seen_in_world(frame, point->on[1]);
        point->on[swapped] = on_a;
    }
}

/* A point's gap over the tick: gap + slope t + curve t², for t from 0 to 1. */
typedef struct gap_path {
    tac_fixed gap, slope, curve;
} gap_path;

static void add_spin(gap_path *path, const tac_world *world, const tac_collider *shape, tac_vec3 point,
                     tac_vec3 outward, tac_tick_scale tick)
{
    if (shape->swing == 0)
        return;
    const tac_body_state *body = &world->bodies.items[shape->body].state;
    tac_vec3 turn = limit_length(scale(body->angular_velocity, tick.duration),
                                 shape->body_type == TAC_DYNAMIC ? LONGEST_TURN : 4 * LONGEST_TURN);
    tac_vec3 lever =
        add(subtract(shape->pose.position, body->centre), add_scaled(point, outward, -shape->solid.radius));
    tac_vec3 arc = cross(turn, lever);
    path->slope -= dot(outward, arc);
    path->curve -= dot(outward, cross(turn, arc)) / 2;
}

static tac_fixed lowest_of(gap_path path)
{
    if (path.slope < 0 && 2 * path.curve > -path.slope)
        return path.gap - divide_wide(wide_product(path.slope, path.slope), 4 * path.curve);
    return path.gap + least(path.slope + path.curve, 0);
}

/* The solver takes a spinning point to move straight on. Drops those that this would make hit something
 * that their arc clears, and those that stay far from it either way. */
static void drop_unreached(const tac_world *world, const tac_collider *const shapes[2], tac_tick_scale tick,
                           tac_touch *touch)
{
    tac_fixed margin = margin_between(shapes[0], shapes[1]) + tick.fall;
    tac_fixed parting = dot(touch->normal, subtract(shapes[1]->travel, shapes[0]->travel));
    uint32_t kept = 0;
    for (const tac_touch_point *point = touch->points; point < touch->points + touch->count; point++) {
        if (point->gap + least(parting, 0) > margin) {
            gap_path path = {point->gap, parting, 0};
            add_spin(&path, world, shapes[0], point->on[0], touch->normal, tick);
            add_spin(&path, world, shapes[1], point->on[1], negate(touch->normal), tick);
            if (lowest_of(path) > (path.gap + path.slope < 0 ? 0 : margin))
                continue;
        }
        touch->points[kept++] = *point;
    }
    touch->count = kept;
}

/* Bounds are boxes, and overlap at their corners long before two round or turned solids are near. */
static bool are_far_apart(const tac_collider *a, const tac_collider *b, tac_tick_scale tick,
                          tac_fixed *distance)
{
    tac_fixed radii = a->outer_radius + b->outer_radius;
    tac_fixed reach =
        margin_between(a, b) + tick.fall + a->swing + b->swing + rough_length(subtract(b->travel, a->travel));
    tac_vec3 offset = subtract(b->pose.position, a->pose.position);
    if (is_shorter(offset, radii + reach))
        return false;
    *distance = length(offset) - radii;
    return true;
}

uint32_t tac_find_touches(const tac_world *world, const tac_collider *first, const tac_collider *second,
                          tac_tick_scale tick, tac_touch touches[TAC_MAX_PATCHES], tac_fixed *distance)
{
    bool swapped = rank_of(&first->solid) < rank_of(&second->solid);
    const tac_collider *a = swapped ? second : first;
    const tac_collider *b = swapped ? first : second;
    bool bounded = a->solid.type != TAC_PLANE && !is_triangulated(&a->solid);
    *distance = 0;
    if (bounded && are_far_apart(a, b, tick, distance))
        return 0;
    tac_approach approach;
    approach.encounter.a = &a->solid;
    approach.encounter.b = &b->solid;
    approach.encounter.slop = least(a->slop, b->slop);
    pose_in(a, b, &approach.encounter.b_in_a);
    tac_vec3 *position = &approach.encounter.b_in_a.position;
    if (is_zero(*position))
        *position = scale(subtract(scatter_of(b), scatter_of(a)), approach.encounter.slop / 64);
    approach.travel = seen_from(a, subtract(b->travel, a->travel));
    approach.near = margin_between(a, b) + tick.fall + swing_between(a, b, *position);
    approach.encounter.margin = approach.near + rough_length(approach.travel);

    uint32_t found = 1;
    if (is_triangulated(&a->solid)) {
        found = tac_meet_triangles(&approach, touches);
    } else {
        tac_fixed separation = tac_meet(&approach, touches);
        *distance = bounded ? separation : 0;
    }

    const tac_collider *const shapes[2] = {first, second};
    uint32_t count = 0;
    for (tac_touch *touch = touches; touch < touches + found; touch++) {
        if (touch->count == 0)
            continue;
        turn_to_world(touch, a, swapped);
        drop_unreached(world, shapes, tick, touch);
        if (touch->count > 0 && touch != &touches[count++])
            touches[count - 1] = *touch;
    }
    return count;
}

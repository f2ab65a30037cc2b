#include "fields/fluids.h"

#include "dynamics/pushes.h"
#include "geometry/facets.h"

/* Per second. At the top speed of a fluid it asks for no more than the largest push. */
#define STRONGEST_DRAG TAC_WHOLE(10000)

/* Times the body's own mass. */
#define MOST_DISPLACED TAC_WHOLE(100000)

static void add_drag(const tac_world *world, const tac_body *body, int half, tac_fixed rate,
                     tac_vec3 velocity)
{
    tac_push *push = push_on(world, body);
    rate = least(rate, STRONGEST_DRAG - push->drags[half]);
    push->drags[half] += rate;
    if (half == 0)
        tac_push_at(world, body, scale(velocity, rate), TAC_ZERO);
}

/* Per second, for a surface that meets the fluid at this speed. */
static tac_fixed rate_of_drag(const tac_body *body, const tac_field_state *fluid, tac_fixed area,
                              tac_fixed speed)
{
    tac_fixed per_area =
        to_fixed_saturated(wide_product(mul(fluid->density, fluid->drag_coefficient) / 2, speed)) / 2 +
        fluid->linear_drag / 2;
    return 2 * least(divide_wide(wide_product(per_area, area), body->state.mass), STRONGEST_DRAG);
}

void tac_drag_body(const tac_world *world, const tac_body *body, const tac_field_state *fluid,
                   tac_fixed wetted)
{
    tac_vec3 flow = subtract(fluid->velocity, body->state.velocity);
    tac_vec3 direction = is_zero(flow) ? along_axis(1, TAC_ONE) : normalise(flow);
    tac_fixed area = 0;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (takes_up_room(body, shape))
            area += tac_frontal_area(&shape->solid, into_frame(&shape->pose.axes, direction));
    }
    /* Shapes that hide each other cast no more shadow than the ball around them. */
    area = mul(least(area, mul(TAC_PI, mul(body->inertia.reach, body->inertia.reach))), wetted);
    add_drag(world, body, 0, rate_of_drag(body, fluid, area, dot(flow, direction)), fluid->velocity);
    tac_fixed rim_speed = mul(length(body->state.angular_velocity), body->inertia.reach) / 2;
    add_drag(world, body, 1, rate_of_drag(body, fluid, area, rim_speed), TAC_ZERO);
}

/* The surface over a point, and how far under it that point is. False if the point is beside or under the
 * water. */
static bool find_surface(const tac_field_state *water, tac_vec3 point, tac_vec3 *up, tac_fixed *depth)
{
    tac_vec3 offset = subtract(point, water->position);
    *up = water->region == TAC_IN_BALL && !is_zero(offset) ? normalise(offset)
                                                           : rotate(water->rotation, along_axis(1, TAC_ONE));
    *depth = water->half_extents.y - dot(offset, *up);
    tac_vec3 place = rotate(inverse(water->rotation), offset);
    return water->region != TAC_IN_BOX ||
           (magnitude(place.x) <= water->half_extents.x && magnitude(place.z) <= water->half_extents.z &&
            place.y >= -water->half_extents.y);
}

bool tac_is_under_water(const tac_field_state *water, tac_vec3 point)
{
    tac_vec3 up;
    tac_fixed depth = 0;
    return find_surface(water, point, &up, &depth) && depth > 0;
}

/* Buoyancy is a spring that is taken once a tick. For a body so light or flat that a tick cannot follow it,
 * this is the drag that holds it stable. */
static tac_fixed steadying_drag(const tac_world *world, tac_fixed lift, tac_fixed draught)
{
    tac_fixed rate = TAC_WHOLE(world->state.tick_rate);
    return most(0, divide(divide(lift, most(draught, TAC_MIN_DIMENSION)), rate) - rate / 4);
}

tac_fixed tac_solidity(const tac_world *world, const tac_body *body)
{
    if (!body->state.has_legs)
        return TAC_ONE;
    const tac_collider *capsule = &world->shapes.items[body->first_shape];
    tac_wide volume = tac_volume_of(&(tac_part){capsule->state, capsule->solid.geometry});
    tac_fixed filled =
        to_fixed_saturated(wide_product(saturate(volume >> 16), capsule->state.surface.density));
    return divide(body->state.mass, most(filled, body->state.mass));
}

void tac_float_body(const tac_world *world, const tac_body *body, const tac_field_state *water,
                    tac_vec3 centre, tac_vec3 gravity)
{
    tac_vec3 up;
    tac_fixed depth = 0;
    if (!find_surface(water, centre, &up, &depth) || depth < -body->inertia.reach)
        return;
    tac_fixed solidity = tac_solidity(world, body);
    tac_fixed density = mul(water->density, solidity);
    tac_wide whole = 1;
    tac_wide under = 0;
    tac_fixed steadying = 0;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (!takes_up_room(body, shape))
            continue;
        tac_vec3 offset = subtract(shape->pose.position, body->state.centre);
        tac_vec3 own_up = into_frame(&shape->pose.axes, up);
        tac_immersion part = tac_immersion_of(&shape->solid, own_up, depth - dot(offset, up));
        tac_wide volume = tac_volume_of(&(tac_part){shape->state, shape->solid.geometry});
        whole += volume;
        under += volume * part.share >> 32;
        tac_fixed displaced = least(divide_wide(volume * density >> 16, body->state.mass), MOST_DISPLACED);
        tac_vec3 lift = limit_length(scale(gravity, -displaced), TAC_LARGEST_PUSH);
        tac_push_at(world, body, scale(lift, part.share),
                    add(offset, out_of_frame(&shape->pose.axes, part.centre)));
        if (part.share > 0 && part.share < TAC_ONE)
            steadying = most(
                steadying, steadying_drag(world, length(lift), 2 * tac_solid_extent(&shape->solid, own_up)));
    }
    if (under == 0)
        return;
    push_on(world, body)->supports = true;
    tac_drag_body(world, body, water, mul((tac_fixed)(under * TAC_ONE / whole), solidity));
    for (int half = 0; half < 2; half++)
        add_drag(world, body, half, steadying, water->velocity);
}

#include "fluids/grid/bodies.h"

#include "dynamics/locks.h"
#include "dynamics/sleep.h"

/* A body counts as no lighter than this share of the fluid. It would float on less than a cell anyway. */
#define MOST_DISPLACED TAC_WHOLE(128)

/* Of a sum of pressures times areas, and of what comes of it, so that neither overflows. */
#define LARGEST_SUM (INT64_C(1) << 44)

/* A sleeper is woken by a sideways push of this share of its weight in the fluid, or with no weight by this
 * share of `sleep_speed`. */
enum { SLIDING_SHARE = 4, UNFELT_SHARE = 16 };

static tac_fixed product_over(tac_fixed a, tac_fixed b, tac_fixed divisor)
{
    return saturate(wide_product(a, b) / divisor);
}

static tac_fixed volume_of(const tac_world *world, const tac_body *body)
{
    tac_wide volume = 0;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (!shape->state.trigger)
            volume += tac_volume_of(&(tac_part){shape->state, shape->solid.geometry});
    }
    return saturate(volume >> 16);
}

/* In 2D a cell stands for the fluid beside the whole of a body's thickness. */
static tac_fixed depth_of_cell(const tac_flow *flow, tac_run shapes)
{
    if (flow->grid.lattice.axes == 3)
        return flow->grid.spacing;
    tac_fixed thickest = 0;
    for (uint32_t i = shapes.first; i < shapes.first + shapes.count; i++)
        thickest = most(thickest, flow->obstacles.items[i].high.z - flow->obstacles.items[i].low.z);
    return thickest;
}

static void weigh(const tac_flow *flow, tac_immersed *immersed, const tac_body *body, tac_fixed density)
{
    tac_fixed spacing = flow->grid.spacing;
    tac_fixed weight = product_over(density, depth_of_cell(flow, immersed->shapes), body->state.mass);
    immersed->cell_weight = product_over(product_over(weight, spacing, TAC_ONE), spacing, TAC_ONE);
    immersed->displaced =
        least(product_over(density, volume_of(flow->world, body), body->state.mass), MOST_DISPLACED);
}

/* `given` is an impulse over the body's mass, and its moment over the reach too. */
static void strike(tac_stand_in *body, tac_twist given)
{
    for (int axis = 0; axis < 3; axis++) {
        tac_vec3 push = along_axis((axis + 2) % 3, part(given.angular, axis));
        if (is_zero(push))
            continue;
        tac_strike_stand_in(body, add(body->centre, along_axis((axis + 1) % 3, body->body->inertia.reach)),
                            push);
        given.linear = subtract(given.linear, push);
    }
    tac_strike_stand_in(body, body->centre, given.linear);
}

/* Found by trying a copy, gently enough that no limit is met. */
static tac_axes turning_of(const tac_stand_in *body)
{
    enum { GENTLENESS = 16 };
    tac_axes turning;
    for (int axis = 0; axis < 3; axis++) {
        tac_stand_in copy = *body;
        strike(&copy, (tac_twist){TAC_ZERO, along_axis(axis, TAC_ONE / GENTLENESS)});
        turning.axis[axis] = scale(copy.gained.angular, GENTLENESS * body->body->inertia.reach);
    }
    return turning;
}

/* What gravity gives it in a tick. */
static tac_vec3 fall_of(const tac_world *world, const tac_stand_in *body)
{
    return scale(world->state.gravity, body->body->state.gravity_scale / world->state.tick_rate);
}

static void find_spared(const tac_world *world, const tac_stand_in *body, tac_immersed *immersed)
{
    tac_vec3 fall = fall_of(world, body);
    if (body->support_count == 0 || immersed->displaced < TAC_ONE || body->body->state.asleep ||
        is_zero(fall))
        return;
    tac_vec3 down = normalise(fall);
    tac_fixed mean_share = TAC_HALF + TAC_HALF / world->state.substeps;
    tac_vec3 free_course = add_scaled(subtract(body->body->state.velocity, body->change), fall, mean_share);
    tac_fixed spared = dot(subtract(fall, body->change), down);
    tac_fixed spared_course = dot(subtract(free_course, body->course.linear), down);
    immersed->spared = scale(down, most(0, least(spared, length(fall))));
    immersed->spared_course = scale(down, most(0, least(spared_course, mul(length(fall), mean_share))));
}

/* Even substeps of a steady force go farther, the fewer they are. This is a stand-in's lead over the solver,
 * as a share of a tick. Allowing for it lets a body float at rest. */
static tac_fixed lead_in_time(const tac_flow *flow)
{
    return TAC_HALF / flow->substeps - TAC_HALF / flow->world->state.substeps;
}

tac_vec3 tac_lead_of(const tac_flow *flow, uint32_t index)
{
    const tac_stand_in *body = &flow->obstacles.bodies[index];
    const tac_immersed *immersed = &flow->immersed[index];
    if (!body->yields)
        return TAC_ZERO;
    tac_fixed progress = TAC_HALF * (2 * (int64_t)flow->obstacles.taken - 1) / flow->substeps - TAC_HALF;
    tac_vec3 lead = add_scaled(immersed->spared_course, body->change, lead_in_time(flow));
    return add_scaled(lead, immersed->spared, progress + lead_in_time(flow));
}

void tac_immerse_bodies(tac_flow *flow, tac_fixed density)
{
    const tac_obstacles *obstacles = &flow->obstacles;
    uint32_t next = 0;
    for (uint32_t i = 0; i < obstacles->body_count; i++) {
        const tac_stand_in *body = &obstacles->bodies[i];
        tac_immersed *immersed = &flow->immersed[i];
        *immersed = (tac_immersed){.shapes.first = next};
        for (; next < obstacles->count && obstacles->items[next].body == body; next++)
            immersed->shapes.count++;
        if (body->yields) {
            weigh(flow, immersed, body->body, density);
            immersed->turning = turning_of(body);
            find_spared(flow->world, body, immersed);
        }
    }
}

static void add_to_cell(int32_t *number, int64_t more)
{
    *number = (int32_t)within(*number + more, INT32_MAX);
}

void tac_add_displacement(tac_flow *flow, int shift)
{
    const tac_tier *tier = &flow->pressure.tiers[0];
    for (const tac_patch *patch = flow->patches; patch < flow->patches + flow->patch_count; patch++)
        if (tier->diagonal[patch->cell] > 0)
            add_to_cell(&tier->wanted[patch->cell], round_off(2 * (int64_t)patch->inflow, shift + 1));
}

static tac_vec3 bounded(tac_vec3 a)
{
    return within_each(a, all_axes(LARGEST_SUM));
}

/* The impulse over a body's mass, as `strike` takes it but in the pressures' own unit, with TAC_SHARE_BITS
 * more bits. */
static tac_twist pressed_by(const tac_flow *flow, const tac_immersed *immersed, const int32_t *values)
{
    uint64_t totals[6] = {0};
    const tac_patch *patches = flow->patches + immersed->patches.first;
    for (const tac_patch *patch = patches; patch < patches + immersed->patches.count; patch++)
        for (int i = 0; i < 6; i++)
            totals[i] += (uint64_t)((int64_t)values[patch->cell] * patch->terms[i]);
    tac_vec3 sums[2];
    for (int i = 0; i < 6; i++)
        *part_of(&sums[i / 3], i % 3) =
            to_fixed_saturated(wide_product((int64_t)totals[i], immersed->lightness));
    return (tac_twist){bounded(sums[0]), bounded(sums[1])};
}

void tac_add_yielding(const tac_flow *flow, const int32_t *values, int32_t *outflow)
{
    const int32_t *diagonal = flow->pressure.tiers[0].diagonal;
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++) {
        const tac_stand_in *body = &flow->obstacles.bodies[i];
        const tac_immersed *immersed = &flow->immersed[i];
        if (immersed->lightness == 0 || body->body->state.asleep)
            continue;
        const tac_twist pressed = pressed_by(flow, immersed, values);
        tac_vec3 speed = without_axes(pressed.linear, body->locks);
        tac_vec3 spin = bounded(out_of_frame(&immersed->turning, pressed.angular));
        const tac_patch *patches = flow->patches + immersed->patches.first;
        for (const tac_patch *patch = patches; patch < patches + immersed->patches.count; patch++) {
            const int32_t *terms = patch->terms;
            int64_t room = terms[0] * speed.x + terms[1] * speed.y + terms[2] * speed.z + terms[3] * spin.x +
                           terms[4] * spin.y + terms[5] * spin.z;
            if (diagonal[patch->cell] > 0)
                add_to_cell(&outflow[patch->cell], round_off(room, 2 * TAC_SHARE_BITS));
        }
    }
}

/* From what pressed_by gives, to m/s. */
static tac_vec3 speeds_of(const tac_flow *flow, tac_vec3 pressed, int shift)
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t speed = within(part(pressed, axis), LARGEST_SUM >> shift) * (INT64_C(1) << shift);
        *part_of(&pressed, axis) = within(mul(speed, flow->grid.pace), 2 * TAC_MAX_SPEED);
    }
    return pressed;
}

void tac_press_bodies(tac_flow *flow, int shift)
{
    _Static_assert(TAC_FLOW_BITS + TAC_SHARE_BITS == 32, "an impulse over a mass is Q32.32 cells a tick");
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++) {
        tac_stand_in *body = &flow->obstacles.bodies[i];
        tac_immersed *immersed = &flow->immersed[i];
        if (immersed->lightness == 0)
            continue;
        tac_twist given = pressed_by(flow, immersed, flow->pressure.values);
        given = (tac_twist){speeds_of(flow, given.linear, shift), speeds_of(flow, given.angular, shift)};
        if (body->body->state.asleep)
            immersed->felt = add(immersed->felt, without_axes(given.linear, body->locks));
        else
            strike(body, given);
    }
}

static bool is_stirred(const tac_world *world, tac_vec3 felt, tac_vec3 fall)
{
    if (rough_length(felt) <= world->state.sleep_speed / UNFELT_SHARE)
        return false;
    if (is_zero(fall))
        return true;
    tac_vec3 down = normalise(fall);
    tac_fixed weight = dot(add(felt, fall), down);
    return length(add_scaled(felt, down, -dot(felt, down))) > weight / SLIDING_SHARE;
}

/* A lift of less than its weight only eases a body's supports. Given as a speed, it would make it hop. */
static void ease_supports(tac_stand_in *body, tac_vec3 fall)
{
    if (body->support_count == 0 || is_zero(fall))
        return;
    tac_vec3 down = normalise(fall);
    tac_fixed lift = -dot(body->gained.linear, down);
    if (lift <= 0 || lift >= length(fall))
        return;
    body->gained.linear = add_scaled(body->gained.linear, down, lift);
    body->strayed.linear = add_scaled(body->strayed.linear, down, -dot(body->strayed.linear, down));
}

/* Takes as much of `spared` off a lift as leaves it one. */
static tac_vec3 less_spared(tac_vec3 given, tac_vec3 spared)
{
    if (is_zero(spared))
        return given;
    return add(given, limit_length(spared, most(-dot(given, normalise(spared)), 0)));
}

void tac_release_bodies(tac_world *world, tac_flow *flow)
{
    tac_fixed tick = TAC_ONE / world->state.tick_rate;
    tac_fixed lag = -mul(lead_in_time(flow), tick);
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++) {
        tac_stand_in *body = &flow->obstacles.bodies[i];
        if (!body->yields)
            continue;
        tac_vec3 fall = fall_of(world, body);
        const tac_immersed *immersed = &flow->immersed[i];
        tac_catch_up_stand_in(world, body, flow->substeps);
        body->strayed.linear = add_scaled(body->strayed.linear, body->gained.linear, lag);
        body->gained.linear = less_spared(body->gained.linear, immersed->spared);
        body->strayed.linear = less_spared(body->strayed.linear, scale(immersed->spared_course, tick));
        if (immersed->displaced < TAC_ONE)
            ease_supports(body, fall);
        if (is_stirred(world, immersed->felt, fall))
            tac_wake_island(world, (uint32_t)(body->body - world->bodies.items));
        tac_settle_stand_in(world, body);
    }
}

#include "waves/footprint.h"

#include "fields/fluids.h"

/* A weight that falls as a parabola over this many times a body's half length has the spread that the body
 * has. A cell and a half is added, so that the grid can carry it. */
#define WIDENING TAC_FRACTION(13, 10)

bool tac_displaces(const tac_body *body, const tac_collider *shape)
{
    return takes_up_room(body, shape) && shape->solid.type != TAC_PLANE && !is_triangulated(&shape->solid);
}

/* Of a body along a unit direction, from its centre. */
typedef struct span {
    tac_fixed low, high;
} span;

static span span_along(const tac_world *world, const tac_body *body, tac_vec3 direction)
{
    span found = {TAC_HUGE, -TAC_HUGE};
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (!tac_displaces(body, shape))
            continue;
        tac_vec3 own = into_frame(&shape->pose.axes, direction);
        tac_fixed middle = dot(subtract(shape->pose.position, body->state.centre), direction);
        found.low = least(found.low, middle - tac_solid_extent(&shape->solid, negate(own)));
        found.high = most(found.high, middle + tac_solid_extent(&shape->solid, own));
    }
    return found;
}

/* The level direction of whichever of the body's axes lies flattest. */
static tac_vec3 heading_of(const tac_body *body)
{
    const tac_axes axes = tac_axes_of(body->state.rotation);
    tac_vec3 flattest = axes.axis[0];
    for (int k = 1; k < 3; k++)
        flattest = magnitude(axes.axis[k].y) < magnitude(flattest.y) ? axes.axis[k] : flattest;
    return normalise((tac_vec3){flattest.x, 0, flattest.z});
}

static bool find_cells(tac_footprint *print, tac_vec3 extents)
{
    const tac_waves_state *state = print->pond->state;
    tac_vec3 middle = subtract(print->middle, print->pond->origin);
    for (int way = 0; way < 2; way++) {
        int64_t count = way == 0 ? state->columns : state->rows;
        tac_fixed place = part(middle, 2 * way);
        if (place < 0 || place > count * state->spacing)
            return false;
        print->first[way] =
            (uint32_t)least(most(0, place - part(extents, 2 * way)) / state->spacing, count - 1);
        print->last[way] = (uint32_t)least((place + part(extents, 2 * way)) / state->spacing, count - 1);
    }
    return true;
}

bool tac_find_footprint(const tac_world *world, const tac_pond *pond, const tac_body *body, tac_fixed surface,
                        tac_footprint *found)
{
    if (body->inertia.reach > 2 * TAC_MAX_DYNAMIC_SIZE)
        return false;
    const span upright = span_along(world, body, along_axis(1, TAC_ONE));
    if (upright.low > upright.high || body->state.centre.y + upright.low > surface ||
        body->state.centre.y + upright.high < pond->origin.y - pond->state->depth)
        return false;
    *found = (tac_footprint){.pond = pond, .middle = body->state.centre};
    tac_vec3 direction = heading_of(body);
    tac_vec3 extents = TAC_ZERO;
    for (int k = 0; k < 2; k++, direction = (tac_vec3){-direction.z, 0, direction.x}) {
        const span level = span_along(world, body, direction);
        tac_fixed half = mul((level.high - level.low) / 2, WIDENING) + 3 * pond->state->spacing / 2;
        found->middle = add_scaled(found->middle, direction, (level.low + level.high) / 2);
        found->across[k] = scale(direction, divide(TAC_ONE, half));
        extents = add_scaled(extents, absolute(direction), half);
    }
    return find_cells(found, extents);
}

/* 1 - x², or 0 past its roots. Q1.15. */
static int64_t bump(tac_fixed x)
{
    int64_t short_x = within(x, TAC_ONE) >> 17;
    return (1 << 15) - (short_x * short_x >> 15);
}

void tac_visit_footprint(const tac_footprint *print, tac_cell_visitor *visit, void *context)
{
    const tac_pond *pond = print->pond;
    const tac_fixed steps[2] = {mul(print->across[0].x, pond->state->spacing),
                                mul(print->across[1].x, pond->state->spacing)};
    for (uint32_t row = print->first[1]; row <= print->last[1]; row++) {
        tac_vec3 offset = subtract(pond_cell_middle(pond, print->first[0], row), print->middle);
        tac_fixed along = dot(offset, print->across[0]);
        tac_fixed aside = dot(offset, print->across[1]);
        for (size_t at = pond_cell(pond, print->first[0], row); at <= pond_cell(pond, print->last[0], row);
             at++) {
            int64_t weight = bump(along) * bump(aside) >> (30 - TAC_WEIGHT_BITS);
            if (weight > 0 && pond->depths[at] > 0)
                visit(context, at, weight);
            along += steps[0];
            aside += steps[1];
        }
    }
}

/* Each is weighted. Those of faces count both of a cell's. */
typedef struct water_sums {
    const tac_pond *pond;
    int64_t weight;
    tac_wide height, depth, inflow, rises[2], flows[2];
} water_sums;

static void add_cell(void *context, size_t cell, int64_t weight)
{
    water_sums *sums = context;
    const tac_pond *pond = sums->pond;
    int64_t inflow = 0;
    for (int way = 0; way < 2; way++) {
        size_t before = cell - pond_step(pond, way);
        size_t after = cell + pond_step(pond, way);
        int64_t entering = pond->flows[way][cell];
        int64_t leaving = pond->flows[way][after];
        int64_t rise = (int64_t)pond->heights[pond->depths[after] > 0 ? after : cell] -
                       pond->heights[pond->depths[before] > 0 ? before : cell];
        inflow += entering * least(pond->depths[cell], pond->depths[before]) -
                  leaving * least(pond->depths[cell], pond->depths[after]);
        sums->rises[way] += rise * weight;
        sums->flows[way] += (entering + leaving) * weight;
    }
    sums->weight += weight;
    sums->height += pond->heights[cell] * weight;
    sums->depth += pond->depths[cell] * weight;
    sums->inflow += (inflow >> TAC_UNIT_BITS) * weight;
}

static tac_fixed mean_of(const water_sums *sums, tac_wide total, int bits)
{
    return divide_wide(total * widened(1, bits), sums->weight);
}

tac_water_sample tac_sample_water(const tac_footprint *print)
{
    const tac_pond *pond = print->pond;
    water_sums sums = {.pond = pond};
    tac_visit_footprint(print, add_cell, &sums);
    if (sums.weight == 0)
        return (tac_water_sample){0};
    tac_fixed spacing = pond->state->spacing;
    tac_water_sample sample = {.weight = sums.weight,
                               .height = mean_of(&sums, sums.height, TAC_WAVE_BITS),
                               .depth = mul(mean_of(&sums, sums.depth, TAC_UNIT_BITS), pond->state->depth)};
    for (int way = 0; way < 2; way++) {
        *part_of(&sample.slope, 2 * way) =
            within(divide(mean_of(&sums, sums.rises[way], TAC_WAVE_BITS), 2 * spacing), TAC_ONE);
        *part_of(&sample.velocity, 2 * way) =
            mul(mean_of(&sums, sums.flows[way], TAC_WAVE_BITS), pond->speed_per_flow) / 2;
    }
    sample.velocity.y = mul(mean_of(&sums, sums.inflow, TAC_WAVE_BITS), divide(pond->wave_speed, spacing));
    sample.velocity = limit_length(sample.velocity, TAC_MAX_SPEED);
    return sample;
}

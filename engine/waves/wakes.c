#include "waves/wakes.h"

#include "dynamics/sleep.h"
#include "fields/fluids.h"
#include "geometry/facets.h"
#include "waves/footprint.h"

/* A body that floats in a trough is under the still surface and yet displaces no more than ever. So a dynamic
 * one counts for at most so many times the volume that would float it. */
enum { MOST_DRAUGHTS = 4 };

typedef struct immersion {
    tac_wide volume; /* with 48 fraction bits */
    tac_fixed area;  /* that it shows the water along a direction */
} immersion;

static immersion immersion_under(const tac_world *world, const tac_body *body, tac_fixed surface,
                                 tac_vec3 direction)
{
    immersion found = {0, 0};
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (!tac_displaces(body, shape))
            continue;
        const tac_axes *axes = &shape->pose.axes;
        tac_fixed share = tac_immersion_of(&shape->solid, into_frame(axes, along_axis(1, TAC_ONE)),
                                           surface - shape->pose.position.y)
                              .share;
        found.volume += tac_volume_of(&(tac_part){shape->state, shape->solid.geometry}) * share >> 32;
        if (!is_zero(direction))
            found.area += mul(tac_frontal_area(&shape->solid, into_frame(axes, direction)), share);
    }
    tac_fixed solidity = tac_solidity(world, body);
    found.area = mul(least(found.area, mul(TAC_PI, mul(body->inertia.reach, body->inertia.reach))), solidity);
    found.volume = found.volume * solidity >> 32;
    return found;
}

/* ---- Displacement ---- */

typedef struct spreading {
    int32_t *displaced;
    int64_t weight;
    tac_fixed height_per_weight;
} spreading;

static void add_weight(void *context, size_t cell, int64_t weight)
{
    (void)cell;
    ((spreading *)context)->weight += weight;
}

static void add_height(void *context, size_t cell, int64_t weight)
{
    const spreading *job = context;
    job->displaced[cell] =
        wave_number(job->displaced[cell] + round_off(job->height_per_weight * weight, 40 - TAC_WAVE_BITS));
}

/* It is measured against the still surface. Against the waves, a body would raise the very height that it
 * sinks into, and a raft would ring. */
static void displace(const tac_world *world, const tac_pond *pond, const tac_body *body, spreading job)
{
    const tac_waves_state *state = pond->state;
    tac_fixed surface = pond->origin.y + state->level;
    tac_footprint print;
    if (!tac_find_footprint(world, pond, body, surface, &print))
        return;
    tac_visit_footprint(&print, add_weight, &job);
    if (job.weight == 0)
        return;
    tac_fixed volume = saturate(immersion_under(world, body, surface, TAC_ZERO).volume >> 16);
    if (is_dynamic(body) && state->density > 0)
        volume = MOST_DRAUGHTS * least(volume / MOST_DRAUGHTS, divide(body->state.mass, state->density));
    tac_fixed height = divide(volume, mul(state->spacing, state->spacing));

    /* With 40 fraction bits, and no more than takes the lightest cell to the top. */
    job.height_per_weight = least(divide_wide((tac_wide)height * 256, job.weight), INT64_C(1) << 45);
    tac_visit_footprint(&print, add_height, &job);
}

void tac_displace_water(const tac_world *world, const tac_pond *pond, const tac_obstacles *obstacles,
                        int32_t *displaced)
{
    for (uint32_t i = 0; i < obstacles->body_count; i++)
        if (obstacles->bodies[i].body->state.type != TAC_STATIC)
            displace(world, pond, obstacles->bodies[i].body, (spreading){.displaced = displaced});
}

/* ---- Drag ---- */

typedef struct stirring {
    const tac_pond *pond;
    int64_t flows[2]; /* that a cell of full weight gains */
} stirring;

static void add_flow(void *context, size_t cell, int64_t weight)
{
    const stirring *job = context;
    const tac_pond *pond = job->pond;
    for (int way = 0; way < 2; way++) {
        int64_t half = round_off(job->flows[way] * weight, TAC_WEIGHT_BITS + 1);
        size_t after = cell + pond_step(pond, way);
        if (pond->depths[cell - pond_step(pond, way)] > 0)
            pond->flows[way][cell] = wave_number(pond->flows[way][cell] + half);
        if (pond->depths[after] > 0)
            pond->flows[way][after] = wave_number(pond->flows[way][after] + half);
    }
}

/* Masses are over the water's density, and so are volumes. Both parties are taken to yield, so that no
 * strength of drag sends the water faster than the body. */
static void stir(const tac_world *world, const tac_footprint *print, const tac_water_sample *sample,
                 const tac_body *body)
{
    const tac_pond *pond = print->pond;
    const tac_waves_state *state = pond->state;
    tac_vec3 slip = subtract(body->state.velocity, sample->velocity);
    if (is_zero(slip) || state->density == 0)
        return;
    tac_fixed area = immersion_under(world, body, pond->origin.y + sample->height, normalise(slip)).area;
    tac_fixed pace =
        mul(state->drag_coefficient / 2, length(slip)) + divide(state->linear_drag, state->density);
    tac_fixed swept = to_fixed_saturated(wide_product(area, pace / world->state.tick_rate));
    if (is_dynamic(body))
        swept = least(swept, divide(body->state.mass, state->density));
    tac_fixed water =
        saturate((tac_wide)mul(mul(state->spacing, state->spacing), sample->depth) * sample->weight >>
                 TAC_WEIGHT_BITS);
    tac_fixed share = divide(swept, most(1, water / 2 + swept / 2)) / 2;
    stirring job = {pond, {wave_flow(pond, mul(slip.x, share)), wave_flow(pond, mul(slip.z, share))}};
    tac_visit_footprint(print, add_flow, &job);
}

void tac_drag_water(tac_world *world, const tac_pond *pond, const tac_obstacles *obstacles, tac_fixed crest)
{
    for (uint32_t i = 0; i < obstacles->body_count; i++) {
        const tac_body *body = obstacles->bodies[i].body;
        tac_footprint print;
        if (body->state.type == TAC_STATIC || !tac_find_footprint(world, pond, body, crest, &print))
            continue;
        const tac_water_sample sample = tac_sample_water(&print);
        if (sample.weight == 0)
            continue;
        stir(world, &print, &sample, body);
        if (is_dynamic(body) && body->state.asleep && !is_shorter(sample.velocity, world->state.sleep_speed))
            tac_rouse(world, (uint32_t)(body - world->bodies.items));
    }
}

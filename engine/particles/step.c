#include "particles/step.h"

#include "math/narrow.h"
#include "media/kernel.h"
#include "particles/airs.h"
#include "particles/births.h"
#include "particles/pairs.h"
#include "particles/pressing.h"

enum { LEAST_SUBSTEP_RATE = 60, COLLIDING_SWEEPS = 6, GRAIN = 2048, AHEAD = 16 };

/* Shapes are looked for as far as a particle would go if something gave it this much more speed. */
#define UNFORESEEN_SPEED TAC_WHOLE(100)

typedef struct workshop {
    tac_swarm swarm;
    tac_grain_touches touches;
    tac_grain_pairs pairs;
    int32_t *birthplaces;
} workshop;

static workshop carve_workshop(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    const tac_emitter_state *emitter = own_row_of(world, medium);
    uint32_t capacity = medium->state.points;
    uint32_t padded = (lane_groups(capacity) + 1) * TAC_MOST_LANES;
    workshop made = {.touches = tac_carve_grain_touches(world, capacity, carver)};
    made.swarm.order = carve(carver, padded, sizeof *made.swarm.order);
    made.swarm.places = carve(carver, padded, sizeof(tac_quad));
    made.swarm.shifts = carve(carver, padded, sizeof(tac_quad));
    made.swarm.velocities = carve(carver, padded, sizeof(tac_quad));
    made.swarm.gains = carve(carver, padded, sizeof(tac_quad));
    made.birthplaces = carve(carver, capacity, 3 * sizeof *made.birthplaces);
    if (emitter->self_collision)
        made.pairs = tac_carve_grain_pairs(capacity, carver);
    return made;
}

void tac_measure_particles(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    carve_workshop(world, medium, carver);
}

/* ---- A substep ---- */

static void list_living(tac_swarm *swarm)
{
    const int32_t *lives = swarm->medium->arrays[TAC_PARTICLE_LIVES].items;
    uint32_t living = 0;
    for (uint32_t i = 0, count = particle_count(swarm->medium); i < count; i++) {
        swarm->order[living] = i;
        living += lives[i] > 0;
    }
    swarm->count = living;
}

static tac_quad quad_at(const tac_buffer *vectors, size_t index)
{
    const int32_t *parts = vectors->items + 3 * index;
    return (tac_quad){{parts[0], parts[1], parts[2], 0}};
}

/* The swarm's order is not the medium's, so the processor cannot foresee these. */
static inline __attribute__((always_inline)) void ask_for_particle(const tac_swarm *swarm, uint32_t rank)
{
    size_t first = 3 * (size_t)swarm->order[rank < swarm->count ? rank : 0];
    __builtin_prefetch(swarm->medium->arrays[TAC_PARTICLE_PLACES].items + first);
    __builtin_prefetch(swarm->medium->arrays[TAC_PARTICLE_VELOCITIES].items + first);
}

static void load_range(void *context, uint32_t begin, uint32_t end)
{
    const tac_swarm *swarm = context;
    for (uint32_t i = begin; i < end; i++) {
        ask_for_particle(swarm, i + AHEAD);
        swarm->places[i] = quad_at(&swarm->medium->arrays[TAC_PARTICLE_PLACES], swarm->order[i]);
        swarm->velocities[i] = quad_at(&swarm->medium->arrays[TAC_PARTICLE_VELOCITIES], swarm->order[i]);
        swarm->shifts[i] = (tac_quad){{0}};
    }
}

static void load(tac_swarm *swarm)
{
    run_parallel(swarm->world, load_range, swarm, swarm->count, GRAIN);
    for (uint32_t i = swarm->count; i < (lane_groups(swarm->count) + 1) * TAC_MOST_LANES; i++) {
        swarm->order[i] = 0;
        swarm->places[i] = swarm->velocities[i] = swarm->shifts[i] = swarm->gains[i] = (tac_quad){{0}};
    }
}

static void store_range(void *context, uint32_t begin, uint32_t end)
{
    const tac_swarm *swarm = context;
    const tac_buffer *arrays = swarm->medium->arrays;
    for (uint32_t i = begin; i < end; i++) {
        ask_for_particle(swarm, i + AHEAD);
        size_t index = swarm->order[i];
        tac_vec3 place = add(vector_of(swarm->places[i].parts), vector_of(swarm->shifts[i].parts));
        if (largest_part(place) > TAC_GRAIN_RANGE)
            arrays[TAC_PARTICLE_LIVES].items[index] = 0;
        store_within(arrays[TAC_PARTICLE_PLACES].items + 3 * index, place, TAC_GRAIN_RANGE);
        memcpy(arrays[TAC_PARTICLE_VELOCITIES].items + 3 * index, swarm->velocities[i].parts,
               3 * sizeof(int32_t));
    }
}

/* Bodies come both before and after the pairs: first so that the pairs find the lowest particles held up. */
static void sweep(workshop *work, bool is_last)
{
    tac_swarm *swarm = &work->swarm;
    tac_advance_obstacles(swarm->world, &work->touches.obstacles);
    tac_press_touches(&work->touches, TAC_FIRST_PRESS);
    if (swarm->emitter->self_collision)
        tac_solve_grain_pairs(swarm, &work->pairs, is_last);
    tac_press_touches(&work->touches, TAC_LAST_PRESS);
    run_parallel(swarm->world, is_last ? swarm->kernel->move : swarm->kernel->move_and_speed_up, swarm,
                 lane_groups(swarm->count), GRAIN);
}

static void take_substep(workshop *work)
{
    tac_swarm *swarm = &work->swarm;
    bool collides = swarm->emitter->self_collision;
    if (collides)
        tac_sort_grains(swarm, &work->pairs);
    else
        list_living(swarm);
    load(swarm);
    tac_feel_fields(swarm);
    tac_find_grain_touches(&work->touches);
    if (collides)
        tac_find_grain_pairs(swarm, &work->pairs);
    run_parallel(swarm->world, swarm->kernel->speed_up, swarm, lane_groups(swarm->count), GRAIN);
    for (uint32_t i = 1; i <= swarm->sweeps; i++)
        sweep(work, i == swarm->sweeps);
    tac_press_touches(&work->touches, TAC_BOUNCE);
    tac_catch_strays(&work->touches);
    if (collides)
        tac_remember_grain_pairs(swarm, &work->pairs);
    run_parallel(swarm->world, store_range, swarm, swarm->count, GRAIN);
}

/* ---- A tick ---- */

static tac_fixed farthest_travel(const tac_world *world, const tac_medium *medium)
{
    const tac_buffer *velocities = &medium->arrays[TAC_PARTICLE_VELOCITIES];
    int32_t fastest = 0;
    for (uint32_t i = 0; i < velocities->count; i++) {
        int32_t speed = velocities->items[i] < 0 ? -velocities->items[i] : velocities->items[i];
        fastest = speed > fastest ? speed : fastest;
    }
    return (2 * widened(fastest, TAC_GRAIN_BITS) + UNFORESEEN_SPEED) / world->state.tick_rate;
}

static void fly(tac_world *world, tac_medium *medium, const tac_emitter_state *emitter, workshop *work)
{
    uint32_t tick_rate = world->state.tick_rate;
    uint32_t substeps = (uint32_t)most(emitter->substeps, (LEAST_SUBSTEP_RATE + tick_rate - 1) / tick_rate);
    tac_swarm *swarm = &work->swarm;
    swarm->world = world;
    swarm->kernel = tac_media_kernel_of(world)->particles;
    swarm->pair_kernel = tac_grain_pair_kernel_of(world);
    swarm->medium = medium;
    swarm->emitter = emitter;
    swarm->sweeps = emitter->self_collision ? COLLIDING_SWEEPS : 1;
    swarm->substep_rate = (int32_t)(tick_rate * substeps);
    swarm->sweep_rate = swarm->substep_rate * (int32_t)swarm->sweeps;
    swarm->sweep_time = (int32_t)divide_wide(1 << TAC_UNIT_BITS, swarm->sweep_rate);
    swarm->radius = (int32_t)round_off(emitter->radius, 32 - TAC_GRAIN_BITS);
    work->touches.swarm = swarm;

    tac_bound_particles(medium, emitter);
    tac_vec3 margin = all_axes(farthest_travel(world, medium));
    tac_find_obstacles(world, medium, subtract(medium->state.low, margin), add(medium->state.high, margin),
                       substeps * swarm->sweeps, &work->touches.obstacles);
    for (uint32_t i = 0; i < substeps; i++)
        take_substep(work);
    tac_settle_obstacles(world, &work->touches.obstacles);
}

static uint32_t births_due(const tac_world *world, tac_emitter_state *emitter)
{
    tac_fixed one = TAC_WHOLE(world->state.tick_rate);
    tac_fixed owed = emitter->owed + emitter->rate;
    emitter->owed = owed % one;
    return (uint32_t)(owed / one);
}

bool tac_step_particles(tac_world *world, tac_medium *medium, tac_carver scratch)
{
    workshop work = carve_workshop(world, medium, &scratch);
    tac_emitter_state emitter = *(const tac_emitter_state *)own_row_of(world, medium);
    tac_check_carrier(world, medium, &emitter);
    tac_nozzle nozzle = tac_aim_nozzle(world, medium, &emitter);
    tac_vec3 carried = scale(nozzle.velocity, TAC_ONE / world->state.tick_rate);
    nozzle.position = subtract(nozzle.position, carried);
    uint32_t born = tac_bear_particles(world, medium, &emitter, &nozzle, births_due(world, &emitter));
    if (particle_count(medium) > 0) {
        tac_note_birthplaces(medium, work.birthplaces, born);
        fly(world, medium, &emitter, &work);
        tac_stagger_births(medium, work.birthplaces, born, to_grain_units(carried));
        tac_age_particles(medium, &emitter);
    }
    tac_bound_particles(medium, &emitter);
    tac_put_row(world, TAC_KIND_EMITTER, &emitter);
    return false;
}

#include "particles/particles.h"

#include "math/narrow.h"
#include "media/load.h"
#include "particles/step.h"
#include "state/columns.h"

/* clang-format off */
#define EMITTER(...) COLUMN(tac_emitter_state, __VA_ARGS__)
static const tac_state_field emitter[] = {
    EMITTER(1, medium, UINT64, AN_ID),
    EMITTER(2, carrier, UINT64, AN_ID_OR_NONE),
    EMITTER(3, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    EMITTER(4, half_extents, FIXED, 0, TAC_MAX_EMITTER_SIZE),
    EMITTER(5, velocity, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
    EMITTER(6, spread, FIXED, 0, TAC_WHOLE(4)),
    EMITTER(7, speed_spread, FIXED, 0, TAC_ONE),
    EMITTER(8, rate, FIXED, 0, TAC_MAX_EMISSION_RATE),
    EMITTER(9, lifetime, FIXED, 0, TAC_MAX_LIFETIME),
    EMITTER(10, lifetime_spread, FIXED, 0, TAC_ONE),
    EMITTER(11, radius, FIXED, TAC_MIN_PARTICLE_RADIUS, TAC_MAX_PARTICLE_RADIUS),
    EMITTER(12, density, FIXED, TAC_MIN_DENSITY, TAC_MAX_DENSITY),
    EMITTER(13, friction, FIXED, 0, TAC_MAX_FRICTION),
    EMITTER(14, self_friction, FIXED, 0, TAC_MAX_FRICTION),
    EMITTER(15, restitution, FIXED, 0, TAC_ONE),
    EMITTER(16, gravity_scale, FIXED, EITHER_WAY(TAC_MAX_GRAVITY_SCALE)),
    EMITTER(17, linear_damping, FIXED, 0, TAC_MAX_DAMPING),
    EMITTER(18, owed, FIXED, 0, TAC_WHOLE(TAC_MAX_TICK_RATE)),
    EMITTER(19, gone, UINT64, A_HASH),
    EMITTER(20, seed, UINT32, A_COUNT),
    EMITTER(21, substeps, UINT32, 1, TAC_MAX_PARTICLE_SUBSTEPS),
    EMITTER(22, self_collision, UINT32, 0, 1),
    EMITTER(23, recycle, UINT32, 0, 1),
};

static const tac_array_spec arrays[] = {
    [TAC_PARTICLE_PLACES] = {"places", TAC_MOVING, EITHER_WAY(TAC_GRAIN_RANGE)},
    [TAC_PARTICLE_VELOCITIES] = {"velocities", TAC_MOVING, EITHER_WAY(TAC_GRAIN_TOP_SPEED)},
    [TAC_PARTICLE_LIVES] = {"lives", TAC_MOVING, 0, TAC_UNDYING},
    [TAC_PARTICLE_CONTACTS] = {"contacts", TAC_MOVING, EITHER_WAY(TAC_GRAIN_TOP_SPEED)},
};
/* clang-format on */

static const char *fault_of_emitter(const tac_world *world, const void *row)
{
    const tac_emitter_state *state = row;
    return tac_living_medium(world, state->medium).state.type == TAC_MEDIUM_PARTICLES ? NULL : "medium";
}

const tac_kind tac_emitter_kind = {KIND(emitter, true, 0, 1), .of_medium = true,
                                   .fault_of = fault_of_emitter};

static uint64_t contact_room(const tac_medium *medium, const tac_emitter_state *state)
{
    return state->self_collision ? (uint64_t)medium->state.points * TAC_CONTACTS_PER_GRAIN : 0;
}

bool tac_reserve_particles(const tac_world *world, tac_medium *medium, const tac_emitter_state *state)
{
    uint64_t points = medium->state.points;
    const uint64_t rooms[] = {3 * points, 3 * points, points,
                              contact_room(medium, state) * TAC_CONTACT_NUMBERS};
    for (uint32_t number = 0; number < TAC_COUNT_OF(rooms); number++)
        if (!tac_size_array(world, medium, number, medium->arrays[number].count, rooms[number]))
            return false;
    return true;
}

void tac_bound_particles(tac_medium *medium, const tac_emitter_state *state)
{
    const int32_t *places = medium->arrays[TAC_PARTICLE_PLACES].items;
    const int32_t *lives = medium->arrays[TAC_PARTICLE_LIVES].items;
    tac_vec3 low = all_axes(TAC_GRAIN_RANGE);
    tac_vec3 high = negate(low);
    for (size_t i = 0; i < particle_count(medium); i++)
        if (lives[i] > 0) {
            low = least_each(low, vector_of(places + 3 * i));
            high = most_each(high, vector_of(places + 3 * i));
        }
    if (low.x > high.x)
        low = high = TAC_ZERO;
    int64_t unit = widened(1, TAC_GRAIN_BITS);
    medium->state.low = subtract(add(medium->state.origin, exact_scale(low, unit)), all_axes(state->radius));
    medium->state.high = add(add(medium->state.origin, exact_scale(high, unit)), all_axes(state->radius));
}

static bool contacts_fit(const tac_medium *medium, const tac_emitter_state *state)
{
    const tac_buffer *numbers = &medium->arrays[TAC_PARTICLE_CONTACTS];
    bool fit = numbers->count % TAC_CONTACT_NUMBERS == 0 &&
               numbers->count / TAC_CONTACT_NUMBERS <= contact_room(medium, state);
    for (uint32_t at = 0; fit && at < numbers->count; at += TAC_CONTACT_NUMBERS)
        fit = (uint32_t)numbers->items[at] < particle_count(medium) &&
              (uint32_t)numbers->items[at + 1] < particle_count(medium);
    return fit;
}

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    const tac_emitter_state *state = own_row_of(world, medium);
    uint64_t count = particle_count(medium);
    if (medium->state.points == 0 || count > medium->state.points)
        return tac_refuse_medium("points", error);
    if (medium->state.cells > 0)
        return tac_refuse_medium("cells", error);
    TRY(tac_require_length(medium, TAC_PARTICLE_PLACES, 3 * count, error));
    TRY(tac_require_length(medium, TAC_PARTICLE_VELOCITIES, 3 * count, error));
    if (!contacts_fit(medium, state))
        return tac_refuse_medium("contacts", error);
    return tac_reserve_particles(world, medium, state) ? TAC_OK : tac_out_of_memory(error);
}

/* In the world. Its x is TAC_ABSENT if it has gone. */
static tac_vec3 place_of(const tac_medium *medium, size_t index)
{
    if (medium->arrays[TAC_PARTICLE_LIVES].items[index] == 0)
        return (tac_vec3){TAC_ABSENT, 0, 0};
    return add(medium->state.origin,
               widened_vector(medium->arrays[TAC_PARTICLE_PLACES].items + 3 * index, TAC_GRAIN_BITS));
}

static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    (void)world;
    for (size_t i = 0; i < particle_count(medium); i++) {
        int32_t *velocity = medium->arrays[TAC_PARTICLE_VELOCITIES].items + 3 * i;
        tac_vec3 place = place_of(medium, i);
        if (place.x != TAC_ABSENT)
            store_within(velocity, add(vector_of(velocity), to_grain_units(tac_push_felt_at(given, place))),
                         TAC_GRAIN_TOP_SPEED);
    }
}

static void describe(const tac_world *world, const tac_medium *medium, tac_medium_info *info)
{
    const tac_emitter_state *state = own_row_of(world, medium);
    info->point_count = particle_count(medium);
    info->points_gone = state->gone;
    info->radius = state->radius;
}

static void read_points(const tac_world *world, const tac_medium *medium, tac_run run, tac_vec3 *points)
{
    (void)world;
    for (uint32_t i = 0; i < run.count; i++)
        points[i] = place_of(medium, run.first + i);
}

const tac_medium_rules tac_particle_rules = {.kind = TAC_KIND_EMITTER,
                                             .arrays = arrays,
                                             .array_count = TAC_COUNT_OF(arrays),
                                             .complete = complete,
                                             .measure = tac_measure_particles,
                                             .step = tac_step_particles,
                                             .push = push,
                                             .describe = describe,
                                             .read_points = read_points};

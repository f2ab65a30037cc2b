#include "particles/births.h"

#include "dynamics/body.h"
#include "math/angle.h"
#include "math/narrow.h"
#include "state/directory.h"

/* The origin moves once the emitter is this far from it on some axis. */
#define LONGEST_LEASH TAC_WHOLE(64)

/* Of the lattice that colliding particles are born on, in radii. What is over 2 is room for chance. */
#define SITE_PITCH TAC_FRACTION(22, 10)

/* ---- The emitter's place ---- */

static const tac_body_state *carrier_of(const tac_world *world, const tac_emitter_state *emitter)
{
    uint32_t slot =
        emitter->carrier == TAC_NO_ID ? TAC_NONE : tac_find_body(world, (tac_ref){emitter->carrier, NULL});
    return slot == TAC_NONE ? NULL : &world->bodies.items[slot].state;
}

static tac_vec3 in_bounds(tac_vec3 place)
{
    return within_each(place, all_axes(TAC_MAX_POSITION));
}

static tac_vec3 place_on(const tac_body_state *carrier, tac_vec3 position)
{
    return in_bounds(add(origin_of(carrier), rotate(carrier->rotation, position)));
}

void tac_check_carrier(const tac_world *world, const tac_medium *medium, tac_emitter_state *emitter)
{
    if (emitter->carrier == TAC_NO_ID || carrier_of(world, emitter))
        return;
    emitter->carrier = TAC_NO_ID;
    emitter->position = in_bounds(medium->state.origin);
    emitter->rate = 0;
}

void tac_detach_emitter(const tac_world *world, tac_emitter_state *emitter)
{
    const tac_body_state *carrier = carrier_of(world, emitter);
    if (!carrier)
        return;
    emitter->carrier = TAC_NO_ID;
    emitter->position = place_on(carrier, emitter->position);
    emitter->velocity = within_each(rotate(carrier->rotation, emitter->velocity), all_axes(TAC_MAX_SPEED));
}

/* By whole steps of the particles' format, so that none of them moves. */
static void move_origin(tac_medium *medium, tac_vec3 place)
{
    tac_vec3 shift = to_grain_units(subtract(place, medium->state.origin));
    medium->state.origin = add(medium->state.origin, exact_scale(shift, widened(1, TAC_GRAIN_BITS)));
    for (size_t i = 0; i < particle_count(medium); i++) {
        int32_t *own = medium->arrays[TAC_PARTICLE_PLACES].items + 3 * i;
        tac_vec3 moved = subtract(vector_of(own), shift);
        if (largest_part(moved) > TAC_GRAIN_RANGE)
            medium->arrays[TAC_PARTICLE_LIVES].items[i] = 0;
        store_within(own, moved, TAC_GRAIN_RANGE);
    }
}

tac_nozzle tac_aim_nozzle(const tac_world *world, tac_medium *medium, const tac_emitter_state *emitter)
{
    const tac_body_state *carrier = carrier_of(world, emitter);
    tac_vec3 place = carrier ? place_on(carrier, emitter->position) : emitter->position;
    if (particle_count(medium) == 0)
        medium->state.origin = place;
    else if (largest_part(subtract(place, medium->state.origin)) > LONGEST_LEASH)
        move_origin(medium, place);
    return (tac_nozzle){subtract(place, medium->state.origin), carrier ? carrier->rotation : TAC_UNTURNED,
                        carrier ? velocity_of_point(carrier, place) : TAC_ZERO};
}

/* ---- Chance ---- */

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t next_bits(uint64_t *stream)
{
    uint64_t bits = *stream += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Each particle has its own, so that its draws depend on nothing but the seed and its number. */
static uint64_t stream_of(uint32_t seed, uint64_t serial)
{
    uint64_t stream = seed;
    stream = next_bits(&stream) + serial;
    return next_bits(&stream);
}

/* From -1 to 1. */
static tac_fixed draw(uint64_t *stream)
{
    return (tac_fixed)(next_bits(stream) >> 31) - TAC_ONE;
}

static tac_vec3 draw_in_box(uint64_t *stream, tac_vec3 half_extents)
{
    tac_vec3 shares;
    for (int axis = 0; axis < 3; axis++)
        *part_of(&shares, axis) = draw(stream);
    return scale_each(shares, half_extents);
}

/* ---- Births ---- */

/* What all births of one tick have in common. */
typedef struct cradle {
    const tac_emitter_state *emitter;
    tac_axes cone; /* its x is along the velocity */
    tac_fixed speed, cap_height;
    tac_vec3 sites; /* how many along each axis */
    uint64_t site_count, stride;
} cradle;

static bool share_a_factor(uint64_t a, uint64_t b)
{
    while (b > 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a > 1;
}

static cradle cradle_of(const tac_emitter_state *emitter)
{
    cradle made = {.emitter = emitter, .speed = length(emitter->velocity)};
    if (made.speed > 0 && emitter->spread > 0) {
        tac_vec3 along = normalise(emitter->velocity);
        tac_vec3 across = tac_any_perpendicular(along);
        tac_fixed sine = 0;
        tac_fixed cosine = 0;
        tac_sine_cosine(least(emitter->spread, TAC_PI), &sine, &cosine);
        made.cone = (tac_axes){{along, across, cross(along, across)}};
        made.cap_height = TAC_ONE - cosine;
    }
    for (int axis = 0; axis < 3; axis++)
        *part_of(&made.sites, axis) =
            most(1, 2 * part(emitter->half_extents, axis) / mul(emitter->radius, SITE_PITCH));
    made.site_count = (uint64_t)(made.sites.x * made.sites.y * made.sites.z);

    /* A stride near the golden section visits every site once, and scatters any run of them evenly. */
    made.stride = (uint64_t)mul((int64_t)made.site_count, TAC_FRACTION(618034, 1000000));
    while (share_a_factor(made.stride, made.site_count))
        made.stride++;
    return made;
}

static tac_vec3 draw_place(const cradle *from, uint64_t serial, uint64_t *stream)
{
    const tac_emitter_state *emitter = from->emitter;
    if (!emitter->self_collision)
        return draw_in_box(stream, emitter->half_extents);
    int64_t site = (int64_t)((tac_unsigned_wide)serial * from->stride % from->site_count);
    tac_fixed half_pitch = mul(emitter->radius, SITE_PITCH) / 2;
    tac_vec3 place = draw_in_box(stream, all_axes(half_pitch - emitter->radius));

    /* Each layer is slid by chance into the room that is left, or the particles would stand in columns. */
    uint64_t layer = stream_of(~emitter->seed, (uint64_t)(site / from->sites.x % from->sites.y));
    for (int axis = 0; axis < 3; axis++) {
        int64_t count = part(from->sites, axis);
        tac_fixed slack =
            count > 1 && axis != 1 ? part(emitter->half_extents, axis) - (count - 1) * half_pitch : 0;
        *part_of(&place, axis) += (2 * (site % count) + 1 - count) * half_pitch + mul(slack, draw(&layer));
        site /= count;
    }
    return place;
}

/* A sphere's area is even along its axis, so an even height gives an even spread over the cap. */
static tac_vec3 draw_velocity(const cradle *from, uint64_t *stream)
{
    tac_fixed factor = TAC_ONE + mul(from->emitter->speed_spread, draw(stream));
    if (from->cap_height <= 0)
        return scale(from->emitter->velocity, factor);
    tac_fixed along = TAC_ONE - mul(from->cap_height, (draw(stream) + TAC_ONE) / 2);
    tac_fixed across = square_root(widen(TAC_ONE) - wide_product(along, along));
    tac_fixed sine = 0;
    tac_fixed cosine = 0;
    tac_sine_cosine(mul(TAC_PI, draw(stream)), &sine, &cosine);
    return scale(out_of_frame(&from->cone, (tac_vec3){along, mul(across, cosine), mul(across, sine)}),
                 mul(from->speed, factor));
}

static int32_t draw_life(const tac_world *world, const tac_emitter_state *emitter, uint64_t *stream)
{
    if (emitter->lifetime == 0)
        return TAC_UNDYING;
    tac_fixed seconds = mul(emitter->lifetime, TAC_ONE + mul(emitter->lifetime_spread, draw(stream)));
    return (int32_t)most(1, round_off(seconds * world->state.tick_rate, 32));
}

static void set_count(tac_medium *medium, uint32_t count)
{
    medium->arrays[TAC_PARTICLE_PLACES].count = medium->arrays[TAC_PARTICLE_VELOCITIES].count = 3 * count;
    medium->arrays[TAC_PARTICLE_LIVES].count = count;
}

static void let_go(tac_medium *medium, tac_emitter_state *emitter, uint32_t count)
{
    if (count == 0)
        return;
    uint32_t parts = 3 * count;
    TAC_ERASE(medium->arrays[TAC_PARTICLE_PLACES], 0, parts);
    TAC_ERASE(medium->arrays[TAC_PARTICLE_VELOCITIES], 0, parts);
    TAC_ERASE(medium->arrays[TAC_PARTICLE_LIVES], 0, count);
    emitter->gone += count;

    tac_buffer *numbers = &medium->arrays[TAC_PARTICLE_CONTACTS];
    tac_grain_contact *contacts = contacts_of(medium);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < numbers->count / TAC_CONTACT_NUMBERS; i++) {
        contacts[kept] = contacts[i];
        contacts[kept].first -= (int32_t)count;
        contacts[kept].second -= (int32_t)count;
        kept += (contacts[kept].first | contacts[kept].second) >= 0;
    }
    numbers->count = kept * TAC_CONTACT_NUMBERS;
}

uint32_t tac_bear_particles(const tac_world *world, tac_medium *medium, tac_emitter_state *emitter,
                            const tac_nozzle *nozzle, uint32_t wanted)
{
    uint32_t room = medium->state.points - particle_count(medium);
    uint32_t count = (uint32_t)least(wanted, emitter->recycle ? medium->state.points : room);
    if (count == 0)
        return 0;
    let_go(medium, emitter, count > room ? count - room : 0);
    const cradle from = cradle_of(emitter);
    size_t first = particle_count(medium);
    set_count(medium, particle_count(medium) + count);
    for (size_t i = first; i < first + count; i++) {
        uint64_t stream = stream_of(emitter->seed, emitter->gone + i);
        tac_vec3 place = rotate(nozzle->rotation, draw_place(&from, emitter->gone + i, &stream));
        tac_vec3 velocity = rotate(nozzle->rotation, draw_velocity(&from, &stream));
        store_within(medium->arrays[TAC_PARTICLE_PLACES].items + 3 * i,
                     to_grain_units(add(nozzle->position, place)), TAC_GRAIN_RANGE);
        store_within(medium->arrays[TAC_PARTICLE_VELOCITIES].items + 3 * i,
                     to_grain_units(add(nozzle->velocity, velocity)), TAC_GRAIN_TOP_SPEED);
        medium->arrays[TAC_PARTICLE_LIVES].items[i] = draw_life(world, emitter, &stream);
    }
    return count;
}

static int32_t *newborn_places(const tac_medium *medium, uint32_t born)
{
    return medium->arrays[TAC_PARTICLE_PLACES].items + 3 * (size_t)(particle_count(medium) - born);
}

void tac_note_birthplaces(const tac_medium *medium, int32_t *birthplaces, uint32_t born)
{
    memcpy(birthplaces, newborn_places(medium, born), 3 * (size_t)born * sizeof *birthplaces);
}

void tac_stagger_births(tac_medium *medium, const int32_t *birthplaces, uint32_t born, tac_vec3 carried)
{
    int32_t *places = newborn_places(medium, born);
    for (size_t i = 0; i < born; i++) {
        tac_vec3 start = add(vector_of(birthplaces + 3 * i), carried);
        tac_fixed age = TAC_WHOLE(born - (uint32_t)i) / born;
        store_within(places + 3 * i, add_scaled(start, subtract(vector_of(places + 3 * i), start), age),
                     TAC_GRAIN_RANGE);
    }
}

void tac_age_particles(tac_medium *medium, tac_emitter_state *emitter)
{
    int32_t *lives = medium->arrays[TAC_PARTICLE_LIVES].items;
    uint32_t count = particle_count(medium);
    for (uint32_t i = 0; i < count; i++)
        lives[i] -= lives[i] > 0 && lives[i] < TAC_UNDYING;
    uint32_t spent = 0;
    while (spent < count && lives[spent] == 0)
        spent++;
    let_go(medium, emitter, spent);
}

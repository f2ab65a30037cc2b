/* An emitter and its particles, which are listed from the oldest to the newest. */
#pragma once

#include "media/medium.h"

typedef struct tac_emitter_state {
    tac_id medium;
    tac_id carrier; /* may have gone since the last step */
    tac_vec3 position, half_extents, velocity;
    tac_fixed spread, speed_spread, rate, lifetime, lifetime_spread;
    tac_fixed radius, density, friction, self_friction, restitution, gravity_scale, linear_damping;
    tac_fixed owed; /* the part of a particle that is due, times the tick rate */
    uint64_t gone;  /* from the start of the list */
    uint32_t seed, substeps, self_collision, recycle;
} tac_emitter_state;

enum {
    TAC_PARTICLE_PLACES,     /* three each, from the medium's origin */
    TAC_PARTICLE_VELOCITIES, /* three each */
    TAC_PARTICLE_LIVES,      /* ticks left, 0 for one that has gone ahead of its turn, or TAC_UNDYING */
    TAC_PARTICLE_CONTACTS    /* a tac_grain_contact for each two that press on each other */
};

/* What the second of two particles gave the first's velocity, negated, in the last sweep. */
typedef struct tac_grain_contact {
    int32_t first, second;
    int32_t impulse[3];
} tac_grain_contact;

/* Lengths and speeds are Q11.20. A particle that strays past the range goes. */
enum {
    TAC_GRAIN_BITS = 20,
    TAC_GRAIN_RANGE = 1000 << TAC_GRAIN_BITS,
    TAC_GRAIN_TOP_SPEED = 500 << TAC_GRAIN_BITS,
    TAC_UNDYING = INT32_MAX,
    TAC_CONTACT_NUMBERS = sizeof(tac_grain_contact) / sizeof(int32_t),
    TAC_CONTACTS_PER_GRAIN = 6, /* on average, which is as many as the densest packing has */
    TAC_MAX_PARTICLE_SUBSTEPS = 32
};

#define TAC_MIN_PARTICLE_RADIUS TAC_FRACTION(1, 1000)
#define TAC_MAX_PARTICLE_RADIUS TAC_WHOLE(1)
#define TAC_MAX_EMITTER_SIZE TAC_WHOLE(500)
#define TAC_MAX_EMISSION_RATE TAC_WHOLE(10000000)
#define TAC_MAX_LIFETIME TAC_WHOLE(1000000)

extern const tac_kind tac_emitter_kind;
extern const tac_medium_rules tac_particle_rules;

static inline uint32_t particle_count(const tac_medium *medium)
{
    return medium->arrays[TAC_PARTICLE_LIVES].count;
}

static inline tac_grain_contact *contacts_of(const tac_medium *medium)
{
    return (tac_grain_contact *)medium->arrays[TAC_PARTICLE_CONTACTS].items;
}

static inline tac_vec3 to_grain_units(tac_vec3 a)
{
    enum { DROPPED = 32 - TAC_GRAIN_BITS };
    return (tac_vec3){round_off(a.x, DROPPED), round_off(a.y, DROPPED), round_off(a.z, DROPPED)};
}

/* Each part is held to ±limit. */
static inline void store_within(int32_t to[3], tac_vec3 a, int32_t limit)
{
    to[0] = (int32_t)within(a.x, limit);
    to[1] = (int32_t)within(a.y, limit);
    to[2] = (int32_t)within(a.z, limit);
}

/* Makes room in the arrays for the medium's `points`, and keeps what they hold. */
bool tac_reserve_particles(const tac_world *world, tac_medium *medium, const tac_emitter_state *state);

/* Sets the medium's `low` and `high`. */
void tac_bound_particles(tac_medium *medium, const tac_emitter_state *state);

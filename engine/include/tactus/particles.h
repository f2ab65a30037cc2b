/* Emitters of particles. docs/particles.md says how they behave. */
#pragma once

#include <tactus/medium.h>

/* Where and how particles are born. With a carrier, the vectors are in its frame. */
typedef struct tac_emission {
    tac_ref carrier;
    tac_vec3 half_extents; /* of the box that they are born in */
    tac_vec3 velocity;
    tac_fixed spread;       /* the half angle of the cone about the velocity */
    tac_fixed speed_spread; /* a share of the speed, either way */
    tac_fixed rate;         /* in a second */
    tac_fixed lifetime;     /* 0: for ever */
    tac_fixed lifetime_spread;
    uint32_t burst; /* so many are born at once */
} tac_emission;

typedef struct tac_spawn_particles {
    tac_medium_head head;
    tac_emission emission;
    uint32_t capacity, seed, substeps;
    tac_fixed radius, density, friction, self_friction, restitution, gravity_scale, linear_damping;
    bool self_collision;
    bool recycle; /* when it is full, the oldest make way */
} tac_spawn_particles;

/* What is absent stays as it is. */
typedef struct tac_set_emitter {
    tac_ref medium;
    tac_vec3 position;
    tac_emission emission;
    bool detach; /* from its carrier */
} tac_set_emitter;

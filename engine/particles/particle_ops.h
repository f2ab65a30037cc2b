/* The ops on emitters of particles. Only commands/table.c includes this. */
#pragma once

#include "media/limits.h"
#include "media/media_ops.h"
#include "particles/commands.h"
#include "particles/particles.h"

/* clang-format off */

/* Numbers 9 to 17. UNSTATED is what stands for a field that is left out. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define EMISSION(op, number, member, type) FIELD(number, #member, type, tac_command, op.emission.member)
#define EMISSION_FIELDS(op, UNSTATED) \
    {EMISSION(op, 9, carrier, REF), A_REF, OPTIONAL, \
     .help = "A body that carries the emitter. The position, box and velocity are then in its frame."}, \
    {EMISSION(op, 10, half_extents, VECTOR), RANGE(0, TAC_MAX_EMITTER_SIZE), .presence = (UNSTATED), .unit = "m", \
     .help = "Of the box that particles are born in."}, \
    {EMISSION(op, 11, velocity, VECTOR), UP_TO(TAC_MAX_SPEED), .presence = (UNSTATED), .unit = "m/s", .help = "At birth."}, \
    {EMISSION(op, 12, spread, NUMBER), RANGE(0, TAC_WHOLE(4)), .presence = (UNSTATED), .unit = "rad", \
     .help = "The half angle of a cone about the velocity. From pi up it is every direction."}, \
    {EMISSION(op, 13, speed_spread, NUMBER), RANGE(0, TAC_ONE), .presence = (UNSTATED), \
     .help = "The share by which a speed may differ, either way."}, \
    {EMISSION(op, 14, rate, NUMBER), RANGE(0, TAC_MAX_EMISSION_RATE), .presence = (UNSTATED), .unit = "1/s", \
     .help = "Of births."}, \
    {EMISSION(op, 15, lifetime, NUMBER), RANGE(0, TAC_MAX_LIFETIME), .presence = (UNSTATED), .unit = "s", \
     .help = "0 is for ever."}, \
    {EMISSION(op, 16, lifetime_spread, NUMBER), RANGE(0, TAC_ONE), .presence = (UNSTATED), \
     .help = "The share by which a lifetime may differ, either way."}, \
    {EMISSION(op, 17, burst, COUNT), RANGE(0, TAC_MAX_MEDIUM_POINTS), .help = "So many are born at once."}
/* NOLINTEND(bugprone-macro-parentheses) */

static const tac_field spawn_particles[] = {
    MEDIUM_HEAD(spawn_particles, "Of the emitter."),
    EMISSION_FIELDS(spawn_particles, TAC_DEFAULTED),
    {OP(spawn_particles, 18, capacity, COUNT), RANGE(1, TAC_MAX_MEDIUM_POINTS), OPTIONAL,
     .help = "The most particles at one time. Absent: as many as the burst, rate and lifetime need, or else 4096."},
    {OP(spawn_particles, 19, recycle, BOOLEAN), .help = "When it is full the oldest make way. Otherwise none is born."},
    {OP(spawn_particles, 20, seed, COUNT), RANGE(0, UINT32_MAX), .help = "Of all that is left to chance."},
    {OP(spawn_particles, 21, radius, NUMBER), RANGE(TAC_MIN_PARTICLE_RADIUS, TAC_MAX_PARTICLE_RADIUS),
     .initial = {TAC_FRACTION(5, 100)}, .unit = "m", .help = "Of each particle."},
    {OP(spawn_particles, 22, density, NUMBER), RANGE(TAC_MIN_DENSITY, TAC_MAX_DENSITY), .initial = {TAC_WHOLE(1000)},
     .unit = "kg/m³", .help = "Gives the mass with which a particle pushes bodies, and meets air and water."},
    {OP(spawn_particles, 23, friction, NUMBER), RANGE(0, TAC_MAX_FRICTION), .initial = {TAC_FRACTION(6, 10)},
     .help = "With a shape's as between two shapes."},
    {OP(spawn_particles, 24, restitution, NUMBER), RANGE(0, TAC_ONE), .help = "With a shape's, as between two shapes."},
    {OP(spawn_particles, 25, gravity_scale, NUMBER), UP_TO(TAC_MAX_GRAVITY_SCALE), .initial = {TAC_ONE},
     .help = "Multiplies gravity."},
    {OP(spawn_particles, 26, linear_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .unit = "1/s",
     .help = "Slows them, with or without air."},
    {OP(spawn_particles, 27, self_collision, BOOLEAN), .help = "They collide with each other, and so heap up."},
    {OP(spawn_particles, 28, self_friction, NUMBER), RANGE(0, TAC_MAX_FRICTION), .initial = {TAC_FRACTION(2, 10)},
     .help = "On each other. They do not roll, so a little goes a long way."},
    {OP(spawn_particles, 29, substeps, COUNT), RANGE(1, TAC_MAX_PARTICLE_SUBSTEPS), .initial = {1},
     .help = "In a tick; never fewer than 60 are taken in a second. More make a heap firmer."},
};

static const tac_field set_emitter[] = {
    TARGET_MEDIUM(set_emitter),
    {OP(set_emitter, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m", .help = "Of the emitter."},
    {OP(set_emitter, 3, detach, BOOLEAN), .help = "Leaves its carrier, and stays where it is in the world."},
    EMISSION_FIELDS(set_emitter, TAC_OPTIONAL),
};

#define TAC_PARTICLE_OPS \
    {OP_ROW(spawn_particles, TAC_SPAWN_PARTICLES, "Makes an emitter of particles."), SPAWNS_MEDIUM, \
     .rules = &tac_spawn_particles_rules}, \
    {OP_ROW(set_emitter, TAC_SET_EMITTER, "Changes what it gives of an emitter, or has it give a burst."), \
     .privilege = TAC_PRIVILEGE_MEDIA, .rules = &tac_set_emitter_rules}
/* clang-format on */

/* The ranges and meanings of the settings that set_world can change, for its table and that of the settings.
 */
#pragma once

#include "commands/table.h"

extern const char *const tac_integrator_names[], *const tac_plane_names[];

/* clang-format off */
#define GRAVITY_FIELD \
    UP_TO(TAC_MAX_GRAVITY), .unit = "m/s²", .help = "The acceleration of a free dynamic body."
#define SUBSTEPS_FIELD \
    RANGE(1, TAC_MAX_SUBSTEPS), \
    .help = "Solver passes a tick, at least 120 a second. It starts at 4, or as many as that takes. " \
    "Above 240 a second, contacts get stiffer."
#define SLEEP_SPEED_FIELD \
    RANGE(0, TAC_WHOLE(10)), .unit = "m/s", \
    .help = "Touching bodies sleep once all have been slower for half a second, unless they are gathering " \
    "speed. Less for small bodies."
#define BOUNCE_SPEED_FIELD \
    RANGE(0, TAC_MAX_SPEED), .unit = "m/s", \
    .help = "Slower hits have no restitution."
#define MAX_SPEED_FIELD \
    RANGE(TAC_ONE, TAC_MAX_SPEED), .unit = "m/s", \
    .help = "Speed, and spin times reach, are clamped to it."
#define HIT_SPEED_FIELD \
    RANGE(0, TAC_MAX_SPEED), .unit = "m/s", \
    .help = "Shapes that meet no faster give no contact_hit event."
#define INTEGRATOR_FIELD \
    RANGE(TAC_SYMPLECTIC, TAC_AVERAGED), .choices = tac_integrator_names, \
    .help = "The Euler method by which a body with no contact and no joint moves."
#define PLANE_FIELD \
    RANGE(TAC_NO_PLANE, TAC_TOP_DOWN), .choices = tac_plane_names, \
    .help = "Keeps every dynamic body in its plane: `xy` is side-on and `xz` top-down."
#define HARD_MASS_RATIO_FIELD \
    RANGE(TAC_ONE, TAC_WHOLE(1000000000)), \
    .help = "An island is hard if a body in it is trapped by one this many times heavier."
#define HARD_SPEED_FIELD \
    RANGE(0, 2 * TAC_MAX_SPEED), .unit = "m/s", .help = "So is one in which two dynamic bodies meet faster than this."
#define MAX_HARD_CONTACTS_FIELD \
    RANGE(1, TAC_MAX_HARD_CONTACTS), \
    .help = "A hard island with more contacts and joints is solved as any other. 1 turns the global solve off."
#define HARD_ITERATIONS_FIELD \
    RANGE(1, 4096), .help = "The most that the global solve takes, twice in each substep."
#define MASS_DECAY_FIELD \
    RANGE(TAC_ONE / 16, TAC_ONE), \
    .help = "A body counts as this share of its mass to the one under it. Below 1, tall stacks are firmer."
/* clang-format on */

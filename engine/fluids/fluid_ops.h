/* The ops of smoke and liquid. Only commands/table.c includes this. */
#pragma once

#include "fluids/inflows.h"
#include "fluids/liquid/liquid.h"
#include "fluids/smoke/smoke.h"
#include "media/limits.h"
#include "media/media_ops.h"

/* clang-format off */
static const char *const grid_sides[] = {"wall", "open", "inlet"};

/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses around a member */
#define OF_GRID(op, number, member, type) FIELD(number, #member, type, tac_command, op.grid.member)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Numbers 9 to 14. */
#define GRID_FIELDS(op, substeps, usual_density)                                                                  \
    {OF_GRID(op, 9, columns, COUNT), RANGE(2, TAC_LONGEST_GRID), .initial = {16}, .help = "Cells along x."},      \
    {OF_GRID(op, 10, rows, COUNT), RANGE(2, TAC_LONGEST_GRID), .initial = {16}, .help = "Cells along y."},        \
    {OF_GRID(op, 11, layers, COUNT), RANGE(1, TAC_LONGEST_GRID), .initial = {1},                                  \
     .help = "Cells along z. One makes it 2D."},                                                                  \
    {OF_GRID(op, 12, spacing, NUMBER), RANGE(TAC_FINEST_GRID, TAC_COARSEST_GRID),                                 \
     .initial = {TAC_FRACTION(1, 10)}, .unit = "m", .help = "The side of a cell."},                               \
    {OF_GRID(op, 13, max_substeps, COUNT), RANGE(1, TAC_MOST_GRID_SUBSTEPS), .initial = {substeps},               \
     .help = "It takes as many in a tick as its speed calls for, up to this."},                                   \
    {OF_GRID(op, 14, density, NUMBER), RANGE(0, TAC_DENSEST_FLUID), .initial = {usual_density}, .unit = "kg/m³",  \
     .help = "Sets how hard it pushes bodies. At 0 they push it and feel nothing."}

#define GRID_SIDE(number, side, usual, help_)                                                             \
    {OP(spawn_smoke, number, side, CHOICE), RANGE(TAC_SIDE_WALL, TAC_SIDE_INLET), .choices = grid_sides, \
     .initial = {usual}, .help = (help_)}

static const tac_field spawn_smoke[] = {
    MEDIUM_HEAD(spawn_smoke, "The middle of the grid."),
    GRID_FIELDS(spawn_smoke, 4, TAC_FRACTION(12, 10)),
    GRID_SIDE(15, left, TAC_SIDE_OPEN, "The side at low x. An inlet holds the flow through it at the wind's."),
    GRID_SIDE(16, right, TAC_SIDE_OPEN, "At high x."),
    GRID_SIDE(17, bottom, TAC_SIDE_WALL, "At low y."),
    GRID_SIDE(18, top, TAC_SIDE_OPEN, "At high y."),
    GRID_SIDE(19, back, TAC_SIDE_OPEN, "At low z, in 3D."),
    GRID_SIDE(20, front, TAC_SIDE_OPEN, "At high z, in 3D."),
    {OP(spawn_smoke, 21, wind, VECTOR), UP_TO(TAC_MAX_SPEED), OPTIONAL, .unit = "m/s",
     .help = "Of the air at first, and of what comes in. Absent: the fields' wind at its middle."},
    {OP(spawn_smoke, 22, buoyancy, NUMBER), UP_TO(TAC_MAX_BUOYANCY), .initial = {TAC_FRACTION(1, 5)},
     .help = "The lift of the thickest smoke, as a share of gravity. Below 0 it sinks."},
    {OP(spawn_smoke, 23, fading, NUMBER), RANGE(0, TAC_MAX_FADING), .unit = "1/s",
     .help = "Smoke thins as exp(-fading t)."},
    {OP(spawn_smoke, 24, viscosity, NUMBER), RANGE(0, TAC_MAX_VISCOSITY), .unit = "m²/s", .help = "Kinematic."},
};

static const tac_field spawn_liquid[] = {
    MEDIUM_HEAD(spawn_liquid, "The middle of the tank."),
    GRID_FIELDS(spawn_liquid, 8, TAC_WHOLE(1000)),
    {OP(spawn_liquid, 15, fill_from, VECTOR), RANGE(0, TAC_ONE),
     .help = "The low corner of the box that starts full, as shares of the tank's sides."},
    {OP(spawn_liquid, 16, fill_to, VECTOR), RANGE(0, TAC_ONE), .initial = {TAC_ONE, TAC_HALF, TAC_ONE},
     .help = "Its high corner."},
    {OP(spawn_liquid, 17, flip, NUMBER), RANGE(0, TAC_ONE), .initial = {TAC_FRACTION(9, 10)},
     .help = "The share of FLIP in a step of 1/60 s, which is lively. The rest is PIC, which is calm."},
    {OP(spawn_liquid, 18, drift_correction, NUMBER), RANGE(0, TAC_ONE), .initial = {TAC_HALF},
     .help = "The share of crowding and thinning that a substep takes out."},
    {OP(spawn_liquid, 19, spare_points, COUNT), RANGE(0, TAC_MAX_MEDIUM_POINTS),
     .help = "How many points its inflows may pour in all. A cell holds 4 in 2D, and 8 in 3D."},
};

#define AN_INFLOW_SIZE RANGE(TAC_MIN_DIMENSION, TAC_LARGEST_INFLOW), OPTIONAL, .unit = "m"

static const tac_field set_inflow[] = {
    TARGET_MEDIUM(set_inflow),
    {OP(set_inflow, 2, name, TEXT), A_NAME, REQUIRED, .help = "It replaces the medium's inflow of this name."},
    {OP(set_inflow, 3, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m", .help = "Its middle, in the world."},
    {OP(set_inflow, 4, half_extents, VECTOR), AN_INFLOW_SIZE, .help = "Makes it a box. It is at least one cell."},
    {OP(set_inflow, 5, radius, NUMBER), AN_INFLOW_SIZE, .help = "Makes it a ball."},
    {OP(set_inflow, 6, velocity, VECTOR), UP_TO(TAC_MAX_SPEED), OPTIONAL, .unit = "m/s",
     .help = "Of the fluid in it. A liquid needs it; smoke without it is left to drift."},
    {OP(set_inflow, 7, smoke, NUMBER), RANGE(0, TAC_ONE), OPTIONAL, .help = "The density of smoke in it. Absent: 1."},
};

static const tac_field remove_inflow[] = {
    TARGET_MEDIUM(remove_inflow),
    {OP(remove_inflow, 2, name, TEXT), A_NAME, REQUIRED, .help = "The inflow's."},
};

#define TAC_FLUID_OPS \
    {OP_ROW(spawn_smoke, TAC_SPAWN_SMOKE, "Makes a grid of air that carries smoke."), SPAWNS_MEDIUM, \
     .rules = &tac_spawn_smoke_rules}, \
    {OP_ROW(spawn_liquid, TAC_SPAWN_LIQUID, "Makes a tank of liquid."), SPAWNS_MEDIUM, \
     .rules = &tac_spawn_liquid_rules}, \
    {OP_ROW(set_inflow, TAC_SET_INFLOW, "Makes or replaces a source of smoke or liquid."), \
     .privilege = TAC_PRIVILEGE_MEDIA, .rules = &tac_set_inflow_rules}, \
    {OP_ROW(remove_inflow, TAC_REMOVE_INFLOW, "Removes a source of smoke or liquid."), \
     .privilege = TAC_PRIVILEGE_MEDIA, .rules = &tac_remove_inflow_rules}
/* clang-format on */

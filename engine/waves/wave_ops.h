/* The op that makes waves. Only commands/table.c includes this. */
#pragma once

#include "fields/fields.h"
#include "media/media_ops.h"
#include "waves/commands.h"
#include "waves/waves.h"

/* clang-format off */
static const char *const wave_edges[] = {"reflect", "absorb"};

static const tac_field spawn_waves[] = {
    MEDIUM_HEAD(spawn_waves, "The middle of the still surface."),
    {OP(spawn_waves, 9, size, PAIR), RANGE(TAC_MIN_WAVE_SPACING, TAC_WHOLE(100000)),
     .initial = {TAC_WHOLE(16), TAC_WHOLE(16)}, .unit = "m", .help = "Along x and z. Each is rounded to whole cells."},
    {OP(spawn_waves, 10, spacing, NUMBER), RANGE(TAC_MIN_WAVE_SPACING, TAC_MAX_WAVE_SPACING),
     .initial = {TAC_ONE / 4}, .unit = "m", .help = "The side of a cell."},
    {OP(spawn_waves, 11, depth, NUMBER), RANGE(TAC_MIN_WAVE_DEPTH, TAC_MAX_WAVE_DEPTH), .initial = {TAC_WHOLE(2)},
     .unit = "m", .help = "Where no static shape makes it shallower. Waves run at the root of it times gravity."},
    {OP(spawn_waves, 12, edges, CHOICE), RANGE(TAC_EDGES_REFLECT, TAC_EDGES_ABSORB), .choices = wave_edges,
     .help = "They reflect as a pool's walls do, or absorb as though the water went on."},
    {OP(spawn_waves, 13, damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .initial = {TAC_FRACTION(1, 10)}, .unit = "1/s",
     .help = "The rate at which a wave of any length dies away."},
    {OP(spawn_waves, 14, smoothing, NUMBER), RANGE(0, TAC_MAX_SMOOTHING), .initial = {TAC_FRACTION(5, 100)},
     .help = "Takes out ripples of a few cells, which the grid carries badly, and waves on a beach."},
    {OP(spawn_waves, 15, density, NUMBER), RANGE(0, TAC_MAX_FLUID_DENSITY), .initial = {TAC_WHOLE(1000)},
     .unit = "kg/m³", .help = "Of the water."},
    {OP(spawn_waves, 16, drag_coefficient, NUMBER), RANGE(0, TAC_MAX_DRAG_COEFFICIENT), .initial = {TAC_ONE},
     .help = "As a field's."},
    {OP(spawn_waves, 17, linear_drag, NUMBER), RANGE(0, TAC_MAX_LINEAR_DRAG), .initial = {TAC_WHOLE(1500)},
     .unit = "N·s/m³", .help = "As a field's."},
    {OP(spawn_waves, 18, swell, NUMBER), RANGE(0, TAC_MAX_SWELL), .unit = "m",
     .help = "The amplitude of waves that come in across the edge of lowest x. The edges must absorb."},
    {OP(spawn_waves, 19, swell_period, NUMBER), RANGE(TAC_MIN_SWELL_PERIOD, TAC_MAX_SWELL_PERIOD),
     .initial = {TAC_WHOLE(2)}, .unit = "s", .help = "From one of their crests to the next."},
};

#define TAC_WAVE_OPS \
    {OP_ROW(spawn_waves, TAC_SPAWN_WAVES, "Makes water that carries waves, as a field of heights."), SPAWNS_MEDIUM, \
     .rules = &tac_spawn_waves_rules}
/* clang-format on */

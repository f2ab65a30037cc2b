/* All the passes of smoke and liquid, for media/passes.h. */
#pragma once

#include "fluids/grid/face_kernel.h"
#include "fluids/grid/tier_kernel.h"
#include "fluids/liquid/surface_kernel.h"
#include "fluids/liquid/transfer_kernel.h"
#include "fluids/smoke/smoke_kernel.h"

static const tac_grid_kernel grid_passes = {
    .largest = grid_largest,
    .mark_dead = grid_mark_dead,
    .open_faces = grid_open_faces,
    .weigh_faces = grid_weigh_faces,
    .find_leaks = grid_find_leaks,
    .measure_outflow = grid_measure_outflow,
    .apply_pressure = grid_apply_pressure,

    .coarsen = tier_coarsen,
    .invert = tier_invert,
    .start_guess = tier_start_guess,
    .smooth = tier_smooth,
    .find_residual = tier_find_residual,
    .gather_residual = tier_gather_residual,
    .spread_guess = tier_spread_guess,
    .respond = tier_respond,
    .dot = tier_dot,
    .add_scaled = tier_add_scaled,
    .scale_and_add = tier_scale_and_add,
    .rescale = tier_rescale,

    .trace = smoke_trace,
    .correct = smoke_correct,
    .diffuse = smoke_diffuse,
    .lift = smoke_lift,

    .splat = liquid_splat,
    .average = liquid_average,
    .find_fill = liquid_find_fill,
    .find_level = liquid_find_level,
    .find_excess = liquid_find_excess,
    .extend = liquid_extend,
    .prepare_moves = liquid_prepare_moves,
    .move = liquid_move,
};

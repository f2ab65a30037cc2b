#include "waves/step.h"

#include "math/angle.h"
#include "media/kernel.h"
#include "waves/edges.h"
#include "waves/wakes.h"

/* The scheme is stable while C² + 2 C smoothing is under a half. */
#define MOST_COURANT TAC_FRACTION(6, 10)

enum { CELLS_IN_GRAIN = 16384 };

static tac_fixed cells_in_tick(const tac_world *world, const tac_pond *pond)
{
    return divide(pond->wave_speed, pond->state->spacing * world->state.tick_rate);
}

uint64_t tac_wave_substeps_needed(const tac_world *world, const tac_pond *pond)
{
    return (uint64_t)(cells_in_tick(world, pond) / MOST_COURANT) + 1;
}

static tac_wave_job carve_job(const tac_waves_state *state, tac_carver *carver)
{
    tac_wave_job job = {0};
    job.heads = carve(carver, tac_wave_array_length(state, TAC_WAVE_HEIGHTS), sizeof *job.heads);
    job.tallies = carve(carver, state->rows, sizeof *job.tallies);
    job.displacing = job.heads; /* it is done with before the first substep */
    return job;
}

void tac_measure_waves(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    carve_job(own_row_of(world, medium), carver);
    tac_carve_obstacles(world, carver);
}

static void run_rows(const tac_world *world, tac_task *task, tac_wave_job *job)
{
    run_parallel(world, task, job, job->pond.state->rows, CELLS_IN_GRAIN / job->pond.stride);
}

static int32_t unit_number(tac_fixed value)
{
    return (int32_t)round_off(value, 32 - TAC_UNIT_BITS);
}

static tac_fixed advance_swell(tac_waves_state *state, int64_t rate)
{
    tac_fixed sine = 0;
    tac_fixed cosine = 0;
    state->swell_phase = (state->swell_phase + divide(TAC_ONE, state->swell_period * rate)) % TAC_ONE;
    tac_sine_cosine(mul(2 * TAC_PI, state->swell_phase), &sine, &cosine);
    return mul(state->swell, sine);
}

/* Damping acts on the flows, which hold half of a wave's energy, and so has twice the rate there. */
static void travel(const tac_world *world, tac_wave_job *job, tac_waves_state *state)
{
    const tac_wave_kernel *kernel = tac_media_kernel_of(world)->waves;
    int64_t substeps = least((int64_t)tac_wave_substeps_needed(world, &job->pond), TAC_MAX_WAVE_SUBSTEPS);
    int64_t rate = substeps * world->state.tick_rate;
    bool absorbs = state->edges == TAC_EDGES_ABSORB;
    job->courant = unit_number(least(cells_in_tick(world, &job->pond) / substeps, MOST_COURANT));
    job->smoothing = unit_number(state->smoothing);
    job->kept = unit_number(tac_decay(2 * state->damping / rate));
    job->beaching = (int32_t)mul(job->kept, mul(4 * state->smoothing, widened(job->courant, TAC_UNIT_BITS)));
    for (int64_t i = 0; i < substeps; i++) {
        if (absorbs)
            tac_drain_edges(job);
        run_rows(world, kernel->fill, job);
        run_rows(world, kernel->drive, job);
        if (absorbs)
            tac_drive_edges(job, advance_swell(state, rate));
    }
}

/* Open water keeps its level, whatever is put in it. */
static void take_stock(const tac_world *world, tac_medium *medium, tac_wave_job *job, tac_waves_state *state)
{
    run_rows(world, tac_media_kernel_of(world)->waves->tally, job);
    tac_wave_tally all = {0};
    for (const tac_wave_tally *row = job->tallies; row < job->tallies + state->rows; row++) {
        all.displaced += row->displaced;
        all.wet_cells += row->wet_cells;
        all.crest = (int32_t)most(all.crest, row->crest);
    }
    if (state->edges == TAC_EDGES_REFLECT && all.wet_cells > 0)
        state->level = widened(wave_number(all.displaced / all.wet_cells), TAC_WAVE_BITS);
    tac_bound_waves(medium, state, all.crest);
}

bool tac_step_waves(tac_world *world, tac_medium *medium, tac_carver scratch)
{
    tac_waves_state state = *(const tac_waves_state *)own_row_of(world, medium);
    tac_wave_job job = carve_job(&state, &scratch);
    tac_obstacles obstacles = tac_carve_obstacles(world, &scratch);
    job.pond = tac_pond_of(world, medium, &state);
    tac_find_obstacles(world, medium, medium->state.low, add(medium->state.high, along_axis(1, state.level)),
                       1, &obstacles);
    tac_drag_water(world, &job.pond, &obstacles, medium->state.high.y);

    memset(job.displacing, 0, medium->arrays[TAC_WAVE_DISPLACED].count * sizeof *job.displacing);
    tac_displace_water(world, &job.pond, &obstacles, job.displacing);
    run_rows(world, tac_media_kernel_of(world)->waves->displace, &job);

    travel(world, &job, &state);
    take_stock(world, medium, &job, &state);
    tac_put_row(world, TAC_KIND_WAVES, &state);
    return false;
}

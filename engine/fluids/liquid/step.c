#include "fluids/liquid/step.h"

#include "fields/fields.h"
#include "fluids/grid/bodies.h"
#include "fluids/kernel.h"

enum { USUAL_MOVE = 2 * TAC_CELL, POINTS_A_TASK = 2048, FLIP_RATE = 60 };

static tac_tank carve_tank(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    const tac_liquid_state *state = own_row_of(world, medium);
    tac_tank tank = {.points = tac_points_of(world, medium)};
    const tac_lattice lattice = tac_grid_of(world, medium, &state->grid).lattice;
    for (int face = 0; face <= lattice.axes; face++)
        tank.tallies[face] = carve(carver, lattice.count, sizeof(tac_tally));
    for (int axis = 0; axis < lattice.axes; axis++)
        tank.starts[axis] = carve(carver, in_whole_lanes(tank.points.room), sizeof(int32_t));

    tank.flow = tac_carve_flow(world, medium, &state->grid, carver);
    for (int axis = 0; axis < lattice.axes; axis++) {
        tank.gathered[axis] = carve_cells(carver, &lattice);
        tank.falling[axis] = carve_cells(carver, &lattice);
        tank.shifts[axis] = carve_cells(carver, &lattice);
    }
    tank.crowding = tank.excess = carve_cells(carver, &lattice);
    tank.fill = tank.spare = carve_cells(carver, &lattice);
    return tank;
}

void tac_measure_liquid(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    carve_tank(world, medium, carver);
}

/* Waves a cell long are calm while gravity adds at most a quarter of a cell to a substep's move. */
static int64_t strongest_pull(int64_t substeps)
{
    return substeps * substeps * (TAC_CELL / 4);
}

/* Also opens the side that is uppermost, so that the liquid does not hang from the lid. */
static void pace_tank(tac_tank *tank, const tac_liquid_state *state, tac_vec3 gravity)
{
    tac_flow *flow = &tank->flow;
    int64_t rate = flow->world->state.tick_rate;
    gravity.z = tank->points.axes == 3 ? gravity.z : 0;
    int down = longest_axis(gravity);
    if (!is_zero(gravity))
        flow->sides[down][part(gravity, down) < 0] = TAC_SIDE_OPEN;

    tac_vec3 fall = divide_limited(gravity, flow->grid.pace * rate,
                                   strongest_pull(state->grid.max_substeps) * (TAC_ONE / TAC_CELL));
    int64_t pull = length(fall) / (TAC_ONE / TAC_CELL);
    int64_t speed = tac_top_speed(flow, tank->points.velocity, in_whole_lanes(tank->points.count)) + pull;
    int64_t substeps = 1;
    while (substeps < state->grid.max_substeps &&
           (speed > substeps * USUAL_MOVE || pull > strongest_pull(substeps)))
        substeps++;

    flow->substeps = (uint32_t)substeps;
    for (int axis = 0; axis < 3; axis++)
        tank->fall[axis] = (int32_t)round_off(part(fall, axis) / substeps, 32 - TAC_FLOW_BITS);
    tank->time = TAC_UNIT_GAIN / (int32_t)substeps;
    tank->top_speed = (int32_t)state->grid.max_substeps * TAC_LONGEST_MOVE;
    tank->correction = gain_of(state->drift_correction);

    /* PIC damps once a substep, so shorter ones take less of it. */
    tac_fixed pic = (TAC_ONE - state->flip) * FLIP_RATE / (rate * substeps);
    tank->flip = gain_of(divide(state->flip, state->flip + pic));
}

static void run(tac_tank *tank, tac_task *pass)
{
    run_on_rows(tank->flow.world, &tank->flow.grid.lattice, pass, tank);
}

static void extend(const tac_flow *flow, tac_extension job)
{
    job.lattice = &flow->grid.lattice;
    run_on_rows(flow->world, job.lattice, flow->kernel->extend, &job);
}

static void gather_points(tac_tank *tank)
{
    const tac_flow *flow = &tank->flow;
    uint32_t tallies = (uint32_t)tank->points.axes + 1;
    run_parallel(flow->world, flow->kernel->splat, tank, tallies,
                 tank->points.count > POINTS_A_TASK ? 1 : tallies);
    run(tank, flow->kernel->average);
    run(tank, flow->kernel->find_fill);
    tac_flood_gaps(tank);
    run(tank, flow->kernel->find_level);
    for (int axis = 0; axis < tank->points.axes; axis++)
        extend(flow, (tac_extension){.from = tank->gathered[axis],
                                     .to = flow->velocity[axis],
                                     .is_last = true,
                                     .added = tank->fall[axis]});
}

/* Moves the points, and leaves their velocities, so that it gives the liquid no speed. */
static void correct_drift(tac_tank *tank)
{
    run(tank, tank->flow.kernel->find_excess);
    tac_find_shifts(&tank->flow, tank->excess, tank->shifts);
}

static void stop_at_walls(const tac_flow *flow, int axis)
{
    const tac_lattice lattice = flow->grid.lattice;
    tac_block faces = {
        {0, 0, 0},
        {lattice.cells[0] + 1, lattice.cells[1] + 1, lattice.axes == 3 ? lattice.cells[2] + 1 : 0}};
    for (int end = 0; end < 2; end++) {
        if (flow->sides[axis][end] == TAC_SIDE_OPEN)
            continue;
        faces.low[axis] = faces.high[axis] = end ? lattice.cells[axis] + 1 : 1;
        TAC_EACH_CELL (at, faces)
            flow->velocity[axis][cell_index(&lattice, at)] = 0;
    }
}

/* Faces next to the liquid go with it, and spray beyond them falls freely. */
static void extend_into_air(tac_tank *tank, int axis)
{
    const tac_flow *flow = &tank->flow;
    int32_t *velocity = flow->velocity[axis];
    int32_t *falling = tank->falling[axis];
    extend(flow, (tac_extension){
                     .from = velocity, .to = tank->spare, .only = flow->gains[axis], .fallback = falling});
    extend(flow, (tac_extension){.from = tank->spare, .to = falling});
    extend(flow, (tac_extension){.from = falling, .to = velocity, .is_last = true});
    stop_at_walls(flow, axis);
}

static void move_points(tac_tank *tank)
{
    const tac_flow *flow = &tank->flow;
    for (int axis = 0; axis < tank->points.axes; axis++)
        extend_into_air(tank, axis);
    run(tank, flow->kernel->prepare_moves);
    run_parallel(flow->world, flow->kernel->move, tank, in_whole_lanes(tank->points.count) / TAC_MOST_LANES,
                 POINTS_A_TASK / TAC_MOST_LANES);
    tac_collide_points(tank);
}

/* Only now are all the bodies of the tick in which it was spawned there. */
static void make_room_for_solids(tac_tank *tank, tac_liquid_state *state)
{
    tac_drop_buried_points(tank);
    state->gone = tank->points.count < state->count ? state->count : 0;
    state->is_fresh = false;
}

bool tac_step_liquid(tac_world *world, tac_medium *medium, tac_carver scratch)
{
    tac_liquid_state state = *(const tac_liquid_state *)own_row_of(world, medium);
    tac_tank tank = carve_tank(world, medium, &scratch);
    tac_flow *flow = &tank.flow;
    flow->looks_back = true;
    pace_tank(&tank, &state, tac_ambience_at(world, medium->state.origin).gravity);
    tac_begin_flow(flow, medium, state.grid.density, &scratch);
    if (state.is_fresh)
        make_room_for_solids(&tank, &state);
    for (uint32_t substep = 0; substep < flow->substeps; substep++) {
        tac_advance_solids(flow);
        gather_points(&tank);
        tac_assemble_pressure(flow);
        tac_project_flow(flow, NULL);
        correct_drift(&tank);
        move_points(&tank);
        TAC_EACH_ROW (tac_inflow_state, inflow, world, TAC_KIND_INFLOW, medium->state.id)
            tac_pour(&tank, inflow, substep);
    }
    tac_release_bodies(world, flow);
    state.count = tank.points.count;
    tac_put_row(world, TAC_KIND_LIQUID, &state);
    return false;
}

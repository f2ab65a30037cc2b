#include "fluids/grid/bodies.h"
#include "fluids/grid/solids.h"
#include "fluids/kernel.h"
#include "media/kernel.h"

/* How many bits smaller a solve makes the error. What it leaves is there for the next to take out. */
enum { FLOW_ACCURACY = 8, SHIFT_ACCURACY = 3 };

tac_flow tac_carve_flow(const tac_world *world, const tac_medium *medium, const tac_fluid_grid *settings,
                        tac_carver *carver)
{
    tac_flow flow = {.world = world,
                     .kernel = tac_media_kernel_of(world)->grids,
                     .grid = tac_grid_of(world, medium, settings),
                     .obstacles = tac_carve_obstacles(world, carver)};
    const tac_lattice *lattice = &flow.grid.lattice;
    flow.most_patches = 2 * lattice->count;
    flow.patches = carve(carver, flow.most_patches, sizeof *flow.patches);
    flow.immersed = carve(carver, world->by_id.count, sizeof *flow.immersed);
    flow.prisms = carve(carver, lattice->axes == 2 ? world->shapes.count : 0, sizeof *flow.prisms);

    flow.first_cleared = carver->used;
    int32_t **of_cells[] = {&flow.kinds,        &flow.level,  &flow.still_depth,
                            &flow.moving_depth, &flow.owners, &flow.dead};
    for (uint32_t i = 0; i < TAC_COUNT_OF(of_cells); i++)
        *of_cells[i] = carve_cells(carver, lattice);
    int32_t **of_faces[] = {flow.velocity, flow.open, flow.moving, flow.gains};
    for (uint32_t i = 0; i < TAC_COUNT_OF(of_faces); i++)
        for (int axis = 0; axis < lattice->axes; axis++)
            of_faces[i][axis] = carve_cells(carver, lattice);
    flow.pressure = tac_carve_pressure(lattice, carver);
    return flow;
}

static void mark_block(tac_flow *flow, tac_block block, int32_t kind)
{
    const tac_lattice lattice = flow->grid.lattice;
    int32_t *kinds = flow->kinds;
    TAC_EACH_CELL (at, block)
        kinds[cell_index(&lattice, at)] = kind;
}

static void mark_kinds(tac_flow *flow)
{
    static const int32_t kinds[] = {
        [TAC_SIDE_WALL] = TAC_WALL_CELL, [TAC_SIDE_OPEN] = TAC_OPEN_CELL, [TAC_SIDE_INLET] = TAC_INLET_CELL};
    const tac_lattice *lattice = &flow->grid.lattice;
    mark_block(flow, inner_block(lattice), TAC_INSIDE_CELL);
    for (int axis = 0; axis < lattice->axes; axis++)
        for (int end = 0; end < 2; end++) {
            tac_block ghosts = inner_block(lattice);
            ghosts.low[axis] = ghosts.high[axis] = end ? lattice->cells[axis] + 1 : 0;
            mark_block(flow, ghosts, kinds[flow->sides[axis][end]]);
        }
}

void tac_begin_flow(tac_flow *flow, const tac_medium *medium, tac_fixed density, const tac_carver *carver)
{
    memset(carver->memory + flow->first_cleared, 0, (size_t)(carver->used - flow->first_cleared));
    mark_kinds(flow);
    tac_vec3 margin = all_axes(flow->grid.spacing);
    margin.z = flow->grid.lattice.axes == 3 ? margin.z : 0;
    tac_find_obstacles(flow->world, medium, subtract(flow->grid.low, margin), add(flow->grid.high, margin),
                       flow->substeps, &flow->obstacles);
    tac_immerse_bodies(flow, density);
    if (flow->grid.lattice.axes == 2)
        tac_make_prisms(flow);
}

bool tac_advance_solids(tac_flow *flow)
{
    tac_advance_obstacles(flow->world, &flow->obstacles);
    if (!tac_sound_solids(flow))
        return false;
    run_on_rows(flow->world, &flow->grid.lattice, flow->kernel->mark_dead, flow);
    run_on_rows(flow->world, &flow->grid.lattice, flow->kernel->open_faces, flow);
    tac_find_patches(flow);
    return true;
}

void tac_assemble_pressure(tac_flow *flow)
{
    run_on_rows(flow->world, &flow->grid.lattice, flow->kernel->weigh_faces, flow);
    run_on_rows(flow->world, &flow->grid.lattice, flow->kernel->find_leaks, flow);
    tac_build_tiers(flow);
    tac_find_pockets(flow);
}

int32_t tac_top_speed(const tac_flow *flow, int32_t *const velocity[3], uint32_t count)
{
    int64_t top = 0;
    for (int axis = 0; axis < flow->grid.lattice.axes; axis++)
        top = most(top, flow->kernel->largest(velocity[axis], count));
    return (int32_t)top;
}

/* The bits to drop from a speed. Pressure is about the speed times the grid's length, and more behind a
 * narrow gap. The coarsest tier sums the speed over a whole side. */
static int shift_for(const tac_lattice *lattice, int64_t speed)
{
    enum { HEADROOM = 8, MOST_SHIFT = 19 };
    const int32_t *cells = lattice->cells;
    int64_t length = most(cells[0], most(cells[1], cells[2]));
    int64_t side = (int64_t)cells[0] * cells[1] * cells[2] / least(cells[0], least(cells[1], cells[2]));
    int64_t largest = speed * most(HEADROOM * length, lattice->axes == 3 ? 2 * side : 0);
    int shift = 0;
    while (shift < MOST_SHIFT && largest >> shift > INT32_MAX / 2)
        shift++;
    return shift;
}

void tac_project_flow(tac_flow *flow, const int32_t *swell)
{
    const tac_lattice *lattice = &flow->grid.lattice;
    int64_t speed = tac_top_speed(flow, flow->velocity, lattice->count);
    for (uint32_t i = 0; i < flow->patch_count; i++)
        speed = most(speed, magnitude(flow->patches[i].inflow));
    tac_face_job job = {flow, flow->velocity, swell, shift_for(lattice, speed), TAC_TOP_FLOW};
    run_on_rows(flow->world, lattice, flow->kernel->measure_outflow, &job);
    tac_add_displacement(flow, job.shift);
    tac_solve_pressure(flow, true, FLOW_ACCURACY);
    run_on_rows(flow->world, lattice, flow->kernel->apply_pressure, &job);
    tac_press_bodies(flow, job.shift);
}

void tac_find_shifts(tac_flow *flow, const int32_t *swell, int32_t *const shifts[3])
{
    const tac_lattice *lattice = &flow->grid.lattice;
    int64_t length = most(lattice->cells[0], most(lattice->cells[1], lattice->cells[2]));
    tac_face_job job = {flow, NULL, swell, shift_for(lattice, length * (TAC_CELL / 16)), TAC_CELL / 2};
    run_on_rows(flow->world, lattice, flow->kernel->measure_outflow, &job);
    tac_solve_pressure(flow, false, SHIFT_ACCURACY);
    for (int axis = 0; axis < lattice->axes; axis++)
        memset(shifts[axis], 0, lattice->count * sizeof *shifts[axis]);
    job.faces = shifts;
    run_on_rows(flow->world, lattice, flow->kernel->apply_pressure, &job);
}

#include "fluids/smoke/step.h"

#include "fields/fields.h"
#include "fluids/grid/bodies.h"
#include "fluids/inflows.h"
#include "fluids/kernel.h"
#include "fluids/smoke/smoke.h"

enum { FIELDS = TAC_CENTRES + 1, LONGEST_TRAVEL = 3 * TAC_CELL, MOST_DIFFUSIONS = 16 };

/* The largest share of a difference that one pass of viscosity may spread, and stay smooth in 3D. */
#define MOST_SPREAD (TAC_ONE / 8)

/* A blast's swell dies away at this rate, per second. */
#define SWELL_FADING TAC_WHOLE(10)

typedef struct air {
    tac_flow flow;
    tac_smoke_state state;
    int32_t wind[3];
    tac_fixed time; /* of a substep, in s */
    int32_t *smoke, *next[FIELDS];
    int32_t *traced, *low, *high;
} air;

static air carve_air(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    const tac_smoke_state *state = own_row_of(world, medium);
    air made = {.flow = tac_carve_flow(world, medium, &state->grid, carver), .state = *state};
    const tac_lattice *lattice = &made.flow.grid.lattice;
    for (int axis = 0; axis < lattice->axes; axis++)
        made.next[axis] = carve_cells(carver, lattice);
    made.next[TAC_CENTRES] = carve_cells(carver, lattice);
    made.smoke = carve_cells(carver, lattice);

    /* These are free between solves. */
    made.traced = made.flow.pressure.values;
    made.low = made.flow.pressure.direction;
    made.high = made.flow.pressure.response;
    return made;
}

void tac_measure_smoke(const tac_world *world, const tac_medium *medium, tac_carver *carver)
{
    carve_air(world, medium, carver);
}

static int32_t **field_of(air *job, int face)
{
    return face == TAC_CENTRES ? &job->smoke : &job->flow.velocity[face];
}

/* The axis after the last is the centres. */
static int next_field(const air *job, int face)
{
    return face + 1 == job->flow.grid.lattice.axes ? TAC_CENTRES : face + 1;
}

static void take_next(air *job, int face)
{
    int32_t *spent = *field_of(job, face);
    *field_of(job, face) = job->next[face];
    job->next[face] = spent;
}

static void run(const air *job, tac_task *pass, tac_smoke_job given)
{
    run_on_rows(job->flow.world, &job->flow.grid.lattice, pass, &given);
}

static void fill_all_sides(air *job)
{
    for (int face = 0; face < FIELDS; face = next_field(job, face))
        tac_fill_sides(&job->flow, *field_of(job, face), face, face == TAC_CENTRES ? 0 : job->wind[face]);
}

static void advect(air *job)
{
    const tac_flow *flow = &job->flow;
    fill_all_sides(job);
    for (int face = 0; face < FIELDS; face = next_field(job, face)) {
        const tac_smoke_job carrying = {flow,
                                        face,
                                        *field_of(job, face),
                                        job->next[face],
                                        gain_of(tac_decay(mul(job->state.fading, job->time))),
                                        TAC_UNIT_GAIN / (int32_t)flow->substeps,
                                        job->traced,
                                        job->low,
                                        job->high};
        run(job, flow->kernel->trace, carrying);
        run(job, flow->kernel->correct, carrying);
    }
    for (int face = 0; face < FIELDS; face = next_field(job, face))
        take_next(job, face);
}

static void diffuse(air *job)
{
    const tac_flow *flow = &job->flow;
    tac_fixed spread =
        divide(divide(mul(job->state.viscosity, job->time), flow->grid.spacing), flow->grid.spacing);
    spread = least(spread, MOST_DIFFUSIONS * MOST_SPREAD);
    int64_t passes = (spread + MOST_SPREAD - 1) / MOST_SPREAD;
    for (int axis = 0; axis < flow->grid.lattice.axes; axis++)
        for (int64_t pass = 0; pass < passes; pass++) {
            tac_fill_sides(flow, flow->velocity[axis], axis, job->wind[axis]);
            run(job, flow->kernel->diffuse,
                (tac_smoke_job){flow, axis, flow->velocity[axis], job->next[axis],
                                .gain = gain_of(spread / passes)});
            take_next(job, axis);
        }
}

static void lift(air *job, tac_vec3 gravity)
{
    const tac_flow *flow = &job->flow;
    tac_vec3 gained = scale(gravity, -mul(job->state.buoyancy, job->time));
    for (int axis = 0; axis < flow->grid.lattice.axes; axis++)
        run(job, flow->kernel->lift,
            (tac_smoke_job){flow, axis, job->smoke, flow->velocity[axis],
                            .gain = flow_of(&flow->grid, part(gained, axis))});
}

static void feed(air *job, const tac_inflow_state *state)
{
    const tac_flow *flow = &job->flow;
    const tac_lattice *lattice = &flow->grid.lattice;
    const tac_inflow inflow = tac_inflow_on(&flow->grid, state);
    TAC_EACH_CELL (at, inflow.block) {
        int32_t cell = cell_index(lattice, at);
        const int32_t middle[3] = {at[0] * TAC_CELL + TAC_CELL / 2, at[1] * TAC_CELL + TAC_CELL / 2,
                                   at[2] * TAC_CELL + TAC_CELL / 2};
        if (!inflow_holds(&inflow, middle))
            continue;
        job->smoke[cell] = gain_of(state->smoke);
        for (int axis = 0; state->sets_velocity && axis < lattice->axes; axis++) {
            flow->velocity[axis][cell] = inflow.flow[axis];
            flow->velocity[axis][cell + lattice->stride[axis]] = inflow.flow[axis];
        }
    }
}

static void project(air *job, int32_t *swell)
{
    tac_flow *flow = &job->flow;
    uint32_t count = flow->grid.lattice.count;
    for (int axis = 0; axis < flow->grid.lattice.axes; axis++)
        tac_fill_sides(flow, flow->velocity[axis], axis, job->wind[axis]);
    if (flow->kernel->largest(swell, count) == 0) {
        tac_project_flow(flow, NULL);
        return;
    }
    tac_fixed kept = tac_decay(mul(SWELL_FADING, job->time));
    for (uint32_t i = 0; i < count; i++)
        swell[i] = (int32_t)(swell[i] * kept / TAC_ONE);
    tac_project_flow(flow, swell);
}

static void begin(air *job, const tac_medium *medium, const tac_carver *scratch)
{
    tac_flow *flow = &job->flow;
    const tac_lattice *lattice = &flow->grid.lattice;
    int32_t *const kept[3] = {medium->arrays[0].items, medium->arrays[1].items, medium->arrays[2].items};
    flow->substeps = (uint32_t)least(tac_top_speed(flow, kept, lattice->count) / LONGEST_TRAVEL + 1,
                                     job->state.grid.max_substeps);
    for (int side = 0; side < 6; side++)
        flow->sides[side / 2][side % 2] = (tac_grid_side)job->state.sides[side];
    job->time = TAC_ONE / ((int64_t)flow->world->state.tick_rate * flow->substeps);
    tac_smoke_wind(flow->world, medium, job->wind);
    tac_begin_flow(flow, medium, job->state.grid.density, scratch);
    for (int face = 0; face < FIELDS; face = next_field(job, face))
        memcpy(*field_of(job, face), medium->arrays[face].items, lattice->count * sizeof(int32_t));
    for (uint32_t i = 0; i < lattice->count; i++)
        flow->level[i] = flow->kinds[i] == TAC_INSIDE_CELL ? TAC_ALL : -TAC_ALL;
}

bool tac_step_smoke(tac_world *world, tac_medium *medium, tac_carver scratch)
{
    air job = carve_air(world, medium, &scratch);
    tac_flow *flow = &job.flow;
    begin(&job, medium, &scratch);
    tac_vec3 gravity = tac_ambience_at(world, medium->state.origin).gravity;
    for (uint32_t substep = 0; substep < flow->substeps; substep++) {
        if (tac_advance_solids(flow))
            tac_assemble_pressure(flow);
        advect(&job);
        diffuse(&job);
        TAC_EACH_ROW (tac_inflow_state, inflow, world, TAC_KIND_INFLOW, medium->state.id)
            feed(&job, inflow);
        lift(&job, gravity);
        tac_carry_faces(flow);
        project(&job, medium->arrays[TAC_SMOKE_SWELL].items);
    }
    tac_release_bodies(world, flow);
    for (int face = 0; face < FIELDS; face = next_field(&job, face))
        memcpy(medium->arrays[face].items, *field_of(&job, face), flow->grid.lattice.count * sizeof(int32_t));
    return false;
}

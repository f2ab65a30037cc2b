/* Where moving bodies meet the fluid. */
#include "fluids/grid/bodies.h"
#include "fluids/grid/solids.h"

typedef struct survey {
    tac_flow *flow;
    const tac_stand_in *body;
    int32_t owner;
    tac_vec3 lag; /* from where its cells were sounded to where its stand-in is */
    tac_vec3 lead;
} survey;

/* The share of a cell's low face that a body covers. */
static int32_t cover_by(const tac_flow *flow, int32_t owner, int32_t cell, int axis)
{
    int32_t before = cell - flow->grid.lattice.stride[axis];
    int32_t deeper = flow->moving_depth[before] > flow->moving_depth[cell] ? before : cell;
    return flow->owners[deeper] == owner ? flow->moving[axis][cell] : 0;
}

static tac_block block_of(const tac_flow *flow, const tac_immersed *immersed)
{
    const tac_obstacle *shapes = &flow->obstacles.items[immersed->shapes.first];
    tac_vec3 low = shapes->low;
    tac_vec3 high = shapes->high;
    for (uint32_t i = 1; i < immersed->shapes.count; i++) {
        low = least_each(low, shapes[i].low);
        high = most_each(high, shapes[i].high);
    }
    return tac_block_about(&flow->grid, low, high, 3, 0);
}

/* Gives a cell a share of the surface at a point. */
static void add_patch(const survey *job, int32_t cell, tac_vec3 point, tac_vec3 area)
{
    tac_flow *flow = job->flow;
    const tac_body *body = job->body->body;
    if (flow->patch_count == flow->most_patches)
        return;
    tac_vec3 lever = limit_length(subtract(point, job->body->centre), 2 * body->inertia.reach);
    tac_vec3 moment = cross(scale(lever, body->inverse_reach), area);
    tac_fixed speed = -dot(add(tac_stand_in_velocity(job->body, point), job->lead), area);
    tac_patch *patch = &flow->patches[flow->patch_count++];
    patch->cell = cell;
    patch->inflow = flow_of(&flow->grid, speed);
    for (int axis = 0; axis < 3; axis++) {
        patch->terms[axis] = (int32_t)round_off(part(area, axis), 32 - TAC_SHARE_BITS);
        patch->terms[3 + axis] = (int32_t)round_off(part(moment, axis), 32 - TAC_SHARE_BITS);
    }
}

/* How many steps from a dead cell a living one is, or 0 if the grid ends first. */
static int32_t steps_to_life(const tac_flow *flow, int32_t cell, int32_t step)
{
    int32_t steps = 1;
    while (flow->dead[cell + steps * step])
        steps++;
    return flow->kinds[cell + steps * step] == TAC_INSIDE_CELL ? steps : 0;
}

/* Where a body lies against another solid there is no fluid, and it would be held there as a suction cup is.
 * It gets the pressure of a film instead, which runs across the contact by the shortest way. */
static void add_film(const survey *job, int32_t cell, tac_vec3 point, tac_vec3 area)
{
    const tac_lattice *lattice = &job->flow->grid.lattice;
    int32_t shortest = INT32_MAX;
    int32_t stride = 0;
    int32_t back = 0;
    int32_t on = 0;
    for (int axis = 0; axis < lattice->axes; axis++) {
        if (axis == longest_axis(area))
            continue;
        int32_t before = steps_to_life(job->flow, cell, -lattice->stride[axis]);
        int32_t after = steps_to_life(job->flow, cell, lattice->stride[axis]);
        int32_t span = (before > 0 ? before : TAC_LONGEST_GRID) + (after > 0 ? after : TAC_LONGEST_GRID);
        if (span < shortest) {
            shortest = span;
            stride = lattice->stride[axis];
            back = before;
            on = after;
        }
    }
    if (back > 0)
        add_patch(job, cell - back * stride, point,
                  scale(area, on > 0 ? TAC_WHOLE(on) / (back + on) : TAC_ONE));
    if (on > 0)
        add_patch(job, cell + on * stride, point,
                  scale(area, back > 0 ? TAC_WHOLE(back) / (back + on) : TAC_ONE));
}

/* Returns the cells that the body covers. */
static tac_fixed survey_body(const survey *job, tac_block block)
{
    const tac_flow *flow = job->flow;
    const tac_lattice *lattice = &flow->grid.lattice;
    int64_t covered = 0;
    TAC_EACH_CELL (at, block) {
        int32_t cell = cell_index(lattice, at);
        int32_t facing[3] = {0, 0, 0};
        if (flow->moving_depth[cell] == 0)
            continue;
        for (int axis = 0; axis < lattice->axes; axis++) {
            int32_t low = cover_by(flow, job->owner, cell, axis);
            facing[axis] = cover_by(flow, job->owner, cell + lattice->stride[axis], axis) - low;
            covered += low;
        }
        if ((facing[0] | facing[1] | facing[2]) != 0)
            (flow->dead[cell] ? add_film : add_patch)(
                job, cell, add(point_of_cell(&flow->grid, at, TAC_CENTRES), job->lag),
                widened_vector(facing, TAC_SHARE_BITS));
    }
    return covered * (TAC_ONE / TAC_ALL) / lattice->axes;
}

void tac_find_patches(tac_flow *flow)
{
    tac_fixed time = TAC_ONE / ((int64_t)flow->world->state.tick_rate * flow->substeps);
    flow->patch_count = 0;
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++) {
        const tac_stand_in *body = &flow->obstacles.bodies[i];
        tac_immersed *immersed = &flow->immersed[i];
        if (!body->moves)
            continue;
        const survey job = {flow, body, (int32_t)i,
                            flow->looks_back ? scale(body->speed.linear, time) : TAC_ZERO,
                            tac_lead_of(flow, i)};
        uint32_t first = flow->patch_count;
        tac_fixed covered = survey_body(&job, block_of(flow, immersed));
        immersed->patches = (tac_run){first, flow->patch_count - first};
        immersed->lightness =
            least(immersed->cell_weight, divide(immersed->displaced, most(covered, TAC_ONE / 8)));
    }
}

static void carry_faces_of(tac_flow *flow, uint32_t owner)
{
    const tac_block block = block_of(flow, &flow->immersed[owner]);
    TAC_EACH_CELL (at, block) {
        int32_t cell = cell_index(&flow->grid.lattice, at);
        for (int axis = 0; axis < flow->grid.lattice.axes; axis++) {
            if (flow->open[axis][cell] > 0 || cover_by(flow, (int32_t)owner, cell, axis) == 0)
                continue;
            tac_vec3 point = point_of_cell(&flow->grid, at, axis);
            flow->velocity[axis][cell] = flow_of(
                &flow->grid, part(tac_stand_in_velocity(&flow->obstacles.bodies[owner], point), axis));
        }
    }
}

void tac_carry_faces(tac_flow *flow)
{
    for (uint32_t i = 0; i < flow->obstacles.body_count; i++)
        if (flow->obstacles.bodies[i].moves && !flow->obstacles.bodies[i].body->state.asleep)
            carry_faces_of(flow, i);
}

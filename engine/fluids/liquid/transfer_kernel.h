/* The passes between a liquid's points and its grid. They take a tac_tank. */
#pragma once

#include "fluids/grid/stencil.h"
#include "fluids/liquid/step.h"

/* Each corner gets some weight, so that every face that a point will read has a velocity. The centres
 * beside a wall get the weight that would fall behind it, so that none is lost. */
LANE_INLINE void liquid_splat_on(const tac_tank *tank, int face, int axes)
{
    enum { BITS = 10, WHOLE = 1 << BITS };
    const tac_lattice lattice = tank->flow.grid.lattice;
    const tac_points points = tank->points;
    const int corners = 1 << axes;
    tac_tally *tallies = tank->tallies[face];
    memset(tallies, 0, lattice.count * sizeof *tallies);
    for (uint32_t i = 0; i < points.count; i++) {
        int64_t shares[3][2] = {{1, 1}, {1, 1}, {1, 1}};
        tac_tally *first = tallies;
        GRID_EACH_AXIS (axis) {
            int32_t place = points.places[axis][i] - (axis == face ? 0 : TAC_CELL / 2);
            if (face == axes)
                place = (int32_t)most(TAC_CELL, least(place, lattice.cells[axis] * TAC_CELL));
            first += (place >> TAC_FLOW_BITS) * lattice.stride[axis];
            shares[axis][1] = place >> (TAC_FLOW_BITS - BITS) & (WHOLE - 1);
            shares[axis][0] = WHOLE - shares[axis][1];
        }
        int64_t speed = face < axes ? points.velocity[face][i] : 0;
#pragma GCC unroll 8
        for (int corner = 0; corner < corners; corner++) {
            int y = corner / 2 % 2;
            int z = corner / 4;
            int64_t weight = shares[0][corner % 2] * (shares[1][y] * shares[2][z]);
            weight = (weight >> (axes * BITS - TAC_WEIGHT_BITS)) + 1;
            tac_tally *tally = first + corner % 2 + y * lattice.stride[1] + z * lattice.stride[2];
            tally->weight += weight;
            tally->momentum += weight * speed;
        }
    }
}

/* Runs over the tallies, and not over rows. */
GRID_PASS(liquid_splat, tac_tank, flow.grid.lattice)
{
    for (uint32_t face = first; face < end; face++) {
        if ((int)face == axes)
            liquid_splat_on(job, axes, axes);
        else
            liquid_splat_on(job, (int)face, axes);
    }
}

GRID_PASS(liquid_average, tac_tank, flow.grid.lattice)
{
    size_t width = (size_t)job->flow.grid.lattice.stride[1];
    GRID_EACH_AXIS (axis) {
        const tac_tally *tallies = job->tallies[axis];
        const int32_t *open = job->flow.open[axis];
        int32_t *gathered = job->gathered[axis];
        int32_t *falling = job->falling[axis];
        int32_t fall = job->fall[axis];
        for (size_t i = first * width; i < end * width; i++) {
            gathered[i] = falling[i] = TAC_UNKNOWN;
            if (tallies[i].weight == 0)
                continue;
            gathered[i] = (int32_t)(tallies[i].momentum / tallies[i].weight);
            falling[i] = open[i] > 0 ? gathered[i] + fall : TAC_UNKNOWN;
        }
    }
    const tac_tally *tallies = job->tallies[axes];
    int32_t *crowding = job->crowding;
    for (size_t i = first * width; i < end * width; i++)
        crowding[i] =
            (int32_t)least(tallies[i].weight >> (TAC_WEIGHT_BITS + axes - TAC_SHARE_BITS), 16 * TAC_ALL);
}

LANE_INLINE narrow liquid_is_known(narrow speed)
{
    return above(speed, every(TAC_UNKNOWN));
}

LANE_INLINE narrow liquid_source(const tac_extension *job, ptrdiff_t i)
{
    narrow speed = load_lanes(job->from + i);
    return job->only ? choose(grid_positive(load_lanes(job->only + i)), speed, every(TAC_UNKNOWN)) : speed;
}

LANE_INLINE narrow liquid_from_neighbours(const tac_extension *job, ptrdiff_t i, int axes)
{
    narrow total = every(0);
    narrow count = every(0);
    GRID_EACH_AXIS (axis)
        for (int sign = -1; sign <= 1; sign += 2) {
            narrow speed = liquid_source(job, i + sign * job->lattice->stride[axis]);
            total = sum(total, speed & liquid_is_known(speed));
            count = difference(count, liquid_is_known(speed));
        }
    if (!any(grid_positive(count)))
        return every(TAC_UNKNOWN);
    return choose(grid_positive(count), grid_mean(total, count), every(TAC_UNKNOWN));
}

/* Takes a tac_extension. */
GRID_PASS(liquid_extend, tac_extension, lattice[0])
{
    const tac_extension own = *job;
    GRID_EACH_LANES (i, *own.lattice) {
        narrow speed = liquid_source(&own, i);
        if (any(~liquid_is_known(speed)))
            speed = choose(liquid_is_known(speed), speed, liquid_from_neighbours(&own, i, axes));
        if (own.fallback)
            speed = choose(liquid_is_known(speed), speed, load_lanes(own.fallback + i));
        if (own.is_last)
            speed = grid_within(sum(speed & liquid_is_known(speed), every(own.added)), TAC_TOP_FLOW);
        store_lanes(own.to + i, speed);
    }
}

/* A point's new velocity is `flip` times its old one plus a single field, which takes the place of
 * `gathered`. Its move takes the place of `shifts`. */
GRID_PASS(liquid_prepare_moves, tac_tank, flow.grid.lattice)
{
    GRID_EACH_LANES (i, job->flow.grid.lattice) {
        GRID_EACH_AXIS (axis) {
            narrow speed = load_lanes(job->flow.velocity[axis] + i);
            narrow before = load_lanes(job->gathered[axis] + i);
            before = choose(liquid_is_known(before), before, speed);
            store_lanes(job->gathered[axis] + i,
                        difference(speed, scaled(before, every(job->flip), TAC_GAIN_BITS)));
            narrow move =
                sum(scaled(speed, every(job->time), TAC_GAIN_BITS), load_lanes(job->shifts[axis] + i));
            store_lanes(job->shifts[axis] + i, grid_within(move, TAC_LONGEST_MOVE));
        }
    }
}

LANE_INLINE narrow liquid_on_faces(const tac_lattice *lattice, const int32_t *faces, int face,
                                   const narrow places[3], int axes)
{
    narrow indices[3] = {every(0), every(0), every(0)};
    GRID_EACH_AXIS (axis)
        indices[axis] = difference(places[axis], every(axis == face ? 0 : TAC_CELL / 2));
    return grid_sample_at(lattice, faces, face, indices, axes).value;
}

/* Runs over the points, TAC_MOST_LANES to an item. They move by the midpoint rule, and stop at the walls. */
GRID_PASS(liquid_move, tac_tank, flow.grid.lattice)
{
    const tac_lattice lattice = job->flow.grid.lattice;
    const tac_points points = job->points;
    for (size_t i = (size_t)first * TAC_MOST_LANES; i < (size_t)end * TAC_MOST_LANES; i += LANES) {
        narrow start[3] = {every(0), every(0), every(0)};
        narrow middle[3] = {every(0), every(0), every(0)};
        GRID_EACH_AXIS (axis)
            start[axis] = load_lanes(points.places[axis] + i);
        GRID_EACH_AXIS (axis)
            middle[axis] =
                sum(start[axis], liquid_on_faces(&lattice, job->shifts[axis], axis, start, axes) >> 1);
        GRID_EACH_AXIS (axis) {
            narrow speed = sum(scaled(load_lanes(points.velocity[axis] + i), every(job->flip), TAC_GAIN_BITS),
                               liquid_on_faces(&lattice, job->gathered[axis], axis, start, axes));
            narrow place = sum(start[axis], liquid_on_faces(&lattice, job->shifts[axis], axis, middle, axes));
            narrow low = every(TAC_FIRST_PLACE);
            narrow high = every(last_place(&lattice, axis));
            speed = clamped(speed, every(-job->top_speed) & ~above(low, place),
                            every(job->top_speed) & ~above(place, high));
            store_lanes(job->starts[axis] + i, start[axis]);
            store_lanes(points.places[axis] + i, clamped(place, low, high));
            store_lanes(points.velocity[axis] + i, speed);
        }
    }
}

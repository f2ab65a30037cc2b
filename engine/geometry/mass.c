#include "geometry/mass.h"

#include "math/principal_axes.h"

/* Volumes and masses have 48 fraction bits: a 1 cm ball is only 2,249 steps of Q32.32 m³. */
static tac_wide volume_product(tac_fixed a, tac_fixed b, tac_fixed c)
{
    return wide_product(a, b) * c >> 48;
}

/* A capsule's volume is π r² times this length; a sphere is a capsule with no segment. */
static tac_fixed round_length(const tac_shape_state *shape)
{
    return 2 * shape->half_extents.y + 4 * shape->radius / 3;
}

static tac_wide mass_of_shape(const tac_shape_state *shape)
{
    tac_vec3 sides = add(shape->half_extents, shape->half_extents);
    tac_wide volume = shape->type == TAC_BOX
                          ? volume_product(sides.x, sides.y, sides.z)
                          : volume_product(shape->radius, shape->radius, round_length(shape)) * TAC_PI >> 32;
    return (volume * shape->density >> 32) + 1; /* never 0, so that shares of a total exist */
}

/* The mean square of each coordinate over the solid, with lengths in `unit`. */
static tac_vec3 spread_of_shape(const tac_shape_state *shape, tac_fixed unit)
{
    tac_vec3 core = divide_each(shape->half_extents, all_axes(unit));
    tac_vec3 squares = scale_each(core, core);
    if (shape->type == TAC_BOX)
        return (tac_vec3){squares.x / 3, squares.y / 3, squares.z / 3};

    tac_fixed radius = divide(shape->radius, unit);
    tac_fixed ball = mul(radius, radius) / 5;
    tac_fixed tube_share = divide(2 * shape->half_extents.y, round_length(shape));
    tac_fixed caps_along = ball + squares.y + 3 * mul(core.y, radius) / 4;
    tac_fixed across = ball + mul(tube_share, ball / 4);
    return (tac_vec3){across, caps_along + mul(tube_share, squares.y / 3 - caps_along), across};
}

static void add_outer_product(tac_axes *tensor, tac_vec3 direction, tac_fixed weight)
{
    for (int i = 0; i < 3; i++)
        tensor->axis[i] = add_scaled(tensor->axis[i], direction, mul(part(direction, i), weight));
}

static tac_fixed share_of(const tac_shape_state *shape, tac_wide total)
{
    return (tac_fixed)((mass_of_shape(shape) * TAC_ONE + total / 2) / total);
}

/* Works in the axes of the first shape, where a body of one shape needs no diagonalising, and in units
 * of the reach, where every size of body has the same precision. */
static tac_inertia inertia_of(tac_shape_list shapes, tac_wide total, tac_vec3 centre)
{
    tac_fixed reach = tac_reach_from(shapes, centre);
    tac_quat first = shapes.at(shapes.items, 0).rotation;
    tac_axes spread = {0};
    for (uint32_t i = 0; i < shapes.count; i++) {
        tac_shape_state shape = shapes.at(shapes.items, i);
        tac_fixed share = share_of(&shape, total);
        tac_axes axes = tac_axes_of(compose(inverse(first), shape.rotation));
        tac_vec3 own = scale(spread_of_shape(&shape, reach), share);
        for (int k = 0; k < 3; k++)
            add_outer_product(&spread, axes.axis[k], part(own, k));
        tac_vec3 offset = rotate(inverse(first), subtract(shape.position, centre));
        add_outer_product(&spread, divide_each(offset, all_axes(reach)), share);
    }

    tac_vec3 spreads;
    tac_inertia inertia = {.reach = reach};
    inertia.principal = tac_renormalise(compose(first, tac_principal_axes(&spread, &spreads)));
    for (int k = 0; k < 3; k++) {
        tac_fixed moment = spreads.x + spreads.y + spreads.z - part(spreads, k);
        *part_of(&inertia.gyration, k) = mul(most(square_root(widen(moment)), TAC_ONE / 64), reach);
    }
    return inertia;
}

tac_mass tac_mass_of(tac_shape_list shapes)
{
    tac_wide total = 0;
    for (uint32_t i = 0; i < shapes.count; i++) {
        tac_shape_state shape = shapes.at(shapes.items, i);
        total += mass_of_shape(&shape);
    }

    /* Offsets from the first shape are short even when the origin is far away. */
    tac_vec3 first = shapes.at(shapes.items, 0).position;
    tac_vec3 centre = first;
    for (uint32_t i = 1; i < shapes.count; i++) {
        tac_shape_state shape = shapes.at(shapes.items, i);
        centre = add_scaled(centre, subtract(shape.position, first), share_of(&shape, total));
    }
    return (tac_mass){saturate((total + (1 << 15)) >> 16), centre, inertia_of(shapes, total, centre)};
}

tac_fixed tac_reach_from(tac_shape_list shapes, tac_vec3 point)
{
    tac_fixed reach = 0;
    for (uint32_t i = 0; i < shapes.count; i++) {
        tac_shape_state shape = shapes.at(shapes.items, i);
        reach = most(reach, core_reach(&shape, point) + (shape.type == TAC_PLANE ? TAC_ONE : shape.radius));
    }
    return reach;
}

tac_fixed tac_size_across(tac_shape_list shapes)
{
    tac_shape_state first = shapes.at(shapes.items, 0);
    tac_vec3 below = TAC_ZERO;
    tac_vec3 above = TAC_ZERO;
    for (uint32_t i = 0; i < shapes.count; i++) {
        tac_shape_state shape = shapes.at(shapes.items, i);
        tac_solid solid = solid_of(&shape);
        tac_axes axes = tac_axes_of(compose(inverse(first.rotation), shape.rotation));
        tac_vec3 extents = turned_extents(&solid, &axes);
        tac_vec3 offset = rotate(inverse(first.rotation), subtract(shape.position, first.position));
        for (int k = 0; k < 3; k++) {
            *part_of(&below, k) = most(part(below, k), part(extents, k) - part(offset, k));
            *part_of(&above, k) = most(part(above, k), part(extents, k) + part(offset, k));
        }
    }
    return largest_part(add(below, above));
}

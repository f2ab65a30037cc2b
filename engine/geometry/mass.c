#include "geometry/mass.h"

#include "math/principal_axes.h"

static int rank_of(const tac_part *shape)
{
    return shape->state.use == TAC_USE_QUERIES ? 2 : (int)shape->state.trigger;
}

const tac_part *tac_first_measured(tac_parts shapes)
{
    const tac_part *first = shapes.items;
    for (uint32_t i = 1; i < shapes.count; i++)
        if (rank_of(&shapes.items[i]) < rank_of(first))
            first = &shapes.items[i];
    return first;
}

static const tac_part *next_measured(tac_parts shapes, const tac_part *shape)
{
    for (const tac_part *next = shape + 1; next < shapes.items + shapes.count; next++)
        if (rank_of(next) == rank_of(shape))
            return next;
    return NULL;
}

#define EACH_MEASURED(shape, shapes)                                    \
    for (const tac_part *(shape) = tac_first_measured(shapes); (shape); \
         (shape) = next_measured(shapes, shape))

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

tac_wide tac_volume_of(const tac_part *part)
{
    const tac_shape_state *shape = &part->state;
    tac_vec3 core = shape->half_extents;
    switch ((tac_shape_type)shape->type) {
    case TAC_HULL:
        return part->geometry->hull.volume;
    case TAC_BOX:
        return volume_product(2 * core.x, 2 * core.y, 2 * core.z);
    case TAC_CYLINDER:
        return volume_product(core.x, core.z, 2 * core.y) * TAC_PI >> 32;
    case TAC_SPHERE:
    case TAC_CAPSULE:
        return volume_product(shape->radius, shape->radius, round_length(shape)) * TAC_PI >> 32;
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return 0;
}

/* Never 0, so that shares of a total exist. */
static tac_wide mass_of_shape(const tac_part *shape)
{
    return (tac_volume_of(shape) * shape->state.surface.density >> 32) + 1;
}

/* With lengths in `unit`, in which its segment goes `half` each way. */
static tac_vec3 spread_of_capsule(const tac_shape_state *shape, tac_fixed half, tac_fixed unit)
{
    tac_fixed square = mul(half, half);
    tac_fixed radius = divide(shape->radius, unit);
    tac_fixed ball = mul(radius, radius) / 5;
    tac_fixed tube_share = divide(2 * shape->half_extents.y, round_length(shape));
    tac_fixed caps_along = ball + square + 3 * mul(half, radius) / 4;
    tac_fixed across = ball + mul(tube_share, ball / 4);
    return (tac_vec3){across, caps_along + mul(tube_share, square / 3 - caps_along), across};
}

/* The mean square of each coordinate over the solid, with lengths in `unit`. */
static tac_vec3 spread_of_shape(const tac_shape_state *shape, tac_fixed unit)
{
    tac_vec3 core = divide_each(shape->half_extents, all_axes(unit));
    tac_vec3 squares = scale_each(core, core);
    switch ((tac_shape_type)shape->type) {
    case TAC_BOX:
        return (tac_vec3){squares.x / 3, squares.y / 3, squares.z / 3};
    case TAC_CYLINDER:
        return (tac_vec3){squares.x / 4, squares.y / 3, squares.z / 4};
    case TAC_SPHERE:
    case TAC_CAPSULE:
        return spread_of_capsule(shape, core.y, unit);
    case TAC_HULL:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return TAC_ZERO;
}

static void add_outer_product(tac_axes *tensor, tac_vec3 direction, tac_fixed weight)
{
    for (int i = 0; i < 3; i++)
        tensor->axis[i] = add_scaled(tensor->axis[i], direction, mul(part(direction, i), weight));
}

/* Adds a share of the shape's spread about its own centre, with the shape turned to `axes`. */
static void add_own_spread(tac_axes *spread, const tac_part *shape, const tac_axes *axes, tac_fixed unit,
                           tac_fixed share)
{
    if (!shape->geometry) {
        tac_vec3 own = scale(spread_of_shape(&shape->state, unit), share);
        for (int k = 0; k < 3; k++)
            add_outer_product(spread, axes->axis[k], part(own, k));
        return;
    }
    const tac_hull *hull = &shape->geometry->hull;
    tac_fixed ratio = divide(hull->outer_radius, unit);
    for (int k = 0; k < 3; k++) {
        tac_vec3 column = scale(out_of_frame(axes, hull->spread.axis[k]), mul(mul(ratio, ratio), share));
        for (int i = 0; i < 3; i++)
            spread->axis[i] = add_scaled(spread->axis[i], column, part(axes->axis[k], i));
    }
}

static tac_fixed share_of(const tac_part *shape, tac_wide total)
{
    return (tac_fixed)((mass_of_shape(shape) * TAC_ONE + total / 2) / total);
}

/* Works in the axes of the first shape, where a body of one primitive needs no diagonalising, and in units
 * of the reach, where every size of body has the same precision. */
static tac_inertia inertia_of(tac_parts shapes, tac_wide total, tac_vec3 centre)
{
    tac_fixed reach = tac_reach_from(shapes, centre);
    tac_quat first = tac_first_measured(shapes)->state.rotation;
    tac_axes spread = {0};
    EACH_MEASURED (shape, shapes) {
        tac_fixed share = share_of(shape, total);
        tac_axes axes = tac_axes_of(compose(inverse(first), shape->state.rotation));
        add_own_spread(&spread, shape, &axes, reach, share);
        tac_vec3 offset = rotate(inverse(first), subtract(centre_of_part(shape), centre));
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

tac_mass tac_mass_of(tac_parts shapes)
{
    tac_wide total = 0;
    EACH_MEASURED (shape, shapes)
        total += mass_of_shape(shape);

    /* Offsets from the first shape are short even when the origin is far away. */
    tac_vec3 first = centre_of_part(tac_first_measured(shapes));
    tac_vec3 centre = first;
    EACH_MEASURED (shape, shapes)
        centre = add_scaled(centre, subtract(centre_of_part(shape), first), share_of(shape, total));
    return (tac_mass){saturate((total + (1 << 15)) >> 16), centre, inertia_of(shapes, total, centre)};
}

tac_fixed tac_reach_from(tac_parts shapes, tac_vec3 point)
{
    tac_fixed reach = 1; /* it is a divisor */
    EACH_MEASURED (shape, shapes)
        reach = most(reach, tac_core_reach(shape, point) +
                                (shape->state.type == TAC_PLANE ? TAC_ONE : shape->state.radius));
    return reach;
}

tac_fixed tac_size_across(tac_parts shapes)
{
    const tac_part *first = tac_first_measured(shapes);
    tac_vec3 below = TAC_ZERO;
    tac_vec3 above = TAC_ZERO;
    EACH_MEASURED (shape, shapes) {
        tac_solid solid = solid_of_part(shape);
        tac_axes sides = tac_axes_of(compose(inverse(shape->state.rotation), first->state.rotation));
        tac_vec3 offset =
            rotate(inverse(first->state.rotation), subtract(centre_of_part(shape), centre_of_part(first)));
        for (int k = 0; k < 3; k++) {
            *part_of(&below, k) =
                most(part(below, k), tac_solid_extent(&solid, negate(sides.axis[k])) - part(offset, k));
            *part_of(&above, k) =
                most(part(above, k), tac_solid_extent(&solid, sides.axis[k]) + part(offset, k));
        }
    }
    return largest_part(add(below, above));
}

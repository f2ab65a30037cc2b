#include "geometry/facets.h"

enum { SIDES = 12, MOST_RINGS = 8 };

/* Of multiples of 30 degrees. */
static tac_fixed sine_of_step(int step)
{
    static const tac_fixed sines[] = {0,       TAC_HALF, INT64_C(3719550787), TAC_ONE, INT64_C(3719550787),
                                      TAC_HALF};
    return step % SIDES < SIDES / 2 ? sines[step % (SIDES / 2)] : -sines[step % (SIDES / 2)];
}

static void visit_quad(const tac_vec3 corners[4], tac_facet_visitor *visit, void *context)
{
    visit(context, corners);
    visit(context, (const tac_vec3[]){corners[0], corners[2], corners[3]});
}

static void visit_box(tac_vec3 half, tac_facet_visitor *visit, void *context)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        tac_fixed sign = face % 2 ? -1 : 1;
        tac_vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            *part_of(&corners[k], axis) = sign * part(half, axis);
            *part_of(&corners[k], (axis + 1) % 3) =
                (k == 0 || k == 3 ? -sign : sign) * part(half, (axis + 1) % 3);
            *part_of(&corners[k], (axis + 2) % 3) = (k < 2 ? -1 : 1) * part(half, (axis + 2) % 3);
        }
        visit_quad(corners, visit, context);
    }
}

static void visit_hull(const tac_hull *hull, tac_facet_visitor *visit, void *context)
{
    for (const tac_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint16_t *around = hull->face_vertices + face->first;
        for (uint32_t k = 2; k < face->count; k++)
            visit(context, (const tac_vec3[]){hull->vertices[around[0]].position,
                                              hull->vertices[around[k - 1]].position,
                                              hull->vertices[around[k]].position});
    }
}

/* Radii in x and heights in y, from the lowest point to the highest. Returns how many. */
static int profile_of(const tac_solid *solid, tac_vec3 rings[MOST_RINGS])
{
    int count = solid->type == TAC_CYLINDER ? 4 : MOST_RINGS;
    for (int k = 0; k < count / 2; k++) {
        rings[k] = solid->type == TAC_CYLINDER
                       ? (tac_vec3){k * solid->core.x, -solid->core.y, 0}
                       : (tac_vec3){mul(solid->radius, sine_of_step(k)),
                                    -solid->core.y - mul(solid->radius, sine_of_step(3 - k)), 0};
        rings[count - 1 - k] = (tac_vec3){rings[k].x, -rings[k].y, 0};
    }
    return count;
}

static tac_vec3 on_ring(tac_vec3 ring, int step)
{
    return (tac_vec3){mul(ring.x, sine_of_step(step)), ring.y, mul(ring.x, sine_of_step(step + 3))};
}

static void visit_rings(const tac_solid *solid, tac_facet_visitor *visit, void *context)
{
    tac_vec3 rings[MOST_RINGS];
    for (int k = profile_of(solid, rings) - 1; k > 0; k--)
        for (int step = 0; step < SIDES; step++)
            visit_quad((const tac_vec3[]){on_ring(rings[k - 1], step), on_ring(rings[k - 1], step + 1),
                                          on_ring(rings[k], step + 1), on_ring(rings[k], step)},
                       visit, context);
}

void tac_visit_facets(const tac_solid *solid, tac_facet_visitor *visit, void *context)
{
    switch (solid->type) {
    case TAC_BOX:
        visit_box(solid->core, visit, context);
        break;
    case TAC_HULL:
        visit_hull(&solid->geometry->hull, visit, context);
        break;
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_CYLINDER:
        visit_rings(solid, visit, context);
        break;
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
}

typedef struct shadow {
    tac_vec3 direction;
    tac_fixed area; /* four times over: each triangle counts twice, from both sides */
} shadow;

static void add_shadow(void *context, const tac_vec3 corners[3])
{
    shadow *cast = context;
    cast->area += magnitude(
        dot(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])), cast->direction));
}

static tac_fixed shadow_of_round(const tac_solid *solid, tac_vec3 direction)
{
    tac_fixed radius = solid->radius + solid->core.x;
    tac_fixed disc = mul(TAC_PI, mul(radius, radius));
    tac_fixed side = mul(4 * mul(radius, solid->core.y), length((tac_vec3){direction.x, 0, direction.z}));
    return side + (solid->type == TAC_CYLINDER ? mul(disc, magnitude(direction.y)) : disc);
}

tac_fixed tac_frontal_area(const tac_solid *solid, tac_vec3 direction)
{
    tac_vec3 core = solid->core;
    shadow cast = {direction, 0};
    switch (solid->type) {
    case TAC_BOX:
        return 4 * dot(absolute(direction),
                       (tac_vec3){mul(core.y, core.z), mul(core.x, core.z), mul(core.x, core.y)});
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_CYLINDER:
        return shadow_of_round(solid, direction);
    case TAC_HULL:
        tac_visit_facets(solid, add_shadow, &cast);
        return cast.area / 4;
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return 0;
}

/* Sums tetrahedra that have their tips on the plane, so that the cut itself adds nothing. Lengths are in
 * units of the solid's size. */
typedef struct dipping {
    tac_vec3 up, tip;
    tac_fixed inverse_size;
    tac_fixed whole, under; /* six times the volumes */
    tac_vec3 moment;
} dipping;

static void add_under(dipping *sums, tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    tac_fixed volume = dot(a, cross(b, c));
    sums->under += volume;
    sums->moment = add_scaled(sums->moment, add(a, add(b, c)), volume);
}

static void dip_facet(void *context, const tac_vec3 given[3])
{
    dipping *sums = context;
    tac_vec3 corners[3];
    tac_fixed heights[3];
    for (int k = 0; k < 3; k++) {
        corners[k] = subtract(scale(given[k], sums->inverse_size), sums->tip);
        heights[k] = dot(corners[k], sums->up);
    }
    sums->whole += dot(corners[0], cross(corners[1], corners[2]));
    tac_vec3 kept[4];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        if (heights[k] < 0)
            kept[count++] = corners[k];
        if ((heights[k] < 0) != (heights[next] < 0))
            kept[count++] = add_scaled(corners[k], subtract(corners[next], corners[k]),
                                       divide(heights[k], heights[k] - heights[next]));
    }
    for (int k = 2; k < count; k++)
        add_under(sums, kept[0], kept[k - 1], kept[k]);
}

static tac_immersion immersion_of_ball(tac_fixed radius, tac_vec3 up, tac_fixed level)
{
    tac_fixed depth = TAC_ONE + divide(level, radius);
    tac_fixed dry = 2 * TAC_ONE - depth;
    tac_fixed rest = 3 * TAC_ONE - depth;
    return (tac_immersion){mul(mul(depth, depth), rest) / 4,
                           scale(up, -mul(radius, divide(3 * mul(dry, dry), 4 * rest)))};
}

tac_immersion tac_immersion_of(const tac_solid *solid, tac_vec3 up, tac_fixed level)
{
    if (level >= tac_solid_extent(solid, up))
        return (tac_immersion){TAC_ONE, TAC_ZERO};
    if (-level >= tac_solid_extent(solid, negate(up)))
        return (tac_immersion){0, TAC_ZERO};
    if (solid->type == TAC_SPHERE)
        return immersion_of_ball(solid->radius, up, level);
    tac_fixed size = largest_part(solid->core) + solid->radius;
    dipping sums = {.up = up, .tip = scale(up, divide(level, size)), .inverse_size = divide(TAC_ONE, size)};
    tac_visit_facets(solid, dip_facet, &sums);
    if (sums.under <= 0 || sums.whole <= 0)
        return (tac_immersion){0, TAC_ZERO};
    tac_vec3 centre = add(sums.tip, divide_limited(sums.moment, 4 * sums.under, 4 * TAC_ONE));
    return (tac_immersion){least(divide(sums.under, sums.whole), TAC_ONE), scale(centre, size)};
}

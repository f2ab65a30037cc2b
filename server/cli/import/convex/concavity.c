#include "import/convex/concavity.h"

enum { QUICK_SAMPLES = 24 };

static const double slack = 1.1;

typedef struct gauge {
    const cli_solid *solid;
    double tolerance, too_deep;
    cli_concavity found;
    uint32_t facet;     /* nearest to the last sample, and so a good guess for the next */
    point inner_centre; /* of the last ball that was found to be inside */
    double inner_radius;
} gauge;

static point centre_of(const cli_facet *patch)
{
    return times(plus(plus(patch->corners[0], patch->corners[1]), patch->corners[2]), 1.0 / 3);
}

static cli_facet face_of(const cli_mesh *hull, size_t index)
{
    const uint32_t *c = hull->triangles.items[index].corners;
    return (cli_facet){{hull->vertices.items[c[0]], hull->vertices.items[c[1]], hull->vertices.items[c[2]]}};
}

/* Returns an upper bound of the distance to the solid, which is negative well inside it. It is only as
 * tight as a patch of this radius needs. */
static double sample(gauge *measure, point at, double radius)
{
    double from_inner = norm(minus(at, measure->inner_centre)) - measure->inner_radius;
    if (measure->inner_radius > 0 && from_inner + radius <= measure->found.depth)
        return from_inner;
    double near_enough = most(0, measure->found.depth - radius);
    double distance = cli_solid_distance(measure->solid, at, near_enough, &measure->facet);
    if (distance <= near_enough)
        return distance;
    if (from_inner < 0 || cli_solid_contains(measure->solid, at)) {
        measure->inner_centre = at;
        measure->inner_radius = distance;
        return -distance;
    }
    if (distance > measure->found.depth)
        measure->found = (cli_concavity){distance, at};
    return distance;
}

static double harmless_depth(const gauge *measure)
{
    return slack * most(measure->found.depth, measure->tolerance);
}

/* Branch and bound. Distance changes no faster than position; and distance to one facet is convex, so over
 * a patch it is greatest at a corner. */
static void search_patch(gauge *measure, cli_facet patch)
{
    if (measure->found.depth > measure->too_deep)
        return;
    const point *c = patch.corners;
    point centre = centre_of(&patch);
    double radius = 0, from_facet = 0;
    int longest = 0;
    for (int k = 0; k < 3; k++) {
        radius = most(radius, norm(minus(c[k], centre)));
        if (norm(minus(c[(k + 1) % 3], c[k])) > norm(minus(c[(longest + 1) % 3], c[longest])))
            longest = k;
    }
    if (sample(measure, centre, radius) + radius <= harmless_depth(measure))
        return;
    for (int k = 0; k < 3; k++)
        from_facet =
            most(from_facet, cli_facet_distance(&measure->solid->facets.items[measure->facet], c[k]));
    if (from_facet <= harmless_depth(measure))
        return;
    point a = c[longest], b = c[(longest + 1) % 3], apex = c[(longest + 2) % 3];
    search_patch(measure, (cli_facet){{a, between(a, b, 0.5), apex}});
    search_patch(measure, (cli_facet){{between(a, b, 0.5), b, apex}});
}

static double area_of(const cli_mesh *hull, size_t index)
{
    cli_facet face = face_of(hull, index);
    return norm(triangle_normal(face.corners[0], face.corners[1], face.corners[2]));
}

cli_concavity cli_concavity_at_least(const cli_solid *solid, const cli_mesh *hull, double too_deep)
{
    gauge measure = {.solid = solid};
    double total = 0, due = 0.5;
    for (size_t i = 0; i < hull->triangles.count; i++)
        total += area_of(hull, i);
    for (size_t i = 0; i < hull->triangles.count && measure.found.depth <= too_deep; i++) {
        cli_facet face = face_of(hull, i);
        due += area_of(hull, i) / total * QUICK_SAMPLES;
        if (due >= 1)
            sample(&measure, centre_of(&face), 0);
        due -= floor(due);
    }
    return measure.found;
}

cli_concavity cli_concavity_of(const cli_solid *solid, const cli_mesh *hull, double tolerance,
                               double too_deep)
{
    gauge measure = {solid, tolerance, too_deep, .found = cli_concavity_at_least(solid, hull, too_deep)};
    for (size_t i = 0; i < hull->triangles.count; i++)
        search_patch(&measure, face_of(hull, i));
    return measure.found;
}

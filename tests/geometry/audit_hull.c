#include "audit.h"

static real3 vertex_at(const tac_hull *hull, uint32_t vertex)
{
    return real3_of(hull->vertices[vertex].position);
}

static uint32_t corner_of(const tac_hull *hull, const tac_hull_face *face, uint32_t corner)
{
    return hull->face_vertices[face->first + corner % face->count];
}

static real height_over(const tac_hull_face *face, real3 point)
{
    return inner(real3_of(face->normal), point) - real_of(face->offset);
}

/* As docs/geometry.md states it, for the longest hull of this radius. */
static real tolerance_of(const tac_hull *hull)
{
    real across = 2 * real_of(hull->outer_radius);
    return fmaxl(fminl(across / 65536 + 2e-6L, 0.00025L), across * 0x1p-26L);
}

static bool passes_through(const tac_hull *hull, const tac_hull_face *face, uint32_t a, uint32_t b,
                           uint32_t c)
{
    for (uint32_t i = 0; i < face->count; i++)
        if (corner_of(hull, face, i) == a)
            return corner_of(hull, face, i + 1) == b && corner_of(hull, face, i + 2) == c;
    return false;
}

static const char *flaw_in_lists(const tac_hull *hull)
{
    uint32_t edge_ends = 0, corners = 0;
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        const tac_hull_vertex *vertex = &hull->vertices[v];
        if (vertex->count < 3 || vertex->first != edge_ends)
            return "a vertex has under three edges, or its list is out of place";
        const uint16_t *neighbours = hull->neighbours + vertex->first;
        for (uint32_t i = 0; i < vertex->count; i++)
            if (!passes_through(hull, &hull->faces[hull->vertex_faces[vertex->first + i]],
                                neighbours[(i + 1) % vertex->count], v, neighbours[i]))
                return "a vertex's face does not lie between its neighbours";
        edge_ends += vertex->count;
    }
    for (uint32_t f = 0; f < hull->face_count; f++)
        corners += hull->faces[f].count;
    if (corners != edge_ends || hull->vertex_count + hull->face_count != edge_ends / 2 + 2)
        return "the counts are not those of a closed surface";
    return NULL;
}

static const char *flaw_in_face(const tac_hull *hull, const tac_hull_face *face)
{
    if (fabsl(norm(real3_of(face->normal)) - 1) > 1e-9L)
        return "a normal is not of unit length";
    if (face->offset < hull->inner_radius || hull->inner_radius <= 0)
        return "the inner radius is wrong";
    for (uint32_t i = 0; i < face->count; i++) {
        real3 a = vertex_at(hull, corner_of(hull, face, i)),
              b = vertex_at(hull, corner_of(hull, face, i + 1));
        real3 c = vertex_at(hull, corner_of(hull, face, i + 2));
        if (inner(real3_of(face->normal), outer(minus(b, a), minus(c, b))) <= 0)
            return "a face is not strictly convex";
        if (height_over(face, a) < -3 * tolerance_of(hull))
            return "a face is not flat";
    }
    return NULL;
}

/* Large hulls have a spread of their faces checked against everything, to keep the tests quick. */
static const char *flaw_in_planes(const tac_geometry *geometry)
{
    const tac_hull *hull = &geometry->hull;
    real rounding = 1e-9L * (1 + real_of(hull->outer_radius)), slack = 3 * tolerance_of(hull);
    for (uint32_t f = 0; f < hull->face_count; f += 1 + hull->face_count / 128) {
        for (uint32_t v = 0; v < hull->vertex_count; v++)
            if (height_over(&hull->faces[f], vertex_at(hull, v)) > rounding)
                return "a vertex is above a face";
        for (uint32_t i = 0; i < geometry->source.point_count; i++)
            if (height_over(&hull->faces[f],
                            real3_of(subtract(geometry->source.points[i], geometry->centre))) > slack)
                return "a point of the source is outside";
    }
    return NULL;
}

static bool is_farthest(const tac_hull *hull, tac_vec3 direction, uint32_t start)
{
    tac_wide top = wide_dot(direction, hull->vertices[tac_hull_support(hull, direction, start)].position);
    for (uint32_t v = 0; v < hull->vertex_count; v++)
        if (wide_dot(direction, hull->vertices[v].position) > top)
            return false;
    return true;
}

/* Face normals and their opposites make the ties and near ties on which a climb could stick. */
static const char *flaw_in_support(const tac_hull *hull)
{
    uint64_t dice = hull->vertex_count;
    for (int i = 0; i < 24; i++) {
        const tac_hull_face *face = &hull->faces[roll_below(&dice, hull->face_count)];
        uint32_t on_face = corner_of(hull, face, (uint32_t)i),
                 anywhere = roll_below(&dice, hull->vertex_count);
        if (!is_farthest(hull, face->normal, on_face) || !is_farthest(hull, negate(face->normal), on_face) ||
            !is_farthest(hull, vec3_of(times(roll_direction(&dice), ldexpl(2, -i))), anywhere))
            return "the support is not the farthest vertex";
    }
    return NULL;
}

static const char *flaw_in_extents(const tac_geometry *geometry)
{
    const tac_hull *hull = &geometry->hull;
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        tac_vec3 at = hull->vertices[v].position;
        if (wide_dot(at, at) > wide_product(hull->outer_radius, hull->outer_radius) ||
            !is_zero(subtract(at, within_each(at, geometry->half_extents))))
            return "a vertex is beyond the outer radius or the extents";
    }
    return hull->volume > 0 ? NULL : "there is no volume";
}

const char *flaw_in_hull(const tac_geometry *geometry)
{
    const tac_hull *hull = &geometry->hull;
    const char *flaw = flaw_in_lists(hull);
    for (uint32_t f = 0; f < hull->face_count && !flaw; f++)
        flaw = flaw_in_face(hull, &hull->faces[f]);
    flaw = flaw ? flaw : flaw_in_planes(geometry);
    flaw = flaw ? flaw : flaw_in_extents(geometry);
    return flaw ? flaw : flaw_in_support(hull);
}

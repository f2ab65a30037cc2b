#include "collision/narrow/support.h"

#define ROOT_HALF INT64_C(3037000500)

/* The unit vector across a cylinder's axis towards `direction`. Along the axis, any will do. */
static tac_vec3 outwards(tac_vec3 direction, tac_fixed least_tilt)
{
    direction.y = 0;
    return largest_part(direction) > least_tilt ? normalise(direction) : along_axis(0, TAC_ONE);
}

static tac_vec3 on_rim(const tac_solid *cylinder, tac_vec3 outward, tac_fixed end)
{
    return (tac_vec3){mul(outward.x, cylinder->core.x), with_sign_of(cylinder->core.y, end),
                      mul(outward.z, cylinder->core.x)};
}

static tac_vec3 corner_of_triangle(const tac_vec3 corners[3], tac_vec3 direction)
{
    int best = wide_dot(subtract(corners[1], corners[0]), direction) > 0;
    return corners[wide_dot(subtract(corners[2], corners[best]), direction) > 0 ? 2 : best];
}

tac_vec3 tac_support(const tac_solid *solid, tac_vec3 direction, uint32_t *hint)
{
    switch (solid->type) {
    case TAC_HULL:
        *hint = tac_hull_support(&solid->geometry->hull, direction, *hint);
        return solid->geometry->hull.vertices[*hint].position;
    case TAC_CYLINDER:
        return on_rim(solid, outwards(direction, 0), direction.y);
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
    case TAC_PLANE:
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    if (solid->type == TAC_TRIANGLE)
        return corner_of_triangle(solid->corners, direction);
    return (tac_vec3){with_sign_of(solid->core.x, direction.x), with_sign_of(solid->core.y, direction.y),
                      with_sign_of(solid->core.z, direction.z)};
}

static void face_of_hull(const tac_hull *hull, tac_vec3 direction, uint32_t *hint, tac_feature *feature)
{
    *hint = tac_hull_support(hull, direction, *hint);
    const tac_hull_vertex *vertex = &hull->vertices[*hint];
    const tac_hull_face *face = &hull->faces[hull->vertex_faces[vertex->first]];
    tac_wide best = wide_dot(face->normal, direction);
    for (uint32_t i = 1; i < vertex->count; i++) {
        const tac_hull_face *other = &hull->faces[hull->vertex_faces[vertex->first + i]];
        tac_wide alignment = wide_dot(other->normal, direction);
        if (alignment > best) {
            best = alignment;
            face = other;
        }
    }

    /* From the support on, so that thinning keeps it. */
    const uint16_t *loop = hull->face_vertices + face->first;
    uint32_t start = 0;
    while (start + 1 < face->count && loop[start] != *hint)
        start++;
    feature->normal = face->normal;
    feature->count = face->count < TAC_FEATURE_CORNERS ? face->count : TAC_FEATURE_CORNERS;
    for (uint32_t i = 0; i < feature->count; i++) {
        uint32_t at = start + (face->count > TAC_FEATURE_CORNERS ? i * face->count / TAC_FEATURE_CORNERS : i);
        feature->corners[i] = hull->vertices[loop[at < face->count ? at : at - face->count]].position;
    }
}

/* A cap is an octagon with a corner at its farthest point. */
static void feature_of_cylinder(const tac_solid *cylinder, tac_vec3 direction, tac_feature *feature)
{
    /* A cap that lies all but flat keeps one octagon, rather than one that turns with every rounding. */
    tac_vec3 outward = outwards(direction, TAC_ONE >> 12);
    if (magnitude(direction.y) < ROOT_HALF) {
        feature->count = 2;
        feature->corners[0] = on_rim(cylinder, outward, 1);
        feature->corners[1] = on_rim(cylinder, outward, -1);
        return;
    }
    feature->normal.y = with_sign_of(TAC_ONE, direction.y);
    feature->count = 8;
    for (int i = 0; i < 8; i++) {
        feature->corners[i] = on_rim(cylinder, outward, direction.y);
        outward = (tac_vec3){mul(outward.x - outward.z, ROOT_HALF), 0, mul(outward.x + outward.z, ROOT_HALF)};
    }
}

void tac_refine_cap(const tac_solid *cylinder, tac_vec3 point, tac_feature *cap)
{
    /* Round the rim from one side of the aim to the other, each corner halves or doubles the angle. */
    tac_vec3 aim = outwards(point, 0);
    tac_vec3 sides[2] = {{aim.z, 0, -aim.x}, {-aim.z, 0, aim.x}};
    tac_fixed end = cap->normal.y;
    cap->count = 16;
    cap->corners[0] = on_rim(cylinder, negate(aim), end);
    cap->corners[8] = on_rim(cylinder, aim, end);
    for (int side = 0; side < 2; side++) {
        tac_vec3 outward = sides[side];
        cap->corners[side ? 15 : 1] = on_rim(cylinder, scale(subtract(outward, aim), ROOT_HALF), end);
        for (int i = 2; i < 8; i++) {
            cap->corners[side ? 16 - i : i] = on_rim(cylinder, outward, end);
            outward = normalise(add(outward, aim));
        }
    }
}

static void face_of_box(tac_vec3 half_extents, tac_vec3 direction, tac_feature *feature)
{
    int axis = longest_axis(direction);
    feature->normal = along_axis(axis, with_sign_of(TAC_ONE, part(direction, axis)));
    feature->count = 4;
    for (int i = 0; i < 4; i++) {
        tac_vec3 *corner = &feature->corners[i];
        *corner = half_extents;
        *part_of(corner, axis) = with_sign_of(part(half_extents, axis), part(direction, axis));
        *part_of(corner, (axis + 1) % 3) *= i < 2 ? 1 : -1;
        *part_of(corner, (axis + 2) % 3) *= i == 0 || i == 3 ? 1 : -1;
    }
}

static void face_of_triangle(const tac_vec3 corners[3], tac_vec3 direction, tac_feature *feature)
{
    tac_vec3 normal = tac_triangle_normal(corners);
    feature->normal = wide_dot(normal, direction) < 0 ? negate(normal) : normal;
    feature->count = 3;
    memcpy(feature->corners, corners, 3 * sizeof(tac_vec3));
}

void tac_facing_feature(const tac_solid *solid, tac_vec3 direction, uint32_t *hint, tac_feature *feature)
{
    feature->normal = TAC_ZERO;
    switch (solid->type) {
    case TAC_HULL:
        face_of_hull(&solid->geometry->hull, direction, hint, feature);
        return;
    case TAC_CYLINDER:
        feature_of_cylinder(solid, direction, feature);
        return;
    case TAC_BOX:
        face_of_box(solid->core, direction, feature);
        return;
    case TAC_SPHERE:
    case TAC_CAPSULE:
        feature->count = solid->core.y > 0 ? 2 : 1;
        feature->corners[0] = solid->core;
        feature->corners[1] = negate(solid->core);
        return;
    case TAC_PLANE:
        feature->normal.y = TAC_ONE;
        feature->count = 0;
        feature->corners[0] = TAC_ZERO;
        return;
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break; /* these come a triangle at a time */
    }
    face_of_triangle(solid->corners, direction, feature);
}

/* The direction of a cross product, as exact as 62 bits can hold it. */
static tac_vec3 cross_direction(tac_vec3 a, tac_vec3 b)
{
    tac_wide parts[3] = {wide_product(a.y, b.z) - wide_product(a.z, b.y),
                         wide_product(a.z, b.x) - wide_product(a.x, b.z),
                         wide_product(a.x, b.y) - wide_product(a.y, b.x)};
    uint64_t high = 0;
    for (int i = 0; i < 3; i++)
        high |= (uint64_t)((parts[i] < 0 ? -parts[i] : parts[i]) >> 61);
    if (high == 0)
        return (tac_vec3){(tac_fixed)parts[0], (tac_fixed)parts[1], (tac_fixed)parts[2]};
    int excess = 64 - __builtin_clzll(high);
    return (tac_vec3){shifted_down(parts[0], excess), shifted_down(parts[1], excess),
                      shifted_down(parts[2], excess)};
}

tac_vec3 tac_triangle_normal(const tac_vec3 corners[3])
{
    tac_vec3 normal = cross_direction(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    return is_zero(normal) ? along_axis(1, TAC_ONE) : normalise(normal);
}

uint32_t tac_edges_beyond(const tac_vec3 corners[3], int axis, tac_vec3 point)
{
    int u = axis == 2 ? 0 : axis + 1, v = axis == 0 ? 2 : axis - 1;
    tac_fixed across[3], along[3];
    for (int i = 0; i < 3; i++) {
        across[i] = part_at(&corners[i], u) - part(point, u);
        along[i] = part_at(&corners[i], v) - part(point, v);
    }
    /* The three areas add up to the triangle's own, whose sign tells which way it winds. */
    tac_wide first = wide_product(across[0], along[1]) - wide_product(along[0], across[1]);
    tac_wide second = wide_product(across[1], along[2]) - wide_product(along[1], across[2]);
    tac_wide third = wide_product(across[2], along[0]) - wide_product(along[2], across[0]);
    if (first + second + third < 0)
        return (uint32_t)((first > 0) | (second > 0) << 1 | (third > 0) << 2);
    return (uint32_t)((first < 0) | (second < 0) << 1 | (third < 0) << 2);
}

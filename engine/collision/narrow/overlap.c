/* The depth of an overlap, by van den Bergen's expanding polytope. Which faces a new corner sees is decided
 * exactly, so the polytope stays convex and closed, whatever is flat or flush. */
#include "collision/narrow/difference.h"

enum { MOST_CORNERS = 48, MOST_FACES = 2 * MOST_CORNERS - 4 };

typedef struct face {
    tac_vec3 exact, normal; /* outwards: as the cross product gave it, and of unit length */
    int64_t distance;
    uint8_t corners[3];
} face;

typedef struct polytope {
    tac_corner corners[MOST_CORNERS];
    face faces[MOST_FACES];
    int corner_count, face_count;
} polytope;

static void add_face(polytope *shape, int a, int b, int c)
{
    tac_vec3 at = shape->corners[a].at;
    face *added = &shape->faces[shape->face_count++];
    added->exact = exact_cross(subtract(shape->corners[b].at, at), subtract(shape->corners[c].at, at));
    added->normal = normalise(added->exact);
    added->distance = exact_dot(added->normal, at);
    added->corners[0] = (uint8_t)a;
    added->corners[1] = (uint8_t)b;
    added->corners[2] = (uint8_t)c;
}

/* A direction, not zero, that is across the simplex; `attempt` 0 and 1 differ for a point or segment. */
static tac_vec3 across(const tac_simplex *simplex, int attempt)
{
    const tac_corner *corners = simplex->corners;
    if (simplex->count == 1)
        return along_axis((1 + attempt) % 3, TAC_ONE);
    tac_vec3 edge = subtract(corners[1].at, corners[0].at);
    if (simplex->count == 3)
        return exact_cross(edge, subtract(corners[2].at, corners[0].at));
    return exact_cross(edge, along_axis((longest_axis(edge) + 1 + attempt % 2) % 3, 1));
}

/* Adds a corner off the simplex's line or plane. If there is none the difference is flat, and `flat` is
 * a direction across it. */
static bool widen_simplex(tac_difference *difference, tac_simplex *simplex, tac_vec3 *flat)
{
    for (int attempt = 4 - simplex->count; attempt-- > 0;) {
        tac_vec3 exact = across(simplex, attempt);
        *flat = normalise(exact);
        for (int side = 0; side < 2; side++) {
            tac_corner corner = tac_farthest_corner(difference, side ? negate(*flat) : *flat);
            if (wide_dot(exact, subtract(corner.at, simplex->corners[0].at)) != 0) {
                simplex->corners[simplex->count++] = corner;
                return true;
            }
        }
    }
    return false;
}

static void start_polytope(polytope *shape, const tac_simplex *simplex)
{
    const tac_corner *corners = simplex->corners;
    tac_vec3 base =
        exact_cross(subtract(corners[1].at, corners[0].at), subtract(corners[2].at, corners[0].at));
    int b = wide_dot(base, subtract(corners[3].at, corners[0].at)) > 0 ? 2 : 1;
    int c = 3 - b;
    memcpy(shape->corners, corners, sizeof simplex->corners);
    shape->corner_count = 4;
    shape->face_count = 0;
    add_face(shape, 0, b, c);
    add_face(shape, b, 0, 3);
    add_face(shape, c, b, 3);
    add_face(shape, 0, c, 3);
}

/* Replaces the faces that the corner sees by a cone from their outline to it. */
static void expand(polytope *shape, const tac_corner *corner)
{
    uint64_t edges[MOST_CORNERS] = {0}; /* bit b of edges[a]: a face that is seen runs from a to b */
    for (int i = shape->face_count; i-- > 0;) {
        const uint8_t *corners = shape->faces[i].corners;
        if (wide_dot(shape->faces[i].exact, subtract(corner->at, shape->corners[corners[0]].at)) <= 0)
            continue;
        for (int k = 0; k < 3; k++)
            edges[corners[k]] |= UINT64_C(1) << corners[(k + 1) % 3];
        shape->faces[i] = shape->faces[--shape->face_count];
    }

    int apex = shape->corner_count++;
    shape->corners[apex] = *corner;
    for (int a = 0; a < apex; a++)
        for (uint64_t left = edges[a]; left != 0; left &= left - 1) {
            int b = __builtin_ctzll(left);
            if (!(edges[b] >> a & 1))
                add_face(shape, a, b, apex);
        }
}

static const face *nearest_face(const polytope *shape)
{
    const face *nearest = shape->faces;
    for (const face *each = nearest + 1; each < shape->faces + shape->face_count; each++)
        if (each->distance < nearest->distance)
            nearest = each;
    return nearest;
}

static bool point_on_face(const polytope *shape, const face *on, tac_vec3 *on_b)
{
    const tac_corner corners[3] = {shape->corners[on->corners[0]], shape->corners[on->corners[1]],
                                   shape->corners[on->corners[2]]};
    return tac_nearest_on_b(corners, 3, on_b);
}

static tac_gap gap_at(const tac_difference *difference, const polytope *shape, const face *nearest)
{
    tac_gap gap = {-off_grid(difference, nearest->distance), negate(nearest->normal), TAC_ZERO};
    if (point_on_face(shape, nearest, &gap.on_b))
        return gap;

    /* A flat side is several faces, and the nearest point is on just one of them. */
    for (const face *each = shape->faces; each < shape->faces + shape->face_count; each++) {
        tac_vec3 on_b;
        if (each->distance <= nearest->distance + 4 * difference->tolerance &&
            dot(each->normal, nearest->normal) > TAC_ONE - (TAC_ONE >> 12) &&
            point_on_face(shape, each, &on_b)) {
            gap.on_b = on_b;
            break;
        }
    }
    return gap;
}

tac_gap tac_find_overlap(tac_difference *difference, tac_simplex *simplex)
{
    tac_gap flat = {0};
    if (simplex->count < 4)
        tac_nearest_on_b(simplex->corners, simplex->count, &flat.on_b);
    while (simplex->count < 4)
        if (!widen_simplex(difference, simplex, &flat.normal))
            return flat;

    polytope shape;
    start_polytope(&shape, simplex);
    for (;;) {
        const face *nearest = nearest_face(&shape);
        tac_corner corner = tac_farthest_corner(difference, nearest->normal);
        int64_t depth = exact_dot(nearest->normal, corner.at);
        if (depth <= nearest->distance + difference->tolerance)
            return gap_at(difference, &shape, nearest);

        /* About a cylinder's axis every way out is nearly as short. This one at least leads all the way. */
        if (shape.corner_count == MOST_CORNERS) {
            tac_gap gap = gap_at(difference, &shape, nearest);
            gap.distance = -off_grid(difference, depth);
            return gap;
        }
        expand(&shape, &corner);
    }
}

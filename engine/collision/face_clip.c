#include "collision/face_clip.h"

/* Each of four cuts adds a corner at most, but rounding can dent a sliver, and a dent adds more. */
enum { MOST_CORNERS = 16 };

/* In the face's own terms: x and y across it, z the gap. */
typedef struct polygon {
    tac_vec3 corners[MOST_CORNERS];
    uint32_t count;
} polygon;

/* Keeps what has `sign` times its part along `axis` at or under `limit`. */
static void cut(const polygon *in, int axis, int sign, tac_fixed limit, polygon *out)
{
    out->count = 0;
    for (uint32_t i = 0, last = in->count - 1; i < in->count && out->count + 2 <= MOST_CORNERS; last = i++) {
        tac_vec3 from = in->corners[last];
        tac_vec3 to = in->corners[i];
        tac_fixed from_over = sign * part(from, axis) - limit;
        tac_fixed to_over = sign * part(to, axis) - limit;
        if ((from_over > 0) != (to_over > 0)) {
            tac_vec3 crossing = add_scaled(from, subtract(to, from), divide(from_over, from_over - to_over));
            *part_of(&crossing, axis) = sign * limit;
            out->corners[out->count++] = crossing;
        }
        if (to_over <= 0)
            out->corners[out->count++] = to;
    }
}

/* Twice the area of the triangle, with a sign for its winding. */
static tac_wide turn_of(tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    return wide_product(b.x - a.x, c.y - a.y) - wide_product(b.y - a.y, c.x - a.x);
}

/* Picks the deepest corner, the one farthest from it, and the one farthest to either side of those two.
 * Opposite corners come in turn, so that the solver's early points do not tip the body one way. */
static uint32_t pick_corners(const polygon *shape, tac_fixed slop, tac_vec3 picked[TAC_MAX_POINTS])
{
    const tac_vec3 *corners = shape->corners;
    tac_vec3 deepest = corners[0];
    for (uint32_t i = 1; i < shape->count; i++)
        if (corners[i].z < deepest.z - slop / 16)
            deepest = corners[i];

    tac_vec3 farthest = deepest;
    tac_wide longest = wide_product(slop / 4, slop / 4);
    uint32_t count = 1;
    for (uint32_t i = 0; i < shape->count; i++) {
        tac_vec3 span = subtract(corners[i], deepest);
        if (wide_dot(span, span) > longest) {
            longest = wide_dot(span, span);
            farthest = corners[i];
            count = 2;
        }
    }
    picked[0] = deepest;
    picked[1] = farthest;

    for (int side = -1; side <= 1; side += 2) {
        tac_wide widest = wide_product(slop / 16, rough_length(subtract(farthest, deepest)));
        uint32_t next = count;
        for (uint32_t i = 0; i < shape->count; i++) {
            tac_wide width = side * turn_of(deepest, farthest, corners[i]);
            if (width > widest) {
                widest = width;
                picked[next] = corners[i];
                count = next + 1;
            }
        }
    }
    return count;
}

void tac_clip_to_face(const tac_vec3 corners[4], tac_vec3 half_extents, int axis, tac_fixed facing,
                      const tac_encounter *encounter, tac_patch *patch)
{
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    tac_fixed level = with_sign_of(part(half_extents, axis), facing);
    polygon shape;
    polygon spare;
    shape.count = 4;
    for (int i = 0; i < 4; i++)
        shape.corners[i] = (tac_vec3){part(corners[i], u), part(corners[i], v),
                                      with_sign_of(part(corners[i], axis) - level, facing)};

    for (int across = 0; across < 2; across++) {
        /* A hair wider, so that flush sides do not split at every rounding. */
        tac_fixed limit = part(half_extents, across ? v : u) + encounter->slop / 256;
        cut(&shape, across, 1, limit, &spare);
        cut(&spare, across, -1, limit, &shape);
    }

    spare.count = 0;
    for (uint32_t i = 0; i < shape.count; i++)
        if (mul(shape.corners[i].z, magnitude(facing)) <= encounter->margin)
            spare.corners[spare.count++] = shape.corners[i];

    tac_vec3 picked[TAC_MAX_POINTS];
    patch->count = spare.count > 0 ? pick_corners(&spare, encounter->slop, picked) : 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        tac_patch_point *point = &patch->points[i];
        *part_of(&point->on_b, u) = picked[i].x;
        *part_of(&point->on_b, v) = picked[i].y;
        *part_of(&point->on_b, axis) = level + with_sign_of(picked[i].z, facing);
        point->gap = mul(picked[i].z, magnitude(facing));
    }
}

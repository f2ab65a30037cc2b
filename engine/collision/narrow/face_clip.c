#include "collision/narrow/face_clip.h"

#include "collision/narrow/outline.h"

/* Keeps what has `sign` times its part along `axis` at or under `limit`. Most cuts take nothing. */
static void cut(tac_outline **outline, tac_outline **spare, int axis, int sign, tac_fixed limit)
{
    tac_fixed excess[TAC_OUTLINE_CORNERS];
    bool any = false;
    for (uint32_t i = 0; i < (*outline)->count; i++) {
        excess[i] = sign * part_at(&(*outline)->corners[i], axis) - limit;
        any |= excess[i] > 0;
    }
    if (!any)
        return;
    tac_outline *result = *spare;
    tac_cut_outline(*outline, excess, result);
    *spare = *outline;
    *outline = result;
}

void tac_clip_to_face(const tac_vec3 corners[4], tac_vec3 half_extents, int axis, tac_fixed facing,
                      const tac_encounter *encounter, tac_patch *patch)
{
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    tac_fixed level = with_sign_of(part(half_extents, axis), facing);
    tac_outline outlines[2];
    tac_outline *outline = &outlines[0];
    tac_outline *spare = &outlines[1];
    outline->count = 4;
    /* A hair wider, so that flush sides do not split at every rounding. */
    const tac_fixed limits[2] = {part(half_extents, u) + encounter->slop / 256,
                                 part(half_extents, v) + encounter->slop / 256};
    bool overhangs = false;
    for (int i = 0; i < 4; i++) {
        tac_vec3 corner = outline->corners[i] =
            (tac_vec3){part_at(&corners[i], u), part_at(&corners[i], v),
                       with_sign_of(part_at(&corners[i], axis) - level, facing)};
        overhangs |= magnitude(corner.x) > limits[0] || magnitude(corner.y) > limits[1];
    }
    for (int side = 0; side < 4 && overhangs; side++)
        cut(&outline, &spare, side / 2, side % 2 ? -1 : 1, limits[side / 2]);

    uint32_t picked[TAC_MAX_POINTS];
    patch->count = tac_pick_corners(outline, encounter->margin, encounter->slop, picked);
    for (uint32_t i = 0; i < patch->count; i++) {
        tac_vec3 corner = outline->corners[picked[i]];
        tac_patch_point *point = &patch->points[i];
        *part_of(&point->on_b, u) = corner.x;
        *part_of(&point->on_b, v) = corner.y;
        *part_of(&point->on_b, axis) = level + with_sign_of(corner.z, facing);
        point->gap = mul(corner.z, magnitude(facing));
    }
}

#include "collision/narrow/outline.h"

tac_axes tac_axes_around(tac_vec3 normal)
{
    tac_vec3 first = normalise(cross(along_axis((longest_axis(normal) + 1) % 3, TAC_ONE), normal));
    return (tac_axes){{first, cross(normal, first), normal}};
}

void tac_cut_outline(const tac_outline *in, const tac_fixed excess[], tac_outline *out)
{
    /* A cut adds one corner at most, but rounding can dent a sliver, and a dent adds more. */
    out->count = 0;
    for (uint32_t i = 0, last = in->count - 1; i < in->count && out->count + 2 <= TAC_OUTLINE_CORNERS;
         last = i++) {
        bool retraced = in->count == 2 && i == 0;
        if ((excess[last] > 0) != (excess[i] > 0) && !retraced) {
            tac_vec3 from = in->corners[last];
            out->corners[out->count++] = add_scaled(from, subtract(in->corners[i], from),
                                                    divide(excess[last], excess[last] - excess[i]));
        }
        if (excess[i] <= 0)
            out->corners[out->count++] = in->corners[i];
    }
}

/* The deepest corner, the one farthest from it, and the one farthest to either side of those two.
 * Opposite corners come in turn, so that the solver's early points do not tip the body one way. */
uint32_t tac_pick_corners(const tac_outline *outline, tac_fixed widest, tac_fixed slop,
                          uint32_t picked[TAC_MAX_POINTS])
{
    const tac_vec3 *corners = outline->corners;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->count; i++)
        if (corners[i].z <= widest && (count == 0 || corners[i].z < corners[picked[0]].z - slop / 16)) {
            picked[0] = i;
            count = 1;
        }

    tac_wide longest = wide_product(slop / 4, slop / 4);
    for (uint32_t i = 0; i < outline->count && count > 0; i++) {
        tac_vec3 span = subtract(corners[i], corners[picked[0]]);
        if (corners[i].z <= widest && wide_dot(span, span) > longest) {
            longest = wide_dot(span, span);
            picked[1] = i;
            count = 2;
        }
    }

    if (count < 2)
        return count;

    tac_vec3 deepest = corners[picked[0]], farthest = corners[picked[1]];
    tac_wide narrowest = wide_product(slop / 16, rough_length(subtract(farthest, deepest)));
    tac_wide broadest[2] = {-narrowest, narrowest};
    uint32_t flanks[2] = {TAC_OUTLINE_CORNERS, TAC_OUTLINE_CORNERS};
    for (uint32_t i = 0; i < outline->count; i++) {
        if (corners[i].z > widest || i == picked[0] || i == picked[1])
            continue;
        tac_wide breadth = winding_of(deepest, farthest, corners[i]);
        if (breadth < broadest[0] || breadth > broadest[1]) {
            broadest[breadth > 0] = breadth;
            flanks[breadth > 0] = i;
        }
    }
    for (int side = 0; side < 2; side++)
        if (flanks[side] != TAC_OUTLINE_CORNERS)
            picked[count++] = flanks[side];
    return count;
}

uint32_t tac_pick_deepest(const tac_outline *outline, tac_fixed slop, uint32_t picked[TAC_MAX_POINTS],
                          uint32_t count)
{
    const tac_vec3 *corners = outline->corners;
    for (bool found = true; found && count < TAC_MAX_POINTS; count += found) {
        found = false;
        for (uint32_t i = 0; i < outline->count; i++) {
            bool better = !found || corners[i].z < corners[picked[count]].z;
            for (uint32_t k = 0; k < count && better; k++)
                better = rough_length(subtract(corners[i], corners[picked[k]])) > 2 * slop;
            if (better) {
                picked[count] = i;
                found = true;
            }
        }
    }
    return count;
}

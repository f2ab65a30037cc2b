/* Contact points seen along their normal: x and y are across it, and z is the gap. */
#pragma once

#include "math/rotation.h"
#include "state/objects.h"

enum { TAC_OUTLINE_CORNERS = 72 };

typedef struct tac_outline {
    uint32_t count;
    tac_vec3 corners[TAC_OUTLINE_CORNERS];
} tac_outline;

/* Two tangents and then the normal. */
tac_axes tac_axes_around(tac_vec3 normal);

/* Twice the area of the triangle, with a sign for its winding. */
static inline tac_wide winding_of(tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    return wide_product(b.x - a.x, c.y - a.y) - wide_product(b.y - a.y, c.x - a.x);
}

/* Keeps the part of a polygon or segment where `excess`, given for each corner, is not above 0. */
void tac_cut_outline(const tac_outline *in, const tac_fixed excess[], tac_outline *out);

/* Picks the corners that best span those whose gap is `widest` at most. Returns how many. */
uint32_t tac_pick_corners(const tac_outline *outline, tac_fixed widest, tac_fixed slop,
                          uint32_t picked[TAC_MAX_POINTS]);

/* Fills the places that are left with the deepest other corners that stand clear of those picked. */
uint32_t tac_pick_deepest(const tac_outline *outline, tac_fixed slop, uint32_t picked[TAC_MAX_POINTS],
                          uint32_t count);

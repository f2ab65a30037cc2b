#include "query/line.h"

enum { EXTRA_BITS = TAC_HEADING_BITS - 32 };

static int64_t fine_quotient(tac_fixed a, tac_root root)
{
    return (int64_t)(wide_product(a, root.inverse) >> (root.shift - EXTRA_BITS));
}

tac_vec3 tac_heading_of(tac_vec3 direction)
{
    tac_root root = tac_root_of(wide_dot(direction, direction));
    tac_line rough = {.heading = {fine_quotient(direction.x, root), fine_quotient(direction.y, root),
                                  fine_quotient(direction.z, root)}};

    /* The root is good to 38 bits. A step of Newton's method mends the length to the last. */
    const int64_t one = INT64_C(1) << TAC_HEADING_BITS;
    int64_t excess = from_heading_product(wide_dot(rough.heading, rough.heading)) - one;
    return travel_along(&rough, one - excess / 2);
}

/* `height` is of the origin over the boundary, and `rate` is how fast the line climbs. */
static void clip(tac_wide height, int64_t rate, tac_vec3 normal, tac_span *span)
{
    if (rate == 0) {
        if (height > 0)
            *span = TAC_EMPTY_SPAN;
        return;
    }
    tac_fixed crossing = divide_wide(-height * (INT64_C(1) << EXTRA_BITS), rate);
    if (rate > 0) {
        span->leave = least(span->leave, crossing);
    } else if (crossing > span->enter) {
        span->enter = crossing;
        span->normal = normal;
    }
}

void tac_clip_to_half_space(const tac_line *line, tac_vec3 normal, tac_fixed offset, tac_span *span)
{
    clip(wide_dot(normal, line->origin) - widen(offset), dot(normal, line->heading), normal, span);
}

void tac_clip_to_box(const tac_line *line, tac_vec3 low, tac_vec3 high, tac_span *span)
{
    for (int axis = 0; axis < 3 && !is_empty_span(span); axis++) {
        tac_fixed at = part(line->origin, axis);
        int64_t rate = part(line->heading, axis);
        clip(widen(at - part(high, axis)), rate, along_axis(axis, TAC_ONE), span);
        clip(widen(part(low, axis) - at), -rate, along_axis(axis, -TAC_ONE), span);
    }
}

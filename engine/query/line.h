/* A line, and the stretch of it that lies in a convex region. */
#pragma once

#include "math/rotation.h"

/* A heading is a unit vector with this many fraction bits: it strays by under a nanometre across the world,
 * where one in Q32.32 would stray by a millimetre. */
enum { TAC_HEADING_BITS = 60 };

typedef struct tac_line {
    tac_vec3 origin, heading;
} tac_line;

/* Distances along a line. It is empty once `enter` is past `leave`. */
typedef struct tac_span {
    tac_fixed enter, leave;
    tac_vec3 normal; /* where it enters; of any length */
} tac_span;

#define TAC_WHOLE_LINE ((tac_span){-TAC_HUGE, TAC_HUGE, {0, 0, 0}})
#define TAC_EMPTY_SPAN ((tac_span){TAC_HUGE, -TAC_HUGE, {0, 0, 0}})

static inline bool is_empty_span(const tac_span *span)
{
    return span->enter > span->leave;
}

/* A product with a heading, back in Q32.32. */
static inline tac_fixed from_heading_product(tac_wide product)
{
    return (tac_fixed)((product + (INT64_C(1) << (TAC_HEADING_BITS - 1))) >> TAC_HEADING_BITS);
}

static inline tac_vec3 travel_along(const tac_line *line, tac_fixed distance)
{
    return (tac_vec3){from_heading_product(wide_product(line->heading.x, distance)),
                      from_heading_product(wide_product(line->heading.y, distance)),
                      from_heading_product(wide_product(line->heading.z, distance))};
}

static inline tac_vec3 point_along(const tac_line *line, tac_fixed distance)
{
    return add(line->origin, travel_along(line, distance));
}

/* Where the line comes closest to a point. Rounded axes leave a turned heading up to 2^-29 off unit length,
 * which a second round makes up for. */
static inline tac_fixed distance_to_pass(const tac_line *line, tac_vec3 point)
{
    tac_fixed rough = from_heading_product(wide_dot(subtract(point, line->origin), line->heading));
    return rough + from_heading_product(wide_dot(subtract(point, point_along(line, rough)), line->heading));
}

/* How far along the line it takes to cover `length` at `rate`, which is in the format of a heading. */
static inline tac_fixed distance_to_cover(tac_fixed length, int64_t rate)
{
    return divide_wide(wide_product(length, INT64_C(1) << TAC_HEADING_BITS), rate);
}

/* Origin and heading go through the same rounded axes, so the error grows only with the distance from the
 * frame, not with the distance that the line has come. */
static inline tac_line line_in_frame(const tac_line *line, const tac_pose *frame)
{
    return (tac_line){into_frame(&frame->axes, subtract(line->origin, frame->position)),
                      into_frame(&frame->axes, line->heading)};
}

/* `direction` is not zero. */
tac_vec3 tac_heading_of(tac_vec3 direction);

/* Keeps what is at most `offset` along the unit `normal`. */
void tac_clip_to_half_space(const tac_line *line, tac_vec3 normal, tac_fixed offset, tac_span *span);
void tac_clip_to_box(const tac_line *line, tac_vec3 low, tac_vec3 high, tac_span *span);

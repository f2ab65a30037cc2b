/* A query under way.
 *
 * The trees decide only in which order shapes are met, and so how soon the horizon closes in. For an answer
 * to follow from the state alone, a test may use the horizon to skip what lies beyond it, but never as an
 * input to the numbers that it reports. */
#pragma once

#include <tactus/query.h>

#include "query/line.h"
#include "state/world.h"

enum { TAC_MOST_PROBES = 16 };

/* Boxes that stand in for shapes are grown by this, which is well over the tolerance of
 * collision/narrow/gap.h. */
#define TAC_PROBE_PADDING (TAC_ONE / 2048)

/* In units of tac_answer's work_left. */
enum { TAC_WORK_OF_BOX = 1, TAC_WORK_OF_RAY = 4, TAC_WORK_OF_GAP = 16, TAC_WORK_OF_SWEEP = 64 };

/* One of the query's own solids. */
typedef struct tac_probe {
    tac_solid solid;
    tac_pose pose;
} tac_probe;

typedef struct tac_search {
    tac_line line;      /* the heading is zero unless the query moves */
    tac_vec3 low, high; /* hold the probes, from the line's origin */
    tac_fixed reach;    /* the query's max_distance */
    tac_fixed horizon;  /* farther hits no longer matter; below 0 once nothing does */
    bool any_will_do;
    uint64_t work_left;
    const tac_probe *probes;
    uint32_t probe_count;
} tac_search;

/* A hit in the frame of its shape. */
typedef struct tac_touch {
    tac_fixed distance, depth;
    tac_vec3 point, normal;
    uint32_t triangle, material;
    bool inside;
} tac_touch;

#define TAC_NO_TOUCH ((tac_touch){.distance = TAC_HUGE, .triangle = TAC_NO_TRIANGLE})

/* Each replaces `best`, which starts as TAC_NO_TOUCH, if the shape is hit. */
typedef void tac_shape_test(tac_search *search, const tac_collider *shape, tac_touch *best);
tac_shape_test tac_test_ray, tac_test_sweep, tac_test_nearest;

void tac_cast_at_triangles(tac_search *search, const tac_geometry *geometry, const tac_line *line,
                           tac_touch *best);

static inline void spend(tac_search *search, uint64_t work)
{
    search->work_left -= work < search->work_left ? work : search->work_left;
    if (search->work_left == 0)
        search->horizon = -1;
}

static inline bool is_better_touch(const tac_touch *a, const tac_touch *b)
{
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->depth != b->depth ? a->depth > b->depth : a->triangle < b->triangle;
}

/* The farthest that a further touch of the same shape may be and still matter; below 0 if none can. */
static inline tac_fixed horizon_within_shape(const tac_search *search, const tac_touch *best)
{
    if (search->any_will_do && best->distance <= search->horizon)
        return -1;
    return least(search->horizon, best->distance);
}

/* The same as a tac_triangle_visitor returns it, for a travel of the whole reach. */
static inline tac_fixed share_of_interest(const tac_search *search, const tac_touch *best)
{
    tac_fixed horizon = horizon_within_shape(search, best);
    if (horizon < 0)
        return -1;
    return horizon >= search->reach ? TAC_ONE : least(divide(horizon, search->reach) + 1, TAC_ONE);
}

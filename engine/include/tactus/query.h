/* Queries: questions about a world that do not change it. docs/queries.md explains them.
 *
 * Start a query from its default. Any number of threads may query one world while nothing writes to it. */
#pragma once

#include <tactus/world.h>

typedef enum tac_query_type {
    TAC_QUERY_RAY = 1,
    TAC_QUERY_SWEEP = 2,
    TAC_QUERY_OVERLAP = 3,
    TAC_QUERY_CLOSEST_POINT = 4
} tac_query_type;

typedef enum tac_find {
    TAC_FIND_CLOSEST = 0,
    TAC_FIND_ANY = 1, /* only whether there is a hit, which is known as soon as one is met */
    TAC_FIND_ALL = 2  /* the closest hit of each shape */
} tac_find;

typedef struct tac_query {
    uint32_t size;
    tac_query_type type;
    tac_vec3 origin;
    tac_vec3 direction;      /* ray, sweep; of any length but zero */
    tac_fixed max_distance;  /* ray, sweep, closest point */
    tac_quat rotation;       /* sweep, overlap */
    const tac_shape *shapes; /* sweep, overlap: convex, and placed as in a body at `origin` and `rotation` */
    uint32_t shape_count;
    tac_find find;
    tac_filtering filtering; /* by default it is on `visibility` and blocks everything */
    tac_ref ignore_body;     /* a body to pass through; it need not exist */
    bool triggers;           /* also hit triggers, and shapes whose response is only to overlap */
} tac_query;

static inline tac_query tac_query_default(tac_query_type type)
{
    tac_query query;
    tac_schema_init(tac_query_schema(), type, &query, sizeof query);
    return query;
}

/* Everything that can be checked without a world. tac_world_query does this too. */
TAC_API tac_status tac_query_check(const tac_query *query, tac_error *error);

#define TAC_NO_TRIANGLE UINT32_MAX

/* Hits are ordered by rising distance, then falling depth, then body id and shape index. */
typedef struct tac_hit {
    tac_id body;
    const char *name;     /* of the body; NULL if it has none */
    const char *material; /* of the shape or its triangle; NULL if it names none */
    uint32_t shape;       /* its index in the body */
    uint32_t triangle;    /* of a mesh; of a height field, twice the cell's index plus 0 or 1 */
    tac_fixed distance;   /* 0 if `inside` */
    tac_fixed depth;      /* if `inside`, how far along `normal` the query must move to be out; 0 for a ray */
    tac_vec3 point;       /* on the shape; for a ray that starts inside, its origin */
    tac_vec3 normal;      /* from the shape towards the query */
    bool inside;          /* the query overlaps the shape where it starts */
} tac_hit;

typedef struct tac_answer {
    uint32_t size, hit_size;
    tac_hit *hits; /* the caller's room */
    uint32_t capacity;
    uint32_t count; /* how many were written: the first `capacity` in order, and none for TAC_FIND_ANY */
    uint32_t found; /* how many there are; at most 1 unless TAC_FIND_ALL */
    /* Each query takes from it, about one for each box or triangle that it looks at. How much a query takes
     * may differ between equal worlds, so leave it unlimited where the outcome feeds a simulation. */
    uint64_t work_left;
} tac_answer;

static inline tac_answer tac_answer_into(tac_hit *hits, uint32_t capacity)
{
    tac_answer answer = {sizeof answer, sizeof *hits, hits, capacity, 0, 0, UINT64_MAX};
    return answer;
}

/* Allocates nothing, so a hull among its shapes is named geometry or has been through tac_shape_build. Equal
 * states give equal answers. Refuses an unknown channel, profile or geometry with TAC_ERROR_NOT_FOUND, and
 * gives up with TAC_ERROR_LIMIT once `work_left` is spent; `found` is then 0. */
TAC_API tac_status tac_world_query(const tac_world *world, const tac_query *query, tac_answer *answer,
                                   tac_error *error);

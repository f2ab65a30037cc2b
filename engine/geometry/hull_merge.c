/* Gathers a hull's triangles into faces. A face starts from the largest triangle that is left, and takes on a
 * neighbour only if it then is still flat and strictly convex. No vertex moves or goes, so whatever is
 * merged, the surface stays whole. */
#include "base/sort.h"
#include "geometry/hull_draft.h"

static void find_vertices(tac_hull_draft *draft)
{
    for (uint32_t i = 0; i < draft->point_count; i++)
        draft->points[i].edge = TAC_NONE;
    for (uint32_t edge = 0; edge < 3 * draft->triangle_count; edge++)
        if (!is_vacant(draft, edge / 3)) {
            tac_draft_point *point = &draft->points[draft->edges[edge].start];
            point->edge = edge;
            point->degree++;
        }
}

static bool is_greater(const void *a, const void *b)
{
    return *(const uint32_t *)a > *(const uint32_t *)b;
}

enum { TRIANGLE_BITS = 13, TRIANGLE_MASK = (1 << TRIANGLE_BITS) - 1, AREA_BITS = 12 };

/* Ranks an area by its size in bits, and then by its leading bits. */
static uint32_t rank_of(tac_vec3 area)
{
    uint64_t size = (uint64_t)length(area);
    int bits = bit_length(size);
    return (uint32_t)bits << AREA_BITS | (uint32_t)(size << ((64 - bits) & 63) >> (64 - AREA_BITS));
}

/* Lists the triangles in `queue`, each under its rank, the largest first. */
static uint32_t rank_triangles(tac_hull_draft *draft)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->triangle_count; i++)
        if (!is_vacant(draft, i))
            draft->queue[count++] = rank_of(area_of(draft, i)) << TRIANGLE_BITS | i;
    sort_items(draft->queue, count, sizeof *draft->queue, draft->edge_list, is_greater);
    return count;
}

/* And within 41° of `normal`. A face's mean normal is then as near, so it too sees a turn to the left. */
static bool turns_left(tac_vec3 normal, tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    tac_vec3 area = area_between(a, b, c);
    return wide_dot(normal, area) > wide_product(length(area), TAC_FRACTION(3, 4));
}

/* The point before the start of an edge, on the border of its face. */
static tac_vec3 point_before(const tac_hull_draft *draft, uint32_t edge)
{
    edge = previous_edge(edge);
    while (is_inner(draft, edge))
        edge = previous_edge(draft->edges[edge].twin);
    return start_of(draft, edge);
}

/* Whether the face that grew from `seed` can take the triangle beyond an edge of its border. */
static bool can_cross(const tac_hull_draft *draft, const tac_draft_triangle *seed, uint32_t edge)
{
    uint32_t twin = draft->edges[edge].twin;
    tac_vec3 tip = start_of(draft, previous_edge(twin));
    if (draft->triangles[twin / 3].face != TAC_NONE ||
        seed->offset - grid_dot(seed->normal, tip) > draft->tolerance << 32)
        return false;
    if (draft->points[draft->edges[edge].start].degree <= 3 ||
        draft->points[draft->edges[twin].start].degree <= 3)
        return false;

    tac_vec3 start = start_of(draft, edge), end = start_of(draft, twin);
    tac_vec3 after = start_of(draft, next_edge(next_on_border(draft, edge)));
    return turns_left(seed->normal, point_before(draft, edge), start, tip) &&
           turns_left(seed->normal, start, tip, end) && turns_left(seed->normal, tip, end, after);
}

static void grow_face(tac_hull_draft *draft, uint32_t seed)
{
    uint32_t face = draft->face_count++;
    draft->triangles[seed].face = face;
    uint32_t count = 0;
    for (uint32_t side = 0; side < 3; side++)
        draft->edge_list[count++] = 3 * seed + side;

    while (count > 0) {
        uint32_t edge = draft->edge_list[--count];
        if (!can_cross(draft, &draft->triangles[seed], edge))
            continue;
        uint32_t twin = draft->edges[edge].twin;
        draft->triangles[twin / 3].face = face;
        draft->points[draft->edges[edge].start].degree--;
        draft->points[draft->edges[twin].start].degree--;
        draft->edge_list[count++] = next_edge(twin);
        draft->edge_list[count++] = previous_edge(twin);
    }
}

void tac_merge_faces(tac_hull_draft *draft)
{
    find_vertices(draft);
    uint32_t count = rank_triangles(draft);
    for (uint32_t i = 0; i < count; i++)
        if (draft->triangles[draft->queue[i] & TRIANGLE_MASK].face == TAC_NONE)
            grow_face(draft, draft->queue[i] & TRIANGLE_MASK);
}

/* Wraps a cloud of points in triangles, adding one corner at a time as Quickhull does (Barber, Dobkin and
 * Huhdanpaa, 1996).
 *
 * Which triangles a new corner sees is decided exactly, so the surface is always closed and convex. The
 * tolerance only decides which points are worth adding. Each point and each corner costs one pass over the
 * points and the triangles, so no input takes more than quadratic time. */
#include <tactus/internal/errors.h>

#include "geometry/hull_draft.h"

/* A cloud is flat if it is thinner than this, or than 2^-18 of its length. */
#define THINNEST TAC_FRACTION(1, 100000)

/* The tolerance is 2^-16 of the length, which covers 32-bit floats, plus a margin for six decimals. */
#define DECIMAL_MARGIN TAC_FRACTION(2, 1000000)
#define WIDEST_TOLERANCE TAC_FRACTION(1, 4000)

/* Four corners that span the cloud. Corner i + 1 stands `heights[i]` steps from corner 0, along `axes[i]`. */
typedef struct simplex {
    uint32_t corners[4];
    tac_vec3 axes[3];
    int64_t heights[3];
} simplex;

/* A corner far along `direction`, where some point stands `height` steps above the surface.
 *
 * The farthest point will not do: where an edge or a face lies square to the direction, rounding decides
 * which of its points that is. Adding up to a quarter of the height for being far from the middle makes the
 * score strictly convex, so a true corner wins, and it is still well above the surface. */
static uint32_t find_corner(const tac_hull_draft *draft, tac_vec3 direction, int64_t height)
{
    uint32_t best = 0;
    int64_t best_score = INT64_MIN;
    for (uint32_t i = 0; i < draft->point_count; i++) {
        int64_t score = grid_dot(direction, draft->points[i].position) + height * draft->points[i].roundness;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* What is left of `offset` without its parts along the first `count` axes. */
static tac_vec3 beyond_axes(const simplex *frame, int count, tac_vec3 offset)
{
    for (int i = 0; i < count; i++)
        offset = add_scaled(offset, frame->axes[i], -dot(offset, frame->axes[i]));
    return offset;
}

/* The longest offset from `base` that is square to the first `count` axes. */
static tac_vec3 farthest_offset(const tac_hull_draft *draft, const simplex *frame, int count, tac_vec3 base)
{
    tac_vec3 best = TAC_ZERO;
    for (uint32_t i = 0; i < draft->point_count; i++) {
        tac_vec3 offset = beyond_axes(frame, count, subtract(draft->points[i].position, base));
        if (grid_dot(offset, offset) > grid_dot(best, best))
            best = offset;
    }
    return best;
}

static uint32_t corner_beyond(const tac_hull_draft *draft, tac_vec3 offset)
{
    return is_zero(offset) ? 0 : find_corner(draft, normalise(offset), length(offset));
}

/* Square to the axes before it, though rounding has left `offset` a step or two off. */
static tac_vec3 next_axis(const simplex *frame, int count, tac_vec3 offset)
{
    return normalise(beyond_axes(frame, count, normalise(offset)));
}

/* Returns in how many dimensions the cloud reaches farther than `thinnest` steps. */
static int span_cloud(const tac_hull_draft *draft, int64_t thinnest, simplex *frame)
{
    frame->corners[0] = corner_beyond(draft, farthest_offset(draft, frame, 0, TAC_ZERO));
    tac_vec3 base = draft->points[frame->corners[0]].position;
    for (int i = 0; i < 3; i++) {
        tac_vec3 farthest = farthest_offset(draft, frame, i, base);
        if (is_shorter(farthest, thinnest))
            return i;
        frame->corners[i + 1] = find_corner(draft, next_axis(frame, i, farthest), length(farthest));
        tac_vec3 offset =
            beyond_axes(frame, i, subtract(draft->points[frame->corners[i + 1]].position, base));
        frame->axes[i] = next_axis(frame, i, offset);
        frame->heights[i] = length(offset);
    }
    return 3;
}

/* The square of each point's distance from the middle, with the cloud stretched to fill a cube, so that the
 * short edges of a rod count for as much as the long ones. */
static void measure_roundness(tac_hull_draft *draft, const simplex *frame)
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = INT64_MAX, high = INT64_MIN;
        for (uint32_t i = 0; i < draft->point_count; i++) {
            low = least(low, grid_dot(frame->axes[axis], draft->points[i].position));
            high = most(high, grid_dot(frame->axes[axis], draft->points[i].position));
        }
        for (uint32_t i = 0; i < draft->point_count; i++) {
            int64_t along = grid_dot(frame->axes[axis], draft->points[i].position) - (low + high) / 2;
            tac_fixed share = along / (((high - low) >> 32) + 1);
            draft->points[i].roundness += mul(share, share) / 3;
        }
    }
}

static tac_status refuse_cloud(const tac_hull_draft *draft, int dimensions, int64_t thinnest,
                               tac_error *error)
{
    static const char causes[3][32] = {"at one place", "on one line", "in one plane"};
    return tac_fail(error, TAC_ERROR_INVALID, "points",
                    "are all %s, to within %U µm, so the hull is flat and has no volume; give it some "
                    "thickness, or use a box, or a mesh on a static body",
                    causes[dimensions], (uint64_t)mul(thinnest << draft->shift, 1000000));
}

static uint32_t add_triangle(tac_hull_draft *draft, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t index = draft->vacant_count ? draft->vacant[--draft->vacant_count] : draft->triangle_count++;
    tac_draft_edge *edges = &draft->edges[3 * (size_t)index];
    edges[0].start = a;
    edges[1].start = b;
    edges[2].start = c;
    tac_vec3 normal = normalise(area_of(draft, index));
    draft->triangles[index] =
        (tac_draft_triangle){normal, grid_dot(normal, draft->points[a].position), TAC_NONE};
    return index;
}

static void join(tac_hull_draft *draft, uint32_t edge, uint32_t twin)
{
    draft->edges[edge].twin = twin;
    draft->edges[twin].twin = edge;
}

static bool sees(const tac_hull_draft *draft, uint32_t point, uint32_t triangle)
{
    tac_vec3 offset = subtract(draft->points[point].position, start_of(draft, 3 * triangle));
    return wide_dot(area_of(draft, triangle), offset) > 0;
}

static void vacate(tac_hull_draft *draft, uint32_t triangle)
{
    draft->triangles[triangle].offset = INT64_MAX;
    draft->vacant[draft->vacant_count++] = triangle;
}

/* Removes the triangles that the point sees, from `first` outwards. Lists the edges of those that are left
 * around the hole, and returns how many there are. */
static uint32_t open_hole(tac_hull_draft *draft, uint32_t point, uint32_t first)
{
    uint32_t rim_count = 0;
    uint32_t next = draft->vacant_count;
    for (vacate(draft, first); next < draft->vacant_count; next++)
        for (uint32_t side = 0; side < 3; side++) {
            uint32_t twin = draft->edges[3 * draft->vacant[next] + side].twin;
            if (is_vacant(draft, twin / 3))
                continue;
            if (sees(draft, point, twin / 3))
                vacate(draft, twin / 3);
            else
                draft->edge_list[rim_count++] = twin;
        }
    return rim_count;
}

/* Closes the hole with a fan of triangles. Meanwhile each point of the rim notes the edge up to the apex. */
static void add_corner(tac_hull_draft *draft, uint32_t apex, uint32_t seen)
{
    uint32_t rim_count = open_hole(draft, apex, seen);
    for (uint32_t i = 0; i < rim_count; i++) {
        uint32_t rim = draft->edge_list[i];
        uint32_t start = draft->edges[rim].start;
        uint32_t base = 3 * add_triangle(draft, draft->edges[next_edge(rim)].start, start, apex);
        join(draft, base, rim);
        draft->points[start].edge = base + 1;
    }
    for (uint32_t i = 0; i < rim_count; i++) {
        uint32_t base = draft->edges[draft->edge_list[i]].twin;
        join(draft, base + 2, draft->points[draft->edges[base].start].edge);
    }
}

/* Two triangles back to back are a closed surface, and the fourth corner sees one of them. */
static void add_tetrahedron(tac_hull_draft *draft, const uint32_t corners[4])
{
    add_triangle(draft, corners[0], corners[1], corners[2]);
    add_triangle(draft, corners[0], corners[2], corners[1]);
    for (uint32_t edge = 0; edge < 3; edge++)
        join(draft, edge, 5 - edge);
    add_corner(draft, corners[3], sees(draft, corners[3], 0) ? 0 : 1);
}

/* The triangle that the point is highest above, if by more than the tolerance, and that height in steps. */
static uint32_t triangle_under(const tac_hull_draft *draft, tac_vec3 position, int64_t *height)
{
    uint32_t best = TAC_NONE;
    int64_t highest = draft->tolerance << 32;
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        const tac_draft_triangle *triangle = &draft->triangles[i];
        int64_t along = grid_dot(triangle->normal, position);
        if (along - highest > triangle->offset) {
            best = i;
            highest = along - triangle->offset;
        }
    }
    *height = highest >> 32;
    return best;
}

/* A share of the thickness keeps the volume right for thin hulls, and eight steps outweigh all rounding. */
static int64_t choose_tolerance(const tac_hull_draft *draft, const simplex *frame)
{
    int64_t tolerance = (frame->heights[0] >> 16) + (DECIMAL_MARGIN >> draft->shift);
    return most(8, least(tolerance, least(WIDEST_TOLERANCE >> draft->shift, frame->heights[2] >> 11)));
}

tac_status tac_wrap_points(tac_hull_draft *draft, tac_error *error)
{
    simplex frame = {0};
    int64_t thinnest =
        most(THINNEST >> draft->shift, length(farthest_offset(draft, &frame, 0, TAC_ZERO)) >> 17);
    int dimensions = span_cloud(draft, thinnest, &frame);
    if (dimensions == 3) {
        measure_roundness(draft, &frame);
        dimensions = span_cloud(draft, thinnest / 8, &frame);
    }
    if (dimensions < 3)
        return refuse_cloud(draft, dimensions, thinnest, error);

    draft->tolerance = choose_tolerance(draft, &frame);
    add_tetrahedron(draft, frame.corners);
    for (uint32_t i = 0; i < draft->point_count;) {
        int64_t height = 0;
        uint32_t under = triangle_under(draft, draft->points[i].position, &height);
        if (under == TAC_NONE)
            i++;
        else
            add_corner(draft, find_corner(draft, draft->triangles[under].normal, height), under);
    }
    return TAC_OK;
}

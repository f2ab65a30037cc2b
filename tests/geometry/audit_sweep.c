#include <stdlib.h>
#include <string.h>

#include "audit.h"

#define NO_TOUCH 2.0L

typedef struct interval {
    real from, to;
} interval;

/* Keeps the times at which the box's shadow on `axis` meets the triangle's. */
static void narrow(interval *touching, const tac_box_sweep *sweep, const real3 corners[3], real3 axis)
{
    real a = inner(axis, corners[0]), b = inner(axis, corners[1]), c = inner(axis, corners[2]);
    real reach = inner((real3){fabsl(axis.x), fabsl(axis.y), fabsl(axis.z)}, real3_of(sweep->half_extents));
    real low = (a < b ? a : b) < c ? (a < b ? a : b) : c, high = (a > b ? a : b) > c ? (a > b ? a : b) : c;
    real speed = inner(axis, real3_of(sweep->travel));
    if (speed == 0) {
        if (low - reach > 0 || high + reach < 0)
            touching->from = NO_TOUCH;
        return;
    }
    real from = (speed > 0 ? low - reach : high + reach) / speed;
    real to = (speed > 0 ? high + reach : low - reach) / speed;
    touching->from = from > touching->from ? from : touching->from;
    touching->to = to < touching->to ? to : touching->to;
}

real first_touch(const tac_box_sweep *sweep, const tac_vec3 corners[3])
{
    const real3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    real3 around[3], edges[3];
    for (int i = 0; i < 3; i++) {
        around[i] = minus(real3_of(corners[i]), real3_of(sweep->centre));
        edges[i] = real3_of(subtract(corners[(i + 1) % 3], corners[i]));
    }
    interval touching = {0, 1};
    for (int i = 0; i < 3; i++)
        narrow(&touching, sweep, around, axes[i]);
    for (int i = 0; i < 9 && touching.from <= touching.to; i++)
        narrow(&touching, sweep, around, outer(axes[i / 3], edges[i % 3]));
    narrow(&touching, sweep, around, outer(edges[0], edges[1]));
    return touching.from <= touching.to ? touching.from : NO_TOUCH;
}

static uint32_t count_triangles(const tac_geometry_source *source)
{
    return source->type == TAC_MESH ? source->triangle_count : 2 * (source->rows - 1) * (source->columns - 1);
}

static tac_vec3 source_corner(const tac_geometry_source *source, uint32_t index, uint32_t corner)
{
    static const uint32_t down[2][3] = {{0, 1, 0}, {1, 0, 1}}, across[2][3] = {{0, 0, 1}, {1, 1, 0}};
    if (source->type == TAC_MESH)
        return source->points[source->triangles[3 * index + corner]];
    uint32_t row = index / 2 / (source->columns - 1) + down[index % 2][corner];
    uint32_t column = index / 2 % (source->columns - 1) + across[index % 2][corner];
    return (tac_vec3){column * source->spacing_x, source->heights[row * source->columns + column],
                      row * source->spacing_z};
}

static tac_triangle source_triangle(const tac_geometry *geometry, uint32_t index)
{
    const tac_geometry_source *source = &geometry->source;
    tac_triangle triangle = {.index = index};
    if (source->materials)
        triangle.material = source->materials[source->type == TAC_MESH ? index : index / 2];
    for (uint32_t corner = 0; corner < 3; corner++)
        triangle.corners[corner] = subtract(source_corner(source, index, corner), geometry->centre);
    return triangle;
}

static bool is_surface(const tac_triangle *triangle)
{
    tac_vec3 a = subtract(triangle->corners[1], triangle->corners[0]);
    tac_vec3 b = subtract(triangle->corners[2], triangle->corners[1]);
    for (int i = 0, j = 2; i < 3; j = i++)
        if (wide_product(part(a, i), part(b, j)) != wide_product(part(a, j), part(b, i)))
            return triangle->material != TAC_HOLE;
    return false;
}

typedef struct log_book {
    const tac_geometry *geometry;
    const tac_box_sweep *sweep;
    bool *visited;
    real nearest;
    const char *flaw;
} log_book;

static tac_fixed note_visit(void *context, const tac_triangle *triangle)
{
    log_book *book = context;
    tac_triangle expected = source_triangle(book->geometry, triangle->index);
    if (memcmp(&expected, triangle, sizeof expected) != 0 || !is_surface(triangle))
        book->flaw = "a triangle is not the source's, is a hole or has no area";
    if (book->visited[triangle->index])
        book->flaw = "a triangle is visited twice";
    book->visited[triangle->index] = true;
    return TAC_ONE;
}

static tac_fixed note_nearest(void *context, const tac_triangle *triangle)
{
    log_book *book = context;
    book->nearest = fminl(book->nearest, first_touch(book->sweep, triangle->corners));
    return fixed_of(fminl(book->nearest, 1));
}

static bool has_visited_twin(const log_book *book, const tac_triangle *triangle)
{
    for (uint32_t i = 0; i < triangle->index; i++) {
        tac_triangle other = source_triangle(book->geometry, i);
        for (int turn = 0; turn < 3 && book->visited[i]; turn++) {
            tac_vec3 corners[3] = {other.corners[turn], other.corners[(turn + 1) % 3],
                                   other.corners[(turn + 2) % 3]};
            if (memcmp(corners, triangle->corners, sizeof corners) == 0)
                return true;
        }
    }
    return false;
}

const char *flaw_in_sweep(const tac_geometry *geometry, const tac_box_sweep *sweep)
{
    uint32_t count = count_triangles(&geometry->source);
    log_book book = {geometry, sweep, calloc(count, sizeof(bool)), NO_TOUCH, NULL};
    if (!book.visited)
        return "the audit is out of memory";
    tac_visit_triangles(geometry, sweep, note_visit, &book);
    tac_visit_triangles(geometry, sweep, note_nearest, &book);

    for (uint32_t i = 0; i < count && !book.flaw; i++) {
        tac_triangle triangle = source_triangle(geometry, i);
        real touch = is_surface(&triangle) ? first_touch(sweep, triangle.corners) : NO_TOUCH;
        if (touch <= 1 && !book.visited[i] && !has_visited_twin(&book, &triangle))
            book.flaw = "a triangle that is touched is not visited";
        if (book.visited[i] && touch < book.nearest)
            book.flaw = "a shortened sweep misses the first triangle";
    }
    free(book.visited);
    return book.flaw;
}

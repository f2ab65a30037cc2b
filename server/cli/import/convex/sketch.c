#include "import/convex/sketch.h"

#include "import/convex/hull.h"
#include "import/convex/piece.h"
#include "import/memory.h"

enum { FINEST_GRID = 32 };

/* Gives flat pieces a volume, so that their cuts too can be compared. */
static const double trial_thickness = 1e-3;

typedef struct grid {
    box bounds;
    point per_length;
    size_t size;
    uint32_t *numbers; /* of each cell's vertex, from 1 */
} grid;

static uint32_t *cell_at(const grid *cells, point at)
{
    point from = minus(at, cells->bounds.low);
    size_t x = (size_t)(from.x * cells->per_length.x), y = (size_t)(from.y * cells->per_length.y);
    return &cells->numbers[(x * cells->size + y) * cells->size + (size_t)(from.z * cells->per_length.z)];
}

/* A cell keeps its outermost corner, so that the hull shrinks little. */
static grid fill_grid(const cli_facet_list *facets, box bounds, size_t size, point_list *vertices)
{
    point sides = plus(minus(bounds.high, bounds.low), (point){CLI_ON_PLANE, CLI_ON_PLANE, CLI_ON_PLANE});
    grid cells = {bounds, times((point){1 / sides.x, 1 / sides.y, 1 / sides.z}, (double)size), size,
                  cli_allocate(size * size * size, sizeof(uint32_t))};
    point centre = box_centre(bounds);
    vertices->count = 0;
    if (!TAC_LIST_RESERVE(*vertices, size * size * size))
        cli_exit_out_of_memory();
    for (size_t i = 0; i < 3 * facets->count; i++) {
        point at = facets->items[i / 3].corners[i % 3];
        uint32_t *number = cell_at(&cells, at);
        if (*number == 0) {
            vertices->items[vertices->count++] = at;
            *number = (uint32_t)vertices->count;
        }
        point *kept = &vertices->items[*number - 1];
        if (dot(minus(at, centre), minus(at, centre)) > dot(minus(*kept, centre), minus(*kept, centre)))
            *kept = at;
    }
    return cells;
}

/* Keeps the triangles that bring a new edge, or a vertex that stands alone. */
static void connect(cli_sketch *sketch, const cli_facet_list *facets, const grid *cells)
{
    size_t count = sketch->mesh.vertices.count;
    bool *joined = cli_allocate(count * count, sizeof *joined);
    for (size_t i = 0; i < facets->count; i++) {
        cli_triangle triangle;
        for (int k = 0; k < 3; k++)
            triangle.corners[k] = *cell_at(cells, facets->items[i].corners[k]) - 1;
        bool is_new = false;
        for (int k = 0; k < 3; k++) {
            cli_edge edge = {triangle.corners[k], triangle.corners[(k + 1) % 3]};
            if (joined[edge.from * count + edge.to])
                continue;
            is_new = joined[edge.from * count + edge.to] = joined[edge.to * count + edge.from] = true;
            APPEND(sketch->edges, edge);
        }
        if (is_new)
            APPEND(sketch->mesh.triangles, triangle);
    }
    free(joined);
}

cli_sketch cli_sketch_of(const cli_facet_list *facets, size_t most_points)
{
    box bounds = empty_box();
    for (size_t i = 0; i < 3 * facets->count; i++)
        bounds = box_with(bounds, facets->items[i / 3].corners[i % 3]);
    cli_sketch sketch = {0};
    grid cells = fill_grid(facets, bounds, FINEST_GRID, &sketch.mesh.vertices);
    while (sketch.mesh.vertices.count > most_points) {
        double share = sqrt((double)most_points / (double)sketch.mesh.vertices.count);
        free(cells.numbers);
        cells = fill_grid(facets, bounds, (size_t)most(2, (double)cells.size * share), &sketch.mesh.vertices);
    }
    connect(&sketch, facets, &cells);
    free(cells.numbers);
    return sketch;
}

void cli_sketch_free(cli_sketch *sketch)
{
    cli_mesh_free(&sketch->mesh);
    free(sketch->edges.items);
}

cli_facet_list cli_sketch_facets(const cli_sketch *sketch)
{
    cli_facet_list facets = {0};
    const point *vertices = sketch->mesh.vertices.items;
    for (size_t i = 0; i < sketch->mesh.triangles.count; i++) {
        const uint32_t *c = sketch->mesh.triangles.items[i].corners;
        APPEND(facets, ((cli_facet){{vertices[c[0]], vertices[c[1]], vertices[c[2]]}}));
    }
    return facets;
}

typedef struct placing {
    double height;
    int side;
    bool in_half[2];
} placing;

/* A vertex on the plane goes where its triangles go, as in cli_split_facets. */
static placing *place_vertices(const cli_mesh *mesh, plane cut)
{
    placing *places = cli_allocate(mesh->vertices.count, sizeof *places);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        places[i].height = height_over(cut, mesh->vertices.items[i]);
        places[i].side = cli_side_of(places[i].height);
    }
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        bool above = places[c[0]].side > 0 || places[c[1]].side > 0 || places[c[2]].side > 0;
        bool below = !above || places[c[0]].side < 0 || places[c[1]].side < 0 || places[c[2]].side < 0;
        for (int k = 0; k < 3; k++) {
            places[c[k]].in_half[0] |= below && places[c[k]].side <= 0;
            places[c[k]].in_half[1] |= above && places[c[k]].side >= 0;
        }
    }
    return places;
}

static double volume_of_half(const cli_sketch *sketch, const placing *places, int half)
{
    const point *vertices = sketch->mesh.vertices.items;
    point *points = cli_allocate(sketch->mesh.vertices.count + sketch->edges.count, sizeof *points);
    size_t count = 0;
    for (size_t i = 0; i < sketch->mesh.vertices.count; i++)
        if (places[i].in_half[half])
            points[count++] = vertices[i];
    for (size_t i = 0; i < sketch->edges.count; i++) {
        cli_edge edge = sketch->edges.items[i];
        const placing *from = &places[edge.from], *to = &places[edge.to];
        if (from->side * to->side < 0)
            points[count++] =
                between(vertices[edge.from], vertices[edge.to], from->height / (from->height - to->height));
    }
    cli_hull hull = cli_hull_of(points, count, SIZE_MAX, trial_thickness);
    cli_mesh_free(&hull.mesh);
    free(points);
    return hull.volume;
}

bool cli_sketch_try_cut(const cli_sketch *sketch, plane cut, double volumes[2])
{
    placing *places = place_vertices(&sketch->mesh, cut);
    bool filled[2] = {false, false};
    for (size_t i = 0; i < sketch->mesh.vertices.count; i++)
        for (int half = 0; half < 2; half++)
            filled[half] |= places[i].in_half[half];
    bool cuts = filled[0] && filled[1];
    for (int half = 0; cuts && half < 2; half++)
        volumes[half] = volume_of_half(sketch, places, half);
    free(places);
    return cuts;
}

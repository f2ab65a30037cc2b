#include "import/convex/holes.h"

#include "import/memory.h"

typedef struct edge {
    uint32_t from, to;
} edge;

typedef TAC_LIST(edge) edge_list;

/* Edges that hang together, and the fan from their centre. */
typedef struct rim {
    uint32_t parent; /* in a union-find forest of the vertices; only a root has the rest */
    uint32_t edge_count;
    point centre, normal;
    double area;   /* as long as `normal` if the fan is flat and does not fold over */
    uint32_t apex; /* the fan's vertex, or 0 if it stays open */
} rim;

static uint64_t key_of(const edge *line)
{
    return line->from < line->to ? (uint64_t)line->from << 32 | line->to
                                 : (uint64_t)line->to << 32 | line->from;
}

static int compare_edges(const void *first, const void *second)
{
    return (key_of(first) > key_of(second)) - (key_of(first) < key_of(second));
}

static edge_list list_lone_edges(const cli_mesh *mesh)
{
    size_t count = 3 * mesh->triangles.count;
    edge *edges = cli_allocate(count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *c = mesh->triangles.items[i / 3].corners;
        edges[i] = (edge){c[i % 3], c[(i + 1) % 3]};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    edge_list lone = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t key = key_of(&edges[i]);
        if ((i == 0 || key_of(&edges[i - 1]) != key) && (i + 1 == count || key_of(&edges[i + 1]) != key))
            APPEND(lone, edges[i]);
    }
    free(edges);
    return lone;
}

static rim *rim_at(rim *rims, uint32_t vertex)
{
    while (rims[vertex].parent != vertex)
        vertex = rims[vertex].parent = rims[rims[vertex].parent].parent;
    return &rims[vertex];
}

static rim *find_rims(const point_list *vertices, const edge_list *edges)
{
    rim *rims = cli_allocate(vertices->count, sizeof *rims);
    for (uint32_t i = 0; i < vertices->count; i++)
        rims[i].parent = i;
    for (size_t i = 0; i < edges->count; i++) {
        uint32_t root = rim_at(rims, edges->items[i].to)->parent;
        rim_at(rims, edges->items[i].from)->parent = root;
    }
    for (size_t i = 0; i < edges->count; i++) {
        rim *hole = rim_at(rims, edges->items[i].from);
        hole->centre = between(hole->centre, vertices->items[edges->items[i].from], 1.0 / ++hole->edge_count);
    }
    for (size_t i = 0; i < edges->count; i++) {
        edge line = edges->items[i];
        rim *hole = rim_at(rims, line.from);
        point normal =
            times(triangle_normal(vertices->items[line.to], vertices->items[line.from], hole->centre), 0.5);
        hole->normal = plus(hole->normal, normal);
        hole->area += norm(normal);
    }
    return rims;
}

/* Just behind a hole, half of all rays leave through it; farther in, few do. */
static bool has_solid_behind(const cli_solid *solid, point centre, point step)
{
    if (cli_solid_free_rays(solid, plus(centre, step)) > 3)
        return false;
    for (int steps = 1; steps <= 27; steps *= 3)
        if (cli_solid_contains(solid, plus(centre, times(step, steps))))
            return true;
    return false;
}

static bool is_hole(const cli_solid *solid, const rim *hole)
{
    point step = times(unit(hole->normal), sqrt(hole->area) / 40);
    return norm(hole->normal) > 0.7 * hole->area && (has_solid_behind(solid, hole->centre, step) ||
                                                     has_solid_behind(solid, hole->centre, times(step, -1)));
}

void cli_close_holes(cli_mesh *mesh, const cli_solid *solid)
{
    edge_list edges = list_lone_edges(mesh);
    rim *rims = find_rims(&mesh->vertices, &edges);
    for (size_t i = 0, count = mesh->vertices.count; i < count; i++) {
        if (rims[i].edge_count >= 3 && is_hole(solid, &rims[i])) {
            rims[i].apex = (uint32_t)mesh->vertices.count;
            APPEND(mesh->vertices, rims[i].centre);
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        uint32_t apex = rim_at(rims, edges.items[i].from)->apex;
        if (apex > 0)
            APPEND(mesh->triangles, ((cli_triangle){{edges.items[i].to, edges.items[i].from, apex}}));
    }
    free(rims);
    free(edges.items);
}

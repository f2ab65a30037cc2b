#include "import/soft/closed.h"

#include <stdio.h>

#include <tactus/internal/errors.h>

#include "import/memory.h"

typedef struct place_text {
    char words[80];
} place_text;

static place_text text_of(const cli_surface *surface, point place)
{
    point at = plus(surface->origin, times(place, 1 / surface->steps));
    place_text text;
    snprintf(text.words, sizeof text.words, "(%.6g, %.6g, %.6g)", round(at.x * 1e6) / 1e6 + 0.0,
             round(at.y * 1e6) / 1e6 + 0.0, round(at.z * 1e6) / 1e6 + 0.0);
    return text;
}

/* ---- Edges ---- */

typedef struct edge {
    uint32_t low, high; /* vertices */
    uint32_t triangle, corner;
} edge;

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

static edge *sorted_edges(const cli_mesh *mesh)
{
    edge *edges = cli_allocate(3 * mesh->triangles.count, sizeof *edges);
    for (uint32_t i = 0; i < mesh->triangles.count; i++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t from = mesh->triangles.items[i].corners[k],
                     to = mesh->triangles.items[i].corners[(k + 1) % 3];
            edges[3 * (size_t)i + k] = (edge){from < to ? from : to, from < to ? to : from, i, k};
        }
    qsort(edges, 3 * mesh->triangles.count, sizeof *edges, compare_edges);
    return edges;
}

static tac_status check_edge(const cli_surface *surface, const edge *run, size_t count, tac_error *error)
{
    const cli_triangle *triangles = surface->mesh->triangles.items;
    if (count == 2 && triangles[run[0].triangle].corners[run[0].corner] !=
                          triangles[run[1].triangle].corners[run[1].corner])
        return TAC_OK;
    place_text from = text_of(surface, surface->vertices[run->low]);
    place_text to = text_of(surface, surface->vertices[run->high]);
    if (count == 1)
        return tac_fail(
            error, TAC_ERROR_INVALID, NULL,
            "is open: the edge from %s to %s has a triangle on one side only; fill the hole, or raise --weld",
            from.words, to.words);
    if (count == 2)
        return tac_fail(
            error, TAC_ERROR_INVALID, NULL,
            "has triangles that face opposite ways at the edge from %s to %s; recalculate its normals",
            from.words, to.words);
    return tac_fail(error, TAC_ERROR_INVALID, NULL,
                    "touches itself: %u triangles share the edge from %s to %s; remove its inner faces",
                    (uint32_t)count, from.words, to.words);
}

static tac_status sew(const cli_surface *surface, const edge *edges, cli_seams *seams, tac_error *error)
{
    size_t count = surface->mesh->triangles.count;
    for (uint32_t i = 0; i < count; i++)
        seams->shells[i] = i;
    for (const edge *run = edges, *end = edges + 3 * count; run < end; run += 2) {
        size_t length = 1;
        while (run + length < end && compare_edges(run, run + length) == 0)
            length++;
        tac_status status = check_edge(surface, run, length, error);
        if (status != TAC_OK)
            return status;
        for (int k = 0; k < 2; k++)
            seams->across[run[k].triangle][run[k].corner] = run[!k].triangle;
        join_sets(seams->shells, run[0].triangle, run[1].triangle);
    }
    for (uint32_t i = 0; i < count; i++)
        seams->shells[i] = root_of(seams->shells, i);
    return TAC_OK;
}

/* ---- Crossings ---- */

typedef struct facet {
    cli_site corners[3];
    bool is_shared[3];
} facet;

static facet facet_beside(const cli_surface *surface, uint32_t triangle, uint32_t other)
{
    const uint32_t *own = surface->mesh->triangles.items[triangle].corners;
    const uint32_t *others = surface->mesh->triangles.items[other].corners;
    facet made;
    for (int k = 0; k < 3; k++) {
        made.corners[k] = nearest_site(surface->vertices[own[k]]);
        made.is_shared[k] = own[k] == others[0] || own[k] == others[1] || own[k] == others[2];
    }
    return made;
}

static int unshared_corner(const facet *triangle)
{
    return triangle->is_shared[0] ? triangle->is_shared[1] ? 2 : 1 : 0;
}

/* Where an edge that meets a triangle passes through its plane, or else the edge's middle. */
static point piercing(cli_site from, cli_site to, const cli_site corners[3])
{
    point base = point_of_site(corners[0]);
    point normal = triangle_normal(base, point_of_site(corners[1]), point_of_site(corners[2]));
    double before = dot(minus(point_of_site(from), base), normal),
           after = dot(minus(point_of_site(to), base), normal);
    return between(point_of_site(from), point_of_site(to),
                   before == after ? 0.5 : most(0, least(before / (before - after), 1)));
}

/* If two triangles have more in common than a shared corner, an edge that lacks that corner meets the other.
 */
static bool has_edge_through(const facet *a, const facet *b, point *where)
{
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        if (!a->is_shared[k] && !a->is_shared[next] &&
            cli_segment_meets_triangle(a->corners[k], a->corners[next], b->corners)) {
            *where = piercing(a->corners[k], a->corners[next], b->corners);
            return true;
        }
    }
    return false;
}

static bool cross_each_other(const facet *a, const facet *b, point *where)
{
    if (a->is_shared[0] + a->is_shared[1] + a->is_shared[2] < 2)
        return has_edge_through(a, b, where) || has_edge_through(b, a, where);
    int tip = unshared_corner(a);
    cli_site from = a->corners[(tip + 1) % 3], to = a->corners[(tip + 2) % 3];
    *where = between(point_of_site(from), point_of_site(to), 0.5);
    return a->is_shared[tip] || cli_is_fold(from, to, a->corners[tip], b->corners[unshared_corner(b)]);
}

typedef struct crossing_search {
    const cli_surface *surface;
    uint32_t triangle;
    box bounds;
    bool is_found;
    point where;
} crossing_search;

static void look_for_crossing(void *context, uint32_t other)
{
    crossing_search *search = context;
    if (search->is_found || other <= search->triangle ||
        box_gap_squared(search->bounds, cli_triangle_bounds(search->surface, other)) > 0)
        return;
    const facet a = facet_beside(search->surface, search->triangle, other);
    const facet b = facet_beside(search->surface, other, search->triangle);
    search->is_found = cross_each_other(&a, &b, &search->where);
}

static tac_status check_crossings(const cli_surface *surface, tac_error *error)
{
    for (uint32_t i = 0; i < surface->mesh->triangles.count; i++) {
        crossing_search search = {
            .surface = surface, .triangle = i, .bounds = cli_triangle_bounds(surface, i)};
        cli_visit_surface(surface, &search.bounds, look_for_crossing, &search);
        if (!search.is_found)
            continue;
        place_text where = text_of(surface, search.where);
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "crosses or touches itself at %s; join its parts by a boolean union, or remesh it",
                        where.words);
    }
    return TAC_OK;
}

tac_status cli_check_closed(const cli_surface *surface, cli_seams *seams, tac_error *error)
{
    size_t count = surface->mesh->triangles.count;
    *seams =
        (cli_seams){cli_allocate(count, sizeof *seams->across), cli_allocate(count, sizeof *seams->shells)};
    edge *edges = sorted_edges(surface->mesh);
    tac_status status = sew(surface, edges, seams, error);
    free(edges);
    if (status == TAC_OK)
        status = check_crossings(surface, error);
    if (status != TAC_OK)
        cli_seams_free(seams);
    return status;
}

void cli_seams_free(cli_seams *seams)
{
    free(seams->across);
    free(seams->shells);
    *seams = (cli_seams){0};
}

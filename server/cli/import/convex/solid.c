#include "import/convex/solid.h"

#include "import/memory.h"

enum { LEAF_SIZE = 4, DEEPEST = 60, LAST_UNEVEN_DEPTH = 30 };

static double thrice_centre(const cli_facet *facet, int axis)
{
    return along(plus(plus(facet->corners[0], facet->corners[1]), facet->corners[2]), axis);
}

/* Moves the facets that lie before the middle to the front, and returns how many they are. */
static uint32_t partition(cli_facet *facets, uint32_t count)
{
    box centres = empty_box();
    for (uint32_t i = 0; i < count; i++)
        centres =
            box_with(centres, plus(plus(facets[i].corners[0], facets[i].corners[1]), facets[i].corners[2]));
    int axis = 0;
    while (axis < 2 && along(minus(centres.high, centres.low), axis) < longest_side(centres))
        axis++;
    double middle = along(box_centre(centres), axis);
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (thrice_centre(&facets[i], axis) < middle) {
            cli_facet moved = facets[i];
            facets[i] = facets[before];
            facets[before++] = moved;
        }
    }
    return before;
}

static void build_node(cli_solid *solid, uint32_t index, uint32_t first, uint32_t count, int depth)
{
    cli_facet *facets = solid->facets.items + first;
    cli_solid_node node = {empty_box(), first, count};
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < 3 * count; i++)
            node.bounds = box_with(node.bounds, facets[i / 3].corners[i % 3]);
    } else {
        uint32_t before = depth < LAST_UNEVEN_DEPTH ? partition(facets, count) : 0;
        if (before == 0 || before == count)
            before = count / 2;
        node = (cli_solid_node){.first = (uint32_t)solid->nodes.count};
        APPEND(solid->nodes, node);
        APPEND(solid->nodes, node);
        build_node(solid, node.first, first, before, depth + 1);
        build_node(solid, node.first + 1, first + before, count - before, depth + 1);
        const cli_solid_node *children = &solid->nodes.items[node.first];
        node.bounds = box_with(box_with(children[0].bounds, children[1].bounds.low), children[1].bounds.high);
    }
    solid->nodes.items[index] = node;
}

cli_solid cli_solid_of(const cli_mesh *mesh, bool hollow)
{
    cli_solid solid = {.hollow = hollow};
    const point *vertices = mesh->vertices.items;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        APPEND(solid.facets, ((cli_facet){{vertices[c[0]], vertices[c[1]], vertices[c[2]]}}));
    }
    APPEND(solid.nodes, (cli_solid_node){0});
    build_node(&solid, 0, 0, (uint32_t)solid.facets.count, 0);
    return solid;
}

void cli_solid_free(cli_solid *solid)
{
    free(solid->facets.items);
    free(solid->nodes.items);
}

static bool line_meets_box(point at, point per_step, box bounds)
{
    point a = minus(bounds.low, at), b = minus(bounds.high, at);
    return most(a.x * per_step.x, most(a.y * per_step.y, a.z * per_step.z)) <=
           least(b.x * per_step.x, least(b.y * per_step.y, b.z * per_step.z));
}

/* Adds the facet's turn, if the line crosses it, to the winding behind or ahead of the point. */
static void count_crossing(const cli_facet *facet, point at, point step, int windings[2])
{
    point a = minus(facet->corners[0], at), b = minus(facet->corners[1], at),
          c = minus(facet->corners[2], at);
    point base = cross(a, b);
    double u = dot(step, base), v = dot(step, cross(b, c)), w = dot(step, cross(c, a));
    int turn = (u > 0 && v > 0 && w > 0) - (u < 0 && v < 0 && w < 0);
    windings[dot(base, c) * turn > 0] += turn;
}

/* How many of the two rays along this line find no winding. No part of `step` is negative or 0. */
static int count_free_rays(const cli_solid *solid, point at, point step)
{
    point per_step = {1 / step.x, 1 / step.y, 1 / step.z};
    int windings[2] = {0, 0};
    uint32_t stack[DEEPEST + 2] = {0};
    for (int depth = 1; depth > 0;) {
        const cli_solid_node *node = &solid->nodes.items[stack[--depth]];
        if (!line_meets_box(at, per_step, node->bounds))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            count_crossing(&solid->facets.items[node->first + i], at, step, windings);
        if (node->count == 0) {
            stack[depth++] = node->first;
            stack[depth++] = node->first + 1;
        }
    }
    return (windings[0] == 0) + (windings[1] == 0);
}

static int count_free_rays_up_to(const cli_solid *solid, point at, int enough)
{
    /* A little off the axes, along which models have their edges. */
    static const point steps[] = {{0.01373, 1, 0.02917}, {1, 0.01931, 0.00757}, {0.02311, 0.01129, 1}};
    int free_rays = solid->hollow ? 6 : 0;
    for (int i = 0; i < 3 && free_rays < enough; i++)
        free_rays += count_free_rays(solid, at, steps[i]);
    return free_rays;
}

int cli_solid_free_rays(const cli_solid *solid, point at)
{
    return count_free_rays_up_to(solid, at, 6);
}

bool cli_solid_contains(const cli_solid *solid, point at)
{
    return count_free_rays_up_to(solid, at, 2) < 2;
}

static double facet_distance_squared(const cli_facet *facet, point at)
{
    point normal = triangle_normal(facet->corners[0], facet->corners[1], facet->corners[2]);
    double to_edge = HUGE_VAL;
    for (int k = 0; k < 3; k++) {
        point edge = minus(facet->corners[(k + 1) % 3], facet->corners[k]);
        point from = minus(at, facet->corners[k]);
        if (dot(cross(edge, from), normal) > 0)
            continue;
        double share = dot(from, edge) > 0 ? least(1, dot(from, edge) / dot(edge, edge)) : 0;
        point rest = minus(from, times(edge, share));
        to_edge = least(to_edge, dot(rest, rest));
    }
    double height = dot(minus(at, facet->corners[0]), normal);
    return to_edge < HUGE_VAL ? to_edge : height * height / dot(normal, normal);
}

double cli_facet_distance(const cli_facet *facet, point at)
{
    return sqrt(facet_distance_squared(facet, at));
}

typedef struct search {
    const cli_solid *solid;
    point at;
    double best, enough; /* squared */
    uint32_t facet;
} search;

static void search_node(search *nearest, const cli_solid_node *node)
{
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        double squared = facet_distance_squared(&nearest->solid->facets.items[i], nearest->at);
        if (squared < nearest->best) {
            nearest->best = squared;
            nearest->facet = i;
        }
    }
    if (node->count > 0)
        return;
    const cli_solid_node *children = &nearest->solid->nodes.items[node->first];
    box spot = {nearest->at, nearest->at};
    double gaps[2] = {box_gap_squared(children[0].bounds, spot), box_gap_squared(children[1].bounds, spot)};
    int nearer = gaps[1] < gaps[0];
    for (int i = 0; i < 2; i++)
        if (gaps[nearer ^ i] < nearest->best && nearest->best > nearest->enough)
            search_node(nearest, &children[nearer ^ i]);
}

double cli_solid_distance(const cli_solid *solid, point at, double near_enough, uint32_t *facet)
{
    search nearest = {solid, at, facet_distance_squared(&solid->facets.items[*facet], at),
                      near_enough * near_enough, *facet};
    search_node(&nearest, solid->nodes.items);
    *facet = nearest.facet;
    return sqrt(nearest.best);
}

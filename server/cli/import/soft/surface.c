#include "import/soft/surface.h"

#include "import/memory.h"

enum { LEAF_SIZE = 4 };

/* ---- The tree ---- */

box cli_triangle_bounds(const cli_surface *surface, uint32_t triangle)
{
    const point corners[] = {corner_of(surface, triangle, 0), corner_of(surface, triangle, 1),
                             corner_of(surface, triangle, 2)};
    return box_around(corners, 3);
}

typedef struct ranked {
    double key;
    uint32_t triangle;
} ranked;

static int compare_ranked(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void build_node(cli_surface *surface, ranked *room, size_t node, size_t first, size_t count)
{
    uint32_t *run = surface->order + first;
    box bounds = empty_box(), centres = empty_box();
    for (size_t i = 0; i < count; i++) {
        box own = cli_triangle_bounds(surface, run[i]);
        bounds = box_with(box_with(bounds, own.low), own.high);
        centres = box_with(centres, box_centre(own));
    }
    surface->nodes[node] = bounds;
    if (count <= LEAF_SIZE)
        return;
    int axis = 0;
    while (axis < 2 && along(minus(centres.high, centres.low), axis) < longest_side(centres))
        axis++;
    for (size_t i = 0; i < count; i++)
        room[i] = (ranked){along(box_centre(cli_triangle_bounds(surface, run[i])), axis), run[i]};
    qsort(room, count, sizeof *room, compare_ranked);
    for (size_t i = 0; i < count; i++)
        run[i] = room[i].triangle;
    build_node(surface, room, 2 * node, first, count / 2);
    build_node(surface, room, 2 * node + 1, first + count / 2, count - count / 2);
}

cli_surface cli_make_surface(const cli_mesh *mesh, double steps)
{
    size_t count = mesh->triangles.count;
    cli_surface surface = {mesh,
                           box_around(mesh->vertices.items, mesh->vertices.count).low,
                           steps,
                           cli_allocate(mesh->vertices.count, sizeof(point)),
                           cli_allocate(count, sizeof(uint32_t)),
                           cli_allocate(count + 2, sizeof(box))};
    for (size_t i = 0; i < mesh->vertices.count; i++)
        surface.vertices[i] =
            point_of_site(nearest_site(times(minus(mesh->vertices.items[i], surface.origin), steps)));
    for (uint32_t i = 0; i < count; i++)
        surface.order[i] = i;
    ranked *room = cli_allocate(count, sizeof *room);
    build_node(&surface, room, 1, 0, count);
    free(room);
    return surface;
}

void cli_surface_free(cli_surface *surface)
{
    free(surface->vertices);
    free(surface->order);
    free(surface->nodes);
}

typedef struct walk {
    const cli_surface *surface;
    const box *wanted;
    cli_triangle_visitor *visit;
    void *context;
} walk;

static void visit_node(const walk *search, size_t node, size_t first, size_t count)
{
    if (box_gap_squared(search->surface->nodes[node], *search->wanted) > 0)
        return;
    if (count > LEAF_SIZE) {
        visit_node(search, 2 * node, first, count / 2);
        visit_node(search, 2 * node + 1, first + count / 2, count - count / 2);
        return;
    }
    for (size_t i = first; i < first + count; i++)
        search->visit(search->context, search->surface->order[i]);
}

void cli_visit_surface(const cli_surface *surface, const box *wanted, cli_triangle_visitor *visit,
                       void *context)
{
    visit_node(&(walk){surface, wanted, visit, context}, 1, 0, surface->mesh->triangles.count);
}

/* ---- Questions ---- */

typedef struct probe {
    const cli_surface *surface;
    point place, direction, found;
    double reach;
    box wanted;
    bool is_found;
} probe;

/* Seen along z, with the site moved by a hair along x and by far less along y, so that it is on no edge. */
static int side_of_edge(cli_site from, cli_site to, cli_site site)
{
    int side = cli_turn(from, to, site, 2);
    if (side != 0)
        return side;
    if (from.at[1] != to.at[1])
        return from.at[1] > to.at[1] ? 1 : -1;
    return (to.at[0] > from.at[0]) - (to.at[0] < from.at[0]);
}

static void count_crossing(void *context, uint32_t triangle)
{
    probe *ray = context;
    cli_site site = nearest_site(ray->place), corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] = nearest_site(corner_of(ray->surface, triangle, k));
    int facing = cli_turn(corners[0], corners[1], corners[2], 2);
    for (int k = 0; k < 3; k++)
        if (facing == 0 || side_of_edge(corners[k], corners[(k + 1) % 3], site) != facing)
            return;
    ray->is_found ^= cli_orientation(corners[0], corners[1], corners[2], site) == -facing;
}

bool cli_is_inside(const cli_surface *surface, point place)
{
    probe ray = {.surface = surface, .place = point_of_site(nearest_site(place))};
    const box upwards = {ray.place, {ray.place.x, ray.place.y, HUGE_VAL}};
    cli_visit_surface(surface, &upwards, count_crossing, &ray);
    return ray.is_found;
}

static bool is_over_edge(const probe *search, uint32_t triangle, int edge, point place)
{
    point start = corner_of(search->surface, triangle, edge);
    point side = minus(corner_of(search->surface, triangle, edge + 1), start);
    return dot(cross(side, minus(place, start)), normal_of(search->surface, triangle)) < 0;
}

static box ball_bounds(point middle, double radius)
{
    return (box){minus(middle, (point){radius, radius, radius}),
                 plus(middle, (point){radius, radius, radius})};
}

static void offer_point(probe *search, point candidate)
{
    double distance = norm(minus(candidate, search->place));
    if (distance >= search->reach)
        return;
    search->reach = distance;
    search->found = candidate;
    search->is_found = true;
    search->wanted = ball_bounds(search->place, distance);
}

static void keep_nearest(void *context, uint32_t triangle)
{
    probe *search = context;
    bool is_over_face = true;
    for (int edge = 0; edge < 3; edge++) {
        if (!is_over_edge(search, triangle, edge, search->place))
            continue;
        point start = corner_of(search->surface, triangle, edge);
        point side = minus(corner_of(search->surface, triangle, edge + 1), start);
        double share = dot(minus(search->place, start), side) / dot(side, side);
        offer_point(search, plus(start, times(side, most(0, least(share, 1)))));
        is_over_face = false;
    }
    point normal = unit(normal_of(search->surface, triangle));
    double height = dot(minus(search->place, corner_of(search->surface, triangle, 0)), normal);
    if (is_over_face)
        offer_point(search, minus(search->place, times(normal, height)));
}

bool cli_find_nearest(const cli_surface *surface, point place, double reach, point *nearest)
{
    probe search = {.surface = surface, .place = place, .reach = reach, .wanted = ball_bounds(place, reach)};
    cli_visit_surface(surface, &search.wanted, keep_nearest, &search);
    if (search.is_found)
        *nearest = search.found;
    return search.is_found;
}

static void keep_exit(void *context, uint32_t triangle)
{
    probe *ray = context;
    point normal = normal_of(ray->surface, triangle);
    double facing = dot(normal, ray->direction);
    if (facing <= 0)
        return;
    double distance = dot(minus(corner_of(ray->surface, triangle, 0), ray->place), normal) / facing;
    if (distance < 1 || distance >= ray->reach)
        return;
    for (int edge = 0; edge < 3; edge++)
        if (is_over_edge(ray, triangle, edge, plus(ray->place, times(ray->direction, distance))))
            return;
    ray->reach = distance;
}

double cli_way_out(const cli_surface *surface, point from, point direction, double reach)
{
    probe ray = {.surface = surface, .place = from, .direction = direction, .reach = reach};
    const box along_ray = box_with((box){from, from}, plus(from, times(direction, reach)));
    cli_visit_surface(surface, &along_ray, keep_exit, &ray);
    return ray.reach;
}

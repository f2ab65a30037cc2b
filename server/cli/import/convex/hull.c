#include "import/convex/hull.h"

#include "import/memory.h"

#define NONE UINT32_MAX

/* Three differences of this size multiply to 2^57, so a determinant fits. */
static const double grid_steps = 1 << 19;

/* In steps. A point no farther outside than this is there only by rounding. */
static const double grid_noise = 2;

typedef struct site {
    int32_t x, y, z;
    uint32_t next; /* outside the same face */
} site;

typedef struct face {
    uint32_t corners[3];
    uint32_t across[3]; /* the face beyond the edge that starts at each corner */
    int64_t x, y, z, offset;
    double per_length; /* of the normal */
    double reach;      /* of `farthest`, in steps; 0 if nothing is outside */
    uint32_t outside, farthest;
    bool gone;
} face;

typedef struct builder {
    site *sites;
    uint32_t *cone_face; /* for a site on the horizon: the new face whose first corner it is */
    TAC_LIST(face) faces;
    TAC_LIST(uint32_t) seen;
    size_t living;
} builder;

static int64_t side_of(const face *base, site at)
{
    return base->x * at.x + base->y * at.y + base->z * at.z - base->offset;
}

static face face_through(const site *sites, uint32_t a, uint32_t b, uint32_t c)
{
    site origin = sites[a];
    int64_t ux = sites[b].x - origin.x, uy = sites[b].y - origin.y, uz = sites[b].z - origin.z;
    int64_t vx = sites[c].x - origin.x, vy = sites[c].y - origin.y, vz = sites[c].z - origin.z;
    face made = {.corners = {a, b, c}, .outside = NONE};
    made.x = uy * vz - uz * vy;
    made.y = uz * vx - ux * vz;
    made.z = ux * vy - uy * vx;
    made.offset = side_of(&made, origin);
    made.per_length = 1 / most(1, norm((point){(double)made.x, (double)made.y, (double)made.z}));
    return made;
}

/* Gives the site to the first face from `first` on that it is outside of. */
static void assign(builder *build, size_t first, uint32_t index)
{
    site *at = &build->sites[index];
    for (size_t i = first; i < build->faces.count; i++) {
        face *owner = &build->faces.items[i];
        double height = (double)side_of(owner, *at) * owner->per_length;
        if (height <= grid_noise)
            continue;
        at->next = owner->outside;
        owner->outside = index;
        if (height > owner->reach) {
            owner->reach = height;
            owner->farthest = index;
        }
        return;
    }
}

static void add_cone_face(builder *build, uint32_t from, uint32_t to, uint32_t apex, uint32_t neighbour)
{
    face made = face_through(build->sites, from, to, apex);
    made.across[0] = neighbour;
    build->cone_face[from] = (uint32_t)build->faces.count;
    face *beyond = &build->faces.items[neighbour];
    for (int k = 0; k < 3; k++)
        if (beyond->corners[k] == to)
            beyond->across[k] = build->cone_face[from];
    APPEND(build->faces, made);
}

/* Lists the faces that the apex sees, and makes a face from it to each edge of their rim. */
static void raise_cone(builder *build, uint32_t start, uint32_t apex)
{
    build->seen.count = 0;
    build->faces.items[start].gone = true;
    APPEND(build->seen, start);
    for (size_t i = 0; i < build->seen.count; i++) {
        face visible = build->faces.items[build->seen.items[i]];
        for (int k = 0; k < 3; k++) {
            face *beyond = &build->faces.items[visible.across[k]];
            if (beyond->gone)
                continue;
            beyond->gone = side_of(beyond, build->sites[apex]) > 0;
            if (beyond->gone)
                APPEND(build->seen, visible.across[k]);
            else
                add_cone_face(build, visible.corners[k], visible.corners[(k + 1) % 3], apex,
                              visible.across[k]);
        }
    }
}

static void take_farthest(builder *build, uint32_t start)
{
    size_t first = build->faces.count;
    raise_cone(build, start, build->faces.items[start].farthest);
    face *faces = build->faces.items;
    for (size_t i = first; i < build->faces.count; i++) {
        faces[i].across[1] = build->cone_face[faces[i].corners[1]];
        faces[faces[i].across[1]].across[2] = (uint32_t)i;
    }
    for (size_t i = 0; i < build->seen.count; i++) {
        face *visible = &faces[build->seen.items[i]];
        visible->reach = 0;
        for (uint32_t index = visible->outside, next = 0; index != NONE; index = next) {
            next = build->sites[index].next;
            assign(build, first, index);
        }
    }
    build->living += build->faces.count - first;
    build->living -= build->seen.count;
}

/* Returns the reach that is left, in steps. */
static double grow(builder *build, size_t count, size_t most_points)
{
    if (count <= most_points) {
        for (uint32_t i = 0; i < build->faces.count; i++)
            if (build->faces.items[i].reach > 0)
                take_farthest(build, i);
        return 0;
    }
    for (;;) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < build->faces.count; i++)
            if (build->faces.items[i].reach > build->faces.items[best].reach)
                best = i;
        double reach = build->faces.items[best].reach;
        if (reach == 0 || build->living / 2 + 2 >= most_points)
            return reach;
        take_farthest(build, best);
    }
}

static bool start_tetrahedron(builder *build, size_t count, const uint32_t seeds[4])
{
    static const uint8_t corners[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint8_t across[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    face base = face_through(build->sites, seeds[0], seeds[1], seeds[2]);
    int64_t side = side_of(&base, build->sites[seeds[3]]);
    if (fabs((double)side) * base.per_length <= grid_noise)
        return false;
    uint32_t turned[4] = {seeds[side > 0], seeds[side < 0], seeds[2], seeds[3]};
    for (int i = 0; i < 4; i++) {
        face made =
            face_through(build->sites, turned[corners[i][0]], turned[corners[i][1]], turned[corners[i][2]]);
        for (int k = 0; k < 3; k++)
            made.across[k] = across[i][k];
        APPEND(build->faces, made);
    }
    build->living = 4;
    for (uint32_t i = 0; i < count; i++)
        assign(build, 0, i);
    return true;
}

static cli_hull collect(const builder *build, const point *points, size_t count)
{
    cli_hull hull = {0};
    uint32_t *numbers = cli_allocate(count, sizeof *numbers); /* from 1 */
    for (size_t i = 0; i < build->faces.count; i++) {
        if (build->faces.items[i].gone)
            continue;
        const uint32_t *c = build->faces.items[i].corners;
        cli_triangle triangle;
        for (int k = 0; k < 3; k++) {
            if (!numbers[c[k]]) {
                APPEND(hull.mesh.vertices, points[c[k]]);
                numbers[c[k]] = (uint32_t)hull.mesh.vertices.count;
            }
            triangle.corners[k] = numbers[c[k]] - 1;
        }
        APPEND(hull.mesh.triangles, triangle);
        point normal = triangle_normal(points[c[0]], points[c[1]], points[c[2]]);
        hull.volume += dot(normal, minus(points[c[0]], points[0])) / 6;
    }
    free(numbers);
    return hull;
}

static cli_hull wrap(const point *points, size_t count, size_t most_points, const uint32_t seeds[4])
{
    box bounds = box_around(points, count);
    double step = most(longest_side(bounds), 1e-12) / grid_steps;
    builder build = {.sites = cli_allocate(count, sizeof(site)),
                     .cone_face = cli_allocate(count, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++) {
        point at = times(minus(points[i], bounds.low), 1 / step);
        build.sites[i] = (site){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z, NONE};
    }
    cli_hull hull = {0};
    if (start_tetrahedron(&build, count, seeds)) {
        double reach = grow(&build, count, most_points);
        hull = collect(&build, points, count);
        hull.shortfall = reach * step;
    }
    free(build.sites);
    free(build.cone_face);
    free(build.faces.items);
    free(build.seen.items);
    return hull;
}

/* Four points far apart: each is the farthest from the point, line or plane of those before it. */
typedef struct spread {
    uint32_t seeds[4];
    point axes[3];
    double extents[3];
} spread;

/* The farthest point from `origin`, leaving out what lies along the first `known` axes. */
static uint32_t farthest_from(const point *points, size_t count, point origin, const point *axes, int known,
                              point *away)
{
    uint32_t best = 0;
    *away = (point){0};
    for (uint32_t i = 0; i < count; i++) {
        point rest = minus(points[i], origin);
        for (int k = 0; k < known; k++)
            rest = minus(rest, times(axes[k], dot(rest, axes[k])));
        if (dot(rest, rest) > dot(*away, *away)) {
            *away = rest;
            best = i;
        }
    }
    return best;
}

static spread spread_of(const point *points, size_t count)
{
    spread found = {0};
    point away;
    found.seeds[0] = farthest_from(points, count, points[0], found.axes, 0, &away);
    for (int k = 0; k < 3; k++) {
        found.seeds[k + 1] = farthest_from(points, count, points[found.seeds[0]], found.axes, k, &away);
        found.extents[k] = norm(away);
        if (k == 2)
            found.axes[k] = cross(found.axes[0], found.axes[1]);
        else if (found.extents[k] > 1e-9 * found.extents[0])
            found.axes[k] = unit(away);
        else
            found.axes[k] = k == 0 ? (point){1, 0, 0} : perpendicular(found.axes[0]);
    }
    return found;
}

static cli_hull wrap_widened(const point *points, size_t count, size_t most_points, double thickness,
                             const spread *thin)
{
    point_list wide = {0};
    for (size_t i = 0; i < count; i++)
        APPEND(wide, points[i]);
    for (int k = 0; k < 3; k++) {
        point shift = times(thin->axes[k], thickness / 2);
        for (size_t i = thin->extents[k] < thickness / 2 ? wide.count : 0; i-- > 0;) {
            APPEND(wide, plus(wide.items[i], shift));
            wide.items[i] = minus(wide.items[i], shift);
        }
    }
    cli_hull hull = cli_hull_of(wide.items, wide.count, most_points, 0);
    free(wide.items);
    return hull;
}

cli_hull cli_hull_of(const point *points, size_t count, size_t most_points, double thickness)
{
    if (count == 0)
        return (cli_hull){0};
    spread found = spread_of(points, count);
    return found.extents[2] < thickness / 2 ? wrap_widened(points, count, most_points, thickness, &found)
                                            : wrap(points, count, most_points, found.seeds);
}

#include "import/soft/samples.h"

#include <string.h>

#include "import/memory.h"

enum { BUCKETS = 1 << 16, CANDIDATES_PER_SIZE = 8 };

#define NO_SAMPLE UINT32_MAX

/* Faces that meet at more than about 37 degrees make a crease. */
static const double crease_cosine = 0.8;

/* The rest are shares of the size. Samples keep the first apart if they face the same way, and down to the
 * second if they do not, so a tight curve gets more of them and both sides of a thin part get their own. */
static const double wide_berth = 0.85, narrow_berth = 0.5;
static const double finest_size = 0.25, lattice_pitch = 1.1, lattice_clearance = 0.5;

typedef struct sampler {
    const cli_surface *surface;
    const cli_seams *seams;
    double size, closest;
    cli_samples samples;
    uint32_t *firsts; /* hash chains of cubes of the size */
    TAC_LIST(uint32_t) nexts;
    size_t last_crowder; /* which most often crowds the next candidate too */
} sampler;

static uint32_t *chain_near(const sampler *taken, point place, int neighbour)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++, neighbour /= 3)
        hash = (hash + (uint64_t)((int64_t)floor(along(place, axis) / taken->size) + neighbour % 3)) * odd;
    return &taken->firsts[hash >> 48];
}

static bool crowds(const sampler *taken, const cli_sample *old, const cli_sample *candidate)
{
    double alike = most(0, dot(old->normal, candidate->normal));
    double berth = most(taken->closest, old->size * (narrow_berth + (wide_berth - narrow_berth) * alike));
    point apart = minus(old->place, candidate->place);
    return dot(apart, apart) < berth * berth;
}

static bool is_crowded(sampler *taken, const cli_sample *candidate)
{
    if (taken->samples.count == 0)
        return false;
    if (crowds(taken, &taken->samples.items[taken->last_crowder], candidate))
        return true;
    for (int neighbour = 0; neighbour < 27; neighbour++)
        for (uint32_t i = *chain_near(taken, candidate->place, neighbour); i != NO_SAMPLE;
             i = taken->nexts.items[i])
            if (crowds(taken, &taken->samples.items[i], candidate)) {
                taken->last_crowder = i;
                return true;
            }
    return false;
}

/* Edges are at most twice as long as the solid is thick. */
static void offer(sampler *taken, cli_sample candidate)
{
    enum { OWN_CUBE = 13 };
    if (is_crowded(taken, &candidate))
        return;
    double thickness =
        cli_way_out(taken->surface, candidate.place, times(candidate.normal, -1), taken->size / 2);
    candidate.size = most(2 * thickness, finest_size * taken->size);
    uint32_t *chain = chain_near(taken, candidate.place, OWN_CUBE);
    APPEND(taken->nexts, *chain);
    *chain = (uint32_t)taken->samples.count;
    APPEND(taken->samples, candidate);
}

static uint32_t candidates_along(const sampler *taken, double length)
{
    return 1 + (uint32_t)(CANDIDATES_PER_SIZE * length / taken->size);
}

static void offer_line(sampler *taken, cli_sample candidate, point from, point to)
{
    uint32_t count = candidates_along(taken, norm(minus(to, from)));
    for (uint32_t i = 0; i < count; i++) {
        candidate.place = between(from, to, (i + 0.5) / count);
        offer(taken, candidate);
    }
}

/* Gives the direction between the faces, if they make one. */
static bool is_crease(const sampler *taken, uint32_t triangle, int edge, point *normal)
{
    point own = unit(normal_of(taken->surface, triangle));
    point other = unit(normal_of(taken->surface, taken->seams->across[triangle][edge]));
    *normal = unit(plus(own, other));
    return dot(own, other) < crease_cosine;
}

/* A corner is where creases end, meet or bend. */
static void offer_corners(sampler *taken)
{
    const cli_mesh *mesh = taken->surface->mesh;
    cli_sample *corners = cli_allocate(mesh->vertices.count, sizeof *corners);
    uint32_t *creases = cli_allocate(mesh->vertices.count, sizeof *creases);
    for (uint32_t i = 0; i < mesh->triangles.count; i++)
        for (int k = 0; k < 3; k++) {
            point normal, place = corner_of(taken->surface, i, k);
            if (!is_crease(taken, i, k, &normal))
                continue;
            uint32_t vertex = mesh->triangles.items[i].corners[k];
            point leaving = unit(minus(corner_of(taken->surface, i, k + 1), place));
            corners[vertex] = (cli_sample){place,
                                           plus(corners[vertex].normal, normal),
                                           plus(corners[vertex].tangent, leaving),
                                           0,
                                           CLI_AT_CORNER,
                                           taken->seams->shells[i]};
            creases[vertex]++;
        }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        corners[i].normal = unit(corners[i].normal);
        if (creases[i] > 2 || dot(corners[i].tangent, corners[i].tangent) > 2 - 2 * crease_cosine)
            offer(taken, corners[i]);
    }
    free(corners);
    free(creases);
}

static void offer_creases(sampler *taken, uint32_t triangle)
{
    for (int k = 0; k < 3; k++) {
        point from = corner_of(taken->surface, triangle, k), to = corner_of(taken->surface, triangle, k + 1);
        cli_sample candidate = {
            .tangent = unit(minus(to, from)), .kind = CLI_ON_CREASE, .shell = taken->seams->shells[triangle]};
        if (taken->seams->across[triangle][k] > triangle && is_crease(taken, triangle, k, &candidate.normal))
            offer_line(taken, candidate, from, to);
    }
}

/* In rows along its longest edge, so that a needle costs no more than its length. */
static void offer_face(sampler *taken, uint32_t triangle)
{
    const cli_surface *surface = taken->surface;
    int base = 0;
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        double length = norm(minus(corner_of(surface, triangle, k + 1), corner_of(surface, triangle, k)));
        base = length > longest ? k : base;
        longest = most(longest, length);
    }
    point normal = normal_of(surface, triangle), tip = corner_of(surface, triangle, base + 2);
    const cli_sample candidate = {
        .normal = unit(normal), .kind = CLI_ON_FACE, .shell = taken->seams->shells[triangle]};
    uint32_t rows = candidates_along(taken, norm(normal) / longest);
    for (uint32_t row = 0; row < rows; row++)
        offer_line(taken, candidate, between(corner_of(surface, triangle, base), tip, (row + 0.5) / rows),
                   between(corner_of(surface, triangle, base + 1), tip, (row + 0.5) / rows));
}

/* Cubes with a point at each corner and each middle, whose Delaunay tetrahedra are all alike and well shaped.
 */
static void fill_within(sampler *taken)
{
    box bounds = taken->surface->nodes[1];
    double half_pitch = lattice_pitch * taken->size / 2;
    cli_site reach = nearest_site(times(minus(bounds.high, bounds.low), 0.5 / half_pitch));
    for (int z = -reach.at[2]; z <= reach.at[2]; z++)
        for (int y = -reach.at[1] + ((reach.at[1] + z) & 1); y <= reach.at[1]; y += 2)
            for (int x = -reach.at[0] + ((reach.at[0] + z) & 1); x <= reach.at[0]; x += 2) {
                point nearest, place = plus(box_centre(bounds), times((point){x, y, z}, half_pitch));
                if (cli_is_inside(taken->surface, place) &&
                    !cli_find_nearest(taken->surface, place, lattice_clearance * taken->size, &nearest))
                    APPEND(taken->samples,
                           ((cli_sample){.place = place, .size = taken->size, .kind = CLI_WITHIN}));
            }
}

cli_samples cli_take_samples(const cli_surface *surface, const cli_seams *seams, double size, double closest)
{
    sampler taken = {.surface = surface,
                     .seams = seams,
                     .size = size,
                     .closest = closest,
                     .firsts = cli_allocate(BUCKETS, sizeof *taken.firsts)};
    memset(taken.firsts, 0xFF, BUCKETS * sizeof *taken.firsts);
    offer_corners(&taken);
    for (size_t i = 0; i < surface->mesh->triangles.count; i++)
        offer_creases(&taken, surface->order[i]);
    for (size_t i = 0; i < surface->mesh->triangles.count; i++)
        offer_face(&taken, surface->order[i]);
    fill_within(&taken);
    free(taken.firsts);
    free(taken.nexts.items);
    return taken.samples;
}

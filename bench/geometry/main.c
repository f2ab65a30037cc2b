/* Usage: tactus_bench_geometry [TRIANGLES]
 * Times the building and walking of meshes of a million triangles or so many, a height field and hulls. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/command.h>

#include "models.h"

typedef struct meter {
    size_t held, peak;
} meter;

typedef struct walk {
    tac_box_sweep sweep;
    double nearest;
    uint64_t visits;
} walk;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A block that grows counts twice at that moment, as it would if it had to move. */
static void *metered(void *context, void *memory, size_t size)
{
    meter *usage = context;
    size_t *block = memory ? (size_t *)memory - 2 : NULL;
    usage->peak = usage->held + size > usage->peak ? usage->held + size : usage->peak;
    usage->held += size - (block ? *block : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    size_t *grown = realloc(block, size + 2 * sizeof *block);
    if (!grown)
        return NULL;
    *grown = size;
    return grown + 2;
}

static const tac_geometry *build(const tac_geometry_source *source, meter *usage, double *seconds)
{
    tac_host host = tac_host_default();
    host.reallocate = metered;
    host.memory_context = usage;
    const tac_geometry *geometry = NULL;
    tac_error error;
    double start = cpu_seconds();
    if (tac_build_geometry(source, &host, &geometry, &error) != TAC_OK) {
        fprintf(stderr, "%s: %s\n", error.field, error.message);
        exit(1);
    }
    *seconds = cpu_seconds() - start;
    return geometry;
}

static double triple(tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    return (double)a.x * ((double)b.y * (double)c.z - (double)b.z * (double)c.y) +
           (double)a.y * ((double)b.z * (double)c.x - (double)b.x * (double)c.z) +
           (double)a.z * ((double)b.x * (double)c.y - (double)b.y * (double)c.x);
}

/* In doubles, so that it is the tree that is timed. */
static tac_fixed meet_ray(void *context, const tac_triangle *triangle)
{
    walk *ray = context;
    ray->visits++;
    tac_vec3 a = subtract(triangle->corners[1], triangle->corners[0]);
    tac_vec3 b = subtract(triangle->corners[2], triangle->corners[0]);
    tac_vec3 from = subtract(triangle->corners[0], ray->sweep.centre), travel = ray->sweep.travel;
    double whole = triple(a, b, travel);
    if (whole == 0)
        return TAC_ONE;
    double u = triple(b, from, travel) / whole, v = triple(from, a, travel) / whole;
    double share = triple(a, b, from) / whole;
    if (u >= 0 && v >= 0 && u + v <= 1 && share >= 0 && share < ray->nearest)
        ray->nearest = share;
    return (tac_fixed)(ray->nearest * 0x1p32);
}

static tac_fixed meet_box(void *context, const tac_triangle *triangle)
{
    (void)triangle;
    ((walk *)context)->visits++;
    return TAC_ONE;
}

/* Rays of about 200 m from 2 m above the terrain, or boxes of 1 m upon it, at scattered places. */
static void time_walks(const tac_geometry *geometry, bool is_ray, uint32_t count)
{
    tac_box_sweep *sweeps = allocate_or_exit(count * sizeof *sweeps);
    uint64_t dice = 2;
    for (uint32_t i = 0; i < count; i++) {
        double x = 240 * roll(&dice), z = 240 * roll(&dice), heading = 3.1416 * roll(&dice);
        sweeps[i] = (tac_box_sweep){.centre = vector_of(x, terrain_height(x, z) + (is_ray ? 2 : 0), z)};
        if (is_ray)
            sweeps[i].travel = vector_of(200 * cos(heading), 40 * roll(&dice) - 20, 200 * sin(heading));
        else
            sweeps[i].half_extents = all_axes(TAC_HALF);
    }
    walk each = {0};
    double start = cpu_seconds();
    for (uint32_t i = 0; i < count; i++) {
        each = (walk){sweeps[i], 1, each.visits};
        tac_visit_triangles(geometry, &each.sweep, is_ray ? meet_ray : meet_box, &each);
    }
    printf(" %8.2f %9.1f", 1e6 * (cpu_seconds() - start) / count, (double)each.visits / count);
    free(sweeps);
}

static void time_triangles(const char *name, const tac_geometry_source *source, uint32_t triangles)
{
    meter usage = {0};
    double seconds = 0;
    const tac_geometry *geometry = build(source, &usage, &seconds);
    printf("%-12s %9u %7.3f %6.1f %6.1f", name, triangles, seconds, (double)usage.held / triangles,
           (double)usage.peak / triangles);
    time_walks(geometry, true, 100 + triangles / 50);
    time_walks(geometry, false, 100 + triangles / 50);
    puts("");
    tac_release_geometry(geometry);
}

static void time_mesh(int kind, uint32_t triangles)
{
    model made = make_model(kind, triangles);
    tac_geometry_source source = {.type = TAC_MESH,
                                  .points = made.points,
                                  .point_count = made.point_count,
                                  .triangles = made.triangles,
                                  .triangle_count = made.triangle_count};
    time_triangles(model_name(kind), &source, made.triangle_count);
    free_model(&made);
}

static void time_height_field(uint32_t triangles)
{
    uint32_t side = 1;
    while (2 * side * side < triangles)
        side++;
    tac_fixed *heights = allocate_or_exit(sizeof *heights * (side + 1) * (side + 1));
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column <= side; column++)
            heights[row * (side + 1) + column] =
                vector_of(0, terrain_height(1000.0 * column / side - 500, 1000.0 * row / side - 500), 0).y;
    tac_geometry_source source = {.type = TAC_HEIGHT_FIELD,
                                  .heights = heights,
                                  .rows = side + 1,
                                  .columns = side + 1,
                                  .spacing_x = TAC_WHOLE(1000) / side,
                                  .spacing_z = TAC_WHOLE(1000) / side};
    time_triangles("height_field", &source, 2 * side * side);
    free(heights);
}

/* Points on a sphere, which are all vertices. Each climb starts from the last answer, to a new direction. */
static void time_hull(uint32_t count, uint32_t calls)
{
    static tac_vec3 points[TAC_MAX_HULL_POINTS];
    uint64_t dice = 3;
    for (uint32_t i = 0; i < TAC_MAX_HULL_POINTS; i++) {
        double y = roll(&dice), angle = 3.1416 * roll(&dice);
        points[i] = vector_of(sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle));
    }
    meter usage = {0};
    double seconds = 0;
    const tac_geometry *geometry = build(
        &(tac_geometry_source){.type = TAC_HULL, .points = points, .point_count = count}, &usage, &seconds);
    double start = cpu_seconds();
    for (uint32_t i = 0, top = 0; i < calls; i++)
        top = tac_hull_support(&geometry->hull, points[i % TAC_MAX_HULL_POINTS], top);
    printf("%-12u %9.3f %9zu %11.1f\n", count, 1e3 * seconds, usage.held,
           1e9 * (cpu_seconds() - start) / calls);
    tac_release_geometry(geometry);
}

int main(int argc, char **argv)
{
    unsigned long triangles = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000000;
    if (argc > 2 || triangles < 12 || triangles > 4000000) {
        fputs("usage: tactus_bench_geometry [TRIANGLES], from 12 to 4000000\n", stderr);
        return 2;
    }
    puts("Bytes are for each triangle, with the copy of the source. Visits are triangles offered.");
    puts("model        triangles build s  bytes   peak   ray µs    visits   box µs    visits");
    for (int kind = 0; kind < MODEL_COUNT; kind++)
        time_mesh(kind, (uint32_t)triangles);
    time_height_field((uint32_t)triangles);
    puts("\nhull points   build ms     bytes  support ns");
    for (uint32_t count = 16; count <= TAC_MAX_HULL_POINTS && count <= triangles; count *= 4)
        time_hull(count, (uint32_t)triangles);
    return 0;
}

/* Rays a second, on one thread, against a mesh of a million triangles. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/convert.h>
#include <tactus/internal/errors.h>
#include <tactus/query.h>

static const char usage[] =
    "Usage: tactus_bench_rays [SIDE RAYS [FILE]]\n"
    "Casts RAYS rays of each kind (200000) at hills of SIDE by SIDE cells (708), two triangles a cell.\n"
    "FILE gets the same work for another engine, in this machine's byte order: the counts of vertices,\n"
    "triangles and rays of each kind as uint32, then the vertices as float, the triangles as uint32, and\n"
    "each ray's origin and direction as float.\n";

enum { KINDS = 3, REPEATS = 3, MOST_SIDE = 1400, MOST_RAYS = 10000000 };

static const char *const kind_names[KINDS] = {"straight down", "lines of sight", "from the sky"};

/* Every number is a float, so that a float engine can be given exactly the same. */
typedef struct workload {
    uint32_t side, vertex_count, triangle_count, ray_count;
    float *vertices, *rays;
    uint32_t *triangles;
} workload;

static double height_at(double x, double z)
{
    return 12 * sin(x / 47) * cos(z / 61) + 3 * sin(x / 9 + z / 13) + 0.4 * sin(x * 0.9) * sin(z * 1.1);
}

/* From 0 to 1. */
static double draw(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*seed >> 11) * 0x1p-53;
}

static void make_hills(workload *work, uint64_t *seed)
{
    uint32_t row = work->side + 1;
    uint32_t *triangle = work->triangles;
    for (uint32_t i = 0; i < work->vertex_count; i++) {
        uint32_t across = i % row;
        uint32_t down = i / row;
        double x = across + 0.6 * draw(seed) - work->side / 2.0;
        double z = down + 0.6 * draw(seed) - work->side / 2.0;
        memcpy(&work->vertices[3 * (size_t)i], (const float[]){(float)x, (float)height_at(x, z), (float)z},
               3 * sizeof(float));
        if (across == work->side || down == work->side)
            continue;
        memcpy(triangle, (const uint32_t[]){i, i + row, i + 1, i + 1, i + row, i + row + 1},
               6 * sizeof(uint32_t));
        triangle += 6;
    }
}

static void make_rays(workload *work, uint64_t *seed)
{
    for (size_t i = 0; i < (size_t)KINDS * work->ray_count; i++) {
        size_t kind = i / work->ray_count;
        double x = (draw(seed) - 0.5) * work->side;
        double z = (draw(seed) - 0.5) * work->side;
        double bearing = 2 * M_PI * draw(seed);
        double pitch = kind == 1 ? 0.2 * draw(seed) - 0.1 : -0.2 - 1.3 * draw(seed);
        double level = kind == 0 ? 0 : cos(pitch);
        const double ray[6] = {x,
                               kind == 1 ? height_at(x, z) + 2 : 50,
                               z,
                               level * cos(bearing),
                               kind == 0 ? -1 : sin(pitch),
                               level * sin(bearing)};
        for (size_t j = 0; j < 6; j++)
            work->rays[6 * i + j] = (float)ray[j];
    }
}

static bool export_to(const char *path, const workload *work)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fwrite((const uint32_t[]){work->vertex_count, work->triangle_count, work->ray_count}, 4, 3, file);
    fwrite(work->vertices, 3 * sizeof(float), work->vertex_count, file);
    fwrite(work->triangles, 3 * sizeof(uint32_t), work->triangle_count, file);
    fwrite(work->rays, 6 * sizeof(float), (size_t)KINDS * work->ray_count, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

static tac_vec3 vector_at(const float *numbers)
{
    return tac_vector(numbers[0], numbers[1], numbers[2]);
}

static tac_status build_world(const workload *work, tac_world **world, tac_error *error)
{
    tac_vec3 *vertices = calloc(work->vertex_count, sizeof *vertices);
    if (!vertices)
        return tac_out_of_memory(error);
    for (size_t i = 0; i < work->vertex_count; i++)
        vertices[i] = vector_at(&work->vertices[3 * i]);
    tac_shape mesh = tac_shape_default(TAC_MESH);
    mesh.points = vertices;
    mesh.point_count = work->vertex_count;
    mesh.triangles = work->triangles;
    mesh.triangle_count = work->triangle_count;
    tac_command spawn = tac_command_default(TAC_SPAWN);
    spawn.spawn.type = TAC_STATIC;
    spawn.spawn.shapes = &mesh;
    spawn.spawn.shape_count = 1;
    tac_status status = tac_world_create(NULL, NULL, world, error);
    if (status == TAC_OK)
        status = tac_world_apply(*world, &spawn, NULL, error);
    free(vertices);
    return status;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

typedef struct tally {
    double seconds, distance;
    uint32_t hits;
} tally;

static tally cast(const tac_world *world, const float *rays, uint32_t count)
{
    tac_query ray = tac_query_default(TAC_QUERY_RAY);
    ray.max_distance = TAC_WHOLE(1000);
    tac_hit hit;
    tac_answer answer = tac_answer_into(&hit, 1);
    tally total = {.seconds = -cpu_seconds()};
    for (size_t i = 0; i < count; i++) {
        ray.origin = vector_at(&rays[6 * i]);
        ray.direction = vector_at(&rays[6 * i + 3]);
        if (tac_world_query(world, &ray, &answer, NULL) == TAC_OK && answer.found > 0) {
            total.hits++;
            total.distance += tac_to_double(hit.distance);
        }
    }
    total.seconds += cpu_seconds();
    return total;
}

static void measure(const tac_world *world, const workload *work)
{
    printf("%u triangles; the best of %d passes, in CPU time\n", work->triangle_count, REPEATS);
    for (size_t kind = 0; kind < KINDS; kind++) {
        tally best = {.seconds = HUGE_VAL};
        for (int i = 0; i < REPEATS; i++) {
            tally pass = cast(world, &work->rays[6 * kind * work->ray_count], work->ray_count);
            best = pass.seconds < best.seconds ? pass : best;
        }
        printf("%-15s %9.0f rays a second; %u of %u hit, at %.4f m on average\n", kind_names[kind],
               work->ray_count / best.seconds, best.hits, work->ray_count,
               best.hits > 0 ? best.distance / best.hits : 0);
    }
}

static tac_status run(workload *work, const char *path, tac_error *error)
{
    if (!work->vertices || !work->triangles || !work->rays)
        return tac_out_of_memory(error);
    uint64_t seed = 1;
    make_hills(work, &seed);
    make_rays(work, &seed);
    if (path && !export_to(path, work))
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot write %s", path);
    tac_world *world = NULL;
    tac_status status = build_world(work, &world, error);
    if (status == TAC_OK)
        measure(world, work);
    tac_world_destroy(world);
    return status;
}

int main(int count, char **words)
{
    unsigned long side = count > 2 ? strtoul(words[1], NULL, 10) : 708;
    unsigned long rays = count > 2 ? strtoul(words[2], NULL, 10) : 200000;
    if (count == 2 || count > 4 || side < 1 || side > MOST_SIDE || rays < 1 || rays > MOST_RAYS) {
        fputs(usage, stderr);
        return 2;
    }
    workload work = {.side = (uint32_t)side,
                     .vertex_count = (uint32_t)((side + 1) * (side + 1)),
                     .triangle_count = (uint32_t)(2 * side * side),
                     .ray_count = (uint32_t)rays};
    work.vertices = calloc(work.vertex_count, 3 * sizeof(float));
    work.triangles = calloc(work.triangle_count, 3 * sizeof(uint32_t));
    work.rays = calloc(KINDS * rays, 6 * sizeof(float));
    tac_error error;
    tac_status status = run(&work, count > 3 ? words[3] : NULL, &error);
    if (status != TAC_OK)
        fprintf(stderr, "tactus_bench_rays: %s\n", error.message);
    free(work.vertices);
    free(work.triangles);
    free(work.rays);
    return status == TAC_OK ? 0 : 2;
}

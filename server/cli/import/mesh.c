#include "import/mesh.h"

#include <string.h>

#include "import/memory.h"

#define NONE UINT32_MAX

/* Finer than Q32.32 could tell apart. */
static const double least_weld = 1e-10;

/* Hash chains of indices into a list that is kept elsewhere. */
typedef struct chains {
    uint32_t *first, *next;
    size_t mask;
} chains;

static chains make_chains(size_t count)
{
    size_t buckets = 1;
    while (buckets < count)
        buckets *= 2;
    chains made = {cli_allocate(buckets, sizeof(uint32_t)), cli_allocate(count, sizeof(uint32_t)),
                   buckets - 1};
    memset(made.first, 0xFF, buckets * sizeof(uint32_t));
    return made;
}

static uint32_t *chain_of(const chains *table, int64_t a, int64_t b, int64_t c)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (((uint64_t)a * odd + (uint64_t)b) * odd + (uint64_t)c) * odd;
    return &table->first[hash >> 32 & table->mask];
}

static void join_chain(const chains *table, uint32_t *chain, uint32_t index)
{
    table->next[index] = *chain;
    *chain = index;
}

static void free_chains(chains *table)
{
    free(table->first);
    free(table->next);
}

/* Cells are wider than the reach, so that most searches look in one. Round numbers fall mid-cell. */
static int64_t cell_of(double coordinate, double reach)
{
    return (int64_t)floor(coordinate / (10 * reach) + 0.5);
}

static uint32_t find_near(const chains *table, const point *kept, point at, double reach)
{
    uint32_t earliest = NONE;
    for (int64_t x = cell_of(at.x - reach, reach); x <= cell_of(at.x + reach, reach); x++)
        for (int64_t y = cell_of(at.y - reach, reach); y <= cell_of(at.y + reach, reach); y++)
            for (int64_t z = cell_of(at.z - reach, reach); z <= cell_of(at.z + reach, reach); z++)
                for (uint32_t i = *chain_of(table, x, y, z); i != NONE; i = table->next[i])
                    if (i < earliest && norm(minus(kept[i], at)) <= reach)
                        earliest = i;
    return earliest;
}

static void renumber(cli_mesh *mesh, const uint32_t *numbers)
{
    for (size_t i = 0; i < mesh->triangles.count; i++)
        for (int k = 0; k < 3; k++)
            mesh->triangles.items[i].corners[k] = numbers[mesh->triangles.items[i].corners[k]];
}

static void weld(cli_mesh *mesh, double reach)
{
    point *vertices = mesh->vertices.items;
    chains table = make_chains(mesh->vertices.count);
    uint32_t *numbers = cli_allocate(mesh->vertices.count, sizeof *numbers);
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        point at = vertices[i];
        numbers[i] = find_near(&table, vertices, at, reach);
        if (numbers[i] != NONE)
            continue;
        join_chain(&table, chain_of(&table, cell_of(at.x, reach), cell_of(at.y, reach), cell_of(at.z, reach)),
                   kept);
        vertices[kept] = at;
        numbers[i] = kept++;
    }
    mesh->vertices.count = kept;
    renumber(mesh, numbers);
    free(numbers);
    free_chains(&table);
}

static cli_triangle lowest_first(cli_triangle triangle)
{
    const uint32_t *c = triangle.corners;
    if (c[1] < c[0] && c[1] < c[2])
        return (cli_triangle){{c[1], c[2], c[0]}};
    return c[2] < c[0] ? (cli_triangle){{c[2], c[0], c[1]}} : triangle;
}

static cli_triangle key_of(cli_triangle triangle, bool either_way)
{
    cli_triangle key = lowest_first(triangle);
    const uint32_t *c = key.corners;
    return either_way && c[2] < c[1] ? (cli_triangle){{c[0], c[2], c[1]}} : key;
}

/* Writes the first of each set of equal triangles to `kept`, which may be the mesh's own list. */
static size_t list_distinct(const cli_mesh *mesh, bool either_way, cli_triangle *kept)
{
    chains table = make_chains(mesh->triangles.count);
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        cli_triangle key = key_of(mesh->triangles.items[i], either_way);
        uint32_t *chain = chain_of(&table, key.corners[0], key.corners[1], key.corners[2]);
        uint32_t twin = *chain;
        while (twin != NONE && memcmp(key_of(kept[twin], either_way).corners, key.corners, sizeof key) != 0)
            twin = table.next[twin];
        if (twin != NONE)
            continue;
        join_chain(&table, chain, count);
        kept[count++] = mesh->triangles.items[i];
    }
    free_chains(&table);
    return count;
}

static void drop_flat_triangles(cli_mesh *mesh)
{
    const point *vertices = mesh->vertices.items;
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        point u = minus(vertices[c[1]], vertices[c[0]]), v = minus(vertices[c[2]], vertices[c[0]]);
        if (norm(cross(u, v)) > least_weld * most(norm(u), norm(v)))
            mesh->triangles.items[kept++] = mesh->triangles.items[i];
    }
    mesh->triangles.count = kept;
}

void cli_mesh_drop_unused_vertices(cli_mesh *mesh)
{
    uint32_t *numbers = cli_allocate(mesh->vertices.count, sizeof *numbers);
    for (size_t i = 0; i < mesh->triangles.count; i++)
        for (int k = 0; k < 3; k++)
            numbers[mesh->triangles.items[i].corners[k]] = 1;
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        if (!numbers[i])
            continue;
        mesh->vertices.items[kept] = mesh->vertices.items[i];
        numbers[i] = kept++;
    }
    mesh->vertices.count = kept;
    renumber(mesh, numbers);
    free(numbers);
}

void cli_mesh_clean(cli_mesh *mesh, double distance)
{
    weld(mesh, most(distance, least_weld));
    drop_flat_triangles(mesh);
    mesh->triangles.count = list_distinct(mesh, false, mesh->triangles.items);
    cli_mesh_drop_unused_vertices(mesh);
}

void cli_mesh_drop_back_faces(cli_mesh *mesh)
{
    cli_triangle *fronts = cli_allocate(mesh->triangles.count, sizeof *fronts);
    size_t count = list_distinct(mesh, true, fronts);
    if (count > 0 && 20 * count <= 11 * mesh->triangles.count) {
        memcpy(mesh->triangles.items, fronts, count * sizeof *fronts);
        mesh->triangles.count = count;
    }
    free(fronts);
}

void cli_mesh_free(cli_mesh *mesh)
{
    free(mesh->vertices.items);
    free(mesh->triangles.items);
    *mesh = (cli_mesh){0};
}

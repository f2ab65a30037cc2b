/* Cleans a mesh. Only triangles that add nothing to its surface go, and no vertex moves, so no gap opens. */
#include "geometry/mesh.h"

#include <tactus/internal/errors.h>

/* A slot of the table of triangles seen holds an index plus one, under some bits of the triangle's hash. A
 * search gives up after a few slots: input that is made to collide keeps its duplicates, and costs no more.
 */
enum { INDEX_BITS = 23, INDEX_MASK = (1 << INDEX_BITS) - 1, LONGEST_SEARCH = 32 };

typedef struct seen_table {
    uint32_t *slots;
    int bits;
} seen_table;

static bool has_area(const tac_vec3 corners[3])
{
    tac_vec3 a = subtract(corners[1], corners[0]), b = subtract(corners[2], corners[0]);
    return wide_product(a.y, b.z) != wide_product(a.z, b.y) ||
           wide_product(a.z, b.x) != wide_product(a.x, b.z) ||
           wide_product(a.x, b.y) != wide_product(a.y, b.x);
}

/* The same whichever corner comes first. */
static uint64_t hash_corners(const tac_vec3 corners[3])
{
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        uint64_t hash = 0;
        for (int axis = 0; axis < 3; axis++) {
            hash = (hash + (uint64_t)part(corners[i], axis)) * golden;
            hash ^= hash >> 32;
        }
        sum += hash * hash + hash;
    }
    return (sum ^ sum >> 32) * golden;
}

/* A triangle that faces the other way is not the same. */
static bool same_corners(const tac_vec3 a[3], const tac_vec3 b[3])
{
    for (int turn = 0; turn < 3; turn++)
        if (is_zero(subtract(a[0], b[turn])))
            return is_zero(subtract(a[1], b[(turn + 1) % 3])) && is_zero(subtract(a[2], b[(turn + 2) % 3]));
    return false;
}

/* Remembers the triangle if it is. */
static bool is_new(seen_table *seen, const tac_geometry *mesh, const tac_triangle *triangle)
{
    uint64_t hash = hash_corners(triangle->corners);
    uint32_t tag = (uint32_t)hash & ~(uint32_t)INDEX_MASK;
    for (uint32_t step = 0; step < LONGEST_SEARCH; step++) {
        uint32_t *slot = &seen->slots[((hash >> (64 - seen->bits)) + step) & ((1U << seen->bits) - 1)];
        if (*slot == 0) {
            *slot = tag | (triangle->index + 1);
            break;
        }
        if ((*slot ^ tag) <= INDEX_MASK) {
            tac_triangle other = mesh_triangle(mesh, (*slot & INDEX_MASK) - 1);
            if (same_corners(triangle->corners, other.corners))
                return false;
        }
    }
    return true;
}

/* Lists the triangles worth keeping, with no boxes yet. False: out of memory. */
static bool choose_triangles(const tac_built *built, tac_mesh_item *items, uint32_t *count)
{
    const tac_geometry *mesh = &built->geometry;
    seen_table seen = {.bits = bit_length(mesh->source.triangle_count - 1) + 1};
    seen.slots = tac_reallocate(&built->host, NULL, sizeof(uint32_t) << seen.bits);
    if (!seen.slots)
        return false;
    memset(seen.slots, 0, sizeof(uint32_t) << seen.bits);
    for (uint32_t i = 0; i < mesh->source.triangle_count; i++) {
        tac_triangle triangle = mesh_triangle(mesh, i);
        if (triangle.material != TAC_HOLE && has_area(triangle.corners) && is_new(&seen, mesh, &triangle))
            items[(*count)++].triangle = i;
    }
    tac_reallocate(&built->host, seen.slots, 0);
    return true;
}

static void bound_triangles(tac_built *built, tac_mesh_item *items, uint32_t count)
{
    tac_vec3 low = all_axes(TAC_HUGE), high = all_axes(-TAC_HUGE);
    for (uint32_t i = 0; i < count; i++) {
        tac_triangle triangle = mesh_triangle(&built->geometry, items[i].triangle);
        low = least_each(low, lowest_corner(triangle.corners));
        high = most_each(high, highest_corner(triangle.corners));
    }
    tac_set_bounds(built, low, high);
    for (uint32_t i = 0; i < count; i++) {
        tac_triangle triangle = mesh_triangle(&built->geometry, items[i].triangle);
        items[i].box =
            grid_box(lowest_corner(triangle.corners), highest_corner(triangle.corners), built->grid.shift);
    }
}

static tac_status grow_tree(tac_built *built, tac_mesh_item *items, tac_mesh_nodes *nodes, tac_error *error)
{
    uint32_t count = 0;
    if (!items || !choose_triangles(built, items, &count))
        return tac_out_of_memory(error);
    if (count == 0)
        return tac_fail(
            error, TAC_ERROR_INVALID, "triangles",
            "leaves no surface: each triangle is a hole or has zero area; give at least one whose "
            "corners are not in a line");
    bound_triangles(built, items, count);
    return tac_build_mesh_tree(built, items, count, nodes) ? TAC_OK : tac_out_of_memory(error);
}

static tac_status keep_tree(tac_built *built, const tac_mesh_nodes *nodes, tac_error *error)
{
    size_t size = nodes->count * sizeof(tac_mesh_node);
    void *room = tac_allocate_derived(built, size);
    if (!room)
        return tac_out_of_memory(error);
    built->nodes = memcpy(room, nodes->items, size);
    return TAC_OK;
}

tac_status tac_build_mesh(tac_built *built, tac_error *error)
{
    const tac_host *host = &built->host;
    tac_mesh_nodes nodes = {0};
    tac_mesh_item *items = tac_reallocate(host, NULL, built->geometry.source.triangle_count * sizeof *items);
    tac_status status = grow_tree(built, items, &nodes, error);
    tac_reallocate(host, items, 0);
    if (status == TAC_OK && nodes.items)
        status = keep_tree(built, &nodes, error);
    TAC_RELEASE(host, nodes);
    return status;
}

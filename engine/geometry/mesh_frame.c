/* Finds the parts of a mesh that lie askew, such as a brace or a street at an angle, and turns their boxes.
 */
#include "geometry/mesh.h"

/* Entering a frame costs about as much as a node or two. A large subtree repays that from a small gain, and a
 * small one needs its boxes several times smaller. */
enum { FEWEST_ITEMS = 6, MANY_ITEMS = 1024, FEW_SAMPLES = 4, MANY_SAMPLES = 64 };

/* Along the edge of middle length and the normal: of half a rectangle, these are the rectangle's axes. */
static bool find_axes_of(const tac_vec3 corners[3], tac_axes *axes)
{
    tac_vec3 edges[3];
    tac_wide squares[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = subtract(corners[(i + 1) % 3], corners[i]);
        squares[i] = wide_dot(edges[i], edges[i]);
    }
    int longest = 0;
    for (int i = 1; i < 3; i++)
        longest = squares[i] > squares[longest] ? i : longest;
    int next = (longest + 1) % 3, last = (longest + 2) % 3;
    bool is_next_longer = squares[next] > squares[last];

    tac_vec3 along = normalise(edges[is_next_longer ? next : last]);
    tac_vec3 normal = cross(along, normalise(edges[is_next_longer ? last : next]));
    if (is_shorter(normal, TAC_ONE >> 16))
        return false;
    normal = normalise(normal);
    *axes = (tac_axes){{along, normal, cross(along, normal)}};
    return true;
}

static tac_triangle turned_triangle(const tac_geometry *mesh, const tac_axes *axes, uint32_t index)
{
    tac_triangle triangle = mesh_triangle(mesh, index);
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = into_frame(axes, triangle.corners[i]);
    return triangle;
}

bool tac_find_better_axes(const tac_geometry *mesh, const tac_grid *grid, const tac_mesh_item *items,
                          uint32_t count, tac_axes *axes)
{
    if (count < FEWEST_ITEMS)
        return false;
    bool are_many = count >= MANY_ITEMS;
    uint32_t stride = count / (are_many ? MANY_SAMPLES : FEW_SAMPLES);
    const tac_mesh_item *largest = items;
    int64_t area = 0;
    for (uint32_t i = 0; i < count; i += stride) {
        area += half_area(&items[i].box);
        largest = half_area(&items[i].box) > half_area(&largest->box) ? &items[i] : largest;
    }
    tac_triangle model = mesh_triangle(mesh, largest->triangle);
    if (!find_axes_of(model.corners, axes))
        return false;

    int64_t allowed = are_many ? area / 4 * 3 : area / 4;
    for (uint32_t i = 0; i < count && allowed > 0; i += stride) {
        tac_triangle triangle = turned_triangle(mesh, axes, items[i].triangle);
        tac_vec3 size = subtract(highest_corner(triangle.corners), lowest_corner(triangle.corners));
        tac_grid_box box = grid_box(TAC_ZERO, size, grid->shift);
        allowed -= half_area(&box);
    }
    return allowed > 0;
}

tac_mesh_frame tac_frame_items(const tac_geometry *mesh, const tac_axes *axes, tac_mesh_item *items,
                               uint32_t count)
{
    tac_vec3 low = all_axes(TAC_HUGE), high = all_axes(-TAC_HUGE);
    for (uint32_t i = 0; i < count; i++) {
        tac_triangle triangle = turned_triangle(mesh, axes, items[i].triangle);
        low = least_each(low, lowest_corner(triangle.corners));
        high = most_each(high, highest_corner(triangle.corners));
    }
    tac_mesh_frame frame = {*axes, midway(low, high), grid_between(low, high)};
    for (uint32_t i = 0; i < count; i++) {
        tac_triangle triangle = turned_triangle(mesh, axes, items[i].triangle);
        items[i].box = grid_box(subtract(lowest_corner(triangle.corners), frame.centre),
                                subtract(highest_corner(triangle.corners), frame.centre), frame.grid.shift);
    }
    return frame;
}

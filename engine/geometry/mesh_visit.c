/* Walks a mesh's tree. */
#include "geometry/mesh.h"

enum { STACK_SIZE = (TAC_MESH_WIDTH - 1) * TAC_MESH_DEPTH + 2 };

typedef struct mesh_walk {
    const tac_built *built;
    const tac_box_sweep *sweep;
    tac_probe bounds; /* along the mesh's own axes */
    tac_fixed share;  /* the least that the visitor has returned */
    tac_triangle_visitor *visit;
    void *context;
} mesh_walk;

static void walk_frame(mesh_walk *walk, uint32_t index);

/* A probe as large as the mesh meets even the box of a missing child, which has no triangle. */
static void offer(mesh_walk *walk, uint32_t index)
{
    if (index == TAC_LONE || walk->share < 0)
        return;
    tac_triangle triangle = mesh_triangle(&walk->built->geometry, index);
    if (is_in_bounds(&walk->bounds, triangle.corners))
        walk->share = least(walk->share, walk->visit(walk->context, &triangle));
}

/* Walks a child that is not a node of boxes. */
static void walk_end(mesh_walk *walk, uint32_t first, uint32_t second)
{
    if (second == TAC_TURNED) {
        walk_frame(walk, first);
    } else {
        offer(walk, first);
        offer(walk, second);
    }
}

/* A large mesh is walked at the pace of memory, so each child is sent for as soon as it is known. */
static inline void fetch_child(const mesh_walk *walk, uint32_t first, uint32_t second)
{
    if (second >= TAC_TURNED) {
        __builtin_prefetch(&walk->built->nodes[first]);
        __builtin_prefetch(&walk->built->nodes[first].first);
    } else if (first != TAC_LONE) {
        __builtin_prefetch(walk->built->geometry.source.triangles + 3 * (size_t)first);
    }
}

static void walk_overlap(mesh_walk *walk, uint32_t root, tac_grid_box box)
{
    tac_stop stack[STACK_SIZE];
    stack[0] = (tac_stop){0, root, TAC_BRANCH};
    for (uint32_t count = 1; count > 0 && walk->share >= 0;) {
        tac_stop stop = stack[--count];
        if (stop.second != TAC_BRANCH) {
            walk_end(walk, stop.first, stop.second);
            continue;
        }
        const tac_mesh_node *node = &walk->built->nodes[stop.first];
        int32_t apart[TAC_MESH_WIDTH] = {0};
        for (int axis = 0; axis < 3; axis++)
            for (int slot = 0; slot < TAC_MESH_WIDTH; slot++)
                apart[slot] |= (box.side[1][axis] - node->side[0][axis][slot]) |
                               (node->side[1][axis][slot] - box.side[0][axis]);
        for (int slot = 0; slot < TAC_MESH_WIDTH; slot++)
            if (apart[slot] >= 0) {
                fetch_child(walk, node->first[slot], node->second[slot]);
                stack[count++] = (tac_stop){0, node->first[slot], node->second[slot]};
            }
    }
}

static uint32_t push_children(const mesh_walk *walk, const tac_probe *probe, const tac_mesh_node *node,
                              tac_stop *stack, uint32_t base)
{
    const int *side = probe->near_side;
    uint32_t count = base;
    for (int slot = 0; slot < TAC_MESH_WIDTH; slot++) {
        int32_t nearer[3] = {node->side[side[0]][0][slot], node->side[side[1]][1][slot],
                             node->side[side[2]][2][slot]};
        int32_t farther[3] = {node->side[!side[0]][0][slot], node->side[!side[1]][1][slot],
                              node->side[!side[2]][2][slot]};
        int64_t time = time_between(probe, nearer, farther);
        if (time == TAC_NEVER)
            continue;
        fetch_child(walk, node->first[slot], node->second[slot]);
        count = push_stop(stack, base, count, (tac_stop){time, node->first[slot], node->second[slot]});
    }
    return count;
}

static void walk_sweep(mesh_walk *walk, uint32_t root, tac_probe *probe)
{
    tac_stop stack[STACK_SIZE];
    stack[0] = (tac_stop){0, root, TAC_BRANCH};
    shorten_probe(probe, walk->share);
    for (uint32_t count = 1; count > 0;) {
        tac_stop stop = stack[--count];
        if (stop.time > probe->limit)
            continue;
        if (stop.second == TAC_BRANCH) {
            count = push_children(walk, probe, &walk->built->nodes[stop.first], stack, count);
        } else {
            walk_end(walk, stop.first, stop.second);
            shorten_probe(probe, walk->share);
        }
    }
}

/* `probe` is bounded, and it and `sweep` are in the frame of the subtree. */
static void walk_subtree(mesh_walk *walk, uint32_t root, const tac_grid *grid, const tac_box_sweep *sweep,
                         tac_probe *probe)
{
    if (is_zero(sweep->travel)) {
        walk_overlap(walk, root, grid_box(probe->low, probe->high, grid->shift));
    } else {
        tac_aim_probe(probe, grid, sweep);
        walk_sweep(walk, root, probe);
    }
}

/* The box grows to hold itself turned, and by the few steps that turning it and the triangles may round. */
static void walk_frame(mesh_walk *walk, uint32_t index)
{
    const tac_mesh_frame *frame = &walk->built->nodes[index].frame;
    const tac_vec3 *axis = frame->axes.axis;
    tac_box_sweep sweep = {subtract(into_frame(&frame->axes, walk->sweep->centre), frame->centre), TAC_ZERO,
                           TAC_ZERO};
    if (!is_zero(walk->sweep->half_extents))
        sweep.half_extents =
            into_frame(&(tac_axes){{absolute(axis[0]), absolute(axis[1]), absolute(axis[2])}},
                       walk->sweep->half_extents);
    sweep.half_extents = add(sweep.half_extents, all_axes(4));
    if (!is_zero(walk->sweep->travel))
        sweep.travel = into_frame(&frame->axes, walk->sweep->travel);

    tac_probe probe;
    if (bound_probe(&probe, &frame->grid, &sweep))
        walk_subtree(walk, index + 1, &frame->grid, &sweep, &probe);
}

void tac_visit_mesh(const tac_built *built, const tac_box_sweep *sweep, tac_triangle_visitor *visit,
                    void *context)
{
    mesh_walk walk = {.built = built, .sweep = sweep, .share = TAC_ONE, .visit = visit, .context = context};
    if (!bound_probe(&walk.bounds, &built->grid, sweep))
        return;
    if (built->root_kind == TAC_TURNED)
        walk_frame(&walk, 0);
    else
        walk_subtree(&walk, 0, &built->grid, sweep, &walk.bounds);
}

/* Walks a mesh's tree. */
#include "geometry/mesh.h"

enum { STACK_SIZE = (TAC_MESH_WIDTH - 1) * TAC_MESH_DEPTH + 2 };

typedef struct mesh_walk {
    const tac_built *built;
    tac_probe probe;
    tac_triangle_visitor *visit;
    void *context;
} mesh_walk;

/* A probe as large as the mesh meets even the box of a missing child, which has no triangle. */
static tac_fixed offer(const mesh_walk *walk, uint32_t index)
{
    if (index == TAC_LONE)
        return TAC_ONE;
    tac_triangle triangle = mesh_triangle(&walk->built->geometry, index);
    return is_in_bounds(&walk->probe, triangle.corners) ? walk->visit(walk->context, &triangle) : TAC_ONE;
}

static void walk_overlap(const mesh_walk *walk)
{
    tac_grid_box box = grid_box(walk->probe.low, walk->probe.high, walk->built->grid_shift);
    uint32_t stack[STACK_SIZE];
    stack[0] = 0;
    for (uint32_t count = 1; count > 0;) {
        const tac_mesh_node *node = &walk->built->nodes[stack[--count]];
        int32_t apart[TAC_MESH_WIDTH] = {0};
        for (int axis = 0; axis < 3; axis++)
            for (int slot = 0; slot < TAC_MESH_WIDTH; slot++)
                apart[slot] |= (box.side[1][axis] - node->side[0][axis][slot]) |
                               (node->side[1][axis][slot] - box.side[0][axis]);

        for (int slot = 0; slot < TAC_MESH_WIDTH; slot++) {
            if (apart[slot] < 0)
                continue;
            if (node->second[slot] == TAC_BRANCH)
                stack[count++] = node->first[slot];
            else if (offer(walk, node->first[slot]) < 0 || offer(walk, node->second[slot]) < 0)
                return;
        }
    }
}

static uint32_t push_children(const tac_probe *probe, const tac_mesh_node *node, tac_stop *stack,
                              uint32_t base)
{
    const int *side = probe->near_side;
    uint32_t count = base;
    for (int slot = 0; slot < TAC_MESH_WIDTH; slot++) {
        int32_t nearer[3] = {node->side[side[0]][0][slot], node->side[side[1]][1][slot],
                             node->side[side[2]][2][slot]};
        int32_t farther[3] = {node->side[!side[0]][0][slot], node->side[!side[1]][1][slot],
                              node->side[!side[2]][2][slot]};
        int64_t time = time_between(probe, nearer, farther);
        if (time != TAC_NEVER)
            count = push_stop(stack, base, count, (tac_stop){time, node->first[slot], node->second[slot]});
    }
    return count;
}

static void walk_sweep(mesh_walk *walk)
{
    tac_probe *probe = &walk->probe;
    tac_stop stack[STACK_SIZE];
    stack[0] = (tac_stop){0, 0, TAC_BRANCH};
    for (uint32_t count = 1; count > 0;) {
        tac_stop stop = stack[--count];
        if (stop.time > probe->limit)
            continue;
        if (stop.second == TAC_BRANCH) {
            count = push_children(probe, &walk->built->nodes[stop.first], stack, count);
            continue;
        }
        shorten_probe(probe, offer(walk, stop.first));
        if (stop.time <= probe->limit)
            shorten_probe(probe, offer(walk, stop.second));
    }
}

void tac_visit_mesh(const tac_built *built, const tac_box_sweep *sweep, tac_triangle_visitor *visit,
                    void *context)
{
    mesh_walk walk = {.built = built, .visit = visit, .context = context};
    if (!bound_probe(&walk.probe, &built->geometry, sweep))
        return;
    if (is_zero(sweep->travel)) {
        walk_overlap(&walk);
    } else {
        tac_aim_probe(&walk.probe, built, sweep);
        walk_sweep(&walk);
    }
}

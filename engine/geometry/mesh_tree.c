/* Builds a mesh's tree from the top down, by the surface area heuristic over bins (Wald, 2007). */
#include "geometry/mesh.h"

enum {
    BINS = 16,
    LEAF_SIZE = 2,
    /* A cut is judged on fewer than twice this many items. An area of 2^52 times their count fits 63 bits. */
    SAMPLES = 256,
    /* From here down every cut is into halves, which ends within 22 levels whatever the input. */
    LAST_CAREFUL_DEPTH = TAC_MESH_DEPTH - 24,
    /* Frames within frames. Each takes a walk one call deeper. */
    MOST_FRAMES = 3
};

typedef struct group {
    tac_mesh_item *items;
    uint32_t count;
    tac_grid_box box;
} group;

/* Sorts items into `count` bins by their middles along one axis. */
typedef struct binning {
    int axis;
    uint32_t count;
    int32_t low;
    int64_t scale;
} binning;

typedef struct cut {
    binning bins;
    uint32_t first_right; /* 0: there is no cut */
    int64_t cost;
} cut;

static tac_grid_box no_box(void)
{
    const int32_t edge = 1 << TAC_BOX_GRID_BITS;
    return (tac_grid_box){{{edge, edge, edge}, {-edge, -edge, -edge}}};
}

static inline void enclose(tac_grid_box *box, const tac_grid_box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = box->side[0][axis], high = box->side[1][axis];
        box->side[0][axis] = other->side[0][axis] < low ? other->side[0][axis] : low;
        box->side[1][axis] = other->side[1][axis] > high ? other->side[1][axis] : high;
    }
}

static group group_of(tac_mesh_item *items, uint32_t count)
{
    tac_grid_box box = no_box();
    for (uint32_t i = 0; i < count; i++)
        enclose(&box, &items[i].box);
    return (group){items, count, box};
}

static int32_t twice_middle(const tac_mesh_item *item, int axis)
{
    return item->box.side[0][axis] + item->box.side[1][axis];
}

/* An item that was not sampled may fall before the first bin or after the last. */
static int64_t bin_of(const binning *bins, const tac_mesh_item *item)
{
    return (twice_middle(item, bins->axis) - bins->low) * bins->scale >> 32;
}

static binning lay_bins(const group *whole, uint32_t stride, int axis)
{
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (uint32_t i = 0; i < whole->count; i += stride) {
        int32_t middle = twice_middle(&whole->items[i], axis);
        low = middle < low ? middle : low;
        high = middle > high ? middle : high;
    }
    uint32_t count = whole->count < BINS ? whole->count : BINS;
    return (binning){axis, count, low, high > low ? (((int64_t)count << 32) - 1) / (high - low) : 0};
}

/* Two triangles share a leaf, so an odd one costs as much as a pair. */
static int64_t cost_of(const tac_grid_box *box, uint32_t count)
{
    return half_area(box) * ((count + LEAF_SIZE - 1) / LEAF_SIZE);
}

static void try_axis(const group *whole, int axis, cut *best)
{
    uint32_t stride = whole->count < SAMPLES ? 1 : whole->count / SAMPLES;
    binning bins = lay_bins(whole, stride, axis);
    if (bins.scale == 0)
        return;

    tac_grid_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (uint32_t bin = 0; bin < bins.count; bin++)
        boxes[bin] = no_box();
    for (uint32_t i = 0; i < whole->count; i += stride) {
        int64_t bin = bin_of(&bins, &whole->items[i]);
        enclose(&boxes[bin], &whole->items[i].box);
        counts[bin]++;
    }

    int64_t left_costs[BINS] = {0};
    tac_grid_box box = no_box();
    for (uint32_t bin = 1, count = 0; bin < bins.count; bin++) {
        enclose(&box, &boxes[bin - 1]);
        count += counts[bin - 1];
        left_costs[bin] = cost_of(&box, count);
    }
    box = no_box();
    for (uint32_t bin = bins.count - 1, count = 0; bin > 0; bin--) {
        enclose(&box, &boxes[bin]);
        count += counts[bin];
        int64_t cost = left_costs[bin] + cost_of(&box, count);
        if (count > 0 && cost < best->cost)
            *best = (cut){bins, bin, cost};
    }
}

/* Returns how many items go left. */
static uint32_t partition(const group *whole, const cut *where)
{
    tac_mesh_item *items = whole->items;
    uint32_t left = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        tac_mesh_item item = items[i];
        items[i] = items[left];
        items[left] = item;
        left += bin_of(&where->bins, &item) < where->first_right;
    }
    return left;
}

/* Leaves one part in `whole` and returns the other. Neither is empty. */
static group split(group *whole, uint32_t depth)
{
    cut best = {.cost = INT64_MAX};
    for (int axis = 0; axis < 3 && depth <= LAST_CAREFUL_DEPTH; axis++)
        try_axis(whole, axis, &best);
    uint32_t left = best.first_right ? partition(whole, &best) : whole->count / 2;
    group right = group_of(whole->items + left, whole->count - left);
    *whole = group_of(whole->items, left);
    return right;
}

/* The group with the largest box of those too big for a leaf, or NULL. */
static group *next_to_split(group *groups, uint32_t count)
{
    group *largest = NULL;
    for (group *each = groups; each < groups + count; each++)
        if (each->count > LEAF_SIZE && (!largest || half_area(&each->box) > half_area(&largest->box)))
            largest = each;
    return largest;
}

typedef struct builder {
    const tac_built *built;
    tac_mesh_nodes *nodes;
} builder;

/* Where in the tree a node goes. */
typedef struct level {
    tac_grid grid;
    uint32_t depth, frames;
} level;

static bool add_subtree(const builder *tree, group whole, level at, uint32_t *kind);

static bool add_child(const builder *tree, uint32_t parent, uint32_t slot, const group *child, level at)
{
    uint32_t first = child->count > 0 ? child->items[0].triangle : TAC_LONE;
    uint32_t second = child->count > 1 ? child->items[1].triangle : TAC_LONE;
    if (child->count > LEAF_SIZE) {
        first = tree->nodes->count;
        if (!add_subtree(tree, *child, at, &second))
            return false;
    }
    tac_mesh_node *node = &tree->nodes->items[parent];
    node->first[slot] = first;
    node->second[slot] = second;
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < 3; axis++)
            node->side[side][axis][slot] = child->box.side[side][axis];
    return true;
}

static bool add_subtree(const builder *tree, group whole, level at, uint32_t *kind)
{
    const tac_geometry *mesh = &tree->built->geometry;
    if (!TAC_RESERVE(&tree->built->host, *tree->nodes, tree->nodes->count + 2))
        return false;

    tac_axes axes;
    *kind = TAC_BRANCH;
    if (at.frames < MOST_FRAMES && tac_find_better_axes(mesh, &at.grid, whole.items, whole.count, &axes)) {
        tac_mesh_frame frame = tac_frame_items(mesh, &axes, whole.items, whole.count);
        tree->nodes->items[tree->nodes->count++].frame = frame;
        at = (level){frame.grid, at.depth, at.frames + 1};
        *kind = TAC_TURNED;
    }

    group children[TAC_MESH_WIDTH] = {whole};
    for (uint32_t count = 1; count < TAC_MESH_WIDTH; count++) {
        group *largest = next_to_split(children, count);
        children[count] = largest ? split(largest, at.depth) : (group){.box = no_box()};
    }
    at.depth++;
    uint32_t index = tree->nodes->count++;
    for (uint32_t slot = 0; slot < TAC_MESH_WIDTH; slot++)
        if (!add_child(tree, index, slot, &children[slot], at))
            return false;
    return true;
}

bool tac_build_mesh_tree(tac_built *built, tac_mesh_item *items, uint32_t count, tac_mesh_nodes *nodes)
{
    /* Most meshes need a little over one node for four triangles. */
    return TAC_RESERVE(&built->host, *nodes, count / 4 + count / 16) &&
           add_subtree(&(builder){built, nodes}, group_of(items, count), (level){built->grid, 0, 0},
                       &built->root_kind);
}

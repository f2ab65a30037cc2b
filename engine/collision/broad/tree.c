/* Leaves go where they add the least surface, and the way back up improves the tree by rotations, after
 * Kopta and others, "Fast, Effective BVH Updates for Animated Scenes". */
#include "collision/broad/tree.h"

enum { STACK_SIZE = 64 };

/* A leaf that has moved this often is given a new place. */
enum { MOVES_IN_PLACE = 8 };

static bool is_leaf(const tac_tree_node *node)
{
    return node->child[0] == TAC_NONE;
}

/* Sides lose three bits so that a few areas of the whole grid still sum in 63. */
static inline int64_t area(const tac_bounds *bounds)
{
    int64_t x = (((int64_t)bounds->high[0] - bounds->low[0]) >> 3) + 1;
    int64_t y = (((int64_t)bounds->high[1] - bounds->low[1]) >> 3) + 1;
    int64_t z = (((int64_t)bounds->high[2] - bounds->low[2]) >> 3) + 1;
    return x * y + z * (x + y);
}

static inline int64_t joint_area(const tac_bounds *a, const tac_bounds *b)
{
    tac_bounds both = bounds_union(a, b);
    return area(&both);
}

bool tac_tree_reserve(tac_tree *tree, const tac_host *host, uint32_t more_leaves)
{
    return TAC_RESERVE_POOL(host, tree->nodes, tree->vacant, 2 * (uint64_t)more_leaves);
}

static uint32_t best_sibling(const tac_tree *tree, const tac_bounds *bounds)
{
    const tac_tree_node *nodes = tree->nodes.items;
    int64_t own = area(bounds);
    uint32_t at = tree->root;
    while (!is_leaf(&nodes[at])) {
        /* The least that going down either side could add, beyond this node's own growth. */
        int64_t cost[2];
        for (int side = 0; side < 2; side++) {
            const tac_tree_node *child = &nodes[nodes[at].child[side]];
            cost[side] =
                joint_area(&child->bounds, bounds) + (is_leaf(child) ? 0 : own - area(&child->bounds));
        }
        if (area(&nodes[at].bounds) < least(cost[0], cost[1]))
            break;
        /* Heights break ties, or equal boxes would form a chain. */
        bool second = cost[0] == cost[1] ? nodes[nodes[at].child[1]].height < nodes[nodes[at].child[0]].height
                                         : cost[1] < cost[0];
        at = nodes[at].child[second];
    }
    return at;
}

/* Returns whether the node has changed. */
static inline bool refit(tac_tree *tree, uint32_t at)
{
    tac_tree_node *nodes = tree->nodes.items;
    const tac_tree_node *a = &nodes[nodes[at].child[0]];
    const tac_tree_node *b = &nodes[nodes[at].child[1]];
    tac_bounds bounds = bounds_union(&a->bounds, &b->bounds);
    uint16_t height = (uint16_t)least(1 + most(a->height, b->height), UINT16_MAX);
    bool changed = height != nodes[at].height || memcmp(&bounds, &nodes[at].bounds, sizeof bounds) != 0;
    TAC_STAMP(tree->nodes, at);
    nodes[at].bounds = bounds;
    nodes[at].height = height;
    return changed;
}

static void refit_upwards(tac_tree *tree, uint32_t at)
{
    tac_tree_node *nodes = tree->nodes.items;
    while (at != TAC_NONE && refit(tree, at))
        at = nodes[at].parent;
}

/* Swaps a child with one of its sibling's children, if that shrinks the sibling. */
static void improve(tac_tree *tree, uint32_t at)
{
    tac_tree_node *nodes = tree->nodes.items;
    int64_t best_saving = 0;
    int best_side = 0;
    int best_nephew = 0;
    for (int side = 0; side < 2; side++) {
        const tac_tree_node *uncle = &nodes[nodes[at].child[side]];
        const tac_tree_node *sibling = &nodes[nodes[at].child[!side]];
        for (int nephew = 0; nephew < 2 && !is_leaf(sibling); nephew++) {
            const tac_bounds *staying = &nodes[sibling->child[!nephew]].bounds;
            int64_t saving = area(&sibling->bounds) - joint_area(&uncle->bounds, staying);
            if (saving > best_saving) {
                best_saving = saving;
                best_side = side;
                best_nephew = nephew;
            }
        }
    }
    if (best_saving == 0)
        return;

    uint32_t uncle = nodes[at].child[best_side];
    uint32_t sibling = nodes[at].child[!best_side];
    uint32_t nephew = nodes[sibling].child[best_nephew];
    nodes[at].child[best_side] = nephew;
    nodes[nephew].parent = at;
    nodes[sibling].child[best_nephew] = uncle;
    nodes[uncle].parent = sibling;
    TAC_STAMP(tree->nodes, nephew);
    TAC_STAMP(tree->nodes, uncle);
    refit(tree, sibling);
}

static void replace_child(tac_tree *tree, uint32_t parent, uint32_t old_child, uint32_t new_child)
{
    tac_tree_node *nodes = tree->nodes.items;
    TAC_STAMP(tree->nodes, new_child);
    TAC_STAMP(tree->nodes, parent);
    nodes[new_child].parent = parent;
    if (parent == TAC_NONE)
        tree->root = new_child;
    else
        nodes[parent].child[nodes[parent].child[1] == old_child] = new_child;
}

uint32_t tac_tree_insert(tac_tree *tree, tac_bounds bounds, uint32_t item)
{
    tac_tree_node *nodes = tree->nodes.items;
    uint32_t leaf = TAC_TAKE_SLOT(tree->nodes, tree->vacant);
    nodes[leaf] = (tac_tree_node){bounds, {TAC_NONE, item}, TAC_NONE, 0, 0};
    TAC_STAMP(tree->nodes, leaf);
    if (tree->root == TAC_NONE) {
        tree->root = leaf;
        return leaf;
    }

    uint32_t sibling = best_sibling(tree, &bounds);
    uint32_t fork = TAC_TAKE_SLOT(tree->nodes, tree->vacant);
    nodes[fork] = (tac_tree_node){.child = {sibling, leaf}};
    replace_child(tree, nodes[sibling].parent, sibling, fork);
    TAC_STAMP(tree->nodes, sibling);
    nodes[sibling].parent = fork;
    nodes[leaf].parent = fork;
    for (uint32_t at = fork; at != TAC_NONE; at = nodes[at].parent) {
        improve(tree, at);
        refit(tree, at);
    }
    return leaf;
}

void tac_tree_remove(tac_tree *tree, uint32_t leaf)
{
    tac_tree_node *nodes = tree->nodes.items;
    uint32_t fork = nodes[leaf].parent;
    TAC_PUSH(tree->vacant, leaf);
    if (fork == TAC_NONE) {
        tree->root = TAC_NONE;
        return;
    }

    replace_child(tree, nodes[fork].parent, fork, nodes[fork].child[nodes[fork].child[0] == leaf]);
    TAC_PUSH(tree->vacant, fork);
    refit_upwards(tree, nodes[fork].parent);
}

/* Neighbours mostly move together, so a leaf's place stays good for a while. */
uint32_t tac_tree_move(tac_tree *tree, uint32_t leaf, tac_bounds bounds)
{
    tac_tree_node *node = &tree->nodes.items[leaf];
    TAC_STAMP(tree->nodes, leaf);
    if (++node->moves == MOVES_IN_PLACE || !bounds_overlap(&node->bounds, &bounds)) {
        uint32_t item = node->child[1];
        tac_tree_remove(tree, leaf);
        return tac_tree_insert(tree, bounds, item);
    }
    node->bounds = bounds;
    refit_upwards(tree, node->parent);
    return leaf;
}

static void query_below(const tac_tree_node *nodes, uint32_t top, const tac_bounds *bounds,
                        tac_tree_visitor *visit, void *context)
{
    uint32_t stack[STACK_SIZE];
    stack[0] = top;
    const tac_bounds sought = *bounds;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t at = stack[--depth];
        const tac_tree_node *node = &nodes[at];
        if (is_leaf(node)) {
            visit(context, node->child[1]);
        } else if (depth + 2 > STACK_SIZE) {
            query_below(nodes, at, bounds, visit, context);
        } else {
            /* No branch on the overlap, which a processor cannot predict. */
            for (int side = 0; side < 2; side++) {
                stack[depth] = node->child[side];
                depth += bounds_overlap(&nodes[node->child[side]].bounds, &sought);
            }
        }
    }
}

void tac_tree_query(const tac_tree *tree, const tac_bounds *bounds, tac_tree_visitor *visit, void *context)
{
    if (tree->root != TAC_NONE && bounds_overlap(&tree->nodes.items[tree->root].bounds, bounds))
        query_below(tree->nodes.items, tree->root, bounds, visit, context);
}

#include "query/nearest_first.h"

enum { STACK_SIZE = 64 };

/* Fraction bits of a slowness, and the least part of a heading that has one. A lesser part moves the query
 * by under one cell of the grid in the longest reach. */
enum { SLOWNESS_BITS = 30 };
#define LEAST_RATE (INT64_C(1) << (TAC_HEADING_BITS - 32))

typedef struct walk {
    const tac_tree_node *nodes;
    tac_search *search;
    tac_tree_visitor *visit;
    void *context;
    int64_t low[3], high[3]; /* the query's box where it starts, on the grid */
    int64_t slowness[3];     /* distance for each unit along an axis; 0 if it keeps still on that one */
    bool moves;
} walk;

typedef struct waiting_node {
    uint32_t node;
    tac_fixed distance;
} waiting_node;

static tac_fixed distance_apart(const walk *from, const tac_bounds *bounds)
{
    tac_vec3 gaps;
    for (int axis = 0; axis < 3; axis++) {
        int64_t cells = most(bounds->low[axis] - from->high[axis], from->low[axis] - bounds->high[axis]);
        *part_of(&gaps, axis) = most(cells, 0) << TAC_GRID_SHIFT;
    }
    return length(gaps);
}

static tac_fixed distance_to_enter(const walk *from, const tac_bounds *bounds)
{
    tac_wide enter = 0;
    tac_wide leave = wide_product(TAC_HUGE, TAC_HUGE);
    for (int axis = 0; axis < 3; axis++) {
        int64_t to_low = bounds->low[axis] - from->high[axis];
        int64_t to_high = bounds->high[axis] - from->low[axis];
        int64_t slowness = from->slowness[axis];
        if (slowness == 0 && (to_low > 0 || to_high < 0))
            return TAC_HUGE;
        if (slowness == 0)
            continue;
        tac_wide first = wide_product(slowness > 0 ? to_low : to_high, slowness);
        tac_wide last = wide_product(slowness > 0 ? to_high : to_low, slowness);
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    return enter > leave ? TAC_HUGE : saturate(enter >> (SLOWNESS_BITS - TAC_GRID_SHIFT));
}

/* With a distance that no hit below the node can be nearer than. */
static waiting_node look_at(const walk *from, uint32_t node)
{
    const tac_bounds *bounds = &from->nodes[node].bounds;
    spend(from->search, TAC_WORK_OF_BOX);
    return (waiting_node){node, from->moves ? distance_to_enter(from, bounds) : distance_apart(from, bounds)};
}

static void walk_below(const walk *from, waiting_node top)
{
    waiting_node stack[STACK_SIZE];
    stack[0] = top;
    for (uint32_t depth = 1; depth > 0;) {
        waiting_node next = stack[--depth];
        if (next.distance > from->search->horizon)
            continue;
        const uint32_t *child = from->nodes[next.node].child;
        if (child[0] == TAC_NONE) {
            from->visit(from->context, child[1]);
        } else if (depth + 2 > STACK_SIZE) {
            walk_below(from, next);
        } else {
            waiting_node a = look_at(from, child[0]);
            waiting_node b = look_at(from, child[1]);
            stack[depth++] = a.distance < b.distance ? b : a;
            stack[depth++] = a.distance < b.distance ? a : b;
        }
    }
}

void tac_visit_nearest_first(const tac_tree *tree, tac_search *search, tac_tree_visitor *visit, void *context)
{
    if (tree->root == TAC_NONE || search->horizon < 0)
        return;
    walk from = {.nodes = tree->nodes.items,
                 .search = search,
                 .visit = visit,
                 .context = context,
                 .moves = !is_zero(search->line.heading)};

    /* In cells: for the rounding of this box and of a shape's test, and for that of a slowness. */
    int64_t padding = 2 + (search->reach >> (TAC_GRID_SHIFT + SLOWNESS_BITS - 1));
    for (int axis = 0; axis < 3; axis++) {
        tac_fixed origin = part(search->line.origin, axis);
        from.low[axis] = ((origin + part(search->low, axis)) >> TAC_GRID_SHIFT) - padding;
        from.high[axis] = ((origin + part(search->high, axis)) >> TAC_GRID_SHIFT) + padding;
        int64_t rate = part(search->line.heading, axis);
        if (magnitude(rate) > LEAST_RATE)
            from.slowness[axis] = distance_to_cover(INT64_C(1) << SLOWNESS_BITS, rate);
    }
    walk_below(&from, look_at(&from, tree->root));
}

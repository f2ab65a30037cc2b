/* The tree, the pair set and the sort, against brute force. */
#include <stdlib.h>

#include "base/sort.h"
#include "collision/broad/pair_set.h"
#include "collision/broad/tree.h"
#include "engine/support/suite.h"

enum { ITEMS = 300 };

static const tac_host host = {.size = sizeof(tac_host)};

typedef struct mirrored_tree {
    tac_tree tree;
    tac_bounds bounds[ITEMS];
    uint32_t leaves[ITEMS];
    bool present[ITEMS];
} mirrored_tree;

static void release_tree(void *thing)
{
    mirrored_tree *both = thing;
    TAC_RELEASE(&host, both->tree.nodes);
    TAC_RELEASE(&host, both->tree.vacant);
    free(both);
}

static mirrored_tree *new_tree(void)
{
    mirrored_tree *both = until_test_ends(calloc(1, sizeof *both), release_tree);
    both->tree.root = TAC_NONE;
    return both;
}

static void toggle(mirrored_tree *both, uint32_t item, tac_bounds bounds)
{
    if (both->present[item]) {
        tac_tree_remove(&both->tree, both->leaves[item]);
    } else {
        assert_that(tac_tree_reserve(&both->tree, &host, 1));
        both->bounds[item] = bounds;
        both->leaves[item] = tac_tree_insert(&both->tree, bounds, item);
    }
    both->present[item] = !both->present[item];
}

static void count_visit(void *context, uint32_t item)
{
    ((int *)context)[item]++;
}

static void check_query(const mirrored_tree *both, tac_bounds query)
{
    int visits[ITEMS] = {0};
    tac_tree_query(&both->tree, &query, count_visit, visits);
    for (uint32_t item = 0; item < ITEMS; item++) {
        bool meets = both->present[item];
        for (int k = 0; k < 3; k++)
            meets &= both->bounds[item].low[k] <= query.high[k] && query.low[k] <= both->bounds[item].high[k];
        assert_that(visits[item] == meets);
    }
}

/* Now and then a side runs to the end of the grid, as a plane's does. */
static tac_bounds random_bounds(uint32_t span)
{
    tac_bounds bounds;
    for (int k = 0; k < 3; k++) {
        int32_t low = (int32_t)random_below(span) - (int32_t)(span / 2);
        bounds.low[k] = one_in(40) ? -INT32_MAX : low;
        bounds.high[k] = one_in(40) ? INT32_MAX : low + (int32_t)random_below(span / 3 + 1);
    }
    return bounds;
}

TEST(the_tree_finds_what_brute_force_finds)
{
    const uint32_t spans[] = {1, 12, 100000, INT32_MAX};
    for (uint32_t i = 0; i < COUNT(spans); i++) {
        mirrored_tree *both = new_tree();
        for (int change = 0; change < 2000; change++) {
            uint32_t item = random_below(ITEMS);
            if (both->present[item] && !one_in(4)) {
                both->bounds[item] = random_bounds(spans[i]);
                both->leaves[item] = tac_tree_move(&both->tree, both->leaves[item], both->bounds[item]);
            } else {
                toggle(both, item, random_bounds(spans[i]));
            }
            check_query(both, random_bounds(spans[i]));
        }
        for (uint32_t item = 0; item < ITEMS; item++)
            if (both->present[item])
                toggle(both, item, both->bounds[item]);
        assert_int_equal(both->tree.root, TAC_NONE);
        assert_int_equal(both->tree.vacant.count, both->tree.nodes.count);
    }
}

static mirrored_tree *tree_in_order(int32_t stride)
{
    mirrored_tree *both = new_tree();
    const int32_t size = 500;
    for (int32_t i = 0; i < ITEMS; i++) {
        toggle(both, (uint32_t)i,
               (tac_bounds){{i * stride - size, -size, -size}, {i * stride + size, size, size}});
    }
    return both;
}

TEST(rows_and_equal_boxes_leave_the_tree_shallow)
{
    for (int32_t stride = 0; stride <= 1000; stride += 1000) {
        const tac_tree *tree = &tree_in_order(stride)->tree;
        assert_below(tree->nodes.items[tree->root].height, 3 * log2l(ITEMS));
    }
}

/* Made by hand, since insertion keeps a tree shallow. Every fork leaves a leaf waiting on the stack. */
TEST(a_query_finds_everything_in_a_tree_deeper_than_its_stack)
{
    const tac_bounds all = {{0, 0, 0}, {1, 1, 1}};
    mirrored_tree *both = new_tree();
    assert_that(tac_tree_reserve(&both->tree, &host, ITEMS));
    tac_tree_node *nodes = both->tree.nodes.items;
    for (uint32_t i = 0; i < ITEMS; i++) {
        both->bounds[i] = all;
        both->present[i] = true;
        nodes[i] = (tac_tree_node){.bounds = all, .child = {TAC_NONE, i}};
        nodes[ITEMS + i] = (tac_tree_node){.bounds = all, .child = {i, i > 1 ? ITEMS + i - 1 : 0}};
    }
    both->tree.root = 2 * ITEMS - 1;
    check_query(both, all);
}

TEST(bounds_round_outwards_by_less_than_a_cell)
{
    for (int i = 0; i < 1000; i++) {
        tac_vec3 point = vec3_of(random_vec(random_size(1e-6, 2e6)));
        tac_bounds bounds = bounds_between(point, point);
        for (int k = 0; k < 3; k++) {
            assert_near(bounds.low[k], floorl(vec_of(point).part[k] * 1024), 0);
            assert_near(bounds.high[k], ceill(vec_of(point).part[k] * 1024), 0);
        }
    }
}

TEST(the_pair_set_holds_what_a_table_holds)
{
    enum { SLOTS = 40 };
    bool table[SLOTS][SLOTS] = {{false}};
    tac_pair_set set = {0};
    uint32_t count = 0;
    for (int change = 0; change < 3000; change++) {
        uint32_t a = random_below(SLOTS);
        uint32_t b = (a + 1 + random_below(SLOTS - 1)) % SLOTS;
        if (table[a][b]) {
            tac_pair_set_remove(&set, a, b);
            count--;
        } else {
            assert_that(tac_pair_set_reserve(&set, &host, ++count));
            tac_pair_set_add(&set, a, b);
        }
        table[a][b] = table[b][a] = !table[a][b];
        for (a = 0; a < SLOTS; a++)
            for (b = 0; b < a; b++)
                assert_that(tac_pair_set_has(&set, a, b) == table[a][b]);
    }
    TAC_RELEASE(&host, set.table);
}

static bool key_is_lower(const void *a, const void *b)
{
    return *(const uint32_t *)a / 1000 < *(const uint32_t *)b / 1000;
}

/* An item is a key times 1,000 plus its first place, so a stable sort leaves the items rising. */
TEST(sorting_is_stable_and_needs_room_for_only_half)
{
    for (uint32_t count = 0; count < 130; count++) {
        uint32_t items[130];
        uint32_t spare[66] = {0};
        uint32_t sum = 0;
        for (uint32_t i = 0; i < count; i++)
            sum += items[i] = (1 + random_below(20)) * 1000 + i;
        sort_items(items, count, sizeof items[0], spare, key_is_lower);
        for (uint32_t i = 0; i < count; i++) {
            assert_that(i == 0 || items[i - 1] < items[i]);
            sum -= items[i];
        }
        assert_int_equal(sum, 0);
        assert_int_equal(spare[count / 2], 0);
    }
}

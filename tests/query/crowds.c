/* Many shapes at once: the trees lose none, and leave no mark on an answer. */
#include "query/figures.h"

enum { BODIES = 60, QUERIES = 300 };

typedef struct listing {
    tac_hit hits[BODIES];
    tac_answer answer;
} listing;

static void list(const tac_world *world, tac_query query, tac_find find, uint32_t capacity, listing *out)
{
    query.find = find;
    out->answer = tac_answer_into(out->hits, capacity);
    tac_error error;
    assert_ok(tac_world_query(world, &query, &out->answer, &error), &error);
}

static bool same_place(const tac_hit *a, const tac_hit *b)
{
    return a->distance == b->distance && a->depth == b->depth && a->triangle == b->triangle &&
           a->inside == b->inside && memcmp(&a->point, &b->point, sizeof a->point) == 0 &&
           memcmp(&a->normal, &b->normal, sizeof a->normal) == 0;
}

static void assert_starts_with(const listing *all, const listing *first)
{
    for (uint32_t i = 0; i < first->answer.count; i++)
        assert_that(all->hits[i].body == first->hits[i].body && same_place(&all->hits[i], &first->hits[i]));
}

static bool in_order(const tac_hit *a, const tac_hit *b)
{
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->depth != b->depth ? a->depth > b->depth : a->body < b->body;
}

static tac_query random_query(vec middle, tac_shape shapes[2])
{
    tac_query query = tac_query_default((tac_query_type)(1 + random_below(4)));
    vec origin = plus(middle, random_vec(8));
    query.origin = vec3_of(origin);
    query.direction = vec3_of(one_in(3) ? V(0, -1, 0) : minus(plus(middle, random_vec(3)), origin));
    query.max_distance = fixed_of(random_size(1, 30));
    query.rotation = quat_of(random_vec(2));
    shapes[0] = box(0.5L, 1, 1.5L);
    shapes[1] = placed(capsule(0.3L, 1), random_vec(2), V(1, 0, 0));
    query.shapes = shapes;
    query.shape_count = 1 + random_below(2);
    return query;
}

/* Every fourth body stands exactly where the last one does, so that hits tie. */
static tac_world *crowd_with_each_alone(vec middle, tac_world *alone[BODIES])
{
    tac_world *crowd = empty_world();
    figure form;
    for (uint32_t i = 0; i < BODIES; i++) {
        tac_shape_type type = every_kind[random_below(COUNT(every_kind))];
        vec at = plus(middle, random_vec(6));
        if (i % 4 != 3)
            form = random_figure(type == TAC_PLANE && i > 20 ? TAC_BOX : type, 3, at, i % 3 == 0);
        spawn_figure(crowd, &form, one_in(2) ? TAC_STATIC : TAC_KINEMATIC);
        alone[i] = empty_world();
        spawn_figure(alone[i], &form, TAC_STATIC);
    }
    return crowd;
}

TEST(all_hits_in_a_crowd_are_those_of_each_body_alone_in_order)
{
    vec middle = V(-7e5L, 3e5L, 9e5L);
    tac_world *alone[BODIES];
    const tac_world *crowd = crowd_with_each_alone(middle, alone);
    uint32_t total = 0;
    for (uint32_t i = 0; i < QUERIES / 3; i++) {
        in_case("query %u", i);
        tac_shape shapes[2];
        const tac_query query = random_query(middle, shapes);
        listing all;
        list(crowd, query, TAC_FIND_ALL, BODIES, &all);
        uint32_t expected = 0;
        tac_hit own[BODIES];
        for (uint32_t body = 0; body < BODIES; body++)
            expected += ask(alone[body], query, &own[body]);
        assert_that(all.answer.found == expected && all.answer.count == expected);
        for (uint32_t j = 0; j < expected; j++) {
            assert_that(same_place(&all.hits[j], &own[all.hits[j].body - 1]));
            assert_that(j == 0 || in_order(&all.hits[j - 1], &all.hits[j]));
        }
        total += expected;
    }
    assert_above(total, QUERIES);
}

TEST(closest_any_and_short_lists_agree_with_all_hits_whatever_the_trees_have_been_through)
{
    tac_world *alone[BODIES];
    tac_world *stirred = crowd_with_each_alone(V(0, 0, 0), alone);
    for (uint32_t i = 0; i < 4 * BODIES; i++)
        apply(stirred, move_command(1 + random_below(BODIES), random_vec(i < 3 * BODIES ? 30 : 6)));
    const tac_world *fresh = load(save(stirred));
    for (uint32_t i = 0; i < QUERIES; i++) {
        in_case("query %u", i);
        tac_shape shapes[2];
        const tac_query query = random_query(V(0, 0, 0), shapes);
        listing all;
        listing some;
        list(fresh, query, TAC_FIND_ALL, BODIES, &all);
        uint32_t found = all.answer.found;
        uint32_t capacity = random_below(8);
        list(stirred, query, TAC_FIND_ALL, capacity, &some);
        assert_that(some.answer.found == found && some.answer.count == (found < capacity ? found : capacity));
        assert_starts_with(&all, &some);
        list(stirred, query, TAC_FIND_CLOSEST, BODIES, &some);
        assert_that(some.answer.found == (found > 0) && some.answer.count == (found > 0));
        assert_starts_with(&all, &some);
        list(stirred, query, TAC_FIND_ANY, BODIES, &some);
        assert_that(some.answer.found == (found > 0) && some.answer.count == 0);
    }
}

TEST(a_fast_body_is_found_where_it_is_after_every_step)
{
    tac_world *world = weightless_world();
    tac_id bullet = SPAWN(world, sphere(0.01L), .velocity = V(300, 0, 100), .spin = V(0, 9, 0));
    for (uint32_t i = 0; i < 30; i++) {
        step(world, 1);
        tac_hit hit;
        assert_that(ask(world, ray_query(plus(look(world, bullet).at, V(0, 1, 0)), V(0, -1, 0), 2), &hit));
        assert_near(real_of(hit.distance), 0.99L, 1e-8L);
    }
}

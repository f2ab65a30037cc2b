#include "snapshot/line.h"

enum { BODIES = 200, RATE = 60, ALLOWANCE = 200 };

/* They tumble and drift for ever, so every one is owed at every tick. */
static void spawn_drifters(source *s)
{
    for (int i = 0; i < BODIES; i++)
        assert_int_equal(
            apply(s,
                  "{'op': 'spawn', 'position': [%d, 0, 0], 'gravity_scale': 0, 'velocity': [0, %u, 1], "
                  "'angular_velocity': [%u, 2, 3], " BALL "}",
                  3 * i, pick(s, 9), pick(s, 9)),
            TAC_OK);
}

static void a_budget_is_filled_and_never_passed(void **state)
{
    enum { TICKS = 300 };
    source *s = *state;
    spawn_drifters(s);
    line l = {.config = coded, .delay = 3, .loss_percent = 5};
    l.config.budget = (uint64_t)ALLOWANCE * RATE;
    open_line(&l, s);
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        step(s);
        run_line(&l, s);
        assert_in_range(l.last_size, 1, 2 * ALLOWANCE);
        assert_true(l.bytes <= tick * ALLOWANCE);
    }
    assert_true(l.bytes > TICKS * ALLOWANCE * 95 / 100);
    assert_int_equal(l.replica.bodies.count, BODIES);
    close_line(&l);
}

static uint32_t favour_the_last_ten(const void *context, const tac_outline *body, bool held)
{
    (void)context;
    (void)held;
    return body->id > BODIES - 10 ? 4 : 1;
}

static void bodies_are_sent_in_proportion_to_their_weight_and_none_starves(void **state)
{
    source *s = *state;
    spawn_drifters(s);
    line l = {.config = coded, .lens = &(tac_lens){favour_the_last_ten, NULL}};
    l.config.budget = (uint64_t)ALLOWANCE / 2 * RATE;
    open_line(&l, s);
    uint32_t sent[BODIES + 1] = {0};
    for (int tick = 1; tick <= 1200; tick++) {
        step(s);
        run_line(&l, s);
        const tac_coded *last = l.replica.kept.items[l.replica.kept.count - 1];
        for (size_t i = 0; tick > 600 && i < last->bodies.count; i++)
            sent[last->bodies.items[i].id]++;
    }
    assert_true(sent[1] > 10);
    for (int id = 1; id <= BODIES; id++) {
        uint32_t weight = id > BODIES - 10 ? 4 : 1;
        assert_in_range(sent[id], sent[1] * weight * 6 / 10, sent[1] * weight * 12 / 10);
    }
    close_line(&l);
}

static void a_body_larger_than_the_budget_goes_anyway_and_is_paid_off(void **state)
{
    enum { TICKS = 300, SMALL = 30 };
    source *s = *state;
    apply(s, "{'op': 'spawn', 'name': 'a name that alone takes more than a snapshot may', " BALL "}");
    line l = {.config = coded};
    l.config.budget = (uint64_t)SMALL * RATE;
    open_line(&l, s);
    step(s);
    run_line(&l, s);
    assert_true(l.last_size > 2 * (size_t)SMALL && l.replica.bodies.count == 1);
    step(s);
    run_line(&l, s);
    assert_int_equal(l.last_size, 0);
    for (int tick = 3; tick <= TICKS; tick++) {
        step(s);
        run_line(&l, s);
    }
    assert_in_range(l.bytes, TICKS * SMALL * 8 / 10, (TICKS + 1) * SMALL);
    close_line(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(a_budget_is_filled_and_never_passed),
        SOURCE_TEST(bodies_are_sent_in_proportion_to_their_weight_and_none_starves),
        SOURCE_TEST(a_body_larger_than_the_budget_goes_anyway_and_is_paid_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

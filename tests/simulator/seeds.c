#include "support/testing.h"

#include <string.h>

#include "simulator/trial.h"

static void every_seed_keeps_every_promise(void **state)
{
    (void)state;
    tally sums = {0};
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        tac_error failure;
        if (!run_trial(seed, NO_BUG, false, &sums, &failure))
            fail_msg("tactus_simulate %u: %s", seed, failure.message);
    }
    const uint64_t troubles[] = {sums.partitions, sums.resumes,   sums.crashes,         sums.takeovers,
                                 sums.desyncs,    sums.rollbacks, sums.withdrawn_events};
    for (size_t i = 0; i < sizeof troubles / sizeof *troubles; i++)
        assert_true(troubles[i] >= SEEDS / 20);
}

static void a_seed_plays_out_the_same_every_time(void **state)
{
    (void)state;
    tally sums[2] = {{0}, {0}};
    tac_error failure;
    for (unsigned run = 0; run < 6; run++)
        run_trial(run / 2, NO_BUG, false, &sums[run % 2], &failure);
    assert_memory_equal(&sums[0], &sums[1], sizeof *sums);
}

static void each_planted_bug_is_caught_for_what_it_is(void **state)
{
    (void)state;
    static const char *const symptoms[] = {[REPEATS_A_COMMAND] = "happened twice",
                                           [LOSES_A_COMMAND] = "happened 0 times",
                                           [DRIFTS] = "desync at tick",
                                           [SKIPS_ON_RESUME] = "unforeseen"};
    for (planted_bug bug = NO_BUG + 1; bug < PLANTED_BUGS; bug++) {
        tally sums = {0};
        tac_error failure;
        unsigned seed = 1;
        while (run_trial(seed, bug, false, &sums, &failure) || !strstr(failure.message, symptoms[bug]))
            assert_true(seed++ < 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_keeps_every_promise),
        cmocka_unit_test(a_seed_plays_out_the_same_every_time),
        cmocka_unit_test(each_planted_bug_is_caught_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

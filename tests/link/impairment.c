/* The bad network is as bad as it says. */
#include "link/pair.h"
#include "support/testing.h"

#include <string.h>

enum { COUNT = 40000 };

typedef struct tally {
    uint64_t arrived, gaps, overtaken, least_delay, most_delay, hash;
} tally;

/* One datagram of 100 bytes each millisecond. */
static tally send_through(tac_impairment_config config, uint64_t seed)
{
    tac_impairment *line = tac_impairment_create(&config, seed);
    const uint8_t bytes[100] = {0};
    tally seen = {.least_delay = UINT64_MAX};
    uint64_t expected = 0, number = 0;
    size_t size = 0;
    for (uint64_t step = 0; step < COUNT || tac_impairment_due(line) != UINT64_MAX; step++) {
        if (step < COUNT)
            tac_impairment_put(line, bytes, sizeof bytes, step, step * MS);
        for (; tac_impairment_take(line, step * MS, &size, &number); seen.arrived++) {
            seen.gaps += number > expected;
            seen.overtaken += number < expected;
            expected = number < expected ? expected : number + 1;
            seen.least_delay = step - number < seen.least_delay ? step - number : seen.least_delay;
            seen.most_delay = step - number > seen.most_delay ? step - number : seen.most_delay;
            seen.hash = seen.hash * 31 + number;
        }
    }
    tac_impairment_destroy(line);
    return seen;
}

static void loss_has_the_stated_share_and_length_of_bursts(void **state)
{
    (void)state;
    tac_impairment_config config = network(0, 25);
    assert_in_range(send_through(config, 1).arrived, COUNT * 74 / 100, COUNT * 76 / 100);
    config.burst = 5;
    tally seen = send_through(config, 1);
    assert_in_range(seen.arrived, COUNT * 73 / 100, COUNT * 77 / 100);
    assert_in_range(10 * (COUNT - seen.arrived) / seen.gaps, 46, 54);
}

static void jitter_stays_in_its_range_and_keeps_the_order(void **state)
{
    (void)state;
    tac_impairment_config config = network(150 * MS, 0);
    config.jitter = 10 * MS;
    tally seen = send_through(config, 1);
    assert_in_range(seen.least_delay, 75, 79);
    assert_int_equal(seen.most_delay, 85);
    assert_int_equal(seen.overtaken, 0);
    config.reordering = 10 * TAC_PERCENT;
    assert_in_range(send_through(config, 1).overtaken, COUNT * 8 / 100, COUNT * 11 / 100);
}

static void a_bottleneck_passes_its_rate(void **state)
{
    (void)state;
    tac_impairment_config config = network(0, 0);
    config.rate = 50000;
    config.queue = 1000;
    assert_in_range(send_through(config, 1).arrived, COUNT / 2, COUNT / 2 + 12);
}

static void a_stream_loses_time_and_nothing_else(void **state)
{
    (void)state;
    tac_impairment_config config = network(100 * MS, 5);
    config.duplicates = config.reordering = 10 * TAC_PERCENT;
    config.stream = true;
    tally seen = send_through(config, 1);
    assert_int_equal(seen.arrived, COUNT);
    assert_int_equal(seen.gaps + seen.overtaken, 0);
    assert_int_equal(seen.most_delay, 150);
}

static void a_seed_decides_everything(void **state)
{
    (void)state;
    assert_int_equal(send_through(network(0, 5), 1).hash, send_through(network(0, 5), 1).hash);
    assert_int_not_equal(send_through(network(0, 5), 1).hash, send_through(network(0, 5), 2).hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_has_the_stated_share_and_length_of_bursts),
        cmocka_unit_test(jitter_stays_in_its_range_and_keeps_the_order),
        cmocka_unit_test(a_bottleneck_passes_its_rate),
        cmocka_unit_test(a_stream_loses_time_and_nothing_else),
        cmocka_unit_test(a_seed_decides_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

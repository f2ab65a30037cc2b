/* What arrives, and when, on bad networks. */
#include "link/pair.h"
#include "support/testing.h"

enum { KB = 1000, MB = 1000000, TICK_TIME = 16667 };

static void open_pair(pair *p, tac_impairment_config each_way, uint64_t seed)
{
    start_pair(p, each_way, seed);
    assert_true(finish_pair(p, 120 * SECOND) < 120 * SECOND);
}

static void assert_all_arrived(const pair *p)
{
    assert_int_equal(p->client.read, p->server.offered);
    assert_int_equal(p->server.read, p->client.offered);
    assert_int_equal(p->client.wrong_bytes + p->server.wrong_bytes, 0);
    assert_null(tac_udp_ending(p->client.link));
    assert_null(tac_udp_ending(p->server.link));
}

/* Up to 25% loss and 2 s each way. The factors are coprime, so that the seeds run through their mixtures. */
static tac_impairment_config network_of(uint64_t seed)
{
    static const uint64_t round_trips[] = {0, 20, 150, 600, 4000};
    tac_impairment_config config = network(round_trips[seed % 5] * MS, (uint32_t)(seed % 6 * 5));
    config.burst = (uint32_t)(seed % 7);
    config.jitter = seed % 11 * 5 * MS;
    config.duplicates = (uint32_t)(seed % 13) * TAC_PERCENT;
    config.reordering = (uint32_t)(seed % 17) * TAC_PERCENT;
    config.rate = seed % 19 < 6 ? (1 + seed % 19) * 50 * KB : 0;
    return config;
}

static void streams_arrive_whole_and_in_order_beside_messages_of_every_size(void **state)
{
    (void)state;
    static const size_t sizes[] = {4, 30, 1140, 1141, 2280, 4560, 4561, 20000};
    for (uint64_t seed = 0; seed < 200; seed++) {
        pair p;
        start_pair(&p, network_of(seed), seed);
        p.client.frame = seed % 2 * TICK_TIME;
        p.server.offered = seed * 500;
        for (uint64_t tick = 0; tick < 40; tick++) {
            p.server.offered += (seed + tick * tick) % 700;
            p.client.offered += (seed * tick) % 3000;
            p.server.latest_size = sizes[(seed + tick) % 8];
            p.client.latest_size = sizes[(seed + tick) % 6];
            run_pair(&p, (1 + seed % 3 * 9) * TICK_TIME);
        }
        if (finish_pair(&p, 600 * SECOND) == 600 * SECOND)
            fail_msg("seed %u has stalled", (unsigned)seed);
        assert_all_arrived(&p);
        assert_true(p.client.messages_read <= p.server.latest_count);
        assert_true(p.server.messages_read <= p.client.latest_count);
        assert_true(p.client.largest_datagram <= 1200 && p.server.largest_datagram <= 1200);
        free_pair(&p);
    }
}

static void a_client_with_nothing_to_say_still_opens_the_link(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        pair p;
        open_pair(&p, network(150 * MS, 40), seed);
        free_pair(&p);
    }
}

static void doubled_datagrams_give_each_message_once(void **state)
{
    (void)state;
    tac_impairment_config config = network(50 * MS, 0);
    config.duplicates = TAC_CERTAIN;
    pair p;
    open_pair(&p, config, 1);
    for (int tick = 0; tick < 100; tick++) {
        p.client.latest_size = 30;
        run_pair(&p, TICK_TIME);
    }
    run_pair(&p, SECOND);
    assert_int_equal(p.server.messages_read, 100);
    free_pair(&p);
}

static void after_an_outage_the_stream_is_whole_and_old_messages_are_gone(void **state)
{
    (void)state;
    pair p;
    open_pair(&p, network(100 * MS, 0), 1);
    impair_pair(&p, network(100 * MS, 100));
    for (int tick = 0; tick < 600; tick++) {
        p.client.latest_size = 30;
        p.server.offered += 60;
        run_pair(&p, TICK_TIME);
    }
    impair_pair(&p, network(100 * MS, 0));
    p.client.latest_size = 30;
    run_pair(&p, 60 * MS);
    assert_int_equal(p.server.newest_message, 601);
    assert_int_equal(p.server.messages_read, 1);
    assert_true(finish_pair(&p, 10 * SECOND) < SECOND);
    assert_all_arrived(&p);
    free_pair(&p);
}

static void messages_overtake_a_large_transfer(void **state)
{
    (void)state;
    tac_impairment_config config = network(100 * MS, 0);
    config.rate = 500 * KB;
    pair p;
    open_pair(&p, config, 1);
    p.server.offered = 4 * MB;
    run_pair(&p, 3 * SECOND);
    for (int i = 0; i < 10; i++) {
        p.server.latest_size = 100;
        run_pair(&p, 200 * MS);
    }
    assert_true(p.client.read < p.server.offered);
    assert_true(p.client.messages_read >= 9);
    free_pair(&p);
}

static void a_large_transfer_is_paced_and_fills_the_bottleneck_despite_loss(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        tac_impairment_config config = network(150 * MS, 5);
        config.rate = MB;
        pair p;
        open_pair(&p, config, seed);
        p.server.offered = 6 * MB;
        uint64_t time = finish_pair(&p, 60 * SECOND);
        assert_all_arrived(&p);
        assert_in_range(time, 6 * SECOND, 8 * SECOND);
        assert_true(tac_udp_count(p.server.link).bytes_sent < p.server.offered * 4 / 3);

        /* The path holds 125 datagrams. */
        assert_true(p.server.largest_burst < 60);
        free_pair(&p);
    }
}

static void a_reader_that_stops_holds_its_sender_back(void **state)
{
    (void)state;
    pair p;
    open_pair(&p, network(20 * MS, 10), 1);
    p.server.deaf = true;
    p.client.offered = 2 * MB;
    run_pair(&p, 20 * SECOND);
    assert_in_range(p.client.taken, 100 * KB, 600 * KB);
    p.server.deaf = false;
    finish_pair(&p, 20 * SECOND);
    assert_all_arrived(&p);
    free_pair(&p);
}

static void most_lost_ticks_are_made_good_without_a_round_trip(void **state)
{
    (void)state;
    enum { TICKS = 3000, SIZE = 60 };
    pair p;
    open_pair(&p, network(150 * MS, 5), 1);
    uint64_t late = 0;
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        p.server.offered += SIZE;
        run_pair(&p, TICK_TIME);
        late += p.server.offered - p.client.read > 7 * SIZE; /* five are on their way */
    }

    /* If each loss cost a round trip of nine ticks, a third would be late. */
    assert_true(late < TICKS / 20);
    free_pair(&p);
}

static void a_client_whose_port_changes_carries_on(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        pair p;
        open_pair(&p, network(100 * MS, 20), seed);
        p.client.offered = p.server.offered = 100 * KB;
        run_pair(&p, 150 * MS);
        p.address.port++;
        p.client.offered += 100;
        finish_pair(&p, 60 * SECOND);
        assert_all_arrived(&p);
        assert_int_equal(tac_udp_remote(p.server.link)->port, p.address.port);
        free_pair(&p);
    }
}

static void closing_delivers_the_last_words(void **state)
{
    (void)state;
    pair p;
    open_pair(&p, network(100 * MS, 0), 1);
    impair_pair(&p, network(100 * MS, 100));
    p.client.offered = 20;
    run_pair(&p, MS);
    impair_pair(&p, network(100 * MS, 0));
    tac_udp_close(p.client.link);
    run_pair(&p, 60 * MS);
    assert_int_equal(p.server.read, 20);
    assert_non_null(tac_udp_ending(p.server.link));
    assert_int_equal(tac_udp_due(p.client.link), UINT64_MAX);
    free_pair(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_arrive_whole_and_in_order_beside_messages_of_every_size),
        cmocka_unit_test(a_client_with_nothing_to_say_still_opens_the_link),
        cmocka_unit_test(doubled_datagrams_give_each_message_once),
        cmocka_unit_test(after_an_outage_the_stream_is_whole_and_old_messages_are_gone),
        cmocka_unit_test(messages_overtake_a_large_transfer),
        cmocka_unit_test(a_large_transfer_is_paced_and_fills_the_bottleneck_despite_loss),
        cmocka_unit_test(a_reader_that_stops_holds_its_sender_back),
        cmocka_unit_test(most_lost_ticks_are_made_good_without_a_round_trip),
        cmocka_unit_test(a_client_whose_port_changes_carries_on),
        cmocka_unit_test(closing_delivers_the_last_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

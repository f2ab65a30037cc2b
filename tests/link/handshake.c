/* Who is believed, and what a stranger can get. */
#include "link/talk.h"
#include "protocol/support.h"

#include <string.h>

static bool holds_text(const datagram *sent, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= sent->size; at++)
        if (memcmp(sent->bytes + at, text, strlen(text)) == 0)
            return true;
    return false;
}

static void assert_reads(tac_bytes got, const char *text)
{
    assert_int_equal(got.size, strlen(text));
    assert_memory_equal(got.bytes, text, got.size);
}

static void an_unproven_address_gets_no_more_than_it_sent(void **state)
{
    (void)state;
    talk t;
    shake_hands(&t, 0x22, NULL);
    t.server_lines = (lines){"much to say", "and more"};
    assert_in_range(t.cookie.size, 1, t.hello.size);
    assert_in_range(t.welcome.size, 1, t.proof.size);
    assert_int_equal(next_from(t.server).size, 0);
    uint64_t name = 0;
    for (size_t size = 0; size <= TAC_DATAGRAM_SIZE; size++)
        assert_int_equal(tac_udp_inspect((tac_bytes){t.hello.bytes, size}, &name),
                         size == t.hello.size ? TAC_UDP_HELLO : TAC_UDP_JUNK);
    free_talk(&t);
}

static void a_cookie_proves_one_address_and_one_key_for_under_a_minute(void **state)
{
    (void)state;
    talk t;
    shake_hands(&t, 0x22, NULL);
    assert_int_equal(ask_gate(&t, &t.proof, &t.address, START + 30 * SECOND).size, 0);
    assert_true(ask_gate(&t, &t.proof, &t.address, START + 60 * SECOND).size > 0);
    tac_udp_address other_port = t.address, other_host = t.address;
    other_port.port++;
    other_host.host[15]++;
    assert_true(ask_gate(&t, &t.proof, &other_port, START).size > 0);
    assert_true(ask_gate(&t, &t.proof, &other_host, START).size > 0);
    t.proof.bytes[20] ^= 1;
    assert_true(ask_gate(&t, &t.proof, &t.address, START).size > 0);
    free_talk(&t);
}

static void a_server_with_another_key_is_sent_nothing(void **state)
{
    (void)state;
    const uint8_t expected[TAC_UDP_KEY_SIZE] = {9};
    talk t;
    shake_hands(&t, 0x22, expected);
    t.client_lines.stream = "the token";
    give_client(&t, &t.welcome);
    assert_int_equal(next_from(t.client).size, 0);
    assert_non_null(t.client_lines.stream);
    assert_error(tac_udp_ending(t.client), "server_key", "another key");
    free_talk(&t);
}

static void a_server_that_shows_the_key_without_its_secret_is_sent_nothing(void **state)
{
    (void)state;
    talk t;
    shake_hands(&t, 0x22, NULL);
    t.client_lines.stream = "the token";
    tac_udp_destroy(t.server);
    t.gate.identity_secret[5] ^= 1;
    t.server = tac_udp_accept(&t.gate, bytes_of(&t.proof), &t.address, t.gate.cookie_key, (tac_udp_source){0},
                              START);
    datagram forged = give_server(&t, &t.proof, &t.address);
    assert_int_equal(forged.size, t.welcome.size);
    give_client(&t, &forged);
    assert_int_equal(next_from(t.client).size, 0);
    assert_non_null(t.client_lines.stream);

    give_client(&t, &t.welcome);
    assert_true(tac_udp_is_open(t.client));
    free_talk(&t);
}

static void a_recorded_connection_is_unreadable_and_opens_no_other(void **state)
{
    (void)state;
    talk first, second;
    shake_hands(&first, 0x22, NULL);
    first.client_lines.stream = "the token";
    give_client(&first, &first.welcome);
    datagram recorded = next_from(first.client);
    assert_false(holds_text(&recorded, "token"));
    give_server(&first, &recorded, &first.address);
    assert_reads(tac_udp_read_stream(first.server), "the token");

    shake_hands(&second, 0x23, NULL);
    assert_memory_equal(second.proof.bytes, first.proof.bytes, first.proof.size);
    give_server(&second, &recorded, &second.address);
    assert_false(tac_udp_is_open(second.server));
    free_talk(&first);
    free_talk(&second);
}

static void a_changed_cut_or_repeated_datagram_does_nothing(void **state)
{
    (void)state;
    talk t;
    open_talk(&t);
    t.client_lines.latest = "steer";
    datagram sent = next_from(t.client);
    for (size_t bit = 0; bit < 8 * sent.size; bit++) {
        datagram changed = sent, cut = sent;
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        cut.size = bit / 8;
        assert_int_equal(give_server(&t, &changed, &t.address).size + give_server(&t, &cut, &t.address).size,
                         0);
    }
    assert_int_equal(tac_udp_read_latest(t.server).size, 0);
    give_server(&t, &sent, &t.address);
    give_server(&t, &sent, &t.address);
    assert_reads(tac_udp_read_latest(t.server), "steer");
    assert_int_equal(tac_udp_read_latest(t.server).size, 0);
    assert_null(tac_udp_ending(t.server));
    free_talk(&t);
}

static void the_server_moves_only_to_an_address_that_answers(void **state)
{
    (void)state;
    talk t;
    open_talk(&t);
    tac_udp_address moved = t.address, victim = t.address;
    moved.port = 1;
    victim.port = 2;
    t.client_lines.latest = "x";
    datagram sent = next_from(t.client), challenge = give_server(&t, &sent, &moved);
    assert_in_range(challenge.size, 1, sent.size);
    assert_int_equal(tac_udp_remote(t.server)->port, t.address.port);

    give_client(&t, &challenge);
    datagram response = next_from(t.client);
    give_server(&t, &response, &victim);
    assert_int_equal(tac_udp_remote(t.server)->port, t.address.port);

    t.client_lines.latest = "x";
    sent = next_from(t.client);
    challenge = give_server(&t, &sent, &moved);
    give_client(&t, &challenge);
    response = next_from(t.client);
    give_server(&t, &response, &moved);
    assert_int_equal(tac_udp_remote(t.server)->port, moved.port);
    free_talk(&t);
}

static void a_key_of_low_order_is_refused(void **state)
{
    (void)state;
    talk t;
    shake_hands(&t, 0x22, NULL);
    memset(t.proof.bytes + 2, 0, TAC_UDP_KEY_SIZE);
    assert_null(tac_udp_accept(&t.gate, bytes_of(&t.proof), &t.address, t.gate.cookie_key,
                               (tac_udp_source){0}, START));
    free_talk(&t);
}

static void ends_of_different_versions_say_so(void **state)
{
    (void)state;
    talk t;
    shake_hands(&t, 0x22, NULL);
    t.proof.bytes[1] = 2;
    assert_int_equal(ask_gate(&t, &t.proof, &t.address, START).bytes[1], 1);
    t.cookie.bytes[1] = 2;
    give_client(&t, &t.cookie);
    assert_error(tac_udp_ending(t.client), "", "version 2");
    free_talk(&t);
}

static void a_client_soon_learns_that_it_is_forgotten_and_sits_out_an_outage(void **state)
{
    (void)state;
    pair p;
    start_pair(&p, network(100 * MS, 0), 1);
    finish_pair(&p, SECOND);
    impair_pair(&p, network(100 * MS, 100));
    p.client.offered = 100;
    run_pair(&p, 5 * SECOND);
    impair_pair(&p, network(100 * MS, 0));
    run_pair(&p, 5 * SECOND);
    assert_true(!tac_udp_ending(p.client.link) && p.server.read == 100);

    tac_udp_destroy(p.server.link);
    p.server.link = NULL;
    p.client.offered = 200;
    run_pair(&p, 3 * SECOND / 2);
    assert_non_null(tac_udp_ending(p.client.link));
    free_pair(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unproven_address_gets_no_more_than_it_sent),
        cmocka_unit_test(a_cookie_proves_one_address_and_one_key_for_under_a_minute),
        cmocka_unit_test(a_server_with_another_key_is_sent_nothing),
        cmocka_unit_test(a_server_that_shows_the_key_without_its_secret_is_sent_nothing),
        cmocka_unit_test(a_recorded_connection_is_unreadable_and_opens_no_other),
        cmocka_unit_test(a_changed_cut_or_repeated_datagram_does_nothing),
        cmocka_unit_test(the_server_moves_only_to_an_address_that_answers),
        cmocka_unit_test(a_key_of_low_order_is_refused),
        cmocka_unit_test(ends_of_different_versions_say_so),
        cmocka_unit_test(a_client_soon_learns_that_it_is_forgotten_and_sits_out_an_outage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

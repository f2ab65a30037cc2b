/* The server's UDP transport on the rig's clock: what strangers may cost it. */
#include "hub/udp_endpoint.h"
#include "link/talk.h"
#include "server/rig.h"

enum { WELCOME = 3 };

typedef struct door {
    rig *rig;
    tac_udp_endpoint endpoint;
    datagram last;
    size_t bytes_sent;
} door;

static void keep(void *context, tac_bytes sent, const tac_udp_address *to)
{
    (void)to;
    door *d = context;
    memcpy(d->last.bytes, sent.bytes, sent.size);
    d->last.size = sent.size;
    d->bytes_sent += sent.size;
}

static void open_door(door *d, rig *r)
{
    start(r, NULL);
    *d = (door){.rig = r};
    tac_udp_endpoint_init(&d->endpoint, &r->hub, (tac_udp_outlet){keep, NULL, d});
}

static void wait_at(door *d, uint64_t milliseconds)
{
    pass_time(d->rig, milliseconds);
    tac_udp_endpoint_flush(&d->endpoint);
}

static void knock(door *d, const datagram *sent, uint8_t host)
{
    d->last = (datagram){0};
    tac_udp_endpoint_receive(&d->endpoint, bytes_of(sent),
                             &(tac_udp_address){.host = {[10] = 0xFF, 0xFF, 127, 0, 0, host}, .port = 50000});
    tac_udp_endpoint_flush(&d->endpoint);
}

/* Sends a hello, and the proof too if `proves`. Returns whether it was welcomed. */
static bool begin_handshake(door *d, uint8_t host, bool proves)
{
    uint8_t seed[TAC_UDP_KEY_SIZE];
    tac_udp_random_seed(seed);
    tac_udp_link *link = tac_udp_dial(seed, NULL, (tac_udp_source){0}, START);
    datagram hello = next_from(link);
    knock(d, &hello, host);
    if (proves) {
        tac_udp_receive(link, bytes_of(&d->last), NULL, START, NULL);
        hello = next_from(link);
        knock(d, &hello, host);
    }
    tac_udp_destroy(link);
    return d->last.bytes[0] == WELCOME;
}

static void unproven_hellos_and_junk_leave_nothing_behind(void **state)
{
    door d;
    open_door(&d, *state);
    for (uint8_t type = 0; type < 8; type++)
        for (size_t size = 0; size <= TAC_DATAGRAM_SIZE; size++) {
            knock(&d, &(datagram){{type, 1}, size}, 1);
            assert_true(d.last.size <= size);
        }
    assert_false(begin_handshake(&d, 1, false));
    assert_int_equal(tac_udp_endpoint_flush(&d.endpoint), TAC_NEVER);
    assert_null(tac_udp_roster_soonest(&d.endpoint.roster));
    tac_udp_endpoint_free(&d.endpoint);
}

static void one_host_may_shake_hands_only_so_often(void **state)
{
    rig *r = *state;
    r->limits.udp_handshake_rate = 2;
    door d;
    open_door(&d, r);
    for (int i = 0; i < 10; i++)
        assert_true(begin_handshake(&d, 1, true));
    assert_false(begin_handshake(&d, 1, true));

    /* Two, since one host in 1,024 shares its bucket. */
    assert_true(begin_handshake(&d, 2, true) || begin_handshake(&d, 3, true));
    wait_at(&d, 600);
    assert_true(begin_handshake(&d, 1, true));
    assert_false(begin_handshake(&d, 1, true));
    tac_udp_endpoint_free(&d.endpoint);
}

static void unfinished_handshakes_are_limited_and_forgotten_in_silence(void **state)
{
    rig *r = *state;
    r->limits.max_connections = 3;
    door d;
    open_door(&d, r);
    for (uint8_t host = 1; host <= 4; host++)
        assert_int_equal(begin_handshake(&d, host, true), host <= 3);
    size_t sent = d.bytes_sent;
    wait_at(&d, r->limits.silence_timeout + 100);
    assert_int_equal(d.bytes_sent, sent);
    assert_true(begin_handshake(&d, 4, true));
    tac_udp_endpoint_free(&d.endpoint);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(unproven_hellos_and_junk_leave_nothing_behind),
        RIG_TEST(one_host_may_shake_hands_only_so_often),
        RIG_TEST(unfinished_handshakes_are_limited_and_forgotten_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

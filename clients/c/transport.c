#include "transport.h"

/* ---- TCP: the session's bytes as they are ---- */

static bool start_tcp(tac_client *client, uint64_t now)
{
    (void)client, (void)now;
    return true;
}

static bool receive_tcp(tac_client *client, uint64_t now)
{
    client->unread = tac_line_receive(&client->line, now);
    return client->unread.size > 0;
}

bool tac_transport_poll_unread(tac_client *client, uint64_t now, tac_notice *notice)
{
    return tac_session_receive(client->session, &client->unread, now / 1000, notice);
}

static void send_tcp(tac_client *client, uint64_t now)
{
    tac_session_sent(client->session, tac_line_send(&client->line, tac_session_output(client->session), now));
}

static bool tcp_has_unsent(const tac_client *client)
{
    return tac_session_output(client->session).size > 0;
}

const tac_transport tac_tcp_transport = {TAC_TRANSPORT_REDIALS,     start_tcp, receive_tcp,
                                         tac_transport_poll_unread, send_tcp,  tcp_has_unsent};

/* ---- UDP ---- */

static bool start_udp(tac_client *client, uint64_t now)
{
    uint8_t seed[TAC_UDP_KEY_SIZE];
    tac_udp_random_seed(seed);
    return tac_carrier_dial(&client->carrier, seed, client->has_server_key ? client->server_key : NULL, now);
}

/* Several at a time, so that one datagram acknowledges them all. */
static bool receive_udp(tac_client *client, uint64_t now)
{
    enum { MOST_DATAGRAMS = 16 };
    int count = 0;
    for (; client->carrier.link && count < MOST_DATAGRAMS; count++) {
        tac_bytes datagram = tac_line_receive(&client->line, now);
        if (datagram.size == 0)
            break;
        tac_udp_receive(client->carrier.link, datagram, NULL, now, NULL);
    }
    return count > 0;
}

static bool poll_udp(tac_client *client, uint64_t now, tac_notice *notice)
{
    return tac_carrier_poll(&client->carrier, now, notice);
}

static void send_udp(tac_client *client, uint64_t now)
{
    uint8_t datagram[TAC_DATAGRAM_SIZE];
    size_t size = 0;
    while (client->carrier.link && (size = tac_udp_send(client->carrier.link, now, datagram)) > 0)
        tac_line_send(&client->line, (tac_bytes){datagram, size}, now);
}

static bool udp_has_unsent(const tac_client *client)
{
    (void)client;
    return false;
}

const tac_transport tac_udp_transport = {TAC_TRANSPORT_REDIALS | TAC_TRANSPORT_LATEST_LANE,
                                         start_udp,
                                         receive_udp,
                                         poll_udp,
                                         send_udp,
                                         udp_has_unsent};

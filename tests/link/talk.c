#include "link/talk.h"

#include <string.h>

static void take_line(const char **line, tac_buffer *out)
{
    if (*line)
        tac_buffer_append(out, *line, strlen(*line));
    *line = NULL;
}

static void take_stream(void *context, tac_buffer *out, size_t most)
{
    lines *waiting = context;
    if (waiting->stream && strlen(waiting->stream) <= most)
        take_line(&waiting->stream, out);
}

static void take_latest(void *context, tac_buffer *out)
{
    take_line(&((lines *)context)->latest, out);
}

datagram next_from(tac_udp_link *link)
{
    datagram next;
    next.size = tac_udp_send(link, START, next.bytes);
    return next;
}

datagram ask_gate(const talk *t, const datagram *hello, const tac_udp_address *from, uint64_t now)
{
    datagram reply;
    reply.size = tac_udp_demand_proof(&t->gate, bytes_of(hello), from, now, reply.bytes);
    return reply;
}

datagram give_server(talk *t, const datagram *sent, const tac_udp_address *from)
{
    datagram reply;
    reply.size = tac_udp_receive(t->server, bytes_of(sent), from, START, reply.bytes);
    return reply;
}

void give_client(talk *t, const datagram *sent)
{
    tac_udp_receive(t->client, bytes_of(sent), NULL, START, NULL);
}

void shake_hands(talk *t, uint8_t server_filler, const uint8_t *expected_key)
{
    *t = (talk){.gate = gate_for_tests(),
                .address = {.host = {[10] = 0xFF, 0xFF, 127, 0, 0, 1}, .port = 50000}};
    uint8_t secret[TAC_UDP_KEY_SIZE];
    memset(secret, 0x11, sizeof secret);
    t->client = tac_udp_dial(secret, expected_key ? expected_key : t->gate.identity_public,
                             (tac_udp_source){&t->client_lines, take_stream, take_latest}, START);
    t->hello = next_from(t->client);
    t->cookie = ask_gate(t, &t->hello, &t->address, START);
    give_client(t, &t->cookie);
    t->proof = next_from(t->client);
    memset(secret, server_filler, sizeof secret);
    t->server = tac_udp_accept(&t->gate, bytes_of(&t->proof), &t->address, secret,
                               (tac_udp_source){&t->server_lines, take_stream, take_latest}, START);
    t->welcome = give_server(t, &t->proof, &t->address);
}

void open_talk(talk *t)
{
    shake_hands(t, 0x22, NULL);
    give_client(t, &t->welcome);
    datagram first = next_from(t->client);
    give_server(t, &first, &t->address);
}

void free_talk(talk *t)
{
    tac_udp_destroy(t->client);
    tac_udp_destroy(t->server);
}

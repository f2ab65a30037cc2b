#include <tactus/client.h>

#include <stdlib.h>

#include <sodium.h>

#include <tactus/internal/replay.h>
#include <tactus/internal/sized.h>

#include "server_key.h"
#include "transport.h"

static const tac_transport *const transports[] = {[TAC_SCHEME_TCP] = &tac_tcp_transport,
                                                  [TAC_SCHEME_UDP] = &tac_udp_transport,
                                                  [TAC_SCHEME_WS] = &tac_websocket_transport,
                                                  [TAC_SCHEME_WSS] = &tac_websocket_transport};

static void send_at(tac_client *client, uint64_t now)
{
    if (client->link_number == 0 || client->link_number != tac_session_link_number(client->session))
        return;
    client->transport->send(client, now);
    tac_line_release(&client->line, now);
}

static void hang_up(tac_client *client)
{
    tac_line_close(&client->line);
    tac_carrier_hang_up(&client->carrier);
    client->unread.size = 0;
    client->link_number = 0;
}

/* TCP says this by itself. A UDP server would wait out its timeout. */
static void say_farewell(tac_client *client, uint64_t now)
{
    if (client->carrier.link) {
        tac_udp_close(client->carrier.link);
        client->transport->send(client, now);
    }
    tac_line_release(&client->line, UINT64_MAX - 1);
}

/* Gives the session the link that it asks for, and returns whether that is a change. */
static bool follow_session(tac_client *client, uint64_t now)
{
    bool closed = tac_session_is_closed(client->session);
    uint32_t wanted = closed ? 0 : tac_session_link_number(client->session);
    if (wanted == client->link_number)
        return false;
    if (closed)
        say_farewell(client, now);
    hang_up(client);
    client->link_number = wanted;
    if (wanted == 0)
        return true;
    tac_line_open(&client->line);
    if (!client->transport->start(client, now))
        tac_out_of_memory(&client->line.sending);
    return true;
}

static const char *make_nonce(char text[TAC_SECRET_LENGTH + 1])
{
    uint8_t bytes[TAC_SECRET_LENGTH / 2];
    randombytes_buf(bytes, sizeof bytes);
    return sodium_bin2hex(text, TAC_SECRET_LENGTH + 1, bytes, sizeof bytes);
}

static tac_status start(tac_client *client, const tac_join *given, tac_error *error)
{
    tac_join join = tac_join_default();
    tac_status status = tac_socket_init(&client->line.socket, &client->url, error);
    if (status == TAC_OK)
        status = tac_read_sized(&join, given, "tac_join", error);
    if (!join.decompress)
        join.decompress = tac_zstd_decompress;
    if (status == TAC_OK)
        status = tac_udp_start(error);
    if (status == TAC_OK && client->url.scheme == TAC_SCHEME_UDP)
        status = tac_find_server_key(&join, client->server_key, &client->has_server_key, error);
    if (status == TAC_OK && client->url.scheme == TAC_SCHEME_WSS)
        status = tac_tls_create(join.authorities, &client->tls, error);
    char nonce[TAC_SECRET_LENGTH + 1];
    if (status == TAC_OK && join.resume && !join.nonce)
        join.nonce = make_nonce(nonce);
    uint64_t now = tac_system_now();
    if (status == TAC_OK)
        status = tac_session_create(&join, now / 1000, &client->session, error);
    if (status != TAC_OK)
        return status;
    client->transport = transports[client->url.scheme];
    client->carrier.session = client->session;
    tac_session_set_transport(client->session, client->transport->features);
    follow_session(client, now);
    const tac_error *failure = tac_line_failure(&client->line);
    return failure ? tac_fail(error, failure->status, NULL, "%s", failure->message) : TAC_OK;
}

tac_status tac_client_open(const char *url, const tac_join *join, tac_client **client, tac_error *error)
{
    *client = NULL;
    tac_url parsed;
    tac_status status = tac_url_parse(url, &parsed, error);
    if (status != TAC_OK)
        return status;
    tac_client *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    made->url = parsed;
    status = start(made, join, error);
    if (status == TAC_OK)
        *client = made;
    else
        tac_client_close(made);
    return status;
}

tac_status tac_client_await_join(tac_client *client, tac_error *error)
{
    /* The session's own timeout ends the wait. */
    tac_notice first = tac_notice_default();
    if (!tac_client_poll(client, UINT32_MAX, &first))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "the client has closed");
    client->held = first;
    if (first.type != TAC_NOTICE_CLOSED)
        return TAC_OK;
    tac_status status = first.error.status == TAC_OK ? TAC_ERROR_SYSTEM : first.error.status;
    return tac_fail(error, status, first.error.field, "%s", first.error.message);
}

tac_status tac_client_connect(const char *url, const tac_join *join, tac_client **client, tac_error *error)
{
    tac_status status = tac_client_open(url, join, client, error);
    if (!*client)
        return status;
    status = tac_client_await_join(*client, error);
    if (status != TAC_OK) {
        tac_client_close(*client);
        *client = NULL;
    }
    return status;
}

void tac_client_close(tac_client *client)
{
    if (!client)
        return;
    if (client->session) {
        uint64_t now = tac_system_now();
        tac_session_leave(client->session);
        send_at(client, now);
        say_farewell(client, now);
    }
    hang_up(client);
    tac_socket_free(&client->line.socket);
    tac_websocket_free(&client->websocket);
    tac_tls_destroy(client->tls);
    tac_buffer_free(&client->encrypted);
    tac_buffer_free(&client->decrypted);
    tac_session_destroy(client->session);
    free(client);
}

/* If the link has failed, polling finds that out, after any goodbye that explains it. */
void tac_client_flush(tac_client *client)
{
    uint64_t now = tac_system_now();
    if (client->session_due == 0)
        client->session_due = tac_session_advance(client->session, now / 1000);
    send_at(client, now);
}

static bool take_notice(tac_client *client, uint64_t now, tac_notice *notice)
{
    if (client->held.type) {
        tac_copy_sized(notice, &client->held);
        client->held.type = 0;
        return true;
    }
    bool told = client->transport->poll(client, now, notice);
    while (follow_session(client, now) && !told)
        told = client->transport->poll(client, now, notice);

    /* A user who takes one notice a frame may never reach the end of what has come, but must be heard. */
    if (told && notice->type == TAC_NOTICE_TICK)
        send_at(client, now);
    return told;
}

/* Returns whether the session has more to work on. A failure counts only once all that came has been read. */
static bool exchange(tac_client *client, uint64_t now)
{
    if (client->link_number == 0)
        return false;
    send_at(client, now);
    if (client->transport->receive(client, now))
        return true;
    const tac_error *failure = tac_line_failure(&client->line);
    if (failure)
        tac_session_fail(client->session, failure);
    return follow_session(client, now);
}

bool tac_client_poll(tac_client *client, uint32_t timeout, tac_notice *notice)
{
    uint64_t now = tac_system_now();
    uint64_t deadline = now / 1000 + timeout;
    for (; !take_notice(client, now, notice); now = tac_system_now()) {
        if (tac_session_is_closed(client->session))
            return false;
        if (exchange(client, now))
            continue;
        client->session_due = tac_session_advance(client->session, now / 1000);
        if (follow_session(client, now))
            continue;
        send_at(client, now);
        if (tac_session_is_closed(client->session) ||
            (client->link_number != 0 && tac_line_failure(&client->line)))
            continue;
        if (now / 1000 >= deadline)
            return false;
        uint32_t patience = tac_client_patience(client), left = (uint32_t)(deadline - now / 1000);
        tac_system_wait((tac_descriptor)tac_client_descriptor(client), tac_client_wants_to_write(client),
                        patience < left ? patience : left);
    }
    return true;
}

static uint64_t sooner(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

uint32_t tac_client_patience(const tac_client *client)
{
    enum { LONGEST = 1000000 };
    uint64_t now = tac_system_now();
    uint64_t due = sooner(now + LONGEST, sooner(client->session_due, UINT64_MAX / 1000) * 1000);
    due = sooner(due, tac_line_due(&client->line));
    if (client->carrier.link)
        due = sooner(due, tac_udp_due(client->carrier.link));
    if (tac_session_is_closed(client->session))
        return LONGEST / 1000;
    return due > now ? (uint32_t)((due - now + 999) / 1000) : 0;
}

/* A socket that has ended stays readable, while an impairment may still hold what came before the end. */
intptr_t tac_client_descriptor(const tac_client *client)
{
    return client->line.receiving.status == TAC_OK ? (intptr_t)client->line.socket.descriptor : -1;
}

bool tac_client_wants_to_write(const tac_client *client)
{
    return client->link_number != 0 &&
           (client->line.unsent.size > 0 || client->transport->has_unsent(client));
}

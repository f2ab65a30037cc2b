#include <tactus/client.h>

#include <stdlib.h>

#include <tactus/sized.h>

#include "platform.h"
#include "url.h"

enum { READ_SIZE = 32 * 1024 };

struct tac_client {
    tac_session *session;
    tac_socket *socket; /* NULL once closed */
    tac_notice held;    /* what tac_client_connect waited for, until the first poll */
    tac_bytes unread;
    uint8_t received[READ_SIZE];
};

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
    status = tac_socket_open(parsed.host, parsed.port, &made->socket, error);
    if (status == TAC_OK)
        status = tac_session_create(join, tac_platform_now(), &made->session, error);
    if (status == TAC_OK)
        *client = made;
    else
        tac_client_close(made);
    return status;
}

tac_status tac_client_connect(const char *url, const tac_join *join, tac_client **client, tac_error *error)
{
    tac_status status = tac_client_open(url, join, client, error);
    if (!*client)
        return status;

    /* The session's own timeout ends the wait. */
    tac_notice first = tac_notice_default();
    tac_client_poll(*client, UINT32_MAX, &first);
    if (first.type != TAC_NOTICE_CLOSED) {
        (*client)->held = first;
        return TAC_OK;
    }
    tac_client_close(*client);
    *client = NULL;
    status = first.error.status == TAC_OK ? TAC_ERROR_SYSTEM : first.error.status;
    return tac_fail(error, status, first.error.field, "%s", first.error.message);
}

static tac_status flush(tac_client *client, tac_error *error)
{
    tac_bytes output = tac_session_output(client->session);
    if (output.size == 0 || !client->socket)
        return TAC_OK;
    size_t sent = 0;
    tac_status status = tac_socket_send(client->socket, output.bytes, output.size, &sent, error);
    tac_session_sent(client->session, sent);
    return status;
}

void tac_client_close(tac_client *client)
{
    if (!client)
        return;
    if (client->session) {
        tac_session_leave(client->session);
        flush(client, NULL);
    }
    tac_socket_close(client->socket);
    tac_session_destroy(client->session);
    free(client);
}

tac_status tac_client_send(tac_client *client, const tac_command *command, const tac_timing *timing,
                           uint64_t *sequence, tac_error *error)
{
    tac_status status = tac_session_send(client->session, command, timing, sequence, error);

    /* If the link has failed, polling finds that out, after any goodbye that explains it. */
    if (status == TAC_OK)
        flush(client, NULL);
    return status;
}

tac_status tac_client_query(tac_client *client, const tac_query *queries, uint32_t count, uint64_t *echo,
                            tac_error *error)
{
    tac_status status = tac_session_query(client->session, queries, count, echo, error);
    if (status == TAC_OK)
        flush(client, NULL);
    return status;
}

/* Returns whether the session has more to work on. A failure to send counts only once everything that
 * was received has been read. */
static bool exchange(tac_client *client)
{
    tac_error sending, receiving;
    tac_status sent = flush(client, &sending);
    size_t size = 0;
    tac_status received = tac_socket_receive(client->socket, client->received, READ_SIZE, &size, &receiving);
    client->unread = (tac_bytes){client->received, size};
    if (size > 0)
        return true;
    if (sent != TAC_OK || received != TAC_OK)
        tac_session_fail(client->session, sent != TAC_OK ? &sending : &receiving);
    return tac_session_is_closed(client->session);
}

static bool take_notice(tac_client *client, uint64_t now, tac_notice *notice)
{
    if (client->held.type) {
        tac_copy_sized(notice, &client->held);
        client->held.type = 0;
        return true;
    }
    bool told = tac_session_receive(client->session, &client->unread, now, notice);

    /* A user who takes one notice a frame may never reach the end of what has come, but must be heard. */
    if (told && notice->type == TAC_NOTICE_TICK)
        flush(client, NULL);
    if (tac_session_is_closed(client->session)) {
        tac_socket_close(client->socket);
        client->socket = NULL;
    }
    return told;
}

bool tac_client_poll(tac_client *client, uint32_t timeout, tac_notice *notice)
{
    uint64_t now = tac_platform_now();
    uint64_t deadline = now + timeout;
    while (!take_notice(client, now, notice)) {
        if (!client->socket)
            return false;
        if (exchange(client))
            continue;
        uint64_t due = tac_session_advance(client->session, now);
        if (tac_session_is_closed(client->session))
            continue;
        if (now >= deadline)
            return false;
        uint64_t wake = due < deadline ? due : deadline;
        tac_socket_wait(client->socket, tac_client_wants_to_write(client), (uint32_t)(wake - now));
        now = tac_platform_now();
    }
    return true;
}

tac_id tac_client_next_id(const tac_client *client)
{
    return tac_session_next_id(client->session);
}

const tac_session *tac_client_session(const tac_client *client)
{
    return client->session;
}

intptr_t tac_client_descriptor(const tac_client *client)
{
    return client->socket ? tac_socket_descriptor(client->socket) : -1;
}

bool tac_client_wants_to_write(const tac_client *client)
{
    return tac_session_output(client->session).size > 0;
}

/* The incoming half of an exchange. */
#include <stdlib.h>
#include <strings.h>

#include "web/connection.h"

static bool has_header(struct lws *socket, enum lws_token_indexes header)
{
    return lws_hdr_total_length(socket, header) > 0;
}

static void note_too_long(tac_http_head *head, const char *name, int size)
{
    tac_fail(&head->flaw, TAC_ERROR_INVALID, name, "may be %u bytes at most", (uint32_t)size - 1);
}

/* libwebsockets leaves the spaces after a value in it. */
static void trim(char *value)
{
    for (size_t end = strlen(value); end > 0 && strchr(" \t", value[end - 1]); end--)
        value[end - 1] = '\0';
}

static void copy_header(struct lws *socket, tac_http_head *head, enum lws_token_indexes header,
                        const char *name, char *value, int size)
{
    if (lws_hdr_copy(socket, value, size, header) < 0) {
        value[0] = '\0';
        note_too_long(head, name, size);
    }
    trim(value);
}

/* `token` is its name in lower case, with the colon. */
static void copy_custom_header(struct lws *socket, tac_http_head *head, const char *token, const char *name,
                               char value[TAC_HTTP_TEXT_SIZE])
{
    int length = lws_hdr_custom_length(socket, token, (int)strlen(token));
    if (length >= TAC_HTTP_TEXT_SIZE)
        note_too_long(head, name, TAC_HTTP_TEXT_SIZE);
    else if (length > 0)
        lws_hdr_custom_copy(socket, value, TAC_HTTP_TEXT_SIZE, token, (int)strlen(token));
    trim(value);
}

/* libwebsockets cuts a path short at ";", "&", "%00" or "%0A", and so would make it name another room. The
 * last also costs the request its version. */
static void read_target(tac_web_connection *link, const char *path, tac_http_head *head)
{
    static const struct {
        enum lws_token_indexes token;
        const char *name;
    } methods[] = {{WSI_TOKEN_GET_URI, "GET"},        {WSI_TOKEN_HEAD_URI, "GET"},
                   {WSI_TOKEN_POST_URI, "POST"},      {WSI_TOKEN_PUT_URI, "PUT"},
                   {WSI_TOKEN_DELETE_URI, "DELETE"},  {WSI_TOKEN_PATCH_URI, "PATCH"},
                   {WSI_TOKEN_OPTIONS_URI, "OPTIONS"}};
    size_t length = 0;
    head->method = "";
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (has_header(link->socket, methods[i].token)) {
            head->method = methods[i].name;
            length = (size_t)lws_hdr_total_length(link->socket, methods[i].token);
        }
    char version[TAC_HTTP_TEXT_SIZE], connection[TAC_HTTP_TEXT_SIZE];
    copy_header(link->socket, head, WSI_TOKEN_HTTP, "path", version, sizeof version);
    copy_header(link->socket, head, WSI_TOKEN_CONNECTION, "Connection", connection, sizeof connection);
    copy_header(link->socket, head, WSI_TOKEN_HTTP_URI_ARGS, "query", head->query, sizeof head->query);
    link->http.is_head = has_header(link->socket, WSI_TOKEN_HEAD_URI);
    link->http.is_last = strcmp(version, "HTTP/1.1") != 0 || strcasecmp(connection, "close") == 0;
    if (length >= sizeof head->path)
        note_too_long(head, "path", sizeof head->path);
    else if (strlen(path) != length || strncmp(version, "HTTP/1.", strlen("HTTP/1.")) != 0)
        tac_fail(&head->flaw, TAC_ERROR_INVALID, "path", "holds a character that no path here has");
    else
        memcpy(head->path, path, length);
}

/* With no length, libwebsockets takes whatever follows a POST, PUT or PATCH for its body, and so such a
 * request is the last of its connection. */
static void read_framing(tac_web_connection *link, tac_http_head *head)
{
    enum { MOST_DIGITS = 18 };
    tac_http_state *http = &link->http;
    char length[TAC_HTTP_TEXT_SIZE], coding[TAC_HTTP_TEXT_SIZE], expectation[TAC_HTTP_TEXT_SIZE];
    copy_header(link->socket, head, WSI_TOKEN_HTTP_CONTENT_LENGTH, "Content-Length", length, sizeof length);
    copy_header(link->socket, head, WSI_TOKEN_HTTP_TRANSFER_ENCODING, "Transfer-Encoding", coding,
                sizeof coding);
    copy_header(link->socket, head, WSI_TOKEN_HTTP_EXPECT, "Expect", expectation, sizeof expectation);
    bool may_have_body = head->method[0] == 'P';
    int digits = lws_hdr_total_length(link->socket, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    bool is_length_sound = strspn(length, "0123456789") == strlen(length) && digits <= MOST_DIGITS;
    if (!is_length_sound)
        tac_fail(&head->flaw, TAC_ERROR_INVALID, "Content-Length", "expected one whole number, found %q",
                 length);
    else if (coding[0] && (length[0] || !may_have_body || strcasecmp(coding, "chunked") != 0))
        tac_fail(&head->flaw, TAC_ERROR_INVALID, "Transfer-Encoding",
                 "may only be \"chunked\", on a POST or PUT with no Content-Length");

    /* To wait for a body that libwebsockets does not read would spin the loop. */
    http->is_chunked = coding[0] && may_have_body && digits == 0;
    http->unread = is_length_sound ? strtoull(length, NULL, 10) : 0;
    http->expects_leave = strcasecmp(expectation, "100-continue") == 0;
    http->is_last |= head->flaw.status != TAC_OK || (may_have_body && !length[0]);
}

int tac_request_begin(tac_web_connection *link, const char *path)
{
    struct lws *socket = link->socket;
    tac_http_head head = {.address = link->address};
    tac_exchange_free(link);
    link->http = (tac_http_state){.phase = TAC_HTTP_WORKING, .has_served = true};
    link->since = link->web->hub->context.awake;
    read_target(link, path, &head);
    copy_header(socket, &head, WSI_TOKEN_HTTP_AUTHORIZATION, "Authorization", head.authorization,
                sizeof head.authorization);
    copy_header(socket, &head, WSI_TOKEN_HTTP_RANGE, "Range", head.range, sizeof head.range);
    copy_custom_header(socket, &head, "idempotency-key:", "Idempotency-Key", head.idempotency_key);
    copy_custom_header(socket, &head, "last-event-id:", "Last-Event-ID", head.last_event_id);
    read_framing(link, &head);
    (void)tac_http_check_caller(link, &head.strangers);

    /* The sweep judges time, and leaves out what the process spent standing still. */
    lws_set_timeout(socket, NO_PENDING_TIMEOUT, 0);
    link->web->service.begin(link->web->service.context, link, &head);
    return 0;
}

static void deliver(tac_web_connection *link, const tac_error *failure)
{
    link->http.phase = TAC_HTTP_WORKING;
    link->web->service.receive(link->http.owner, &link->http.body, failure);
    tac_buffer_free(&link->http.body);
}

void tac_exchange_read_body(tac_exchange *exchange, uint64_t limit)
{
    static const char leave[] = "HTTP/1.1 100 Continue\r\n\r\n";
    tac_http_state *http = &exchange->http;
    tac_error error;
    http->phase = TAC_HTTP_READING;
    http->limit = limit;
    if (http->unread > limit) {
        tac_fail_too_large(&error, limit);
        deliver(exchange, &error);
    } else if (!tac_request_has_more(exchange)) {
        deliver(exchange, NULL);
    } else if (http->expects_leave) {
        tac_exchange_write(exchange, leave, strlen(leave));
    }
}

bool tac_request_has_more(const tac_web_connection *link)
{
    return link->http.is_chunked ? link->http.chunks.phase != TAC_CHUNKS_DONE : link->http.unread > 0;
}

int tac_request_receive(tac_web_connection *link, tac_bytes piece)
{
    tac_http_state *http = &link->http;
    lws_set_timeout(link->socket, NO_PENDING_TIMEOUT, 0);
    http->unread -= piece.size < http->unread ? piece.size : http->unread;
    if (http->phase != TAC_HTTP_READING)
        return 0;
    link->since = link->web->hub->context.awake;
    tac_error error;
    if (!http->is_chunked)
        tac_buffer_append(&http->body, piece.bytes, piece.size);
    tac_status status = http->is_chunked
                            ? tac_chunks_read(&http->chunks, piece, http->limit, &http->body, &error)
                            : tac_buffer_status(&http->body, &error);
    if (status != TAC_OK || !tac_request_has_more(link))
        deliver(link, status == TAC_OK ? NULL : &error);
    return 0;
}

/* libwebsockets ends a body again for whatever follows it before the reply, and never takes that off. */
int tac_request_end(tac_web_connection *link)
{
    bool is_again = link->http.has_ended;
    link->http.has_ended = true;
    return is_again || link->http.phase == TAC_HTTP_LINGERING ? -1 : 0;
}

/* Java's client asks for h2c unless it is told not to, and a server may pass that over. libwebsockets cannot,
 * but it reads the protocol's name again after this, and serves plain HTTP if that is none that it knows. The
 * name has been freed if it has already refused the request. */
int tac_request_decline_upgrade(tac_web_connection *link, char *protocol)
{
    if (!has_header(link->socket, WSI_TOKEN_UPGRADE))
        return -1;
    protocol[0] = '-';
    return 0;
}

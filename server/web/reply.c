/* The outgoing half of an exchange. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "web/connection.h"

static const char *phrase_of(tac_http_status status)
{
    static const struct {
        tac_http_status status;
        const char *phrase;
    } rows[] = {{TAC_HTTP_OK, "OK"},
                {TAC_HTTP_CREATED, "Created"},
                {TAC_HTTP_ACCEPTED, "Accepted"},
                {TAC_HTTP_NO_CONTENT, "No Content"},
                {TAC_HTTP_PARTIAL, "Partial Content"},
                {TAC_HTTP_BAD_REQUEST, "Bad Request"},
                {TAC_HTTP_UNAUTHORIZED, "Unauthorized"},
                {TAC_HTTP_FORBIDDEN, "Forbidden"},
                {TAC_HTTP_NOT_FOUND, "Not Found"},
                {TAC_HTTP_WRONG_METHOD, "Method Not Allowed"},
                {TAC_HTTP_CONFLICT, "Conflict"},
                {TAC_HTTP_TOO_LARGE, "Content Too Large"},
                {TAC_HTTP_BAD_RANGE, "Range Not Satisfiable"},
                {TAC_HTTP_REFUSED, "Unprocessable Content"},
                {TAC_HTTP_TOO_MANY, "Too Many Requests"},
                {TAC_HTTP_UNAVAILABLE, "Service Unavailable"},
                {TAC_HTTP_TIMEOUT, "Gateway Timeout"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].status == status)
            return rows[i].phrase;
    return "Internal Server Error";
}

void tac_exchange_own(tac_exchange *exchange, void *owner)
{
    exchange->http.owner = owner;
}

size_t tac_exchange_unsent(const tac_exchange *exchange)
{
    const tac_http_state *http = &exchange->http;
    return http->out.size + http->content.size - http->sent;
}

void tac_exchange_write(tac_exchange *exchange, const void *bytes, size_t size)
{
    if (tac_exchange_unsent(exchange) == 0)
        exchange->since = exchange->web->hub->context.awake;
    tac_buffer_append(&exchange->http.out, bytes, size);
    lws_callback_on_writable(exchange->socket);
}

static void write_text(tac_exchange *exchange, const char *text)
{
    tac_exchange_write(exchange, text, strlen(text));
}

/* strftime would spell the names as the locale does. */
static void write_date(tac_exchange *exchange)
{
    static const char days[] = "SunMonTueWedThuFriSat", months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    char line[TAC_HTTP_TEXT_SIZE];
    struct tm at;
    if (!gmtime_r(&(time_t){(time_t)exchange->web->hub->context.date}, &at))
        return;
    (void)snprintf(line, sizeof line, "Date: %.3s, %02d %.3s %d %02d:%02d:%02d GMT\r\n",
                   &days[3 * at.tm_wday], at.tm_mday, &months[3 * at.tm_mon], at.tm_year + 1900, at.tm_hour,
                   at.tm_min, at.tm_sec);
    write_text(exchange, line);
}

static void write_head(tac_exchange *exchange, tac_http_reply reply, uint64_t length)
{
    char line[TAC_HTTP_TEXT_SIZE];
    (void)snprintf(line, sizeof line, "HTTP/1.1 %d %s\r\n", (int)reply.status, phrase_of(reply.status));
    write_text(exchange, line);
    write_date(exchange);
    if (reply.status != TAC_HTTP_NO_CONTENT) {
        (void)snprintf(line, sizeof line, "Content-Type: %s\r\n", reply.type);
        write_text(exchange, line);
        (void)snprintf(line, sizeof line, "Content-Length: %" PRIu64 "\r\n", length);
        write_text(exchange, length == TAC_HTTP_ENDLESS ? "" : line);
    }
    (void)snprintf(line, sizeof line, "Keep-Alive: timeout=%d\r\n", TAC_HTTP_IDLE_SECONDS);
    write_text(exchange, exchange->http.is_last ? "Connection: close\r\n" : line);
    write_text(exchange, "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n");
    write_text(exchange, reply.headers ? reply.headers : "");
    write_text(exchange, "\r\n");
}

void tac_exchange_close(tac_exchange *exchange)
{
    exchange->http.owner = NULL;
    exchange->http.phase = TAC_HTTP_FINISHING;
    exchange->since = exchange->web->hub->context.awake;
    lws_callback_on_writable(exchange->socket);
}

void tac_exchange_reply(tac_exchange *exchange, tac_http_reply reply, tac_buffer *body)
{
    tac_http_state *http = &exchange->http;
    http->is_last |=
        tac_request_has_more(exchange) || body->size > TAC_WEB_CHUNK / 2 || !exchange->web->listener.socket;
    write_head(exchange, reply, body->size);
    if (http->is_head)
        tac_buffer_free(body);
    http->content = *body;
    *body = (tac_buffer){0};
    tac_exchange_close(exchange);
}

bool tac_exchange_open(tac_exchange *exchange, tac_http_reply reply, uint64_t length)
{
    tac_http_state *http = &exchange->http;
    http->is_last = http->is_long = true;
    write_head(exchange, reply, length);
    if (http->is_head)
        tac_exchange_close(exchange);
    return !http->is_head;
}

/* The two buffers go as one, so that a small reply is one packet. */
static bool send_next(tac_web_connection *link)
{
    tac_http_state *http = &link->http;
    tac_buffer *chunk = tac_http_begin_chunk(link->web);
    size_t start = http->sent, unsent = tac_exchange_unsent(link);
    http->sent += unsent < TAC_WEB_CHUNK ? unsent : TAC_WEB_CHUNK;
    size_t border = http->sent < http->out.size ? http->sent : http->out.size;
    if (start < border)
        tac_buffer_append(chunk, http->out.bytes + start, border - start);
    start = start > border ? start : border;
    if (start < http->sent)
        tac_buffer_append(chunk, http->content.bytes + (start - http->out.size), http->sent - start);
    link->since = link->web->hub->context.awake;
    return tac_http_send_chunk(link, LWS_WRITE_HTTP);
}

/* libwebsockets keeps a connection's header table only if it has already read part of a further request. It
 * would take that request's head for its body, so pipelining ends the connection. No call tells of the table,
 * but this one clears its result only if there is one. */
static bool is_pipelined(struct lws *socket)
{
    char witness = '?';
    (void)lws_hdr_custom_copy(socket, &witness, 1, ":", 1);
    return witness == '\0';
}

/* This follows the last write at once, or the next request could be read as more of this one. Closing with
 * input unread would reset the connection, and the caller might lose the reply. */
static int finish(tac_web_connection *link)
{
    tac_http_state *http = &link->http;
    tac_exchange_free(link);
    if (tac_request_has_more(link)) {
        http->phase = TAC_HTTP_LINGERING;
        return 0;
    }
    http->phase = TAC_HTTP_IDLE;
    return http->is_last || lws_http_transaction_completed(link->socket) != 0 || is_pipelined(link->socket)
               ? -1
               : 0;
}

int tac_reply_send(tac_web_connection *link)
{
    tac_http_state *http = &link->http;
    if (http->phase == TAC_HTTP_IDLE || http->phase == TAC_HTTP_LINGERING)
        return 0;

    /* It closes a connection that has held its headers for six minutes. */
    if (http->is_long)
        lws_http_mark_sse(link->socket);
    http->is_long = false;
    if (tac_exchange_unsent(link) == 0 && http->owner && http->phase == TAC_HTTP_WORKING)
        link->web->service.drained(http->owner);
    bool has_more = tac_exchange_unsent(link) > 0;
    if (http->out.failed || http->content.failed || (has_more && !send_next(link)))
        return -1;
    if (http->phase == TAC_HTTP_FINISHING && tac_exchange_unsent(link) == 0 && !(has_more && http->is_last))
        return finish(link);
    if (tac_exchange_unsent(link) == 0 && http->content.size == 0)
        http->out.size = http->sent = 0;
    if (has_more)
        lws_callback_on_writable(link->socket);
    return 0;
}

bool tac_exchange_is_overdue(const tac_web_connection *link)
{
    const tac_context *context = &link->web->hub->context;
    const tac_http_state *http = &link->http;
    uint64_t waited = (context->awake - link->since) / TAC_MILLISECOND;
    if (http->phase == TAC_HTTP_IDLE && http->has_served)
        return waited > (TAC_HTTP_IDLE_SECONDS + 5) * UINT64_C(1000);
    if (http->phase != TAC_HTTP_WORKING && http->phase != TAC_HTTP_FINISHING)
        return waited > context->limits.handshake_timeout;
    bool is_sending = http->phase == TAC_HTTP_FINISHING || tac_exchange_unsent(link) > 0 ||
                      lws_partial_buffered(link->socket);
    return is_sending && waited > context->limits.max_send_delay;
}

void tac_exchange_free(tac_web_connection *link)
{
    tac_http_state *http = &link->http;
    if (http->owner)
        link->web->service.lose(http->owner);
    http->owner = NULL;
    http->sent = 0;
    tac_buffer_free(&http->body);
    tac_buffer_free(&http->out);
    tac_buffer_free(&http->content);
}

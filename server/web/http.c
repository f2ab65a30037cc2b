/* Requests: who may make one, and what one that is not for a WebSocket gets. */
#include <stdio.h>
#include <strings.h>

#include "web/connection.h"

enum { LONGEST_HEADER = 320, LONGEST_HEAD = 1024 };

/* A page may load only what this server has, and no script that is written into it. It may join any server.
 */
static const char page_rules[] =
    "Content-Security-Policy: default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self' blob: data: ws: wss:; object-src 'none'; "
    "base-uri 'none'; frame-ancestors 'none'\r\n"
    "Cache-Control: no-cache\r\n"
    "Vary: Accept-Encoding\r\n";

/* `more` is whole lines. A text may quote the request, so no browser is left to guess that it is HTML. */
static void write_head(tac_buffer *out, const char *status, const char *type, size_t length, const char *more)
{
    char head[LONGEST_HEAD];
    int size = snprintf(head, sizeof head,
                        "HTTP/1.1 %s\r\n"
                        "Content-Type: %s\r\n"
                        "X-Content-Type-Options: nosniff\r\n"
                        "Content-Length: %zu\r\n"
                        "Connection: close\r\n%s\r\n",
                        status, type, length, more);
    tac_buffer_append(out, head, (size_t)size);
}

tac_buffer *tac_http_begin_chunk(tac_web *web)
{
    static const uint8_t room[LWS_PRE];
    tac_buffer_clear(&web->chunk);
    tac_buffer_append(&web->chunk, room, sizeof room);
    return &web->chunk;
}

bool tac_http_send_chunk(tac_web_connection *link, enum lws_write_protocol kind)
{
    const tac_buffer *chunk = &link->web->chunk;
    return !chunk->failed &&
           lws_write(link->socket, chunk->bytes + LWS_PRE, chunk->size - LWS_PRE, kind) >= 0;
}

static int reply_and_close(tac_web_connection *link, const char *status, const char *more, const char *text)
{
    tac_buffer *chunk = tac_http_begin_chunk(link->web);
    write_head(chunk, status, "text/plain; charset=utf-8", strlen(text) + 1, more);
    tac_buffer_append(chunk, text, strlen(text));
    tac_buffer_append(chunk, "\n", 1);
    tac_http_send_chunk(link, LWS_WRITE_HTTP_HEADERS);
    return -1;
}

/* A header that comes twice is joined with a comma, and then names nothing. */
static void read_header(struct lws *socket, enum lws_token_indexes header, char value[LONGEST_HEADER])
{
    value[0] = '\0';
    if (lws_hdr_copy(socket, value, LONGEST_HEADER, header) < 0)
        (void)snprintf(value, LONGEST_HEADER, "(too long)");
}

tac_status tac_http_check_caller(const tac_web_connection *link, tac_error *error)
{
    char host[LONGEST_HEADER], origin[LONGEST_HEADER];
    read_header(link->socket, WSI_TOKEN_HOST, host);
    read_header(link->socket, WSI_TOKEN_ORIGIN, origin);
    return tac_origin_rules_check(&link->web->rules, host, origin, error);
}

static int check_caller(tac_web_connection *link)
{
    tac_error error;
    if (tac_http_check_caller(link, &error) == TAC_OK)
        return 0;
    TAC_LOG_LIMITED(&link->web->hub->context, TAC_LOG_WARNING, "%s was turned away: %s", link->address,
                    error.message);
    return reply_and_close(link, "403 Forbidden", "", error.message);
}

/* The smallest twin that the caller takes, and its header line; or else the page. A coding that comes with a
 * weight may be one that is refused, and is passed over. */
static const tac_page *choose_twin(const tac_web_connection *link, const tac_page *page, const char **header)
{
    static const struct {
        const char *name, *ending, *header;
    } codings[] = {{"br", ".br", "Content-Encoding: br\r\n"}, {"gzip", ".gz", "Content-Encoding: gzip\r\n"}};
    char taken[LONGEST_HEADER];
    read_header(link->socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING, taken);
    for (size_t i = 0; i < sizeof codings / sizeof *codings; i++) {
        const char *found = strstr(taken, codings[i].name);
        const tac_page *twin = tac_site_find(&link->web->site, page->name, codings[i].ending);
        if (found && twin && strcspn(found, ",") == strlen(codings[i].name)) {
            *header = codings[i].header;
            return twin;
        }
    }
    return page;
}

static int begin_page(tac_web_connection *link, const tac_page *page, bool with_body)
{
    const char *coding = "";
    const tac_buffer *body = &choose_twin(link, page, &coding)->bytes;
    char more[sizeof page_rules + LONGEST_HEADER];
    (void)snprintf(more, sizeof more, "%s%s", page_rules, coding);
    write_head(tac_http_begin_chunk(link->web), "200 OK", tac_page_media_type(page), body->size, more);
    if (!tac_http_send_chunk(link, LWS_WRITE_HTTP_HEADERS))
        return -1;
    link->sends_page = link->has_moved = true;
    link->unsent_page = (tac_bytes){body->bytes, with_body ? body->size : 0};

    /* The sweep ends a transfer that stalls. The library's own limit would end one that is only long. */
    lws_set_timeout(link->socket, NO_PENDING_TIMEOUT, 0);
    lws_callback_on_writable(link->socket);
    return 0;
}

int tac_http_answer(tac_web_connection *link, const char *path)
{
    if (check_caller(link) != 0)
        return -1;
    const tac_site *site = &link->web->site;
    if (site->pages.count == 0)
        return reply_and_close(link, "426 Upgrade Required", "Upgrade: websocket\r\n",
                               "This is a Tactus server. Connect to it with a WebSocket.\n"
                               "It has no viewer. To get one, run scripts/build-web and start it again.");
    bool is_get = lws_hdr_total_length(link->socket, WSI_TOKEN_GET_URI) > 0;
    if (!is_get && lws_hdr_total_length(link->socket, WSI_TOKEN_HEAD_URI) == 0)
        return reply_and_close(link, "405 Method Not Allowed", "Allow: GET, HEAD\r\n",
                               "Pages can only be read.");
    bool is_folder = path[0] != '\0' && path[strlen(path) - 1] == '/';
    const tac_page *page = tac_site_find(site, path, is_folder ? "index.html" : "");
    return page ? begin_page(link, page, is_get)
                : reply_and_close(link, "404 Not Found", "", "There is no such page.");
}

/* It is called only when all that was written has gone, so it closes on the call after the last chunk. */
int tac_http_send(tac_web_connection *link)
{
    tac_bytes *rest = &link->unsent_page;
    if (rest->size == 0)
        return -1;

    /* It closes a connection that has held its headers for six minutes. */
    lws_http_mark_sse(link->socket);
    size_t size = rest->size < TAC_WEB_CHUNK ? rest->size : TAC_WEB_CHUNK;
    tac_buffer_append(tac_http_begin_chunk(link->web), rest->bytes, size);
    *rest = (tac_bytes){rest->bytes + size, rest->size - size};
    link->since = link->web->hub->context.awake;
    lws_callback_on_writable(link->socket);
    return tac_http_send_chunk(link, LWS_WRITE_HTTP) ? 0 : -1;
}

int tac_http_judge_upgrade(tac_web_connection *link, char *protocol)
{
    bool is_websocket =
        lws_hdr_total_length(link->socket, WSI_TOKEN_UPGRADE) > 0 && strcasecmp(protocol, "websocket") == 0;
    return is_websocket ? check_caller(link) : tac_request_decline_upgrade(link, protocol);
}

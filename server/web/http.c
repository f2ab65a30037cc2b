/* Requests: who may make one, and what one that is not for a WebSocket gets. */
#include <stdio.h>
#include <strings.h>

#include "web/connection.h"

enum { LONGEST_HEADER = 320, FORBIDDEN = 403, UPGRADE_REQUIRED = 426 };

/* The text may quote the request, so no browser is left to guess that it is HTML. */
static int reply_and_close(tac_web_connection *link, int status, const char *text)
{
    char bytes[LWS_PRE + 1024];
    int size = snprintf(bytes + LWS_PRE, sizeof bytes - LWS_PRE,
                        "HTTP/1.1 %d %s\r\n"
                        "Content-Type: text/plain; charset=utf-8\r\n"
                        "X-Content-Type-Options: nosniff\r\n"
                        "Content-Length: %zu\r\n"
                        "Connection: close\r\n\r\n%s\n",
                        status, status == FORBIDDEN ? "Forbidden" : "Upgrade Required\r\nUpgrade: websocket",
                        strlen(text) + 1, text);
    lws_write(link->socket, (uint8_t *)bytes + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS);
    return -1;
}

/* A header that comes twice is joined with a comma, and then names nothing. */
static void read_header(struct lws *socket, enum lws_token_indexes header, char value[LONGEST_HEADER])
{
    value[0] = '\0';
    if (lws_hdr_copy(socket, value, LONGEST_HEADER, header) < 0)
        (void)snprintf(value, LONGEST_HEADER, "(too long)");
}

static int check_caller(tac_web_connection *link)
{
    char host[LONGEST_HEADER], origin[LONGEST_HEADER];
    read_header(link->socket, WSI_TOKEN_HOST, host);
    read_header(link->socket, WSI_TOKEN_ORIGIN, origin);
    tac_error error;
    if (tac_origin_rules_check(&link->web->rules, host, origin, &error) == TAC_OK)
        return 0;
    TAC_LOG_LIMITED(&link->web->hub->context, TAC_LOG_WARNING, "%s was turned away: %s", link->address,
                    error.message);
    return reply_and_close(link, FORBIDDEN, error.message);
}

int tac_http_answer(tac_web_connection *link)
{
    if (check_caller(link) != 0)
        return -1;
    return reply_and_close(link, UPGRADE_REQUIRED,
                           "This is a Tactus server. Connect to it with a WebSocket.");
}

int tac_http_judge_upgrade(tac_web_connection *link, const char *protocol)
{
    return strcasecmp(protocol, "websocket") == 0 ? check_caller(link) : -1;
}

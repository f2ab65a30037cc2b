#include "url.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tactus/internal/wire.h>

static tac_status refuse(const char *cause, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_INVALID, NULL, "%s; expected an address such as tcp://127.0.0.1:%u",
                    cause, (uint32_t)TAC_DEFAULT_PORT);
}

static tac_status parse_port(const char *rest, tac_url *url, tac_error *error)
{
    unsigned long port = TAC_DEFAULT_PORT + (url->scheme >= TAC_SCHEME_WS);
    if (*rest == ':') {
        size_t digits = strspn(++rest, "0123456789");
        port = digits > 0 ? strtoul(rest, NULL, 10) : 0;
        rest += digits;
    }
    if (port < 1 || port > UINT16_MAX)
        return refuse("the port is not from 1 to 65535", error);
    bool has_path = url->scheme >= TAC_SCHEME_WS && *rest == '/' && strlen(rest) <= sizeof url->path;
    if (*rest && strcmp(rest, "/") != 0 && !has_path)
        return refuse("something follows the host and port", error);
    (void)snprintf(url->path, sizeof url->path, "%s", rest + (*rest == '/'));
    (void)snprintf(url->port, sizeof url->port, "%u", (unsigned)(uint16_t)port);
    return TAC_OK;
}

tac_status tac_url_parse(const char *text, tac_url *url, tac_error *error)
{
    static const char *const schemes[] = {[TAC_SCHEME_TCP] = "tcp://",
                                          [TAC_SCHEME_UDP] = "udp://",
                                          [TAC_SCHEME_WS] = "ws://",
                                          [TAC_SCHEME_WSS] = "wss://"};
    for (const char *at = text; *at; at++)
        if ((uint8_t)*at <= ' ' || (uint8_t)*at > '~')
            return refuse("it has a space, or a character outside printable ASCII", error);
    url->scheme = TAC_SCHEME_TCP;
    const char *separator = strstr(text, "://");
    if (separator) {
        while (strncmp(text, schemes[url->scheme], strlen(schemes[url->scheme])) != 0)
            if (url->scheme++ == TAC_SCHEME_WSS)
                return refuse("the schemes are tcp, udp, ws and wss", error);
        text = separator + strlen("://");
    }

    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":/");
    if (length == 0 || length >= sizeof url->host || (bracketed && host[length] != ']'))
        return refuse("the host is missing or malformed", error);
    memcpy(url->host, host, length);
    url->host[length] = '\0';
    return parse_port(host + length + bracketed, url, error);
}

#pragma once

#include <tactus/error.h>

typedef enum tac_scheme { TAC_SCHEME_TCP, TAC_SCHEME_UDP, TAC_SCHEME_WS, TAC_SCHEME_WSS } tac_scheme;

typedef struct tac_url {
    tac_scheme scheme;
    char host[256];
    char port[6];
    char path[256]; /* after its first slash; only a WebSocket has one, for a proxy to route by */
} tac_url;

tac_status tac_url_parse(const char *text, tac_url *url, tac_error *error);

#pragma once

#include <tactus/error.h>

typedef struct tac_url {
    char host[256];
    char port[6];
} tac_url;

tac_status tac_url_parse(const char *text, tac_url *url, tac_error *error);

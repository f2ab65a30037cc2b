/* Which web pages may call this server. Any page that its user opens can reach a server on loopback, by its
 * address or by a name that the page's owner points there. */
#pragma once

#include <tactus/server.h>

typedef struct tac_origin_rules {
    bool keyless;
    char *hosts, *origins; /* with commas between; NULL if none were given */
} tac_origin_rules;

/* They must be freed even after a failure. */
tac_status tac_origin_rules_init(tac_origin_rules *rules, const tac_server_config *config, bool keyless,
                                 tac_error *error);
void tac_origin_rules_free(tac_origin_rules *rules);

/* Takes the values of a request's headers. `origin` is empty if it has none, as when no browser sent it. */
tac_status tac_origin_rules_check(const tac_origin_rules *rules, const char *host, const char *origin,
                                  tac_error *error);

/* Every way into a hub, behind one set of calls. */
#pragma once

#include "loop/tcp.h"
#include "loop/udp.h"
#include "web/web.h"

/* Starts zeroed. */
typedef struct tac_transports {
    tac_tcp tcp;
    tac_udp udp;
    tac_web *web; /* NULL without WebSocket */
} tac_transports;

/* With no key, and unless the config says `insecure`, only a loopback address is accepted. */
tac_status tac_check_guarded(const struct sockaddr_storage *address, const tac_hub *hub,
                             const tac_server_config *config, tac_error *error);

/* They must be closed and freed even after a failure. */
tac_status tac_transports_listen(tac_transports *transports, uv_loop_t *loop, tac_hub *hub,
                                 const tac_server_config *config, tac_error *error);

/* NULL past the last. */
const char *tac_transports_url(const tac_transports *transports, uint32_t index);

/* Sends what was queued since the last call. Once for each pass of the loop, so that all that a tick has
 * for a client goes in one write. */
void tac_transports_flush(tac_transports *transports);

/* Call it with tac_hub_sweep. */
void tac_transports_sweep(tac_transports *transports);

void tac_transports_stop_listening(tac_transports *transports);

/* Begins to close the handles that the loop's owner must not close itself. */
void tac_transports_close(tac_transports *transports);

/* Once the loop has closed its handles, and before the hub is freed. */
void tac_transports_free(tac_transports *transports);

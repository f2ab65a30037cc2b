/* The HTTP API, health checks and metrics, on a listener of their own. docs/api.md is the manual. */
#pragma once

#include "loop/opener.h"

typedef struct tac_api tac_api;

/* Starts listening. `*api` is set even after a failure, unless memory ran out. Every call below takes NULL.
 */
tac_status tac_api_create(tac_api **api, uv_loop_t *loop, tac_opener *opener, const tac_server_config *config,
                          tac_error *error);
const char *tac_api_url(const tac_api *api);

/* Once for each pass of the loop, and with tac_hub_sweep. */
void tac_api_flush(tac_api *api);
void tac_api_sweep(tac_api *api);

/* Once the rooms have gone: stops listening. True once the last replies have had their chance to go, and no
 * worker has a call. */
bool tac_api_wind_down(tac_api *api);

/* As for a tac_web, and after the workers have ended. */
void tac_api_close(tac_api *api);
void tac_api_destroy(tac_api *api);

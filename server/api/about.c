/* What the server says of itself. */
#include "api/call.h"
#include "api/json.h"

static void report_health(tac_call *call, tac_room *none)
{
    (void)none;
    tac_call_reply(call, TAC_HTTP_OK, json_pack("{ss}", "status", "ok"));
}

const tac_route tac_route_health = {
    .method = "GET", .path = "/healthz", .act = report_health, .access = TAC_ROUTE_PROBE};

static void report_readiness(tac_call *call, tac_room *none)
{
    if (tac_hub_is_ready(call->api->hub, &call->error))
        report_health(call, none);
    else
        tac_call_fail(call, TAC_HTTP_UNAVAILABLE, &call->error);
}

const tac_route tac_route_ready = {
    .method = "GET", .path = "/readyz", .act = report_readiness, .access = TAC_ROUTE_PROBE};

static void report_versions(tac_call *call, tac_room *none)
{
    (void)none;
    tac_call_reply(call, TAC_HTTP_OK,
                   json_pack("{ss si si ss}", "version", TAC_VERSION, "protocol", TAC_PROTOCOL_VERSION,
                             "physics_revision", (int)tac_physics_revision(), "description",
                             "/openapi.json"));
}

const tac_route tac_route_index = {.method = "GET", .path = "/v1", .act = report_versions};

static void send_description(tac_call *call, tac_room *none)
{
    static const unsigned char description[] = {
#include "openapi_json.inl"
    };
    (void)none;
    tac_buffer_append(&call->output, description, sizeof description);
    tac_call_send(call, (tac_http_reply){.status = TAC_HTTP_OK, .type = TAC_JSON_TYPE});
}

const tac_route tac_route_description = {
    .method = "GET", .path = "/openapi.json", .act = send_description, .access = TAC_ROUTE_PUBLIC};

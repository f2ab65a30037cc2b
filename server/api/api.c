#include <stdio.h>
#include <stdlib.h>

#include "api/call.h"
#include "api/journal.h"
#include "loop/address.h"
#include "loop/transports.h"

#define LAST_REPLIES_TIME (2 * TAC_SECOND)

static void on_turn(void *context, tac_room *room)
{
    tac_api *api = context;
    bool has_closed = room->phase == TAC_ROOM_CLOSED;
    if (has_closed)
        tac_journal_end(room);
    for (tac_call *call = api->calls; call; call = call->next) {
        if (call->room != room)
            continue;
        if (has_closed)
            call->room = NULL;
        if (call->exchange || call->is_lent)
            call->on_turn(call, room);
    }
    tac_submissions_tidy(&room->submissions, room->context->limits.max_idempotency_keys);
}

static void on_drained(void *owner)
{
    tac_call *call = owner;
    if (call->pump)
        call->pump(call);
}

static tac_status listen_for_calls(tac_api *api, uv_loop_t *loop, const tac_server_config *config,
                                   tac_error *error)
{
    int32_t usual = config->port == 0 ? 0 : config->port + 2;
    int32_t port = config->api_port == TAC_NEXT_PORT ? usual : config->api_port;
    if (port < 0 || port > UINT16_MAX)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "the API needs a port up to 65535; give one with --api-port");
    if (config->api_tls && !config->tls_certificate_file)
        return tac_fail(error, TAC_ERROR_INVALID, "api_tls", "needs a certificate");
    tac_server_config own = *config;
    own.web_folder = NULL;
    own.tls_certificate_file = config->api_tls ? config->tls_certificate_file : NULL;
    const tac_http_service service = {.begin = tac_api_begin,
                                      .context = api,
                                      .receive = tac_call_receive,
                                      .drained = on_drained,
                                      .lose = tac_call_forget_caller};
    struct sockaddr_storage address;
    tac_status status = tac_address_parse(config->api_address, (uint16_t)port, &address, error);
    if (status == TAC_OK)
        status = tac_check_guarded(&address, api->hub, config, error);
    if (status == TAC_OK)
        status = tac_web_create(&api->web, loop, api->hub, &own, &service, error);
    if (status == TAC_OK)
        status = tac_web_listen(api->web, address, error);
    if (status == TAC_OK || !error)
        return status;
    const tac_error cause = *error;
    return tac_fail(error, status, cause.field, "%s; see --api-port, --api-bind and --no-api", cause.message);
}

tac_status tac_api_create(tac_api **api, uv_loop_t *loop, tac_opener *opener, const tac_server_config *config,
                          tac_error *error)
{
    tac_api *made = *api = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    made->opener = opener;
    made->hub = opener->runners->hub;
    made->hub->stays_open = true;
    made->started = made->hub->context.date;
    opener->runners->on_turn = on_turn;
    opener->runners->on_turn_context = made;
    tac_status status = listen_for_calls(made, loop, config, error);
    if (status == TAC_OK)
        (void)snprintf(made->url, sizeof made->url, "%s/v1", tac_web_url(made->web));
    return status;
}

const char *tac_api_url(const tac_api *api)
{
    return api ? api->url : NULL;
}

static void destroy_call(tac_call *call)
{
    if (call->state && call->route->release)
        call->route->release(call->state);
    call->api->call_count--;
    tac_buffer_free(&call->body);
    tac_buffer_free(&call->output);
    tac_arena_free(&call->arena);
    free(call->state);
    free(call);
}

/* Calls are freed only here, so that any of them may end while the list is being walked. */
void tac_api_flush(tac_api *api)
{
    if (!api)
        return;
    tac_web_flush(api->web);
    for (tac_call **place = &api->calls; api->has_ended_calls && *place;) {
        tac_call *call = *place;
        if (call->exchange || call->is_lent) {
            place = &call->next;
            continue;
        }
        *place = call->next;
        destroy_call(call);
    }
    api->has_ended_calls = false;
}

static void time_out(tac_call *call)
{
    const tac_room *room = call->room;
    bool is_stuck = room && tac_room_is_stuck(room);
    TAC_CALL_FAIL(call, TAC_HTTP_TIMEOUT, TAC_ERROR_EXPIRED, NULL,
                  "no answer came in %U ms (--api-timeout), and the request may yet take effect%s%s",
                  call->api->hub->context.limits.api_timeout, is_stuck ? ": " : "",
                  is_stuck ? room->fault.message : "");
}

void tac_api_sweep(tac_api *api)
{
    if (!api)
        return;
    tac_web_sweep(api->web);
    for (tac_call *call = api->calls; call; call = call->next) {
        if (call->exchange && call->awaits_opening)
            tac_call_proceed(call);
        if (call->exchange && call->pump)
            call->pump(call);
        if (call->exchange && api->hub->context.awake >= call->deadline && call->on_deadline)
            call->on_deadline(call);
        if (call->exchange && api->hub->context.awake >= call->deadline)
            time_out(call);
    }
    tac_journals_sweep(api);
}

bool tac_api_wind_down(tac_api *api)
{
    if (!api)
        return true;
    uint64_t awake = api->hub->context.awake;
    tac_web_stop_listening(api->web);
    if (api->wound_down_by == 0)
        api->wound_down_by = awake + LAST_REPLIES_TIME;
    bool is_late = awake >= api->wound_down_by;
    for (tac_call *call = api->calls; call && is_late; call = call->next)
        tac_call_close(call);
    tac_api_flush(api);
    return !api->calls && (is_late || !tac_web_is_replying(api->web));
}

void tac_api_close(tac_api *api)
{
    if (api)
        tac_web_close(api->web);
}

void tac_api_destroy(tac_api *api)
{
    if (!api)
        return;
    tac_web_destroy(api->web);
    while (api->calls) {
        tac_call *call = api->calls;
        api->calls = call->next;
        destroy_call(call);
    }
    tac_journals_free(api);
    free(api);
}

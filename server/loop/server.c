/* The public server: a hub, its transports and its rooms' runners on one libuv loop. */
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/internal/pages.h>
#include <tactus/internal/sized.h>

#include "agones/agones.h"
#include "api/api.h"
#include "hub/aside.h"
#include "loop/asides.h"
#include "loop/key_keeper.h"
#include "loop/opener.h"
#include "loop/transports.h"
#include "token/base64url.h"

static const int stop_signals[] = {SIGTERM, SIGINT};
enum { STOP_SIGNAL_COUNT = sizeof stop_signals / sizeof *stop_signals };

struct tac_server {
    uv_loop_t loop;
    tac_hub hub;
    tac_transports transports;
    tac_key_keeper key_keeper;
    tac_runners runners;
    tac_asides asides;
    tac_opener opener;
    tac_api *api; /* may be NULL */
    tac_agones agones;
    uv_async_t stop_request, drain_request;
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    uv_timer_t heartbeat;
    uv_prepare_t before_waiting;
    uv_check_t after_reading;
    uint64_t next_sweep;
};

static void stop(tac_server *server)
{
    tac_context_set_time(&server->hub.context, uv_hrtime());
    tac_hub_stop(&server->hub);
}

static void drain(tac_server *server)
{
    tac_context_set_time(&server->hub.context, uv_hrtime());
    tac_hub_drain(&server->hub);
}

static void on_drain_request(uv_async_t *handle)
{
    drain(handle->loop->data);
}

static void on_stop_request(uv_async_t *handle)
{
    stop(handle->loop->data);
}

static void on_signal(uv_signal_t *handle, int number)
{
    tac_server *server = handle->loop->data;
    if (number == SIGTERM && !server->hub.draining)
        drain(server);
    else
        stop(server);
}

/* It only wakes the loop: sweeping here, before the sockets are read, would time out every client of a
 * process that has just been paused. */
static void on_heartbeat(uv_timer_t *timer)
{
    (void)timer;
}

static void before_waiting(uv_prepare_t *handle)
{
    tac_server *server = handle->loop->data;
    tac_transports_flush(&server->transports);
    tac_api_flush(server->api);
    tac_asides_start(&server->asides);
    tac_alarm_doze(&server->runners.alarm, &server->runners.workers.finished_some);
}

static void after_reading(uv_check_t *handle)
{
    tac_server *server = handle->loop->data;
    tac_hub *hub = &server->hub;
    tac_context_set_time(&hub->context, uv_hrtime());
    hub->context.date = (uint64_t)time(NULL);
    if (hub->context.now >= server->next_sweep) {
        server->next_sweep = hub->context.now + TAC_SWEEP_INTERVAL / 2;
        tac_hub_sweep(hub);
        tac_transports_sweep(&server->transports);
        tac_runners_sweep(&server->runners);
        tac_api_sweep(server->api);
    }
    tac_key_keeper_poll(&server->key_keeper, handle->loop);
    tac_agones_poll(&server->agones);
    tac_transports_flush(&server->transports);
    if (hub->stopping)
        tac_transports_stop_listening(&server->transports);
    if (hub->stopping && !hub->peers && hub->rooms.count == 0 && hub->opening.count == 0 &&
        tac_api_wind_down(server->api) && tac_agones_part(&server->agones))
        uv_stop(handle->loop);
}

static void ignore_unless_handled(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
        (void)signal(number, SIG_IGN);
}

static int watch_for_stop(tac_server *server, bool on_signals)
{
    int code = uv_async_init(&server->loop, &server->stop_request, on_stop_request);
    if (code == 0)
        code = uv_async_init(&server->loop, &server->drain_request, on_drain_request);
    for (size_t i = 0; code == 0 && on_signals && i < STOP_SIGNAL_COUNT; i++) {
        code = uv_signal_init(&server->loop, &server->signals[i]);
        if (code == 0)
            code = uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
    }
    return code;
}

static tac_status fail_to_start(int code, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot start the event loop: %s", uv_strerror(code));
}

static tac_status start(tac_server *server, const tac_server_config *config, tac_error *error)
{
    /* First, since reading keys and waiting for a new second take time. The loop acts on it once it runs. */
    int code = watch_for_stop(server, config->stop_on_signals);
    if (code != 0)
        return fail_to_start(code, error);
    tac_status status = tac_hub_init(&server->hub, config, uv_hrtime(), error);
    server->hub.context.date = (uint64_t)time(NULL);
    server->asides = (tac_asides){.hub = &server->hub, .workers = &server->runners.workers};
    server->hub.least_aside = TAC_LEAST_ASIDE;
    if (status == TAC_OK)
        status = tac_key_keeper_init(&server->key_keeper, &server->hub, config, error);
    if (status == TAC_OK)
        status = tac_opener_init(&server->opener, &server->runners, config->rooms, error);
    if (status != TAC_OK)
        return status;
    code = tac_runners_init(&server->runners, &server->loop, &server->hub);
    if (code != 0)
        return fail_to_start(code, error);
    tac_agones_init(&server->agones, &server->loop, &server->hub, config);
    ignore_unless_handled(SIGPIPE);
    ignore_unless_handled(SIGXFSZ);
    uv_timer_init(&server->loop, &server->heartbeat);
    uv_prepare_init(&server->loop, &server->before_waiting);
    uv_check_init(&server->loop, &server->after_reading);
    status = tac_transports_listen(&server->transports, &server->loop, &server->hub, config, error);
    if (status == TAC_OK && config->api)
        status = tac_api_create(&server->api, &server->loop, &server->opener, config, error);
    return status;
}

tac_status tac_server_create(const tac_server_config *config, tac_server **server, tac_error *error)
{
    tac_server_config known = tac_server_config_default();
    *server = NULL;
    tac_status read = tac_read_sized(&known, config, "tac_server_config", error);
    if (read != TAC_OK)
        return read;
    tac_server *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    int code = uv_loop_init(&made->loop);
    if (code != 0) {
        free(made);
        return fail_to_start(code, error);
    }
    made->loop.data = made;
    tac_status status = start(made, &known, error);
    if (status == TAC_OK)
        *server = made;
    else
        tac_server_destroy(made);
    return status;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void tac_server_destroy(tac_server *server)
{
    if (!server)
        return;
    tac_workers_end(&server->runners.workers);
    tac_api_close(server->api);
    tac_transports_close(&server->transports);
    tac_agones_close(&server->agones);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    tac_api_destroy(server->api);
    tac_transports_free(&server->transports);
    uv_loop_close(&server->loop);
    tac_runners_free(&server->runners);
    tac_opener_free(&server->opener);
    tac_key_keeper_free(&server->key_keeper);
    tac_hub_free(&server->hub);
    free(server);
}

tac_status tac_server_add_room(tac_server *server, const tac_room_config *config, tac_error *error)
{
    tac_room *room = NULL;
    tac_status status = tac_hub_add_room(&server->hub, config, &room, error);
    return status == TAC_OK ? tac_runners_add(&server->runners, room, error) : status;
}

const char *tac_server_url(const tac_server *server, uint32_t index)
{
    return tac_transports_url(&server->transports, index);
}

const char *tac_server_api_url(const tac_server *server)
{
    return tac_api_url(server->api);
}

const char *tac_server_page_url(const tac_server *server)
{
    return tac_web_page_url(server->transports.web);
}

tac_status tac_server_add_page(tac_server *server, const char *name, tac_buffer *bytes, tac_error *error)
{
    if (!tac_server_page_url(server))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "a server needs a web_folder to serve pages");
    return tac_web_add_page(server->transports.web, name, bytes, error);
}

void tac_server_key(const tac_server *server, char text[TAC_SERVER_KEY_TEXT_SIZE])
{
    tac_server_key_format(server->hub.keys.identity_public, text);
}

tac_status tac_server_run(tac_server *server, tac_error *error)
{
    tac_hub *hub = &server->hub;
    tac_status status = hub->stopping ? TAC_OK : tac_opener_recover_all(&server->opener, error);
    if (status != TAC_OK)
        return status;
    if (hub->stopping || (tac_hub_rooms_are_closed(hub) && !hub->stays_open && !tac_server_page_url(server)))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "a server needs a room or pages, and runs only once");
    tac_context_set_time(&hub->context, uv_hrtime());
    tac_runners_start(&server->runners);
    uint64_t interval = TAC_SWEEP_INTERVAL / TAC_MILLISECOND;
    uv_timer_start(&server->heartbeat, on_heartbeat, interval, interval);
    uv_prepare_start(&server->before_waiting, before_waiting);
    uv_check_start(&server->after_reading, after_reading);
    uv_run(&server->loop, UV_RUN_DEFAULT);

    /* Closing takes more passes of the loop, after the workers have ended. */
    uv_prepare_stop(&server->before_waiting);
    uv_check_stop(&server->after_reading);
    tac_log_report_unlogged(&server->hub.context);
    const tac_error *fault = &server->runners.first_fault;
    return fault->status == TAC_OK ? TAC_OK : tac_fail(error, fault->status, NULL, "%s", fault->message);
}

void tac_server_stop(tac_server *server)
{
    uv_async_send(&server->stop_request);
}

void tac_server_drain(tac_server *server)
{
    uv_async_send(&server->drain_request);
}

#include "web/connection.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_SIZE = 16 * 1024,

    /* Browsers send every cookie of the host, and loopback has those of all that its user develops. */
    MOST_HEADER_BYTES = 16 * 1024,

    /* Past the limit on connections, this many more are let in to be told when to retry. */
    SPARE_CONNECTIONS = 32
};

void tac_web_wake(void *connection)
{
    tac_web_connection *link = connection;
    if (link->woken)
        return;
    link->woken = true;
    link->next_woken = link->web->woken;
    link->web->woken = link;
}

void tac_web_cut(tac_web_connection *link)
{
    if (link->socket && !link->cut) {
        (void)shutdown(lws_get_socket_fd(link->socket), SHUT_RDWR);
        if (link->resting)
            lws_rx_flow_control(link->socket, true);
        lws_callback_on_writable(link->socket);
    }
    link->cut = true;
}

/* Only the flush frees it, so that never happens while it is on the woken list. */
static void lose_socket(tac_web_connection *link)
{
    tac_websocket_drop(link);
    tac_exchange_free(link);
    link->web->count--;
    link->web->hub->connections -= link->counted;
    link->counted = false;
    link->socket = NULL;
    tac_web_wake(link);
}

static int serve(tac_web_connection *link, enum lws_callback_reasons reason, void *data, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        link->has_moved = true;
        return tac_request_begin(link, data);
    case LWS_CALLBACK_HTTP_BODY:
        return tac_request_receive(link, (tac_bytes){data, size});
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return tac_request_end(link);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return tac_reply_send(link);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return tac_request_decline_upgrade(link, data);
    case LWS_CALLBACK_RAW_ADOPT:
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_CLOSED_HTTP:
        tac_exchange_free(link);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        lose_socket(link);
        return 0;
    default:
        return 0;
    }
}

static int dispatch(tac_web_connection *link, enum lws_callback_reasons reason, void *data, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return tac_http_answer(link, data);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return tac_http_send(link);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return tac_http_judge_upgrade(link, data);
    case LWS_CALLBACK_RAW_ADOPT: /* what it makes of the method CONNECT */
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
        return tac_websocket_open(link);
    case LWS_CALLBACK_RECEIVE:
        return tac_websocket_receive(link, (tac_bytes){data, size});
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return tac_websocket_send(link);
    case LWS_CALLBACK_CLOSED:
        link->resting = false;
        tac_websocket_drop(link);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        lose_socket(link);
        return 0;
    default:
        return 0;
    }
}

/* For the events of the whole listener, `socket` is a stand-in that has only its context. */
static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data, size_t size)
{
    if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        tac_web *web = lws_context_user(lws_get_context(socket));
        tac_certificate_lend(&web->certificate, user);
        return 0;
    }
    tac_web_connection *link = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!link || !link->socket)
        return 0;
    tac_context_set_time(&link->web->hub->context, uv_hrtime());
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE && link->cut)
        return -1;
    link->has_moved |= reason == LWS_CALLBACK_HTTP_WRITEABLE;
    return (link->web->service.begin ? serve : dispatch)(link, reason, data, size);
}

static void adopt(tac_web *web, int descriptor, const char *address)
{
    tac_web_connection *link = calloc(1, sizeof *link);
    if (!link) {
        close(descriptor);
        return;
    }
    /* It closes the descriptor if it fails. */
    link->socket = lws_adopt_socket_vhost(web->host, descriptor);
    if (!link->socket) {
        free(link);
        return;
    }
    lws_set_opaque_user_data(link->socket, link);
    link->web = web;
    link->since = web->hub->context.awake;
    memcpy(link->address, address, sizeof link->address);
    link->counted = !web->service.begin;
    web->hub->connections += link->counted;
    web->count++;
    link->next = web->connections;
    if (link->next)
        link->next->previous = link;
    web->connections = link;
}

/* A service's callers are counted apart, so that a full house of players does not fail a health check. */
static bool has_place(const tac_web *web)
{
    const tac_limits *limits = &web->hub->context.limits;
    return web->service.begin ? web->count < limits->max_api_connections + SPARE_CONNECTIONS
                              : web->hub->connections < limits->max_connections + SPARE_CONNECTIONS;
}

/* Not F_DUPFD_CLOEXEC: ThreadSanitizer does not see that make a descriptor, and takes it for the last of its
 * number. */
static int duplicate(int descriptor)
{
    int copy = dup(descriptor);
    if (copy >= 0)
        (void)fcntl(copy, F_SETFD, FD_CLOEXEC);
    return copy;
}

/* libuv parts with no socket, so libwebsockets gets a copy. */
static void on_waiting(void *owner)
{
    tac_web *web = owner;
    uv_tcp_t *socket = malloc(sizeof *socket);
    if (!socket) {
        tac_listener_report(&web->listener, UV_ENOMEM);
        return;
    }
    char address[TAC_ADDRESS_SIZE] = "";
    uv_os_fd_t descriptor = -1;
    if (tac_listener_accept(&web->listener, socket, address) && has_place(web) &&
        uv_fileno((uv_handle_t *)socket, &descriptor) == 0)
        descriptor = duplicate(descriptor);
    tac_discard_socket(socket);
    if (descriptor >= 0)
        adopt(web, descriptor, address);
}

/* It keeps a table as long as the limit on open files. Where that is huge it takes 2,560, and is safe with
 * higher descriptors only if it has been given a limit of its own. */
static unsigned own_descriptor_limit(const tac_web *web)
{
    long most = sysconf(_SC_OPEN_MAX);
    uint64_t wanted = web->hub->context.limits.max_api_connections + 2 * SPARE_CONNECTIONS;
    if (web->service.begin && most > 0 && most <= 10000000)
        return wanted < (uint64_t)most ? (unsigned)wanted : 0;
    return most < 0 || most > 10000000 ? 2500 : 0;
}

static tac_status start_library(tac_web *web, tac_error *error)
{
    static const struct lws_protocols protocols[] = {{.name = "tactus",
                                                      .callback = on_event,
                                                      .rx_buffer_size = READ_SIZE,
                                                      .tx_packet_size = TAC_WEB_CHUNK},
                                                     {0}};

    /* Its own pings would hang up on a client that does not answer them, or on all after a pause. The sweep
     * judges time, so its other timeouts are only a backstop. */
    static const lws_retry_bo_t no_pings = {0};
    unsigned patience =
        (unsigned)(web->hub->context.limits.handshake_timeout / 1000) + 2 * TAC_HTTP_IDLE_SECONDS;

    /* Given no client's context, it loads the system's authorities into one, and leaks that if a second
     * listener has TLS. */
    web->unused_client = web->secure ? SSL_CTX_new(TLS_client_method()) : NULL;
    uint64_t tls = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (web->secure ? tls : 0),
        .foreign_loops = (void *[]){web->loop},
        .pcontext = &web->library,
        .user = web,
        .provided_client_ssl_ctx = web->unused_client,
        .alpn = "http/1.1",
        .pt_serv_buf_size = READ_SIZE,
        .max_http_header_data = MOST_HEADER_BYTES,
        .fd_limit_per_thread = own_descriptor_limit(web),
        .keepalive_timeout = 2 * TAC_HTTP_IDLE_SECONDS,
        .timeout_secs = patience,
        .timeout_secs_ah_idle = patience,
        .retry_and_idle_policy = &no_pings,
    };
    /* All ones keep the user and group. Their type differs between versions. */
    memset(&settings.uid, 0xFF, sizeof settings.uid);
    memset(&settings.gid, 0xFF, sizeof settings.gid);

    /* Its log goes straight to standard error, at a rate that strangers would set. */
    lws_set_log_level(0, NULL);
    web->library = lws_create_context(&settings);
    web->host = web->library ? lws_create_vhost(web->library, &settings) : NULL;
    if (!web->host)
        return tac_fail(
            error, TAC_ERROR_SYSTEM, NULL,
            "libwebsockets cannot start; it needs its libuv plugin (on Debian, libwebsockets-evlib-uv). "
            "--no-websocket serves without it");
    return TAC_OK;
}

tac_status tac_web_create(tac_web **web, uv_loop_t *loop, tac_hub *hub, const tac_server_config *config,
                          const tac_http_service *service, tac_error *error)
{
    tac_web *made = *web = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    made->loop = loop;
    made->hub = hub;
    if (service)
        made->service = *service;
    made->secure = config->tls_certificate_file != NULL;
    tac_status status = tac_origin_rules_init(&made->rules, config, !tac_keys_are_set(&hub->keys), error);
    if (status == TAC_OK && config->web_folder)
        status = tac_site_add_folder(&made->site, config->web_folder, error);
    if (status == TAC_OK && made->secure)
        status = tac_certificate_init(&made->certificate, &hub->context, config, error);
    return status == TAC_OK ? start_library(made, error) : status;
}

tac_status tac_web_listen(tac_web *web, struct sockaddr_storage address, tac_error *error)
{
    static const char *const schemes[2][2] = {{"ws", "wss"}, {"http", "https"}};
    web->listener = (tac_listener){.context = &web->hub->context,
                                   .scheme = schemes[web->service.begin != NULL][web->secure],
                                   .on_waiting = on_waiting,
                                   .owner = web};
    tac_status status = tac_listener_start(&web->listener, web->loop, &address, error);
    (void)snprintf(web->page_url, sizeof web->page_url, "http%s", web->listener.url + strlen("ws"));
    return status;
}

void tac_web_stop_listening(tac_web *web)
{
    if (web)
        tac_listener_stop(&web->listener);
}

const char *tac_web_url(const tac_web *web)
{
    return web ? web->listener.url : NULL;
}

uint64_t tac_web_connection_count(const tac_web *web)
{
    return web->count;
}

bool tac_web_is_replying(const tac_web *web)
{
    for (const tac_web_connection *link = web->connections; link; link = link->next)
        if (link->socket && link->http.phase == TAC_HTTP_FINISHING)
            return true;
    return false;
}

const char *tac_web_page_url(const tac_web *web)
{
    return web && web->site.pages.count > 0 ? web->page_url : NULL;
}

tac_status tac_web_add_page(tac_web *web, const char *name, tac_buffer *bytes, tac_error *error)
{
    return tac_site_add(&web->site, name, bytes, error);
}

static void free_connection(tac_web_connection *link)
{
    *(link->previous ? &link->previous->next : &link->web->connections) = link->next;
    if (link->next)
        link->next->previous = link->previous;
    free(link);
}

static bool should_be_silent(const tac_web_connection *link)
{
    tac_http_phase phase = link->http.phase;
    return link->sends_page ||
           ((phase == TAC_HTTP_WORKING || phase == TAC_HTTP_FINISHING) && !tac_request_has_more(link));
}

static bool has_unread_input(const tac_web_connection *link)
{
    char byte;
    return recv(lws_get_socket_fd(link->socket), &byte, 1, MSG_PEEK | MSG_DONTWAIT) >= 0;
}

/* Between a request that has no body and the end of its reply, libwebsockets 4.1 watches for input but reads
 * none. So if the caller hangs up or sends more, the loop spins. Counting its passes finds that soon, and
 * costs little otherwise. */
static void cut_talkers(tac_web *web)
{
    enum { LEAST_PASSES = 64, PASSES_FOR_EACH = 8 };
    if (++web->flushes < LEAST_PASSES + PASSES_FOR_EACH * web->count)
        return;
    web->flushes = 0;
    for (tac_web_connection *link = web->connections; link; link = link->next) {
        if (link->socket && !link->has_moved && should_be_silent(link) && has_unread_input(link))
            tac_web_cut(link);
        link->has_moved = false;
    }
}

void tac_web_flush(tac_web *web)
{
    if (web)
        cut_talkers(web);
    while (web && web->woken) {
        tac_web_connection *link = web->woken;
        web->woken = link->next_woken;
        if (link->peer)
            tac_websocket_tend(link);
        link->woken = false;
        if (!link->socket)
            free_connection(link);
    }
}

static bool is_overdue(const tac_web_connection *link)
{
    const tac_context *context = &link->web->hub->context;
    if (link->web->service.begin)
        return link->socket && tac_exchange_is_overdue(link);
    return !link->peer && context->awake - link->since > context->limits.handshake_timeout * TAC_MILLISECOND;
}

void tac_web_sweep(tac_web *web)
{
    if (!web)
        return;
    tac_listener_retry(&web->listener);
    for (tac_web_connection *link = web->connections; link; link = link->next)
        if (is_overdue(link))
            tac_web_cut(link);
    if (web->secure)
        tac_certificate_poll(&web->certificate, web->loop);
}

void tac_web_close(tac_web *web)
{
    tac_web_stop_listening(web);
    if (!web || !web->library)
        return;
    lws_context_destroy(web->library);

    /* It closes its timers only once its sockets have gone, and aborts if they are closed for it. */
    uv_run(web->loop, UV_RUN_NOWAIT);
}

/* On a loop that is not its own, libwebsockets is destroyed in two steps. */
void tac_web_destroy(tac_web *web)
{
    if (!web)
        return;
    tac_web_flush(web);
    if (web->library)
        lws_context_destroy(web->library);
    SSL_CTX_free(web->unused_client);
    tac_certificate_free(&web->certificate);
    tac_origin_rules_free(&web->rules);
    tac_buffer_free(&web->chunk);
    tac_site_free(&web->site);
    free(web);
}

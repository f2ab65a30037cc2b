/* How libwebsockets is set up, and where each of its events goes. */
#include "web/connection.h"

#include <unistd.h>

enum {
    READ_SIZE = 16 * 1024,

    /* Browsers send every cookie of the host, and loopback has those of all that its user develops. */
    MOST_HEADER_BYTES = 16 * 1024
};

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

static int serve_api(tac_web_connection *link, enum lws_callback_reasons reason, void *data, size_t size)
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

static int serve_players(tac_web_connection *link, enum lws_callback_reasons reason, void *data, size_t size)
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
    return (link->web->service.begin ? serve_api : serve_players)(link, reason, data, size);
}

/* It keeps a table as long as the limit on open files. Where that is huge it takes 2,560, and is safe with
 * higher descriptors only if it has been given a limit of its own. */
static unsigned own_descriptor_limit(const tac_web *web)
{
    long most = sysconf(_SC_OPEN_MAX);
    uint64_t wanted = web->hub->context.limits.max_api_connections + 2 * TAC_WEB_SPARE_CONNECTIONS;
    if (web->service.begin && most > 0 && most <= 10000000)
        return wanted < (uint64_t)most ? (unsigned)wanted : 0;
    return most < 0 || most > 10000000 ? 2500 : 0;
}

tac_status tac_web_start_library(tac_web *web, tac_error *error)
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

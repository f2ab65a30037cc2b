#include "loop/transports.h"

#include "loop/address.h"

tac_status tac_check_guarded(const struct sockaddr_storage *address, const tac_hub *hub,
                             const tac_server_config *config, tac_error *error)
{
    if (tac_address_is_loopback(address) || tac_keys_are_set(&hub->keys) || config->insecure)
        return TAC_OK;
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(address, text, sizeof text);
    return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                    "listening on %s with no key would let anyone control the world; set a key with "
                    "--key-file, TACTUS_KEY or --token-keys, or pass --insecure",
                    text);
}

/* The system picks a port that is free for TCP, and it may be in use for UDP. */
static tac_status listen_on_one_port(tac_transports *transports, uv_loop_t *loop, tac_hub *hub,
                                     struct sockaddr_storage wanted, bool any_port, tac_error *error)
{
    enum { MOST_TRIES = 64 };
    tac_status status = TAC_ERROR_TAKEN;
    for (int tries = any_port ? MOST_TRIES : 1; tries > 0 && status == TAC_ERROR_TAKEN; tries--) {
        struct sockaddr_storage address = wanted;
        status = tac_tcp_listen(&transports->tcp, loop, hub, &address, error);
        if (status == TAC_OK)
            status = tac_udp_listen(&transports->udp, loop, hub, &address, error);
    }
    return status;
}

static tac_status listen_for_web(tac_transports *transports, uv_loop_t *loop, tac_hub *hub,
                                 const tac_server_config *config, tac_error *error)
{
    int32_t next = config->port == 0 ? 0 : config->port + 1;
    int32_t port = config->web_port == TAC_NEXT_PORT ? next : config->web_port;
    if (port < 0 || port > UINT16_MAX)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "WebSocket needs a port up to 65535; give one with --web-port");
    struct sockaddr_storage address;
    tac_status status = tac_address_parse(config->address, (uint16_t)port, &address, error);
    if (status == TAC_OK)
        status = tac_web_create(&transports->web, loop, hub, config, NULL, error);
    if (status == TAC_OK)
        status = tac_web_listen(transports->web, address, error);
    if (status != TAC_ERROR_TAKEN || !error)
        return status;
    tac_error cause = *error;
    return tac_fail(error, status, NULL, "%s; see --web-port and --no-websocket", cause.message);
}

tac_status tac_transports_listen(tac_transports *transports, uv_loop_t *loop, tac_hub *hub,
                                 const tac_server_config *config, tac_error *error)
{
    struct sockaddr_storage address;
    tac_status status = tac_address_parse(config->address, config->port, &address, error);
    if (status == TAC_OK)
        status = tac_check_guarded(&address, hub, config, error);
    if (status == TAC_OK)
        status = listen_on_one_port(transports, loop, hub, address, config->port == 0, error);
    if (status == TAC_OK && config->websocket)
        status = listen_for_web(transports, loop, hub, config, error);
    return status;
}

const char *tac_transports_url(const tac_transports *transports, uint32_t index)
{
    const char *urls[] = {transports->tcp.listener.url, transports->udp.url, tac_web_url(transports->web)};
    return index < sizeof urls / sizeof *urls ? urls[index] : NULL;
}

void tac_transports_flush(tac_transports *transports)
{
    /* UDP goes first: its flush also hands over what has come, which may queue more for the others. */
    tac_udp_flush(&transports->udp);
    tac_tcp_flush(&transports->tcp);
    tac_web_flush(transports->web);
}

void tac_transports_sweep(tac_transports *transports)
{
    tac_listener_retry(&transports->tcp.listener);
    tac_web_sweep(transports->web);
}

void tac_transports_stop_listening(tac_transports *transports)
{
    tac_listener_stop(&transports->tcp.listener);
    tac_web_stop_listening(transports->web);
}

void tac_transports_close(tac_transports *transports)
{
    tac_transports_stop_listening(transports);
    tac_web_close(transports->web);
}

void tac_transports_free(tac_transports *transports)
{
    tac_web_destroy(transports->web);
    tac_udp_free(&transports->udp);
}

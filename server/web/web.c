#include "web/connection.h"

#include <stdio.h>
#include <stdlib.h>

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
    return status == TAC_OK ? tac_web_start_library(made, error) : status;
}

tac_status tac_web_listen(tac_web *web, struct sockaddr_storage address, tac_error *error)
{
    static const char *const schemes[2][2] = {{"ws", "wss"}, {"http", "https"}};
    web->listener = (tac_listener){.context = &web->hub->context,
                                   .scheme = schemes[web->service.begin != NULL][web->secure],
                                   .on_waiting = tac_web_accept,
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

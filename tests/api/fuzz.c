/* Any bytes as an HTTP request, or as one route's body, to a whole server on loopback. The first byte says
 * which. Each input finds the same paused room, and a whole request must get a whole reply. */
#include "fuzz/fuzz.h"

#include <arpa/inet.h>
#include <jansson.h>
#include <unistd.h>
#include <uv.h>

#include <tactus/server.h>

#include "web/chunks.h"

static tac_server *server;
static uv_thread_t thread;
static struct sockaddr_in address;

static void run_server(void *unused)
{
    (void)unused;
    REQUIRE(tac_server_run(server, NULL) == TAC_OK);
}

static void stop_server(void)
{
    tac_server_stop(server);
    uv_thread_join(&thread);
    tac_server_destroy(server);
}

static void start_server(void)
{
    tac_limits limits = tac_limits_default();
    limits.api_timeout = 20;
    limits.max_api_body = 2048;
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.websocket = false;
    config.api = true;
    config.limits = &limits;
    REQUIRE(tac_server_create(&config, &server, NULL) == TAC_OK);
    int port = (int)strtol(strrchr(tac_server_api_url(server), ':') + 1, NULL, 10);
    REQUIRE(uv_ip4_addr("127.0.0.1", port, &address) == 0);
    REQUIRE(uv_thread_create(&thread, run_server, NULL) == 0 && atexit(stop_server) == 0);
}

/* Returns all that came back, with a NUL after it. */
static tac_buffer converse(const char *head, tac_bytes rest, bool hangs_up)
{
    tac_buffer text = {0};
    tac_buffer_append(&text, head, strlen(head));
    tac_buffer_append(&text, rest.bytes, rest.size);
    int line = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(line >= 0 && connect(line, (const struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(send(line, text.bytes, text.size, MSG_NOSIGNAL) == (ssize_t)text.size || hangs_up);
    if (hangs_up)
        shutdown(line, SHUT_WR);
    tac_buffer_clear(&text);
    char piece[4096];
    for (ssize_t size; (size = recv(line, piece, sizeof piece, 0)) > 0 || (size < 0 && errno == EINTR);)
        tac_buffer_append(&text, piece, size > 0 ? (size_t)size : 0);
    tac_buffer_append(&text, "", 1);

    /* A reset leaves no port waiting. */
    setsockopt(line, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(line);
    return text;
}

/* `request` is a method and a path. `json` may be NULL; otherwise it gets the reply's. */
static long call(const char *request, tac_bytes body, json_t **json)
{
    char head[256];
    snprintf(head, sizeof head,
             "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nIdempotency-Key: k\r\nContent-Length: "
             "%zu\r\n\r\n",
             request, body.size);
    tac_buffer reply = converse(head, body, false);
    const char *text = (const char *)reply.bytes, *content = strstr(text, "\r\n\r\n");
    REQUIRE(content && strncmp(text, "HTTP/1.1 ", strlen("HTTP/1.1 ")) == 0);
    long status = strtol(text + strlen("HTTP/1.1 "), NULL, 10);
    json_t *parsed = json_loads(content, 0, NULL);
    const char *cause = json_string_value(json_object_get(json_object_get(parsed, "error"), "message"));
    REQUIRE(parsed || status == 204);
    REQUIRE(status < 400 || (cause && cause[0] && is_printable(cause)));
    if (json)
        *json = parsed;
    else
        json_decref(parsed);
    tac_buffer_free(&reply);
    return status;
}

static long call_with_text(const char *request, const char *body, json_t **json)
{
    return call(request, (tac_bytes){(const uint8_t *)body, strlen(body)}, json);
}

/* What an input began may still be opening, and so this is tried until it holds. */
static bool reset_rooms(void)
{
    static const char order[] =
        "{\"paused\": true, \"scene\": {\"commands\": [{\"op\": \"spawn\", \"name\": \"ball\", "
        "\"shapes\": [{\"type\": \"sphere\", \"radius\": 1}]}]}}";
    json_t *list = NULL;
    call_with_text("GET /v1/rooms", "", &list);
    const json_t *rooms = json_object_get(list, "rooms");
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        char request[128];
        snprintf(request, sizeof request, "DELETE /v1/rooms/%s",
                 json_string_value(json_object_get(json_array_get(rooms, i), "name")));
        call_with_text(request, "", NULL);
    }
    json_decref(list);
    return call_with_text("PUT /v1/rooms/a", order, NULL) == 201;
}

static void require_chunks_ignore_splits(tac_bytes stream)
{
    enum { LIMIT = 1024 };
    tac_chunks whole = {0}, split = {0};
    tac_buffer first = {0}, second = {0};
    tac_status at_once = tac_chunks_read(&whole, stream, LIMIT, &first, NULL), piecemeal = TAC_OK;
    for (size_t i = 0; i < stream.size && piecemeal == TAC_OK; i++)
        piecemeal = tac_chunks_read(&split, (tac_bytes){stream.bytes + i, 1}, LIMIT, &second, NULL);
    REQUIRE(at_once == piecemeal && whole.phase == split.phase && first.size == second.size);
    REQUIRE(first.size <= LIMIT && (first.size == 0 || memcmp(first.bytes, second.bytes, first.size) == 0));
    tac_buffer_free(&first);
    tac_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const routes[] = {"PUT /v1/rooms/b",        "POST /v1/rooms/a/commands",
                                         "POST /v1/rooms/a/query", "POST /v1/rooms/a/step",
                                         "PUT /v1/rooms/a/state",  "POST /v1/rooms/a/clients/2/kick"};
    enum { ROUTES = sizeof routes / sizeof *routes, CHUNKS = ROUTES, RAW, KINDS };
    static bool is_clean;
    if (size == 0)
        return 0;
    if (!server)
        start_server();
    while (!is_clean)
        is_clean = reset_rooms();
    const tac_bytes rest = {bytes + 1, size - 1};
    int kind = bytes[0] % KINDS;
    if (kind == CHUNKS) {
        require_chunks_ignore_splits(rest);
    } else if (kind == RAW) {
        tac_buffer reply = converse("", rest, true);
        is_clean = !strstr((const char *)reply.bytes, "HTTP/1.1 2") && reply.size > 1;
        tac_buffer_free(&reply);
    } else {
        long status = call(routes[kind], rest, NULL);
        if (status == 202)
            call_with_text("POST /v1/rooms/a/step", "{\"tick\": 1}", NULL);
        is_clean = status / 100 == 4;
    }
    return 0;
}

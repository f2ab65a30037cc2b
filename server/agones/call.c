#include "agones/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Kubernetes allows 256 KiB of annotations, and JSON may spell a byte in six. */
enum { LARGEST_REPLY = 2 << 20, READ_STEP = 4096 };

/* It outlives the call until libuv has closed it. */
typedef struct tac_call_line {
    uv_tcp_t socket; /* its data is the call, or NULL once that has ended */
    uv_connect_t connecting;
    uv_write_t writing;
    char request[256];
} tac_call_line;

static void free_line(uv_handle_t *socket)
{
    free(socket);
}

void tac_call_end(tac_call *call, int failure)
{
    if (!call || call->phase != TAC_CALL_WAITING)
        return;
    call->phase = TAC_CALL_ENDED;
    call->failure = failure;
    if (call->line) {
        call->line->socket.data = NULL;
        uv_close((uv_handle_t *)&call->line->socket, free_line);
    }
    call->line = NULL;
}

static void make_room(uv_handle_t *socket, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    tac_call *call = socket->data;
    uint8_t *end = call->reply.size < LARGEST_REPLY ? tac_buffer_reserve(&call->reply, READ_STEP) : NULL;
    *room = uv_buf_init((char *)end, end ? READ_STEP : 0);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    tac_call *call = socket->data;
    if (size >= 0)
        call->reply.size += (size_t)size;
    else
        tac_call_end(call, size == UV_EOF ? 0 : (int)size);
}

static void on_written(uv_write_t *writing, int code)
{
    if (code != 0)
        tac_call_end(writing->handle->data, code);
}

static void on_connected(uv_connect_t *connecting, int code)
{
    uv_stream_t *socket = connecting->handle;
    tac_call_line *line = (tac_call_line *)socket;
    uv_buf_t request = uv_buf_init(line->request, (unsigned)strlen(line->request));
    if (code == 0)
        code = uv_write(&line->writing, socket, &request, 1, on_written);
    if (code == 0)
        code = uv_read_start(socket, make_room, on_read);
    if (code != 0)
        tac_call_end(socket->data, code);
}

void tac_call_start(tac_call *call, uv_loop_t *loop, uint16_t port, const char *target, const char *body)
{
    call->phase = TAC_CALL_WAITING;
    call->target = target;
    tac_buffer_clear(&call->reply);
    tac_call_line *line = call->line = malloc(sizeof *line);
    if (!line) {
        tac_call_end(call, UV_ENOMEM);
        return;
    }
    (void)snprintf(line->request, sizeof line->request,
                   "%s HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                   "Content-Length: %zu\r\n\r\n%s",
                   target, strlen(body), body);
    uv_tcp_init(loop, &line->socket);
    line->socket.data = call;
    struct sockaddr_in address;
    int code = uv_ip4_addr("127.0.0.1", port, &address);
    if (code == 0)
        code = uv_tcp_connect(&line->connecting, &line->socket, (struct sockaddr *)&address, on_connected);
    if (code != 0)
        tac_call_end(call, code);
}

void tac_call_free(tac_call *call)
{
    tac_call_end(call, UV_ECANCELED);
    tac_buffer_free(&call->reply);
}

#include "agones/errand.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Kubernetes allows 256 KiB of annotations, and JSON may spell a byte in six. */
enum { LARGEST_REPLY = 2 << 20, READ_STEP = 4096 };

/* It outlives the errand until libuv has closed it. */
typedef struct tac_errand_line {
    uv_tcp_t socket; /* its data is the errand, or NULL once that has ended */
    uv_connect_t connecting;
    uv_write_t writing;
    char request[256];
} tac_errand_line;

static void free_line(uv_handle_t *socket)
{
    free(socket);
}

void tac_errand_end(tac_errand *errand, int failure)
{
    if (!errand || errand->phase != TAC_ERRAND_WAITING)
        return;
    errand->phase = TAC_ERRAND_ENDED;
    errand->failure = failure;
    if (errand->line) {
        errand->line->socket.data = NULL;
        uv_close((uv_handle_t *)&errand->line->socket, free_line);
    }
    errand->line = NULL;
}

static void make_room(uv_handle_t *socket, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    tac_errand *errand = socket->data;
    uint8_t *end = errand->reply.size < LARGEST_REPLY ? tac_buffer_reserve(&errand->reply, READ_STEP) : NULL;
    *room = uv_buf_init((char *)end, end ? READ_STEP : 0);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    tac_errand *errand = socket->data;
    if (size >= 0)
        errand->reply.size += (size_t)size;
    else
        tac_errand_end(errand, size == UV_EOF ? 0 : (int)size);
}

static void on_written(uv_write_t *writing, int code)
{
    if (code != 0)
        tac_errand_end(writing->handle->data, code);
}

static void on_connected(uv_connect_t *connecting, int code)
{
    uv_stream_t *socket = connecting->handle;
    tac_errand_line *line = (tac_errand_line *)socket;
    uv_buf_t request = uv_buf_init(line->request, (unsigned)strlen(line->request));
    if (code == 0)
        code = uv_write(&line->writing, socket, &request, 1, on_written);
    if (code == 0)
        code = uv_read_start(socket, make_room, on_read);
    if (code != 0)
        tac_errand_end(socket->data, code);
}

void tac_errand_start(tac_errand *errand, uv_loop_t *loop, uint16_t port, const char *target,
                      const char *body)
{
    errand->phase = TAC_ERRAND_WAITING;
    errand->target = target;
    tac_buffer_clear(&errand->reply);
    tac_errand_line *line = errand->line = malloc(sizeof *line);
    if (!line) {
        tac_errand_end(errand, UV_ENOMEM);
        return;
    }
    (void)snprintf(line->request, sizeof line->request,
                   "%s HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                   "Content-Length: %zu\r\n\r\n%s",
                   target, strlen(body), body);
    uv_tcp_init(loop, &line->socket);
    line->socket.data = errand;
    struct sockaddr_in address;
    int code = uv_ip4_addr("127.0.0.1", port, &address);
    if (code == 0)
        code = uv_tcp_connect(&line->connecting, &line->socket, (struct sockaddr *)&address, on_connected);
    if (code != 0)
        tac_errand_end(errand, code);
}

void tac_errand_free(tac_errand *errand)
{
    tac_errand_end(errand, UV_ECANCELED);
    tac_buffer_free(&errand->reply);
}

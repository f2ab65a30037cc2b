#include "loop/bell.h"

#include <unistd.h>

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    const tac_bell *bell = poll->data;
    char rings[64];
    if (read(bell->ends[0], rings, sizeof rings) > 0)
        bell->answer(bell->context);
}

int tac_bell_open(tac_bell *bell, uv_loop_t *loop)
{
    int code = uv_pipe(bell->ends, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE);
    if (code != 0)
        return code;
    code = uv_poll_init(loop, &bell->poll, bell->ends[0]);
    if (code != 0) {
        close(bell->ends[0]);
        close(bell->ends[1]);
        return code;
    }
    bell->is_open = true;
    bell->poll.data = bell;
    return uv_poll_start(&bell->poll, UV_READABLE, on_readable);
}

void tac_bell_close(tac_bell *bell)
{
    if (!bell->is_open)
        return;
    bell->is_open = false;
    uv_close((uv_handle_t *)&bell->poll, NULL);
    close(bell->ends[0]);
    close(bell->ends[1]);
}

void tac_bell_ring(const tac_bell *bell)
{
    /* It fails only if the pipe is full, and then the loop will wake anyway. */
    ssize_t written = write(bell->ends[1], "", 1);
    (void)written;
}

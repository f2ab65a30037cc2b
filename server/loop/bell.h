/* Wakes the loop from another thread. uv_async_t would do, but up to libuv 1.44 the loop spins and then
 * yields until the sender has returned, and a sender on the same core is usually the thread that it has just
 * displaced. */
#pragma once

#include <stdbool.h>

#include <uv.h>

/* Starts zeroed, but for the first two fields. */
typedef struct tac_bell {
    void (*answer)(void *context); /* on the loop, once for any number of rings */
    void *context;
    bool is_open;
    uv_file ends[2];
    uv_poll_t poll;
} tac_bell;

/* Returns a libuv error, or 0. */
int tac_bell_open(tac_bell *bell, uv_loop_t *loop);

/* Once nobody can ring it. The loop must run again before the memory is freed. */
void tac_bell_close(tac_bell *bell);

void tac_bell_ring(const tac_bell *bell);

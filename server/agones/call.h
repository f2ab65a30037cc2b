/* One HTTP request to a port on loopback. It speaks HTTP/1.0, so the reply is never chunked and ends with
 * the connection. */
#pragma once

#include <uv.h>

#include <tactus/buffer.h>

typedef enum tac_call_phase { TAC_CALL_IDLE, TAC_CALL_WAITING, TAC_CALL_ENDED } tac_call_phase;

/* Starts zeroed. Its owner looks at the phase, and sets it back to idle. */
typedef struct tac_call {
    tac_call_phase phase;
    int failure; /* libuv's, or 0 */
    tac_buffer reply;
    const char *target;
    uint64_t deadline; /* its owner's to set and judge */
    struct tac_call_line *line;
} tac_call;

/* `target` is such as "POST /ready", and must outlast the call. `body` is short, and may be empty. */
void tac_call_start(tac_call *call, uv_loop_t *loop, uint16_t port, const char *target, const char *body);

/* Gives up, if it is waiting. */
void tac_call_end(tac_call *call, int failure);

/* While the loop can still close its socket. */
void tac_call_free(tac_call *call);

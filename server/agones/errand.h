/* One HTTP request to a port on loopback. It speaks HTTP/1.0, so the reply is never chunked and ends with
 * the connection. */
#pragma once

#include <uv.h>

#include <tactus/internal/buffer.h>

typedef enum tac_errand_phase { TAC_ERRAND_IDLE, TAC_ERRAND_WAITING, TAC_ERRAND_ENDED } tac_errand_phase;

/* Starts zeroed. Its owner looks at the phase, and sets it back to idle. */
typedef struct tac_errand {
    tac_errand_phase phase;
    int failure; /* libuv's, or 0 */
    tac_buffer reply;
    const char *target;
    uint64_t deadline; /* its owner's to set and judge */
    struct tac_errand_line *line;
} tac_errand;

/* `target` is such as "POST /ready", and must outlast the errand. `body` is short, and may be empty. */
void tac_errand_start(tac_errand *errand, uv_loop_t *loop, uint16_t port, const char *target,
                      const char *body);

/* Gives up, if it is waiting. */
void tac_errand_end(tac_errand *errand, int failure);

/* While the loop can still close its socket. */
void tac_errand_free(tac_errand *errand);

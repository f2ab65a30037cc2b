/* A socket, and the bad network that a test may put in front of it. Times are microseconds. */
#pragma once

#include <tactus/internal/impairment.h>
#include <tactus/internal/wire.h>

#include "socket.h"

enum { TAC_READ_SIZE = 32 * 1024 };

typedef struct tac_line {
    tac_socket socket;
    tac_error sending, receiving; /* the first failure of each since it was opened */

    bool impaired;
    tac_impairment_config impairment;
    uint64_t seed;
    tac_impairment *outward, *inward;
    tac_bytes unsent; /* has left `outward`, and the socket has not taken it */

    uint8_t received[TAC_READ_SIZE];
} tac_line;

/* A failure shows in tac_line_failure. */
void tac_line_open(tac_line *line);
void tac_line_close(tac_line *line);

/* It holds for later openings too. False if memory ran out. */
bool tac_line_impair(tac_line *line, const tac_impairment_config *config, uint64_t seed);

/* Returns how many bytes it took. */
size_t tac_line_send(tac_line *line, tac_bytes bytes, uint64_t now);

/* Sends what the impairment has held until `now`. */
void tac_line_release(tac_line *line, uint64_t now);

/* A datagram or a piece of the stream, which lasts until the next; empty if nothing has come. */
tac_bytes tac_line_receive(tac_line *line, uint64_t now);

/* NULL unless it has failed and holds nothing more to receive. */
const tac_error *tac_line_failure(const tac_line *line);

/* When the impairment next lets something through; UINT64_MAX for never. */
uint64_t tac_line_due(const tac_line *line);

/* The receiving end of the latest-wins lane: it puts messages together and keeps them until they are read. */
#pragma once

#include "link/stream.h"

enum { TAC_LENGTH_SIZE = 4, TAC_LANE_PUZZLES = 4 };

typedef struct tac_puzzle {
    uint64_t message;
    uint32_t count, missing; /* pieces, and a bit for each that has not come */
    tac_buffer bytes;
} tac_puzzle;

/* Starts zeroed, but for `most_waiting`. */
typedef struct tac_lane {
    size_t most_waiting; /* bytes; past it the oldest messages are dropped */
    tac_buffer waiting;  /* each with its length before it */
    size_t first;
    tac_puzzle puzzles[TAC_LANE_PUZZLES];
    tac_buffer large; /* what has been read of the large stream */
    tac_buffer lent;
} tac_lane;

void tac_lane_free(tac_lane *lane);

/* When memory runs out the message is lost, as it may be anyway. */
void tac_lane_put(tac_lane *lane, tac_bytes message);

/* False if the piece cannot be one. */
bool tac_lane_put_piece(tac_lane *lane, uint64_t message, uint64_t index, uint64_t count, tac_bytes piece);

/* `message` is empty if there is none. */
tac_status tac_lane_read(tac_lane *lane, tac_inflow *large, tac_bytes *message, tac_error *error);

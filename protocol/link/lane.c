#include "link/lane.h"

enum { LARGEST_MESSAGE = 1 << 30, KEPT_CAPACITY = 1 << 20 };

void tac_lane_free(tac_lane *lane)
{
    tac_buffer_free(&lane->waiting);
    for (size_t i = 0; i < TAC_LANE_PUZZLES; i++)
        tac_buffer_free(&lane->puzzles[i].bytes);
    tac_buffer_free(&lane->large);
    tac_buffer_free(&lane->lent);
}

static tac_bytes take_waiting(tac_lane *lane)
{
    const uint8_t *at = lane->waiting.bytes + lane->first;
    tac_bytes message = {at + TAC_LENGTH_SIZE, (size_t)tac_load_big_endian(at, TAC_LENGTH_SIZE)};
    lane->first += TAC_LENGTH_SIZE + message.size;
    return message;
}

void tac_lane_put(tac_lane *lane, tac_bytes message)
{
    tac_buffer *waiting = &lane->waiting;
    while (waiting->size - lane->first > lane->most_waiting)
        take_waiting(lane);
    if (lane->first > waiting->size / 2) {
        tac_buffer_consume(waiting, lane->first);
        lane->first = 0;
    }
    waiting->failed = false;
    uint8_t *at = tac_buffer_reserve(waiting, TAC_LENGTH_SIZE + message.size);
    if (!at)
        return;
    tac_store_big_endian(at, message.size, TAC_LENGTH_SIZE);
    memcpy(at + TAC_LENGTH_SIZE, message.bytes, message.size);
    waiting->size += TAC_LENGTH_SIZE + message.size;
}

bool tac_lane_put_piece(tac_lane *lane, uint64_t message, uint64_t index, uint64_t count, tac_bytes piece)
{
    bool last = index + 1 == count;
    if (count < 2 || count > TAC_MOST_PIECES || index >= count ||
        (last ? piece.size == 0 : piece.size != TAC_SEGMENT_SIZE))
        return false;
    tac_puzzle *puzzle = &lane->puzzles[message % TAC_LANE_PUZZLES];
    if (puzzle->count == 0 || message > puzzle->message) {
        tac_buffer_clear(&puzzle->bytes);
        if (!tac_buffer_reserve(&puzzle->bytes, (size_t)count * TAC_SEGMENT_SIZE))
            return true;
        *puzzle = (tac_puzzle){message, (uint32_t)count, (1U << count) - 1, puzzle->bytes};
    }
    if (message < puzzle->message || !(puzzle->missing >> index & 1))
        return true;
    if (count != puzzle->count)
        return false;
    memcpy(puzzle->bytes.bytes + index * TAC_SEGMENT_SIZE, piece.bytes, piece.size);
    if (last)
        puzzle->bytes.size = (size_t)index * TAC_SEGMENT_SIZE + piece.size;
    puzzle->missing &= ~(1U << index);
    if (puzzle->missing == 0)
        tac_lane_put(lane, (tac_bytes){puzzle->bytes.bytes, puzzle->bytes.size});
    return true;
}

/* Each message of the large stream begins a segment, and memory is taken only as its bytes come. */
static tac_status read_large(tac_lane *lane, tac_inflow *stream, tac_bytes *message, tac_error *error)
{
    tac_buffer *large = &lane->large;
    for (tac_bytes segment; (segment = tac_inflow_read(stream)).size > 0;) {
        tac_buffer_append(large, segment.bytes, segment.size);
        if (large->failed)
            return tac_out_of_memory(error);
        if (large->size <= TAC_LENGTH_SIZE)
            continue;
        uint64_t size = tac_load_big_endian(large->bytes, TAC_LENGTH_SIZE);
        if (size > LARGEST_MESSAGE || large->size - TAC_LENGTH_SIZE > size)
            return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a large message has a wrong length");
        if (large->size - TAC_LENGTH_SIZE < size)
            continue;
        tac_buffer whole = *large;
        *large = lane->lent;
        lane->lent = whole;
        *message = (tac_bytes){whole.bytes + TAC_LENGTH_SIZE, (size_t)size};
        break;
    }
    return TAC_OK;
}

tac_status tac_lane_read(tac_lane *lane, tac_inflow *large, tac_bytes *message, tac_error *error)
{
    *message = (tac_bytes){NULL, 0};
    if (lane->lent.capacity > KEPT_CAPACITY)
        tac_buffer_free(&lane->lent);
    tac_buffer_clear(&lane->lent);
    tac_status status = read_large(lane, large, message, error);
    if (status != TAC_OK || message->size > 0 || lane->first == lane->waiting.size)
        return status;
    tac_bytes next = take_waiting(lane);
    tac_buffer_append(&lane->lent, next.bytes, next.size);
    *message = (tac_bytes){lane->lent.bytes, lane->lent.size};
    return tac_buffer_status(&lane->lent, error);
}

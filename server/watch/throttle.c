#include "watch/throttle.h"

/* Bytes a second. */
enum { LEAST_PACE = 16 << 10, FIRST_PACE = 128 << 10, MOST_PACE = 16 << 20 };

/* A queue is put up with until it is a twentieth of a second long. */
enum { QUEUES_A_SECOND = 20 };

/* Bytes: of a message beside its payload, and the least payload that is worth them. */
enum { OVERHEAD = 24, LEAST_PIECE = 128 };

static bool is_late(const tac_throttle *throttle, uint64_t tick)
{
    return throttle->timed > 0 &&
           tick - throttle->timed > throttle->quickest + throttle->tick_rate / QUEUES_A_SECOND;
}

void tac_throttle_tick(tac_throttle *throttle, uint64_t tick, uint64_t snapshot_size)
{
    if (throttle->pace == 0)
        throttle->pace = FIRST_PACE;
    throttle->credit = is_late(throttle, tick) ? 0 : throttle->pace / throttle->tick_rate;
    if (throttle->budget == 0)
        return;
    int64_t most = (int64_t)throttle->budget / 4 + OVERHEAD + LEAST_PIECE;
    throttle->unspent += (int64_t)(throttle->budget / throttle->tick_rate) - (int64_t)snapshot_size;
    throttle->unspent = throttle->unspent < most ? throttle->unspent : most;
    /* Snapshots may save up and spend a little more than the budget earns here, which must not add up. */
    if (throttle->unspent < -(int64_t)throttle->budget)
        throttle->unspent = -(int64_t)throttle->budget;
}

uint64_t tac_throttle_take(tac_throttle *throttle, uint64_t waiting)
{
    uint64_t size = waiting < throttle->credit ? waiting : throttle->credit;
    if (throttle->budget > 0) {
        int64_t affordable = throttle->unspent - OVERHEAD;
        if (affordable < (int64_t)size)
            size = affordable < LEAST_PIECE ? 0 : (uint64_t)affordable;
        throttle->unspent -= size > 0 ? (int64_t)size + OVERHEAD : 0;
    }
    throttle->credit -= size;
    throttle->was_held_back |= size < waiting && throttle->credit == 0;
    return size;
}

uint64_t tac_throttle_start_timing(tac_throttle *throttle, uint64_t tick)
{
    if (throttle->timed > 0)
        return 0;
    return throttle->timed = tick;
}

void tac_throttle_hear_echo(tac_throttle *throttle, uint64_t tick, uint64_t echo)
{
    if (echo == 0 || echo != throttle->timed)
        return;
    if (throttle->quickest == 0 || tick - echo < throttle->quickest)
        throttle->quickest = 1 + tick - echo;
    bool met_no_queue = tick - echo <= throttle->quickest;
    if (is_late(throttle, tick) && throttle->pace > LEAST_PACE) {
        throttle->pace -= throttle->pace / 4;
        throttle->has_overshot = true;
    } else if (met_no_queue && throttle->was_held_back && throttle->pace < MOST_PACE) {
        throttle->pace += throttle->pace / (throttle->has_overshot ? 8 : 4);
    } else if (!met_no_queue && throttle->pace <= LEAST_PACE) {
        /* So slow a pace makes no queue, so the path itself has grown longer. */
        throttle->quickest++;
    }
    throttle->timed = 0;
    throttle->was_held_back = false;
}

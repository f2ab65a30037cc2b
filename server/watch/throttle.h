/* How fast one client is sent media: as fast as leaves no queue on the way, since a snapshot would have to
 * wait in it. Once a round trip a message is timed, and the pace follows its delay, as in LEDBAT (RFC 6817).
 */
#pragma once

#include <tactus/base.h>

/* Starts zeroed, but for the first two. Times are ticks. */
typedef struct tac_throttle {
    uint64_t tick_rate;
    uint64_t budget;    /* bytes a second for snapshots and media together; 0 for no limit */
    int64_t unspent;    /* of the budget */
    uint64_t pace;      /* bytes a second */
    uint64_t credit;    /* bytes that may still go in this tick */
    uint64_t timed;     /* when the message that is being timed went; 0 if none is */
    uint64_t quickest;  /* 1 + the shortest round trip; 0 if none is known */
    bool was_held_back; /* since the last echo */
    bool has_overshot;  /* and so now gathers pace more gently */
} tac_throttle;

/* Once a tick, with the bytes of that tick's snapshot. */
void tac_throttle_tick(tac_throttle *throttle, uint64_t tick, uint64_t snapshot_size);

/* How many of the bytes that wait may go now. They count as sent. */
uint64_t tac_throttle_take(tac_throttle *throttle, uint64_t waiting);

/* The `echo` for a message that goes now, or 0 if an earlier one is still being timed. */
uint64_t tac_throttle_start_timing(tac_throttle *throttle, uint64_t tick);
void tac_throttle_hear_echo(tac_throttle *throttle, uint64_t tick, uint64_t echo);

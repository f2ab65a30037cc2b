/* Wakes the loop at a time of uv_hrtime. libuv's timers count whole milliseconds, which is longer than the
 * gap between the ticks of 40 rooms, so on Linux it is a timerfd. It may ring early. */
#pragma once

#include <stdbool.h>

#include <uv.h>

#include "loop/bell.h"

/* Starts zeroed, but for the first two. */
typedef struct tac_alarm {
    void (*ring)(void *context);
    void *context;
    uint64_t set_for;  /* 0 if it is not set */
    uint64_t rang_for; /* what that was when it last rang */
    bool has_descriptor;
    int descriptor;
    union {
        uv_poll_t poll;
        uv_timer_t timer;
    };
} tac_alarm;

/* Returns a libuv error, or 0. Free it in any case, once the loop has closed its handles. */
int tac_alarm_init(tac_alarm *alarm, uv_loop_t *loop);
void tac_alarm_free(tac_alarm *alarm);

/* Does nothing if it is set for that time or an earlier one. */
void tac_alarm_set(tac_alarm *alarm, uint64_t time);

/* For a loop that is about to wait. If the alarm's last ring and its next are under a millisecond apart, this
 * waits for that ring or the bell's, deaf to all else. The loop then reads its sockets in one go, where each
 * packet would have woken it and taken a core from a room. */
void tac_alarm_doze(const tac_alarm *alarm, const tac_bell *bell);

/* Which of the room's ticks a message sent now will be in time for.
 *
 * A pong says where the room's clock stood when its ping arrived. That measures the way out alone, so the two
 * ways need not be equally long. Times are in ms, and ticks have fractions: tick N begins at N. */
#pragma once

#include <tactus/internal/wire.h>
#include <tactus/session.h>

enum { TAC_CLOCK_SAMPLES = 16 };

typedef struct tac_clock_sample {
    double offset;     /* the tick at which the ping arrived, less its sending time in ticks */
    double round_trip; /* ticks */
} tac_clock_sample;

/* Starts zeroed, but for the first three. */
typedef struct tac_tick_clock {
    double ticks_per_ms;
    double margin;                /* ticks by which to be early */
    const tac_prediction *delays; /* NULL if nothing is predicted */

    tac_clock_sample samples[TAC_CLOCK_SAMPLES];
    uint32_t sample_count; /* ever taken; the newest overwrite the oldest */
    uint64_t newest_echo;
    double round_trip; /* ms, smoothed */

    /* `lag` is how far the picture runs behind the tick that is aimed at: the input delay. Each moves
     * towards what is wanted slowly, so that time on screen never jerks. */
    double offset, wanted_offset, lag, wanted_lag;
    double now;
} tac_tick_clock;

uint64_t tac_round_trip_of(const tac_message *pong, uint64_t now);
void tac_tick_clock_take_pong(tac_tick_clock *clock, const tac_message *pong, uint64_t now);

/* The room's clock has changed, or the path to it. */
void tac_tick_clock_forget(tac_tick_clock *clock);
void tac_tick_clock_move(tac_tick_clock *clock, double now);

/* These are 0 while the room's time is not known. */
double tac_tick_clock_shown(const tac_tick_clock *clock);
uint64_t tac_tick_clock_aim(const tac_tick_clock *clock);
uint32_t tac_tick_clock_delay(const tac_tick_clock *clock);

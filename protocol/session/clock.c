#include "session/clock.h"

#include <math.h>

/* Time on screen runs this much fast or slow while it is being corrected. */
#define SLEW 0.05

/* In ticks. Past the first the clock is set at once; the second keeps the delay from flapping. */
#define LARGEST_SLEW 6.0
#define DELAY_HYSTERESIS 0.75

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static uint32_t kept_samples(const tac_tick_clock *clock)
{
    return clock->sample_count < TAC_CLOCK_SAMPLES ? clock->sample_count : TAC_CLOCK_SAMPLES;
}

/* The second latest arrival, so that one stray packet does not cost everybody seconds of delay. */
static double late_offset(const tac_tick_clock *clock)
{
    double latest = -INFINITY, second = -INFINITY;
    for (uint32_t i = 0; i < kept_samples(clock); i++) {
        second = fmax(second, fmin(latest, clock->samples[i].offset));
        latest = fmax(latest, clock->samples[i].offset);
    }
    return clock->sample_count > 1 ? second : latest;
}

/* How far the tick that is aimed at lies beyond the last that has been heard of, at the least. */
static double lead(const tac_tick_clock *clock)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < kept_samples(clock); i++)
        least = fmin(least, clock->samples[i].round_trip + clock->wanted_offset - clock->samples[i].offset);
    return least;
}

/* The picture cannot lag by more than the lead, since it shows no tick before the confirmed one. The aim
 * then makes up the rest of `min_delay`. */
static void choose_lag(tac_tick_clock *clock)
{
    const tac_prediction *delays = clock->delays;
    double ahead = lead(clock);
    double lag = clamp(ahead + 1 - delays->usual_ticks, delays->min_delay, delays->max_delay);
    lag = clamp(lag, 0, fmax(0, floor(ahead)));
    if (clock->sample_count == 1 || fabs(lag - clock->wanted_lag) > DELAY_HYSTERESIS)
        clock->wanted_lag = round(lag);
}

uint64_t tac_round_trip_of(const tac_message *pong, uint64_t now)
{
    return now > pong->echo + pong->held ? now - pong->echo - pong->held : 0;
}

void tac_tick_clock_take_pong(tac_tick_clock *clock, const tac_message *pong, uint64_t now)
{
    if (pong->echo > now || pong->echo < clock->newest_echo)
        return;
    clock->newest_echo = pong->echo + 1;
    double round_trip = (double)tac_round_trip_of(pong, now);
    clock->round_trip += (round_trip - clock->round_trip) / (clock->round_trip > 0 ? 8 : 1);
    if (pong->state == TAC_ROOM_PAUSED || pong->state == TAC_ROOM_HALTED || pong->tick > TAC_MAX_ID) {
        tac_tick_clock_forget(clock);
        return;
    }

    double to_next_tick = clamp((double)pong->lead / 1000 * clock->ticks_per_ms, -1, 1);
    double arrival = (double)pong->tick + 1 - to_next_tick;
    clock->samples[clock->sample_count++ % TAC_CLOCK_SAMPLES] = (tac_clock_sample){
        arrival - (double)pong->echo * clock->ticks_per_ms, round_trip * clock->ticks_per_ms};
    clock->wanted_offset = late_offset(clock) + clock->margin;
    if (clock->delays)
        choose_lag(clock);
    if (clock->sample_count == 1 || fabs(clock->wanted_offset - clock->offset) > LARGEST_SLEW) {
        clock->offset = clock->wanted_offset;
        clock->lag = clock->wanted_lag;
    }
}

void tac_tick_clock_forget(tac_tick_clock *clock)
{
    clock->sample_count = 0;
}

void tac_tick_clock_move(tac_tick_clock *clock, double now)
{
    if (!(now > clock->now))
        return;
    double most = (now - clock->now) * clock->ticks_per_ms * SLEW;
    clock->offset += clamp(clock->wanted_offset - clock->offset, -most, most);
    clock->lag += clamp(clock->wanted_lag - clock->lag, -most, most);
    clock->now = now;
}

double tac_tick_clock_shown(const tac_tick_clock *clock)
{
    double shown = clock->now * clock->ticks_per_ms + clock->offset - clock->lag;
    return clock->sample_count > 0 ? clamp(shown, 0, (double)TAC_MAX_ID / 2) : 0;
}

uint32_t tac_tick_clock_delay(const tac_tick_clock *clock)
{
    uint32_t least = clock->delays ? clock->delays->min_delay : 0;
    return clock->sample_count > 0 ? (uint32_t)fmax(round(clock->lag), least) : 0;
}

uint64_t tac_tick_clock_aim(const tac_tick_clock *clock)
{
    return (uint64_t)ceil(tac_tick_clock_shown(clock)) + tac_tick_clock_delay(clock);
}

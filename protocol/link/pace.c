#include "link/pace.h"

#include "link/receipts.h"

enum {
    GUESSED_ROUND_TRIP = 200 * TAC_UDP_MS,
    LEAST_PERIOD = 10 * TAC_UDP_SECOND,
    LEAST_WINDOW = 32 * TAC_DATAGRAM_SIZE,
    LEAST_RATE = 16000, /* twice what lockstep may cost */
    MOST_RATE = 125000000,
    FLAT_ROUNDS = 3,
    CRUISE_ROUNDS = 4,
    IDLE_BURST = 8 * TAC_DATAGRAM_SIZE,
    BACKLOG_BURST = 20 * TAC_UDP_MS /* a game calls only once a frame */
};

/* In percent. A probe still gains ground when a quarter is lost. */
static const uint64_t gains[] = {
    [TAC_PACE_START] = 280, [TAC_PACE_DRAIN] = 60, [TAC_PACE_CRUISE] = 100, [TAC_PACE_PROBE] = 150};

void tac_pace_init(tac_pace *pace, uint64_t now)
{
    *pace = (tac_pace){0};
    tac_pace_restart(pace, now);
}

void tac_pace_restart(tac_pace *pace, uint64_t now)
{
    *pace = (tac_pace){.round_trip = GUESSED_ROUND_TRIP,
                       .spread = GUESSED_ROUND_TRIP / 8,
                       .least_round_trip = {GUESSED_ROUND_TRIP, GUESSED_ROUND_TRIP},
                       .in_flight = pace->in_flight,
                       .delivered = pace->delivered,
                       .delivered_at = now,
                       .delivered_sent_at = now,
                       .round_end = pace->delivered};
}

static uint64_t path_round_trip(const tac_pace *pace)
{
    return tac_most(tac_least(pace->least_round_trip[0], pace->least_round_trip[1]), TAC_UDP_MS);
}

static uint64_t path_rate(const tac_pace *pace)
{
    return tac_most(tac_most(pace->best_rate[0], pace->best_rate[1]), LEAST_RATE);
}

static uint64_t sending_rate(const tac_pace *pace)
{
    uint64_t rate = path_rate(pace);
    if (pace->phase == TAC_PACE_START)
        rate = tac_most(rate, (uint64_t)LEAST_WINDOW * TAC_UDP_SECOND / path_round_trip(pace));
    return tac_most(rate * gains[pace->phase] / 100, LEAST_RATE);
}

/* What the path holds with no queue, counting the time for which acknowledgements are held. */
static uint64_t path_volume(const tac_pace *pace)
{
    uint64_t volume = path_rate(pace) * (path_round_trip(pace) + TAC_LONGEST_ACK_DELAY);
    return tac_most(volume, LEAST_RATE * pace->round_trip) / TAC_UDP_SECOND;
}

uint64_t tac_pace_next(const tac_pace *pace)
{
    uint64_t window = path_volume(pace) * (pace->phase == TAC_PACE_START ? 3 : 2);
    return pace->in_flight < tac_most(window, LEAST_WINDOW) ? pace->next_at : TAC_UDP_NEVER;
}

tac_pace_stamp tac_pace_sent(tac_pace *pace, size_t size, uint64_t now)
{
    if (pace->in_flight == 0)
        pace->delivered_at = pace->delivered_sent_at = now;
    pace->in_flight += size;
    uint64_t rate = sending_rate(pace);
    uint64_t slack =
        tac_most((uint64_t)IDLE_BURST * TAC_UDP_SECOND / rate, pace->backlogged ? BACKLOG_BURST : 0);
    pace->next_at = tac_most(pace->next_at, now - tac_least(slack, now)) + size * TAC_UDP_SECOND / rate;
    return (tac_pace_stamp){now, pace->delivered, pace->delivered_at, pace->delivered_sent_at,
                            pace->delivered <= pace->idle_until};
}

void tac_pace_rest(tac_pace *pace, bool held_back)
{
    pace->backlogged = held_back && tac_pace_next(pace) != TAC_UDP_NEVER;
    if (!held_back)
        pace->idle_until = pace->delivered + pace->in_flight;
}

static void enter(tac_pace *pace, tac_pace_phase phase)
{
    pace->phase = phase;
    pace->rounds = 0;
}

static bool is_queueing(const tac_pace *pace)
{
    return pace->round_trip > path_round_trip(pace) * 5 / 4 + TAC_LONGEST_ACK_DELAY / 4;
}

static void end_round(tac_pace *pace, bool idle)
{
    pace->round_end = pace->delivered;
    if (pace->phase == TAC_PACE_START && path_rate(pace) >= pace->rate_to_beat) {
        pace->rate_to_beat = path_rate(pace) * 5 / 4;
        pace->rounds = 0;
    } else if (pace->phase == TAC_PACE_START) {
        if (!idle && ++pace->rounds >= (is_queueing(pace) ? 1 : FLAT_ROUNDS))
            enter(pace, TAC_PACE_DRAIN);
    } else if (pace->phase == TAC_PACE_PROBE) {
        enter(pace, TAC_PACE_DRAIN);
    } else if (++pace->rounds >= CRUISE_ROUNDS) {
        if (!idle) {
            pace->best_rate[1] = pace->best_rate[0];
            pace->best_rate[0] = 0;
        }
        enter(pace, TAC_PACE_PROBE);
    }
}

void tac_pace_delivered(tac_pace *pace, const tac_pace_stamp *stamp, size_t size, uint64_t now)
{
    pace->in_flight -= size;
    pace->delivered += size;
    pace->delivered_at = now;
    pace->delivered_sent_at = tac_most(pace->delivered_sent_at, stamp->sent_at);

    /* The longer of the two spans, so that acknowledgements that come in a bunch do not flatter the path. */
    uint64_t span = tac_most(now - stamp->delivered_at, stamp->sent_at - stamp->delivered_sent_at);
    uint64_t rate =
        (pace->delivered - stamp->delivered) * TAC_UDP_SECOND / tac_most(span, path_round_trip(pace));
    pace->best_rate[0] = tac_most(pace->best_rate[0], tac_least(rate, MOST_RATE));
    if (stamp->delivered >= pace->round_end)
        end_round(pace, stamp->idle);
    if (pace->phase == TAC_PACE_DRAIN && pace->in_flight <= path_volume(pace))
        enter(pace, TAC_PACE_CRUISE);
}

/* The smoothing is that of RFC 6298. */
void tac_pace_measure(tac_pace *pace, uint64_t round_trip, uint64_t ack_delay, uint64_t now)
{
    enum { LONGEST = 60 * TAC_UDP_SECOND };
    uint64_t sample = tac_least(round_trip - (ack_delay < round_trip ? ack_delay : 0), LONGEST);
    if (!pace->measured) {
        pace->measured = true;
        pace->round_trip = pace->least_round_trip[0] = pace->least_round_trip[1] = sample;
        pace->spread = sample / 8;
        pace->least_since = now;
    } else if (now - pace->least_since > LEAST_PERIOD) {
        pace->least_round_trip[1] = pace->least_round_trip[0];
        pace->least_round_trip[0] = sample;
        pace->least_since = now;
    }
    pace->least_round_trip[0] = tac_least(pace->least_round_trip[0], sample);
    uint64_t error = tac_most(sample, pace->round_trip) - tac_least(sample, pace->round_trip);
    pace->spread = (3 * pace->spread + error) / 4;
    pace->round_trip = (7 * pace->round_trip + sample) / 8;
    pace->last_round_trip = sample;
}

uint64_t tac_pace_loss_delay(const tac_pace *pace)
{
    uint64_t allowance = tac_most(tac_most(pace->round_trip / 8, 2 * pace->spread), TAC_UDP_MS);
    return tac_most(pace->round_trip, pace->last_round_trip) + allowance;
}

uint64_t tac_pace_probe_delay(const tac_pace *pace)
{
    return pace->round_trip + tac_most(4 * pace->spread, 2 * TAC_UDP_MS) + TAC_LONGEST_ACK_DELAY;
}

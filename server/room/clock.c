#include "room/clock.h"

#include "base/durations.h"

void tac_clock_restart(tac_clock *clock, uint64_t now)
{
    uint64_t into_second = (now + TAC_SECOND - clock->phase) % TAC_SECOND;
    uint64_t into_tick = into_second - into_second * clock->rate / TAC_SECOND * TAC_SECOND / clock->rate;
    clock->origin = clock->has_phase && now >= into_tick ? now - into_tick : now;
    clock->ticks_since_origin = 0;
    clock->overdue_in_a_row = 0;
}

uint64_t tac_clock_deadline(const tac_clock *clock)
{
    uint64_t seconds = clock->ticks_since_origin / clock->rate;
    uint64_t rest = clock->ticks_since_origin % clock->rate;
    return clock->origin + seconds * TAC_SECOND + rest * TAC_SECOND / clock->rate;
}

bool tac_clock_begin_tick(tac_clock *clock, const tac_limits *limits, uint64_t now)
{
    uint64_t debt = now - tac_clock_deadline(clock);
    bool overdue = debt >= TAC_SECOND / clock->rate;
    clock->overdue_in_a_row = overdue ? clock->overdue_in_a_row + 1 : 0;
    bool write_off =
        debt > limits->max_debt * TAC_MILLISECOND || clock->overdue_in_a_row > limits->max_catch_up;
    if (write_off) {
        clock->written_off += debt;
        tac_clock_restart(clock, now);
    }
    clock->ticks_since_origin++;
    return write_off;
}

void tac_clock_note_lateness(tac_clock *clock, uint64_t lateness)
{
    uint64_t bin = lateness / TAC_LATENESS_BIN_WIDTH;
    clock->lateness[bin < TAC_LATENESS_BINS ? bin : TAC_LATENESS_BINS - 1]++;
    clock->starts++;
    if (lateness > clock->worst_lateness)
        clock->worst_lateness = lateness;
}

uint64_t tac_clock_lateness(const tac_clock *clock, uint32_t percent)
{
    uint64_t seen = 0;
    for (uint64_t bin = 0; bin + 1 < TAC_LATENESS_BINS; bin++) {
        seen += clock->lateness[bin];
        uint64_t top = (bin + 1) * TAC_LATENESS_BIN_WIDTH;
        if (seen * 100 >= clock->starts * percent && top < clock->worst_lateness)
            return top;
    }
    return clock->worst_lateness;
}

/* When a room's ticks are due. Every deadline is worked out from one origin, so errors never add up. */
#pragma once

#include <tactus/server_limits.h>

enum { TAC_LATENESS_BINS = 1000, TAC_LATENESS_BIN_WIDTH = 100000 };

typedef struct tac_clock {
    uint32_t rate;
    uint64_t origin, ticks_since_origin;
    bool has_phase; /* its ticks fall at `phase` and whole ticks from there, even after a restart */
    uint64_t phase; /* under a second */
    uint64_t overdue_in_a_row;
    uint64_t written_off; /* time that will never be made up */

    uint64_t lateness[TAC_LATENESS_BINS]; /* the last bin also holds all that is later */
    uint64_t starts, worst_lateness;
} tac_clock;

/* Makes the next tick due at `now`, or with a phase up to a tick sooner, owing nothing. */
void tac_clock_restart(tac_clock *clock, uint64_t now);

uint64_t tac_clock_deadline(const tac_clock *clock);

/* Counts the tick that is due as begun. Returns whether it is so late that the debt was written off. */
bool tac_clock_begin_tick(tac_clock *clock, const tac_limits *limits, uint64_t now);

void tac_clock_note_lateness(tac_clock *clock, uint64_t lateness);

/* A lateness that this share of the ticks did not pass. */
uint64_t tac_clock_lateness(const tac_clock *clock, uint32_t percent);

/* Keeps a world's events from tick to tick. */
#pragma once

#include "engine/support/worlds.h"

enum { JOURNAL_SIZE = 256 };

typedef struct journal {
    tac_world *world;
    uint32_t count;
    tac_event events[JOURNAL_SIZE]; /* without their names */
    uint64_t ticks[JOURNAL_SIZE];
    char text[JOURNAL_SIZE * 64];
} journal;

journal *journal_of(tac_world *world);

/* Steps, and keeps the events of just these ticks. Returns them as "trigger_enter zone ball, sleep ball". */
const char *follow(journal *log, uint32_t ticks);

#define assert_events(log, ticks, expected) assert_string_equal(follow(log, ticks), expected)

tac_shape as_trigger(tac_shape shape);
tac_shape reporting(tac_shape shape);
tac_id spawn_napper(tac_world *world, tac_shape shape, body_plan plan); /* with sleep_events */

/* What a session still has to tell: first the notices, and then the events. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/list.h>
#include <tactus/session.h>

typedef struct tac_told_event {
    const tac_event *event;
    uint64_t tick, prediction;
    tac_certainty certainty;
} tac_told_event;

/* Starts zeroed. */
typedef struct tac_notices {
    TAC_LIST(tac_notice) waiting;
    TAC_LIST(tac_told_event) events;
    size_t first_waiting, first_event;
    tac_arena arena; /* holds the events */

    bool failed;     /* memory ran out, and something was lost */
    tac_notice lost; /* stands in for it */
} tac_notices;

void tac_notices_free(tac_notices *notices);

/* Returns it, for the caller to fill in the rest. */
tac_notice *tac_notices_add(tac_notices *notices, tac_notice_type type, uint64_t tick);

/* Keeps a copy of the event. */
void tac_notices_add_event(tac_notices *notices, tac_told_event told);
bool tac_notices_take(tac_notices *notices, tac_notice *notice);

/* With its names. NULL if memory ran out. */
const tac_event *tac_event_copy(const tac_event *event, tac_arena *arena);

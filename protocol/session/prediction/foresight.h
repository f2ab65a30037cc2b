/* Events that were told as predicted and await their verdict.
 *
 * A rollback makes most events again, some a tick or two off. They are recognised by their type and their
 * objects, so that a game plays each sound once. */
#pragma once

#include <tactus/world.h>

#include "session/notices.h"

typedef struct tac_foreseen {
    const tac_event *event; /* NULL once it has had its verdict */
    uint64_t tick, number;
    uint32_t next; /* in its bucket, from 1 */
    bool standing; /* the predicted world's present history has it */
    tac_arena arena;
} tac_foreseen;

enum { TAC_FORESIGHT_BUCKETS = 1024 };

/* Starts zeroed, but for the first two. */
typedef struct tac_foresight {
    tac_notices *notices;
    uint64_t tolerance; /* ticks */
    TAC_LIST(tac_foreseen) events;
    uint32_t buckets[TAC_FORESIGHT_BUCKETS]; /* places in `events`, from 1 */
    uint64_t last_number;
} tac_foresight;

void tac_foresight_free(tac_foresight *foresight);

/* The ticks from this one on are about to be predicted again. */
void tac_foresight_doubt_from(tac_foresight *foresight, uint64_t tick);

/* Tells those events of a predicted step that are news. */
void tac_foresight_predict(tac_foresight *foresight, const tac_world *world);

/* Settles the prediction of a real event, and returns its number, or 0 if there was none. */
uint64_t tac_foresight_confirm(tac_foresight *foresight, const tac_event *event, uint64_t tick);

/* Withdraws what has not come about, in either world, within the tolerance. */
void tac_foresight_judge(tac_foresight *foresight, uint64_t confirmed_tick, uint64_t predicted_tick);

/* Copies of a room's world at recent ticks, for whatever reads it while later ticks go on. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/world.h>

typedef struct tac_still {
    tac_world *world;
    uint64_t tick; /* 0 while it holds none */
    uint32_t pins; /* it is not written or freed while there are any */
} tac_still;

typedef tac_still *tac_still_pointer;

/* Starts zeroed. Only the loop's thread touches it, apart from the worlds of pinned stills. */
typedef TAC_LIST(tac_still_pointer) tac_history;

void tac_history_free(tac_history *history);

/* A pinned still to copy a world into, which replaces none from tick `oldest` on. NULL if memory ran out or
 * there are `most` already. */
tac_still *tac_history_take(tac_history *history, uint64_t oldest, size_t most);

/* Frees the stills before tick `oldest`, but for one to be used again. */
void tac_history_trim(tac_history *history, uint64_t oldest);

/* NULL if that tick is not kept. */
tac_still *tac_history_pin(const tac_history *history, uint64_t tick);

/* These take NULL too. */
tac_still *tac_still_share(tac_still *still);
void tac_still_release(tac_still *still);

/* On the thread that has the world. False if memory ran out. */
bool tac_still_copy(tac_still *still, const tac_world *world);

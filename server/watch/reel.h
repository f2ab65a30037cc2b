/* One client's stream of media: what it has been promised, and how much of that has gone. Only the loop
 * touches it. */
#pragma once

#include "base/outbox.h"
#include "watch/darkroom.h"
#include "watch/throttle.h"

/* The ticks of the last two likenesses of a medium that are in the stream; 0 for none. */
typedef struct tac_shown {
    tac_id id;
    uint64_t newest, older;
} tac_shown;

typedef TAC_LIST(tac_shown) tac_shown_list;
typedef tac_packet *tac_packet_pointer;

/* Starts zeroed, but for `interval` and the throttle. */
typedef struct tac_reel {
    uint64_t interval; /* ticks; 0 if the client takes no media */
    uint64_t loaded_at;
    tac_shown_list shown; /* by rising id */
    TAC_LIST(tac_packet_pointer) records;
    size_t first, offset; /* the next byte to go */
    tac_throttle throttle;
} tac_reel;

/* Frees all that it holds. It can be used again, for a client that has nothing. */
void tac_reel_clear(tac_reel *reel);

static inline bool tac_reel_is_spent(const tac_reel *reel)
{
    return reel->records.count == 0;
}

/* Adds the records that bring the client up to the darkroom's newest likenesses. `hidden` has an item for
 * each strip, or is NULL. False if memory ran out. */
bool tac_reel_load(tac_reel *reel, tac_darkroom *darkroom, const bool *hidden);

/* Gives the outbox as much as the throttle allows. */
void tac_reel_play(tac_reel *reel, tac_outbox *outbox, uint64_t tick);

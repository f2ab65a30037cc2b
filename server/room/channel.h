/* One sender's input for one body: from samples that come early, late or twice, to one value a tick. */
#pragma once

#include <tactus/internal/inputs.h>

enum { TAC_BUTTONS = 32 };

/* Starts zeroed, but for the body of `latest`. Its owner frees `early.items`. */
typedef struct tac_channel {
    tac_input_sample latest; /* the last whose tick has come */
    TAC_LIST(tac_input_sample) early;
    uint64_t last_tick; /* of any sample taken */

    /* A button changes at most once a tick, so that a press shows however short it was. */
    uint32_t shown_buttons;
    uint8_t toggles[TAC_BUTTONS];

    bool refused; /* at its last tick */
} tac_channel;

/* `next` is the first tick that can still take input. A sample for a tick before `stale` sets the buttons
 * without playing their changes. False if memory ran out. */
bool tac_channel_take(tac_channel *channel, const tac_input_sample *sample, uint64_t next, uint64_t stale);

/* Its value for this tick. Call it once for each. */
tac_input_sample tac_channel_advance(tac_channel *channel, uint64_t tick);

/* Whether nothing would be lost with it. */
bool tac_channel_is_idle(const tac_channel *channel);

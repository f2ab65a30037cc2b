/* What evidence.c sees of a replay while it is read and verified, all on the caller's thread. */
#pragma once

#include <tactus/internal/replay.h>

typedef struct tac_replay_witness {
    void *context;
    void (*header)(void *context, const tac_replay_header *header);
    void (*first_keyframe)(void *context, const tac_replay_item *keyframe);
    void (*link)(void *context, uint64_t tick, uint64_t checksum, const uint8_t *chain);
    void (*signature)(void *context, uint64_t tick, const tac_replay_position *end, const uint8_t *key,
                      const uint8_t *signature);

    /* Only of a part that continues, and that was simulated to its end. */
    void (*last_world)(void *context, const tac_world *world);
} tac_replay_witness;

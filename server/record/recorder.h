/* A room's replay. Zeroed it records nothing, and every call succeeds. */
#pragma once

#include <tactus/internal/evidence.h>
#include <tactus/server.h>

#include "record/replay_file.h"

typedef struct tac_recorder {
    tac_replay_writer *writer; /* NULL when not recording, and between two parts */
    tac_replay_file file;
    bool has_file, sync_every_tick, optional;
    char *directory, *room;
    uint64_t most_unsynced_ticks, synced_tick;
    tac_error broken; /* the writer has failed, which no retry mends */

    uint64_t first_tick; /* of this part */
    bool is_sealed;      /* by the writer, though perhaps not yet in the file */
    bool owes_part;      /* the last one was sealed with `chain`, and the match goes on */
    uint8_t chain[TAC_CHAIN_SIZE];

    const tac_signing_key *key;          /* NULL if nothing is signed */
    char receipt[TAC_RECEIPT_TEXT_SIZE]; /* empty unless one waits; whoever sends it empties it */
    uint64_t receipt_end;                /* the offset up to which it vouches for the file */
} tac_recorder;

/* Free the recorder even if it fails. One of the next three follows. */
tac_status tac_recorder_init(tac_recorder *recorder, const tac_room_config *config, uint32_t tick_rate,
                             tac_error *error);
void tac_recorder_free(tac_recorder *recorder);

/* How many ticks it writes at most before it waits for a sync. */
static inline uint64_t tac_recorder_most_unsynced(const tac_recorder *recorder)
{
    return recorder->sync_every_tick ? 1 : recorder->most_unsynced_ticks;
}

/* Stores the header and the first keyframe in a new file. */
tac_status tac_recorder_start(tac_recorder *recorder, const tac_world *world, tac_bytes room,
                              tac_error *error);

/* Goes on from a reader that has come to the end of `file`, which it takes over. */
tac_status tac_recorder_take_over(tac_recorder *recorder, tac_replay_file *file, tac_replay_reader *reader,
                                  const tac_world *world, tac_error *error);

/* Seals this part, unless that is done, and starts the next. After a failure, call it again. An optional
 * recorder that fails stops recording, here and in tac_recorder_store. */
tac_status tac_recorder_rotate(tac_recorder *recorder, const tac_world *world, tac_bytes room,
                               tac_error *error);

/* These only prepare bytes. */
void tac_recorder_add_entry(tac_recorder *recorder, const tac_replay_entry *entry);
void tac_recorder_add_tick(tac_recorder *recorder, const tac_world *world);
void tac_recorder_add_keyframe(tac_recorder *recorder, const tac_world *world, tac_bytes room);

/* Signs the replay so far, as tac_recorder_seal also does. The receipt may go out only once the second is
 * true, so that not even a power cut can leave a replay which falls short of one. */
void tac_recorder_add_receipt(tac_recorder *recorder);
bool tac_recorder_receipt_is_safe(const tac_recorder *recorder);

/* Puts them in the file. */
tac_status tac_recorder_store(tac_recorder *recorder, uint64_t tick, bool sync, tac_error *error);
tac_status tac_recorder_seal(tac_recorder *recorder, bool continues, tac_error *error);

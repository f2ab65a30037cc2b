/* What the rest of the library may ask of a reader. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/replay.h>

#include "replay/records.h"
#include "replay/witness.h"

/* Before the header is read. The witness may be NULL, and must outlast the reader. */
void tac_replay_reader_call(tac_replay_reader *reader, const tac_replay_witness *witness);

/* The header's; NULL if it has none. */
const char *tac_replay_reader_room(const tac_replay_reader *reader);

/* Where the last whole record left a replay. */
typedef struct tac_replay_end {
    tac_record_stream stream;
    uint64_t tick, checksum;
    bool block_is_open;
} tac_replay_end;

/* Gives up its chain. False, keeping it, if the replay is sealed or has no keyframe. */
bool tac_replay_reader_hand_over(tac_replay_reader *reader, tac_replay_end *end);

/* The MessagePack of the keyframe or tick that was last read, to be used later on any thread. */
const tac_buffer *tac_replay_reader_record(const tac_replay_reader *reader);

/* Decodes a copy of that. The item lives in `arena` and `bytes`. It can fail only for want of memory. */
tac_status tac_replay_item_decode(tac_replay_item_kind kind, const void *bytes, size_t size, tac_arena *arena,
                                  tac_replay_item *item, tac_error *error);

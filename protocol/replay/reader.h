/* For reading an item now and using it later, on any thread. */
#pragma once

#include <tactus/arena.h>
#include <tactus/replay.h>

/* The MessagePack of the keyframe or tick that was last read. */
const tac_buffer *tac_replay_reader_record(const tac_replay_reader *reader);

/* Decodes a copy of that. The item lives in `arena` and `bytes`. It can fail only for want of memory. */
tac_status tac_replay_item_decode(tac_replay_item_kind kind, const void *bytes, size_t size, tac_arena *arena,
                                  tac_replay_item *item, tac_error *error);

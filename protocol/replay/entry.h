/* A tick's entries as MessagePack. */
#pragma once

#include <tactus/internal/pack.h>
#include <tactus/internal/replay.h>

tac_status tac_entry_encode(tac_buffer *out, const tac_replay_entry *entry, tac_error *error);

/* The entry points into the node and the arena. */
tac_status tac_entry_decode(const tac_node *node, tac_arena *arena, tac_replay_entry *entry,
                            tac_error *error);

/* A room's replay. Zeroed it records nothing, and every call succeeds. */
#pragma once

#include <tactus/replay.h>
#include <tactus/server.h>

#include "record/replay_file.h"

typedef struct tac_recorder {
    tac_replay_writer *writer; /* NULL when not recording */
    tac_replay_file file;
    bool has_file, sync_every_tick, optional;
    uint64_t keyframe_tick;
    uint64_t most_unsynced_ticks, synced_tick;
    tac_error broken; /* the writer has failed, which no retry mends */
} tac_recorder;

/* Stores the header and the first keyframe. Free the recorder even if it fails. */
tac_status tac_recorder_start(tac_recorder *recorder, const tac_room_config *config, const tac_world *world,
                              uint32_t tick_rate, tac_bytes room, tac_error *error);
void tac_recorder_free(tac_recorder *recorder);

/* These only prepare bytes. */
void tac_recorder_add_entry(tac_recorder *recorder, const tac_replay_entry *entry);
void tac_recorder_add_tick(tac_recorder *recorder, const tac_world *world);
void tac_recorder_add_keyframe(tac_recorder *recorder, const tac_world *world, tac_bytes room);

/* Puts them in the file. An optional recorder that fails stops recording, and reports that only once. */
tac_status tac_recorder_store(tac_recorder *recorder, uint64_t tick, tac_error *error);
tac_status tac_recorder_seal(tac_recorder *recorder, tac_error *error);

/* A replay's file: new, locked and append-only. It keeps what the disk has not yet confirmed, because
 * after a failed fsync the system may have thrown those bytes away. */
#pragma once

#include <stdatomic.h>

#include <tactus/buffer.h>

typedef struct tac_replay_file {
    int descriptor;
    char *path;
    tac_buffer unconfirmed; /* the end of the replay; records are appended here */
    uint64_t unconfirmed_offset;

    /* Offsets, both at the end of a record. tac_replay_file_sync shares these three with the writer. */
    _Atomic uint64_t written, synced;
    atomic_int sync_failure; /* an errno */
} tac_replay_file;

/* Makes DIRECTORY/ROOM-TIME.replay, with a number added if that name is taken. `started` is in seconds
 * since 1970. */
tac_status tac_replay_file_create(tac_replay_file *file, const char *directory, const char *room,
                                  uint64_t started, tac_error *error);
void tac_replay_file_close(tac_replay_file *file);

/* Removes the file that was just made, if one was, when no match could be started in it. */
void tac_replay_file_discard(const tac_replay_file *file);

/* Writes all that was appended, and syncs it if asked to. After a failure the file ends on a whole
 * record, and the next call tries again. */
tac_status tac_replay_file_store(tac_replay_file *file, bool sync, tac_error *error);

/* May run on another thread while the writer goes on. A failure shows in the writer's next store. */
void tac_replay_file_sync(tac_replay_file *file);

/* A replay's file: locked and append-only. It keeps what the disk has not yet confirmed, because
 * after a failed fsync the system may have thrown those bytes away. */
#pragma once

#include <stdatomic.h>

#include <tactus/internal/buffer.h>

typedef struct tac_replay_file {
    int descriptor;
    char *path;
    uint64_t named;         /* the time in its name, in seconds since 1970 */
    tac_buffer unconfirmed; /* the end of the replay; records are appended here */
    uint64_t unconfirmed_offset;

    /* Offsets, both at the end of a record. tac_replay_file_sync shares these three with the writer. */
    _Atomic uint64_t written, synced;
    atomic_int sync_failure; /* an errno */
} tac_replay_file;

/* Makes the folder if it is missing, and checks that files may be made in it. */
tac_status tac_replay_folder_prepare(const char *directory, tac_error *error);

/* Makes DIRECTORY/ROOM-TIME.replay, with a number added if that name is taken. `started` is in seconds
 * since 1970. */
tac_status tac_replay_file_create(tac_replay_file *file, const char *directory, const char *room,
                                  uint64_t started, tac_error *error);

/* Opens one to be read through `descriptor`, and changes nothing. TAC_ERROR_TAKEN if another has it locked.
 * Close it even after a failure, here and above. */
tac_status tac_replay_file_open(tac_replay_file *file, const char *path, uint64_t named, tac_error *error);

/* Cuts off all that follows `size` bytes, and goes on from there. */
tac_status tac_replay_file_trim(tac_replay_file *file, uint64_t size, tac_error *error);

/* Leaves `from` closed. */
void tac_replay_file_move(tac_replay_file *to, tac_replay_file *from);
void tac_replay_file_close(tac_replay_file *file);

/* Removes a file in which no match was started, if it was opened. */
void tac_replay_file_discard(const tac_replay_file *file);

/* Writes all that was appended, and syncs it if asked to. After a failure the file ends on a whole
 * record, and the next call tries again. */
tac_status tac_replay_file_store(tac_replay_file *file, bool sync, tac_error *error);

/* May run on another thread while the writer goes on. A failure shows in the writer's next store. */
void tac_replay_file_sync(tac_replay_file *file);

#include "record/replay_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <tactus/internal/arena.h>

enum { MOST_NAMESAKES = 10000, ROOM_FOR_SUFFIXES = 64 };

static tac_status fail_with(int code, const char *action, const char *path, tac_error *error)
{
    char meaning[128] = "unknown error";
    (void)strerror_r(code, meaning, sizeof meaning);
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot %s (%s): %s", action, meaning, path);
}

/* Returns an errno. */
static int make_directories(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, 0777);
        *slash = '/';
    }
    return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

tac_status tac_replay_folder_prepare(const char *directory, tac_error *error)
{
    char *path = strdup(directory);
    if (!path)
        return tac_out_of_memory(error);
    int code = *path ? make_directories(path) : ENOENT;
    free(path);
    if (code != 0)
        return fail_with(code, "make the folder for replays", directory, error);
    int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    code = descriptor >= 0 && faccessat(descriptor, ".", W_OK, AT_EACCESS) == 0 ? 0 : errno;
    if (descriptor >= 0)
        close(descriptor);
    return code == 0 ? TAC_OK : fail_with(code, "write in the folder for replays", directory, error);
}

/* Without this a power cut could lose the file's name. Not every file system can do it. */
static void sync_directory(const char *directory)
{
    int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        close(descriptor);
    }
}

static int open_new(char *path, size_t capacity, const char *room, uint64_t started)
{
    char when[32] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){(time_t)started}, &parts))
        (void)strftime(when, sizeof when, "%Y%m%dT%H%M%SZ", &parts);
    size_t stem = strlen(path);
    stem += (size_t)snprintf(path + stem, capacity - stem, "%s%s-%s", path[stem - 1] == '/' ? "" : "/", room,
                             when);
    int descriptor = -1;
    errno = EEXIST;
    for (int number = 1; descriptor < 0 && errno == EEXIST && number <= MOST_NAMESAKES; number++) {
        if (number == 1)
            (void)snprintf(path + stem, capacity - stem, ".replay");
        else
            (void)snprintf(path + stem, capacity - stem, "_%d.replay", number);
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    return descriptor;
}

tac_status tac_replay_file_create(tac_replay_file *file, const char *directory, const char *room,
                                  uint64_t started, tac_error *error)
{
    size_t capacity = strlen(directory) + strlen(room) + ROOM_FOR_SUFFIXES;
    *file = (tac_replay_file){.descriptor = -1, .path = malloc(capacity), .named = started};
    if (!file->path)
        return tac_out_of_memory(error);
    memcpy(file->path, directory, strlen(directory) + 1);
    int code = *directory ? make_directories(file->path) : ENOENT;
    if (code != 0)
        return fail_with(code, "make the folder for replays", directory, error);
    file->descriptor = open_new(file->path, capacity, room, started);
    if (file->descriptor < 0)
        return fail_with(errno, "create the replay", file->path, error);
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) != 0)
        return fail_with(errno, "lock the replay", file->path, error);
    sync_directory(directory);
    return TAC_OK;
}

tac_status tac_replay_file_open(tac_replay_file *file, const char *path, uint64_t named, tac_error *error)
{
    *file = (tac_replay_file){.descriptor = -1, .path = strdup(path), .named = named};
    if (!file->path)
        return tac_out_of_memory(error);
    file->descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (file->descriptor < 0)
        return fail_with(errno, "open the replay", path, error);
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) == 0)
        return TAC_OK;
    return errno == EWOULDBLOCK ? tac_fail(error, TAC_ERROR_TAKEN, NULL, "another server is writing %s", path)
                                : fail_with(errno, "lock the replay", path, error);
}

tac_status tac_replay_file_trim(tac_replay_file *file, uint64_t size, tac_error *error)
{
    if (ftruncate(file->descriptor, (off_t)size) != 0 || fsync(file->descriptor) != 0)
        return fail_with(errno, "trim the replay", file->path, error);
    file->unconfirmed_offset = size;
    file->written = size;
    file->synced = size;
    return TAC_OK;
}

void tac_replay_file_move(tac_replay_file *to, tac_replay_file *from)
{
    memcpy(to, from, sizeof *to);
    *from = (tac_replay_file){.descriptor = -1};
}

void tac_replay_file_close(tac_replay_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
    free(file->path);
    file->path = NULL;
    tac_buffer_free(&file->unconfirmed);
}

void tac_replay_file_discard(const tac_replay_file *file)
{
    if (file->descriptor >= 0)
        (void)unlink(file->path);
}

void tac_replay_file_sync(tac_replay_file *file)
{
    uint64_t written = file->written;
    if (fsync(file->descriptor) != 0)
        file->sync_failure = errno;
    else if (!file->sync_failure)
        file->synced = written;
}

/* Returns an errno. */
static int write_from(tac_replay_file *file, uint64_t offset)
{
    uint64_t end = file->unconfirmed_offset + file->unconfirmed.size;
    while (offset < end) {
        const uint8_t *bytes = file->unconfirmed.bytes + (offset - file->unconfirmed_offset);
        ssize_t count = pwrite(file->descriptor, bytes, end - offset, (off_t)offset);
        if (count > 0)
            offset += (uint64_t)count;
        else if (count == 0 || errno != EINTR)
            return count == 0 ? EIO : errno;
    }
    file->written = end;
    return 0;
}

static void forget_confirmed(tac_replay_file *file, uint64_t confirmed)
{
    if (confirmed <= file->unconfirmed_offset)
        return;
    tac_buffer_consume(&file->unconfirmed, confirmed - file->unconfirmed_offset);
    file->unconfirmed_offset = confirmed;
}

tac_status tac_replay_file_store(tac_replay_file *file, bool sync, tac_error *error)
{
    forget_confirmed(file, file->synced);
    bool doubtful = file->sync_failure != 0;
    int code = write_from(file, doubtful ? file->unconfirmed_offset : file->written);
    if (code != 0) {
        bool trimmed = ftruncate(file->descriptor, (off_t)file->written) == 0;
        return fail_with(code, trimmed ? "write the replay" : "write or trim the replay", file->path, error);
    }
    if (!sync && !doubtful)
        return TAC_OK;
    if (fsync(file->descriptor) != 0) {
        file->sync_failure = errno;
        return fail_with(errno, "sync the replay", file->path, error);
    }
    if (doubtful)
        file->sync_failure = 0;
    forget_confirmed(file, file->written);
    return TAC_OK;
}

#include "record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <tactus/internal/receipt.h>
#include <tactus/internal/replay.h>

_Static_assert((int)TAC_SIGNED_ROOM_SIZE == TAC_LONGEST_ROOM_NAME + 1,
               "every room can be named in a receipt");

tac_status tac_check_room_name(const char *name, tac_error *error)
{
    name = name ? name : "";
    if (tac_is_signed_room_name(name, strlen(name)))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "name", "%q is not 1 to %u letters, digits, \"-\" and \"_\"",
                    name, (uint32_t)TAC_LONGEST_ROOM_NAME);
}

static int number_at(const char *text, size_t digits)
{
    int number = 0;
    for (size_t i = 0; i < digits; i++)
        number = 10 * number + (text[i] - '0');
    return number;
}

/* Returns what follows a time such as 20270101T120000Z, or NULL. */
static const char *parse_time(const char *text, uint64_t *seconds)
{
    static const char form[] = "00000000T000000Z";
    for (size_t i = 0; form[i]; i++)
        if (form[i] == '0' ? text[i] < '0' || text[i] > '9' : text[i] != form[i])
            return NULL;
    struct tm parts = {.tm_year = number_at(text, 4) - 1900,
                       .tm_mon = number_at(text + 4, 2) - 1,
                       .tm_mday = number_at(text + 6, 2),
                       .tm_hour = number_at(text + 9, 2),
                       .tm_min = number_at(text + 11, 2),
                       .tm_sec = number_at(text + 13, 2)};
    time_t when = timegm(&parts);
    *seconds = (uint64_t)when;
    return when >= 0 ? text + strlen(form) : NULL;
}

static bool parse_name(const char *name, tac_found_replay *replay)
{
    enum { MOST_DIGITS = 5 };
    const char *dash = strrchr(name, '-');
    const char *rest =
        dash && dash - name <= TAC_LONGEST_ROOM_NAME ? parse_time(dash + 1, &replay->named) : NULL;
    if (!rest)
        return false;
    memcpy(replay->room, name, (size_t)(dash - name));
    size_t digits = *rest == '_' ? strspn(rest + 1, "0123456789") : 0;
    if (digits > 0 && digits <= MOST_DIGITS) {
        replay->number = (uint64_t)number_at(rest + 1, digits);
        rest += 1 + digits;
    }
    return strcmp(rest, ".replay") == 0 && tac_check_room_name(replay->room, NULL) == TAC_OK;
}

static bool add_replay(tac_found_replays *found, tac_found_replay replay, const char *directory,
                       const char *name)
{
    size_t size = strlen(directory) + strlen(name) + sizeof "/";
    replay.path = TAC_LIST_RESERVE(*found, 1) ? malloc(size) : NULL;
    if (!replay.path)
        return false;
    (void)snprintf(replay.path, size, "%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
                   name);
    found->items[found->count++] = replay;
    return true;
}

/* By room, and then the newest first. */
static int compare_replays(const void *first, const void *second)
{
    const tac_found_replay *a = first, *b = second;
    int order = strcmp(a->room, b->room);
    if (order == 0)
        order = (a->named < b->named) - (a->named > b->named);
    return order != 0 ? order : (a->number < b->number) - (a->number > b->number);
}

/* A file that cannot be read is not passed over, so that its fault is reported. */
static bool is_over(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    struct stat facts;
    bool over = false;
    if (fstat(descriptor, &facts) == 0) {
        uint8_t tail[TAC_REPLAY_TAIL_SIZE];
        off_t offset = facts.st_size > (off_t)sizeof tail ? facts.st_size - (off_t)sizeof tail : 0;
        ssize_t size = pread(descriptor, tail, sizeof tail, offset);
        over = !S_ISREG(facts.st_mode) ||
               (size > 0 && tac_replay_tail_ends_match(tail, (size_t)size, (uint64_t)offset));
    }
    close(descriptor);
    return over;
}

static void keep_open_matches(tac_found_replays *found)
{
    tac_found_replay previous = {0};
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const tac_found_replay replay = found->items[i];
        if (strcmp(replay.room, previous.room) != 0 && !is_over(replay.path))
            found->items[kept++] = replay;
        else
            free(replay.path);
        memcpy(previous.room, replay.room, sizeof replay.room);
    }
    found->count = kept;
}

tac_status tac_find_replays(const char *directory, const char *room, tac_found_replays *found,
                            tac_error *error)
{
    DIR *listing = opendir(directory);
    if (!listing && (errno == ENOENT || errno == ENOTDIR))
        return TAC_OK;
    if (!listing) {
        char meaning[128] = "unknown error";
        (void)strerror_r(errno, meaning, sizeof meaning);
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot list the replays (%s): %s", meaning,
                        directory);
    }
    bool whole = true;
    for (const struct dirent *entry; whole && (entry = readdir(listing));) {
        tac_found_replay replay = {0};
        if (room && strncmp(entry->d_name, room, strlen(room)) != 0)
            continue;
        if (parse_name(entry->d_name, &replay) && (!room || strcmp(replay.room, room) == 0))
            whole = add_replay(found, replay, directory, entry->d_name);
    }
    closedir(listing);
    if (found->count > 0)
        qsort(found->items, found->count, sizeof *found->items, compare_replays);
    return whole ? TAC_OK : tac_out_of_memory(error);
}

tac_status tac_find_open_matches(const char *directory, const char *room, tac_found_replays *found,
                                 tac_error *error)
{
    tac_status status = tac_find_replays(directory, room, found, error);
    keep_open_matches(found);
    return status;
}

void tac_found_replays_free(tac_found_replays *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].path);
    free(found->items);
    *found = (tac_found_replays){0};
}

/* Which matches in a folder of replays are not over. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/server.h>

/* A file that is named ROOM-TIME.replay, or ROOM-TIME_NUMBER.replay. */
typedef struct tac_found_replay {
    char room[TAC_LONGEST_ROOM_NAME + 1];
    uint64_t named, number; /* the first in seconds since 1970 */
    char *path;
} tac_found_replay;

typedef TAC_LIST(tac_found_replay) tac_found_replays;

/* The newest replay of each room, or of `room` alone unless that is NULL, leaving out those whose seal ends
 * their match. A folder that is missing has none. `found` starts zeroed, and must be freed in any case. */
tac_status tac_find_open_matches(const char *directory, const char *room, tac_found_replays *found,
                                 tac_error *error);

/* The same, but every replay: by room, and then the newest first. */
tac_status tac_find_replays(const char *directory, const char *room, tac_found_replays *found,
                            tac_error *error);
void tac_found_replays_free(tac_found_replays *found);

/* The name becomes part of a path, a log line and a metric, so it is kept to characters that mean nothing
 * there. `name` may be NULL. */
tac_status tac_check_room_name(const char *name, tac_error *error);

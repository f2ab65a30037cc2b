/* Scratch folders for the server to record into. */
#pragma once

#include <sys/resource.h>

#include "protocol/replay_tools.h"
#include "protocol/support.h"

enum { PATH_SIZE = 1024 };

void make_folder(char folder[PATH_SIZE]);

/* With the files in it. Does nothing if `folder` is empty text. */
void remove_folder(const char *folder);

/* Of this process: as a full disk does, it fails any write past that size. */
void limit_file_size(rlim_t size);

/* How many replays it holds. `path` gets the last by name. */
size_t find_replays(const char *folder, char path[PATH_SIZE]);

/* Fails the test unless the folder's last replay verifies. */
tac_replay_report verify_recording(const char *folder);

/* Its entries as lines such as "3 applied 2.1", for tick, kind, sender and sequence. */
const char *list_entries(tac_arena *arena, const char *folder);

bool replay_has_payload(tac_arena *arena, const char *folder, const void *bytes, size_t size);

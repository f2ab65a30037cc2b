/* Replays in memory, and a forger who can edit one and make every checksum and link hold again. */
#pragma once

#include <tactus/internal/replay.h>
#include <tactus/internal/scene.h>

typedef struct memory_file {
    const uint8_t *bytes;
    size_t left;
} memory_file;

tac_replay_source memory_source(memory_file *file);

/* Plays a scene into a sealed replay, with a keyframe at the start and every `keyframe_every` ticks. */
tac_status record_scene(const tac_scene *scene, uint64_t ticks, uint64_t keyframe_every, tac_buffer *replay);

/* Where the first record of a replay starts, and the whole size of one that is under 64 KiB. */
enum { FIRST_RECORD = 8 };
size_t stored_size(const uint8_t *record);

/* An unwrapped replay is its records, each as a kind, a size of two bytes and the payload decompressed. */
enum { UNWRAPPED_HEAD = 3 };
void unwrap_replay(const tac_buffer *replay, tac_buffer *unwrapped);
void wrap_replay(const uint8_t *unwrapped, size_t size, tac_buffer *replay);

/* The size of the payload of the unwrapped record at `record`. */
size_t unwrapped_size(const uint8_t *record);

/* Puts `to` in the place of the first `from`, which is as long. False if there is none. */
bool replace_first(tac_buffer *buffer, const char *from, const char *to);

/* What both sides of a snapshot must agree on: rounded poses, their packing and the view checksum. */
#pragma once

#include <tactus/internal/snapshot.h>

enum { TAC_POSITION_WORDS = 3, TAC_POSE_WORDS = 7 };

typedef struct tac_rounded_pose {
    tac_id id;
    int32_t words[TAC_POSE_WORDS]; /* position, then rotation */
    bool asleep;
} tac_rounded_pose;

/* The place of the first item whose id is not below `id`, in a TAC_LIST of structs that begin with an id and
 * rise by it. */
#define TAC_SEARCH_BY_ID(list, id) tac_search_by_id((list).items, (list).count, sizeof((list).items[0]), id)
size_t tac_search_by_id(const void *items, size_t count, size_t size, tac_id id);

/* For qsort, on such structs. */
int tac_compare_leading_ids(const void *first, const void *second);

tac_rounded_pose tac_round_pose(tac_id id, const tac_fixed numbers[TAC_POSE_WORDS], bool asleep,
                                tac_precision precision);
bool tac_poses_equal(const tac_rounded_pose *a, const tac_rounded_pose *b);
tac_fixed tac_pose_number(const tac_rounded_pose *pose, int word, tac_precision precision);

/* Cuts a number to the 53 significant bits that a double holds. */
tac_value tac_round_value(tac_value value);

uint32_t tac_hash_pose(const tac_rounded_pose *pose);
uint32_t tac_hash_datum(const tac_datum *datum);
struct tac_tie;
uint32_t tac_hash_tie(const struct tac_tie *tie);

/* `previous` is the id of the pose before this one, or 0. Unpacking returns false for bad bytes. */
void tac_pose_pack(tac_buffer *out, const tac_rounded_pose *pose, tac_id previous);
bool tac_pose_unpack(tac_bytes *input, tac_id previous, tac_rounded_pose *pose);

/* A body's recent poses, between which it is drawn. */
#pragma once

#include <tactus/internal/list.h>

#include "snapshot/words.h"

typedef struct tac_footprint {
    double tick;   /* at which it is drawn here */
    uint64_t told; /* the snapshot's tick, which is the same unless the body is catching up */
    int32_t words[TAC_POSE_WORDS];
    bool jumped; /* it did not travel here from the one before */
} tac_footprint;

/* By tick. Starts zeroed. */
typedef TAC_LIST(tac_footprint) tac_trail;

/* The body is known to have kept its last pose until `still_until`, and has been drawn as far as `shown`.
 * False if memory ran out. */
bool tac_trail_add(tac_trail *trail, uint64_t still_until, double shown, uint64_t tick,
                   const tac_rounded_pose *pose);

/* Notes that the last pose was reached by a teleport. */
void tac_trail_break(tac_trail *trail);

/* Gives a position and a rotation of length 1, or false if the trail starts after this tick. Past its end the
 * body stays where it was last seen. */
bool tac_trail_pose(const tac_trail *trail, double tick, tac_precision precision, float pose[TAC_POSE_WORDS]);

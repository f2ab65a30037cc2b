/* What is drawn: poses between two ticks, plus what is left of each body's corrections.
 *
 * The simulation takes a correction at once, and only the picture keeps the error and lets it fade. The idea
 * is from Glenn Fiedler's "State Synchronization". */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/world.h>

typedef struct tac_offset {
    tac_id id;
    double shift[3], turn[4];
} tac_offset;

typedef struct tac_noted_pose {
    tac_id id;
    tac_vec3 position;
    tac_quat rotation;
} tac_noted_pose;

typedef TAC_LIST(tac_offset) tac_offsets;

/* Starts zeroed, but for the first two. The lists are by rising id. */
typedef struct tac_smoothing {
    double half_life;     /* ms */
    double snap_distance; /* m */
    TAC_LIST(tac_noted_pose) noted;
    tac_offsets offsets, spare;
} tac_smoothing;

void tac_smoothing_free(tac_smoothing *smoothing);

/* The first takes a world before a rollback, and the second the same tick as it then turns out. For want of
 * memory the correction shows at once. */
void tac_smoothing_note(tac_smoothing *smoothing, const tac_world *world);
void tac_smoothing_absorb(tac_smoothing *smoothing, const tac_world *world);
void tac_smoothing_fade(tac_smoothing *smoothing, double milliseconds);

typedef struct tac_moment {
    const tac_world *before, *after;
    double fraction;     /* of the way from one to the other */
    double tick_seconds; /* between them */
} tac_moment;

/* As tac_session_read_frame, for the bodies of `after`. */
uint32_t tac_smoothing_read(const tac_smoothing *smoothing, tac_moment moment, tac_id *ids, float *poses,
                            uint32_t capacity);

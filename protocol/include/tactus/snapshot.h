/* The sending side of snapshots: a rounded copy of a world that remembers when each part last changed. */
#pragma once

#include <tactus/wire.h>

/* Positions are rounded to 2^-position_bits m, and the parts of a rotation to 2^-rotation_bits. */
typedef struct tac_precision {
    uint32_t position_bits, rotation_bits;
} tac_precision;

/* With ten bits, any position in range fits a 32-bit word. */
enum { TAC_POSITION_BITS = 10, TAC_ROTATION_BITS = 12 };

typedef struct tac_view tac_view;

/* It can build on snapshots up to `history` ticks old. NULL if memory ran out. */
TAC_API tac_view *tac_view_create(tac_precision precision, uint64_t history);
TAC_API void tac_view_destroy(tac_view *view);

/* Notes what differs from the last update as having changed at `tick`. That is the world's tick, or the
 * next one if some of its commands are already applied. Ticks at which nobody is sent a snapshot may be
 * skipped. If memory runs out the view starts afresh, and later snapshots are whole. */
TAC_API tac_status tac_view_update(tac_view *view, const tac_world *world, uint64_t tick, tac_error *error);

/* The base to use for a client that last acknowledged this tick: the same, or 0 if it is too old. */
TAC_API uint64_t tac_view_base(const tac_view *view, uint64_t acknowledged);

/* Appends the frame of a snapshot with all that changed after `base`, or a whole one if that is 0.
 * `world` must be as it was at the last update. */
TAC_API void tac_view_write(const tac_view *view, const tac_world *world, uint64_t base,
                            tac_spelling spelling, tac_buffer *out);

/* Appends a frame, to go before that snapshot, for each geometry that is new to a client whose last snapshot
 * was of tick `since`, whether or not it arrived. 0 gives all. */
TAC_API void tac_view_write_geometry(const tac_view *view, const tac_world *world, uint64_t since,
                                     tac_spelling spelling, tac_buffer *out);

/* Appends the frame with the events of the world's last step. */
TAC_API void tac_events_write(const tac_world *world, tac_spelling spelling, tac_buffer *out);

/* Where a room's media become records for its snapshot clients.
 *
 * A turn's worker takes a likeness of each medium. The loop then orders the records that clients need, and
 * the worker that answers queries codes them while ticks go on. Clients with the same past share a record. */
#pragma once

#include <tactus/internal/likeness.h>

#include "base/packet.h"

/* Enough for a client that takes every third likeness to have its last two built on. */
enum { TAC_LIKENESSES_KEPT = 7 };

/* One medium's recent likenesses, newest first and then NULLs. No two in a row are alike. */
typedef struct tac_strip {
    tac_likeness *likenesses[TAC_LIKENESSES_KEPT];
    size_t first_print; /* 1 + the index of the last that was ordered of it, or 0 */
} tac_strip;

typedef struct tac_print {
    const tac_likeness *likeness, *base, *older;
    size_t next;        /* of the same strip, counted as `first_print` is */
    tac_packet *packet; /* promised; only the loop touches it */
    tac_buffer record;
} tac_print;

typedef enum tac_darkroom_phase {
    TAC_DARKROOM_IDLE,
    TAC_DARKROOM_TAKING, /* the strips belong to the turn's worker */
    TAC_DARKROOM_READY,  /* prints wait for a worker */
    TAC_DARKROOM_CODING  /* they and the strips belong to that worker */
} tac_darkroom_phase;

typedef TAC_LIST(tac_strip) tac_strips;

/* Starts zeroed. */
typedef struct tac_darkroom {
    tac_darkroom_phase phase;
    tac_strips strips; /* by rising id */
    uint64_t words;    /* in the newest likenesses */
    TAC_LIST(tac_print) prints;
} tac_darkroom;

void tac_darkroom_free(tac_darkroom *darkroom);

/* On the turn's worker. For want of memory a medium keeps the likeness that it had, or has no strip. */
void tac_darkroom_take(tac_darkroom *darkroom, const tac_world *world);

/* The record of a strip's newest likeness, for a client whose last two were of those ticks. It lasts until
 * the prints are delivered. NULL if memory ran out. */
tac_packet *tac_darkroom_order(tac_darkroom *darkroom, tac_strip *strip, uint64_t base, uint64_t older);

/* The first on any thread, and then the second on the loop's. */
void tac_darkroom_code(tac_darkroom *darkroom);
void tac_darkroom_deliver(tac_darkroom *darkroom);

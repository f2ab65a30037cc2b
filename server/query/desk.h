/* Where a room's queries are answered: on a copy of its world, so that the next tick need not wait.
 *
 * A round takes all that waits when a turn begins. That turn's worker copies the world as its tick leaves
 * it, and another worker then answers. Queries that come meanwhile wait for the next round. The same worker
 * encodes the states that joiners wait for, and media. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/results.h>
#include <tactus/server_limits.h>

#include "query/keyframe.h"

/* Whom an inquiry is for, if not for a member. It may have no queries. */
typedef struct tac_reader {
    void (*read)(void *context, const tac_world *world, const tac_packet *results); /* on the worker */
    void (*done)(void *context, const tac_error *refusal); /* on the loop; with a refusal, nothing was read */
    void *context;
} tac_reader;

/* One "query" message, from its receipt until its results. */
typedef struct tac_inquiry {
    uint32_t issuer;
    tac_role role;
    tac_spelling spelling;
    bool listed; /* it came as "queries" */
    uint64_t echo;
    uint64_t serial;  /* in the order received */
    uint64_t weight;  /* bytes that count against its issuer's queue */
    tac_still *still; /* the past tick that it asks of, pinned; NULL for the round's */
    const tac_query *queries;
    uint32_t count;
    tac_arena arena;
    tac_reader reader; /* zeros for a member */

    tac_packet *results; /* NULL if memory ran out */
    uint64_t work;       /* that it took */
} tac_inquiry;

typedef TAC_LIST(tac_inquiry) tac_inquiries;

typedef enum tac_desk_phase {
    TAC_DESK_IDLE,
    TAC_DESK_COPYING,  /* the turn's worker is filling its still */
    TAC_DESK_READY,    /* it waits for a worker */
    TAC_DESK_ANSWERING /* `round`, `still` and `encoding` belong to that worker */
} tac_desk_phase;

/* Starts zeroed. */
typedef struct tac_desk {
    tac_desk_phase phase;
    tac_inquiries waiting, round;
    uint64_t received;
    tac_still *still;
    tac_keyframes ordered, encoding;
    struct tac_darkroom *darkroom; /* whose prints this round codes; may be NULL */
} tac_desk;

void tac_desk_answer(tac_desk *desk, const tac_limits *limits);
void tac_desk_free(tac_desk *desk);

/* The message that says why an inquiry gets no results. */
tac_message tac_refusal_of(const tac_inquiry *inquiry, uint64_t tick, const tac_error *cause);

/* Frees each, and keeps the list's memory. */
void tac_inquiries_clear(tac_inquiries *inquiries);

/* The counted messages that a client has not yet confirmed, kept so that it can resume. */
#pragma once

#include <tactus/internal/list.h>

#include "base/packet.h"

typedef enum tac_cargo {
    TAC_CARGO_PASSING, /* not counted, and so not kept */
    TAC_CARGO_NEWS,    /* nothing can take its place: answers, events, messages */
    TAC_CARGO_WORLD,   /* a new state or whole snapshot can: ticks, geometry */
    TAC_CARGO_STATE    /* the same, and it may be as large as the world */
} tac_cargo;

typedef struct tac_kept_frame {
    tac_packet *packet;
    size_t offset;
    uint64_t number; /* from 1 */
    uint64_t weight;
    tac_cargo cargo;
} tac_kept_frame;

/* Starts zeroed. */
typedef struct tac_backlog {
    TAC_LIST(tac_kept_frame) frames; /* from `first` on */
    size_t first;
    uint64_t sent;                  /* the last number given out */
    uint64_t lost_news, lost_world; /* the last number of each that is no longer kept */
    uint64_t weight, world_weight;  /* bytes, leaving out the latest state */
    const tac_packet *state;        /* that state, while it is kept */
} tac_backlog;

void tac_backlog_free(tac_backlog *backlog);

/* Past `limit` bytes, it lets go first of the world and then of the oldest news. `packet` may be NULL for a
 * message that could not be made. */
void tac_backlog_add(tac_backlog *backlog, tac_packet *packet, size_t offset, tac_cargo cargo,
                     uint64_t limit);

/* Lets go of the first `received` messages. */
void tac_backlog_confirm(tac_backlog *backlog, uint64_t received);

/* Keeps only the news after `received`, and numbers it afresh. Returns the number before the first. */
uint64_t tac_backlog_keep_news(tac_backlog *backlog, uint64_t received);

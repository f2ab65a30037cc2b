/* The worker's side of snapshots and events. */
#pragma once

#include <tactus/list.h>
#include <tactus/snapshot.h>

#include "base/packet.h"

/* How old an acknowledged snapshot may be and still be built on. */
enum { TAC_SNAPSHOT_HISTORY_SECONDS = 4 };

/* Clients with the same base, last snapshot and spelling share one. */
typedef struct tac_snapshot_order {
    uint64_t acknowledged, last_sent;
    tac_spelling spelling;
    tac_packet *packet;
    tac_packet *geometry; /* to go before it; NULL if none is new */
} tac_snapshot_order;

/* What snapshot clients want of one turn, and what it makes for them. Starts zeroed. */
typedef struct tac_watching {
    TAC_LIST(tac_snapshot_order) orders;
    bool wants_events[TAC_SPELLINGS], has_events;
    tac_packet *events[TAC_SPELLINGS];
} tac_watching;

void tac_watching_reset(tac_watching *watching);
void tac_watching_free(tac_watching *watching);

/* What lasts from turn to turn. Starts zeroed. */
typedef struct tac_studio {
    tac_view *view;
} tac_studio;

/* False if memory ran out. */
bool tac_studio_start(tac_studio *studio, uint32_t tick_rate);
void tac_studio_free(tac_studio *studio);

void tac_publish_events(const tac_world *world, tac_watching *watching);

/* `changed_at` is the world's tick, or the next one if it has halted. */
void tac_publish_snapshots(tac_studio *studio, const tac_world *world, tac_watching *watching,
                           uint64_t changed_at);

/* A datagram that is being written. */
#pragma once

#include "link/link.h"

typedef struct tac_udp_draft {
    tac_udp_link *link;
    tac_pen pen;
    tac_flight flight;
    uint64_t now;
} tac_udp_draft;

static inline bool tac_draft_fits(const tac_udp_draft *out, size_t size)
{
    return tac_pen_room(&out->pen) >= TAC_PART_OVERHEAD + size;
}

/* ---- redundancy.c ---- */

/* Counts bytes of the reliable stream against what it and its repairs may take. */
void tac_redundancy_spend(tac_udp_link *link, size_t size, uint64_t now);

/* Notes the fate of a datagram. */
void tac_redundancy_learn(tac_udp_link *link, bool lost, uint64_t now);

/* Adds a repair if one is due. `riding` says that the datagram is leaving anyway, and `follows_news` that it
 * has a new segment. */
void tac_redundancy_write(tac_udp_draft *out, bool riding, bool follows_news);

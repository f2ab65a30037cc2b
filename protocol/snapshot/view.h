#pragma once

#include <tactus/list.h>

#include "snapshot/kept_datum.h"
#include "snapshot/words.h"

/* What has gone stays listed for as long as a client may still need to hear of it. */
typedef struct tac_view_body {
    tac_rounded_pose pose;
    uint64_t born, changed;
    bool gone;
} tac_view_body;

typedef struct tac_view_datum {
    tac_kept_datum kept; /* TAC_VALUE_NONE once erased */
    uint64_t changed;
} tac_view_datum;

typedef TAC_LIST(tac_view_body) tac_view_bodies;
typedef TAC_LIST(tac_view_datum) tac_view_data;

struct tac_view {
    tac_precision precision;
    uint64_t history;
    uint64_t first_tick, tick; /* of the first update, 0 before it, and of the last */
    uint32_t checksum;
    tac_view_bodies bodies, spare_bodies; /* in the world's order; an update merges into the spare */
    tac_view_data data, spare_data;
};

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

/* A shape that has a hull, mesh or height field. */
typedef struct tac_view_geometry {
    uint64_t hash;
    uint64_t born; /* since when some shape has had it at every update */
    tac_id body;
    uint32_t shape;
} tac_view_geometry;

typedef TAC_LIST(tac_view_body) tac_view_bodies;
typedef TAC_LIST(tac_view_datum) tac_view_data;

struct tac_view {
    tac_precision precision;
    uint64_t history;
    uint64_t first_tick, tick; /* of the first update, 0 before it, and of the last */
    uint32_t checksum;
    tac_view_bodies bodies, spare_bodies; /* in the world's order; an update merges into the spare */
    tac_view_data data, spare_data;
    TAC_LIST(tac_view_geometry) geometry; /* by hash, between updates */
    bool gained_geometry, lost_bodies;    /* during an update */
};

/* The steps of an update: for each new body, and at the end. False if memory ran out. */
bool tac_view_note_geometry(tac_view *view, const tac_world *world, tac_id body);
void tac_view_settle_geometry(tac_view *view, const tac_world *world);

/* Appends a shape, with the name of its geometry in place of the geometry. */
void tac_view_write_shape(const tac_world *world, tac_id body, uint32_t index, tac_spelling spelling,
                          tac_buffer *out);

/* What Agones has on record of this server, as its sidecar tells it. */
#pragma once

#include <tactus/internal/json.h>

typedef enum tac_agones_state {
    TAC_AGONES_STARTING, /* any before it has asked to be ready */
    TAC_AGONES_READY,
    TAC_AGONES_ALLOCATED,
    TAC_AGONES_SHUTDOWN,
    TAC_AGONES_OTHER /* RequestReady, Reserved, Unhealthy: none is the server's to change */
} tac_agones_state;

typedef struct tac_agones_record {
    tac_agones_state state;
    char state_name[32];
    char last_allocated[48]; /* a time that each allocation writes; only ever compared */

    /* The counter "rooms". Allocators see the stored capacity; the others include changes that the sidecar
     * has yet to store. */
    bool has_counter;
    uint64_t stored_capacity, count, capacity;
} tac_agones_record;

/* Parses a whole HTTP response that is not chunked. Any status but 200 is a failure, with Agones's reason. */
tac_status tac_agones_parse_reply(const void *bytes, size_t size, tac_arena *arena, tac_node *body,
                                  tac_error *error);

/* Of GET /gameserver. It fills in all but `count` and `capacity`. */
tac_status tac_agones_read_server(const tac_node *body, tac_agones_record *record, tac_error *error);

/* Of GET /v1beta1/counters/rooms, which gives those two. */
tac_status tac_agones_read_counter(const tac_node *body, tac_agones_record *record, tac_error *error);

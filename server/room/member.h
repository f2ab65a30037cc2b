/* A client as its room knows it. One that can resume outlives its connections. */
#pragma once

#include "base/outbox.h"
#include "room/channel.h"
#include "room/snapshots.h"
#include "simulation/request.h"

enum { TAC_LONGEST_MEMBER_NAME = 64, TAC_SECRET_HASH_SIZE = 32 };

/* What the next "timing" will say. */
typedef struct tac_input_receipt {
    uint64_t input_sequence; /* 0 if `lead` is not set */
    int64_t lead;
    tac_status status;
    tac_id body;
    const char *why;
} tac_input_receipt;

/* A pong that waits for the next tick. Its fields are as they were when the ping came. */
typedef struct tac_held_pong {
    bool waits;
    uint64_t echo, tick, came_at;
    int64_t lead;
} tac_held_pong;

typedef struct tac_member {
    uint32_t issuer;
    char name[TAC_LONGEST_MEMBER_NAME + 1];
    tac_role role;
    tac_grants grants;
    tac_mode mode;
    tac_compression compression;
    bool wants_history;

    struct tac_peer *peer; /* NULL while it is away */
    tac_outbox *outbox;    /* its peer's, or else `parked` */
    tac_outbox parked;     /* it also keeps the spelling */
    bool resumable;
    bool is_noted;   /* in the replay */
    bool has_spoken; /* since its first join, and so it has had a welcome */
    uint8_t secret_hash[TAC_SECRET_HASH_SIZE];
    uint64_t attempt;                 /* of its last resume */
    uint64_t away_since;              /* in time awake */
    uint64_t fresh_attempt, fresh_at; /* of its last fresh resume; the second is in time awake */
    tac_backlog backlog;

    uint64_t sequence;    /* the highest received */
    uint64_t spawns;      /* ids used up */
    uint64_t query_count; /* messages received */
    uint64_t queued;      /* the weight of its unanswered commands and queries */
    tac_bucket allowance, message_allowance;
    tac_request *leave; /* made at the join, so that leaving cannot fail */

    TAC_LIST(tac_channel) channels; /* by body */
    uint64_t input_sequence, input_heard_at;
    tac_input_receipt timing;
    tac_held_pong pong;

    uint64_t awaited_receipt; /* the number of the one that its goodbye waits for; 0 until it leaves */
    uint64_t left_at;         /* in time awake */

    uint64_t loans_tick; /* the last tick at which it is to be told of its loans afresh */

    bool has_world; /* it has been sent a state or a snapshot */
    bool wants_resync;
    struct tac_still *evidence; /* of the tick at which it lost step */
    uint64_t next_resync_tick;
    tac_watch watch;
} tac_member;

typedef tac_member *tac_member_pointer;

static inline bool tac_member_is_leaving(const tac_member *member)
{
    return member->awaited_receipt != 0;
}

static inline bool tac_member_is_away(const tac_member *member)
{
    return !member->peer;
}

/* A client's side of the protocol, with no socket and no clock: bytes and time are passed in.
 * tactus/client.h puts it on TCP; docs/client.md is the manual. */
#pragma once

#include <tactus/wire.h>

typedef struct tac_session tac_session;

/* Nothing is kept of what it points to. */
typedef struct tac_join {
    uint32_t size;
    tac_mode mode;
    tac_role role;
    uint32_t snapshot_rate; /* the most a second; 0 for every tick */
    uint32_t timeout;       /* ms of silence after which the server counts as lost */
    bool fall_back;         /* take snapshots if lockstep is refused, rather than close */
    bool probe;             /* only ping, and do not join */
    const char *room;       /* NULL for "default" */
    const char *key;
    const char *name;
    const tac_host *host; /* for the lockstep world */
} tac_join;

static inline tac_join tac_join_default(void)
{
    tac_join join;
    memset(&join, 0, sizeof join);
    join.size = sizeof join;
    join.timeout = 15000;
    return join;
}

/* When a command may run. Zero means the next tick, and never. */
typedef struct tac_timing {
    uint32_t size;
    uint64_t tick, expires;
} tac_timing;

static inline tac_timing tac_timing_default(void)
{
    tac_timing timing = {sizeof timing, 0, 0};
    return timing;
}

typedef enum tac_notice_type {
    TAC_NOTICE_JOINED = 1, /* `error` says why, if lockstep was asked for and refused */
    TAC_NOTICE_TICK,       /* the world or view is now at `tick`, and its checksum holds */
    TAC_NOTICE_ANSWER,     /* command `sequence` ran at `tick` and made `id`, or `error` says why not */
    TAC_NOTICE_EVENT,      /* `event` happened at `tick` */
    TAC_NOTICE_STATUS,     /* the room's `state` has changed; `error.message` says why */
    TAC_NOTICE_PONG,       /* about once a second: `round_trip`, and the room's `state` and `tick` */
    TAC_NOTICE_CLOSED,     /* the last: `error` says why, and a desync has its `tick` */
    TAC_NOTICE_RESULTS     /* the queries of `echo` read `tick` and gave `results`, or `error` says why not */
} tac_notice_type;

typedef struct tac_notice {
    uint32_t size;
    tac_notice_type type;
    uint64_t tick, checksum;
    uint64_t sequence;
    tac_id id;
    tac_room_state state;
    tac_reason reason;    /* of the server's goodbye, if it sent one */
    uint64_t retry_after; /* ms; 0 if trying again will not help */
    uint64_t round_trip;  /* ms */
    tac_error error;
    const tac_event *event; /* lasts until the next notice */
    uint64_t echo;
    const tac_answer *results; /* one for each query, with no bodies' names; they too last until then */
    uint32_t result_count;
} tac_notice;

static inline tac_notice tac_notice_default(void)
{
    tac_notice notice;
    memset(&notice, 0, sizeof notice);
    notice.size = sizeof notice;
    return notice;
}

/* ---- Driving it. Times are milliseconds on any clock that never goes back. ---- */

/* Queues the join. `join` may be NULL for the defaults. */
TAC_API tac_status tac_session_create(const tac_join *join, uint64_t now, tac_session **session,
                                      tac_error *error);
TAC_API void tac_session_destroy(tac_session *session);

/* Takes received bytes off `input` until there is something to tell, and returns whether there is. Call
 * it until it returns false, with an empty input if need be. */
TAC_API bool tac_session_receive(tac_session *session, tac_bytes *input, uint64_t now, tac_notice *notice);

/* Pings and judges the timeout; call it when there is nothing more to receive. Returns when it is next
 * due. */
TAC_API uint64_t tac_session_advance(tac_session *session, uint64_t now);

/* The bytes to send, and how many of them have gone. */
TAC_API tac_bytes tac_session_output(const tac_session *session);
TAC_API void tac_session_sent(tac_session *session, size_t size);

/* Closes it because the link has failed. */
TAC_API void tac_session_fail(tac_session *session, const tac_error *cause);

/* Checks a command, gives its spawns their ids and queues it. A command that fails here uses up nothing.
 * `timing` and `sequence` may be NULL. */
TAC_API tac_status tac_session_send(tac_session *session, const tac_command *command,
                                    const tac_timing *timing, uint64_t *sequence, tac_error *error);

/* Checks queries and queues them as one message. `echo`, if not NULL, gets the number that their results
 * will carry. */
TAC_API tac_status tac_session_query(tac_session *session, const tac_query *queries, uint32_t count,
                                     uint64_t *echo, tac_error *error);
TAC_API void tac_session_leave(tac_session *session);

/* ---- Reading it, in either mode. Texts last until the next notice. ---- */

TAC_API bool tac_session_is_joined(const tac_session *session);
TAC_API bool tac_session_is_closed(const tac_session *session);
TAC_API tac_mode tac_session_mode(const tac_session *session);
TAC_API uint32_t tac_session_tick_rate(const tac_session *session);

/* The id that the next spawn will get; later ones count up. TAC_NO_ID before the join. */
TAC_API tac_id tac_session_next_id(const tac_session *session);

/* Of the last TAC_NOTICE_TICK. */
TAC_API uint64_t tac_session_tick(const tac_session *session);

/* Bytes of messages, without their lengths. */
TAC_API uint64_t tac_session_bytes_received(const tac_session *session);

/* NULL in snapshots mode, and until the state has come. */
TAC_API const tac_world *tac_session_world(const tac_session *session);

/* As the tac_world calls of the same names. Snapshots carry no velocity, mass or centre of mass, so those
 * are then zero, and finding a body by name is a linear search. */
TAC_API uint32_t tac_session_body_count(const tac_session *session);
TAC_API bool tac_session_body_at(const tac_session *session, uint32_t index, tac_body_info *info);
TAC_API bool tac_session_find_body(const tac_session *session, tac_ref body, tac_body_info *info);
TAC_API bool tac_session_shape_at(const tac_session *session, tac_id body, uint32_t index, tac_shape *shape);
TAC_API bool tac_session_datum_at(const tac_session *session, uint32_t index, tac_datum *datum);
TAC_API tac_value tac_session_data(const tac_session *session, tac_id owner, const char *key);

enum { TAC_FLOATS_PER_POSE = 7 };

/* Writes the ids and poses of up to `capacity` bodies, by rising id, and returns how many. A pose is a
 * position and then a rotation. `ids` may be NULL. */
TAC_API uint32_t tac_session_read_poses(const tac_session *session, tac_id *ids, float *poses,
                                        uint32_t capacity);

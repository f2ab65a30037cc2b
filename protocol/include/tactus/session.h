/* A client's side of the protocol, with no socket and no clock: bytes and time are passed in.
 * tactus/client.h puts it on a socket. docs/client.md and docs/netcode.md are the manuals. */
#pragma once

#include <tactus/interest.h>
#include <tactus/query.h>
#include <tactus/room.h>

typedef struct tac_session tac_session;

/* How far a lockstep client runs ahead of what the server has confirmed. Counts are in ticks. */
typedef struct tac_prediction {
    uint32_t size;

    /* The player's own actions show after a delay in this range. Equal bounds fix it, at zero if need be.
     * Otherwise it is the least that leaves no more than `usual_ticks` to predict. */
    uint32_t min_delay, max_delay, usual_ticks;

    uint32_t max_ticks; /* the most ever predicted, and so the most steps in a frame; 1 to 1,024 */

    uint32_t smoothing;       /* ms in which a correction halves on screen; 0 shows it at once */
    tac_fixed snap_distance;  /* m; a larger correction shows at once */
    uint32_t event_tolerance; /* an event that a rollback moves by up to so many ticks is the same event */

    const struct tac_hooks *hooks; /* of tactus/rules.h; may be NULL. Their context must last. */
} tac_prediction;

static inline tac_prediction tac_prediction_default(void)
{
    tac_prediction prediction = {sizeof prediction, 0, 3, 8, 32, 50, TAC_WHOLE(3), 3, NULL};
    return prediction;
}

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

    const char *token;                /* a signed token, in place of `key` */
    const char *server_key;           /* for the transport: the server's UDP identity, if no token has it */
    const tac_prediction *prediction; /* NULL for none; only lockstep predicts */
    bool resume;                      /* when the link is lost, make another and go on */
    bool resynchronise;               /* after a desync, fetch the server's state rather than close */

    bool history; /* have the room keep its recent ticks from the start, for tac_session_query */
    /* From tac_session_secret in an earlier process: take over that session, with its ids and bodies. */
    const char *secret;
    /* Decodes one zstd frame, which must fill `out` exactly; with NULL the state comes uncompressed.
     * tactus/client.h brings its own. */
    bool (*decompress)(const void *bytes, size_t size, void *out, size_t out_size);

    /* Of snapshots. With 0 they are rounded to 2^-10 m and 2^-12 of a rotation's parts, and have no limit. */
    uint32_t position_bits, rotation_bits;
    uint32_t budget;              /* bytes a second */
    const tac_interest *interest; /* from the first snapshot on; NULL for the whole world */

    /* 32 characters, random and new for each session. With it, a join whose welcome is lost is sent again and
     * gets the same place. tactus/client.h makes one. */
    const char *nonce;
    /* For the transport: in PEM, the authorities that wss:// trusts in place of the system's. */
    const char *authorities;

    uint32_t media_rate; /* with snapshots, the most times a second that media are sent; 0 for never */
} tac_join;

static inline tac_join tac_join_default(void)
{
    tac_join join;
    memset(&join, 0, sizeof join);
    join.size = sizeof join;
    join.timeout = 15000;
    join.resume = true;
    join.resynchronise = true;
    join.media_rate = 20;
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

/* Skip a type that you do not know. */
typedef enum tac_notice_type {
    TAC_NOTICE_JOINED = 1, /* `error` says why, if lockstep was asked for and refused */
    TAC_NOTICE_TICK,       /* the world or view is now at `tick`, and its checksum holds */
    TAC_NOTICE_ANSWER,     /* command `sequence` ran at `tick` and made `id`, or `error` says why not */
    TAC_NOTICE_EVENT,      /* `event` happened at `tick` */
    TAC_NOTICE_STATUS,     /* the room's `state` has changed; `error.message` says why */
    TAC_NOTICE_PONG,       /* about once a second: `round_trip`, and the room's `state` and `tick` */
    TAC_NOTICE_CLOSED,     /* the last: `error` says why, and a desync has its `tick` */
    TAC_NOTICE_RESULTS,    /* the queries of `echo` read `tick` and gave `results`, or `error` says why not */
    TAC_NOTICE_MESSAGE,    /* `issuer` sent `bytes`, which belong to `tick` */
    TAC_NOTICE_INTERRUPTED,   /* the link is lost, `error` says why, and the session will try to resume */
    TAC_NOTICE_RESUMED,       /* what came meanwhile follows, or TAC_NOTICE_MISSED */
    TAC_NOTICE_DESYNC,        /* `tick` differed, and the state is right again. `error` names the object and
                               * field; in lockstep, `bytes` is a report to save for `tactus diff`. */
    TAC_NOTICE_INPUT_REFUSED, /* the input for body `id` has no effect, and `error` says why */
    TAC_NOTICE_LENT,          /* from `tick` on, this player has `access` to body `id` */
    TAC_NOTICE_MEMBER, /* for a backend: `issuer`, of `role` and named by `bytes`, now has this `presence` */
    TAC_NOTICE_MISSED, /* the world is whole again, but events from `first_tick` to `tick` may be lost */
    TAC_NOTICE_RECEIPT /* `bytes` is a new tac_session_receipt, for the match up to `tick` */
} tac_notice_type;

/* Of an event. Without prediction or a desync, every event is confirmed. */
typedef enum tac_certainty {
    TAC_CONFIRMED = 0,
    TAC_PREDICTED = 1, /* it will be told again, as confirmed or as withdrawn */
    TAC_WITHDRAWN = 2,
    TAC_UNVERIFIED = 3 /* the client's world made it between a desync and its repair */
} tac_certainty;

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
    const void *results; /* for tac_notice_result; they too last until then */
    uint32_t result_count;
    uint32_t issuer;
    tac_bytes bytes; /* they last until the next notice */
    tac_certainty certainty;
    uint64_t prediction; /* a predicted event's number, and again in its verdict; 0 if it was not predicted */
    tac_access access;
    tac_role role;
    tac_presence_state presence;
    uint64_t first_tick;
    /* Of TAC_NOTICE_RESUMED: the room has been recovered, at `tick`. Forget its members and this client's
     * loans: those that remain are told anew. */
    bool restarted;
} tac_notice;

static inline tac_notice tac_notice_default(void)
{
    tac_notice notice;
    memset(&notice, 0, sizeof notice);
    notice.size = sizeof notice;
    return notice;
}

/* Gives the result of one of a notice's queries, as tac_world_query would but with no bodies' names. Its
 * texts last until the next notice. TAC_ERROR_NOT_FOUND unless `index` is below `result_count`. */
TAC_API tac_status tac_notice_result(const tac_notice *notice, uint32_t index, tac_answer *answer,
                                     tac_error *error);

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

/* The link has failed. That closes the session, unless it can resume. */
TAC_API void tac_session_fail(tac_session *session, const tac_error *cause);

/* ---- For a transport that is more than one stream ---- */

enum {
    TAC_TRANSPORT_LATEST_LANE = 1, /* it has a lane on which messages may be lost, doubled or reordered */
    TAC_TRANSPORT_REDIALS = 2      /* it follows tac_session_link_number; without this nothing resumes */
};

/* Call it straight after tac_session_create. */
TAC_API void tac_session_set_transport(tac_session *session, uint32_t features);

/* Which link the session is on: 1 at first, 0 while it wants none, and a higher number for each attempt to
 * resume. When it changes, drop the old link with its unread input, and open a new one unless it is 0. The
 * output then starts afresh. tac_session_advance times the attempts. */
TAC_API uint32_t tac_session_link_number(const tac_session *session);

/* The next whole message for the latest-wins lane, without a length. It lasts until the next call. */
TAC_API bool tac_session_take_latest(tac_session *session, tac_bytes *message);

/* Takes one from that lane. Call it only when tac_session_receive has returned false, and then call that
 * again for the notices. */
TAC_API void tac_session_receive_latest(tac_session *session, tac_bytes message, uint64_t now);

/* ---- Sending. All of it works while the session is interrupted, too. ---- */

/* Checks a command, gives its spawns their ids and queues it. A command that fails here uses up nothing.
 * `timing` and `sequence` may be NULL. */
TAC_API tac_status tac_session_send(tac_session *session, const tac_command *command,
                                    const tac_timing *timing, uint64_t *sequence, tac_error *error);

/* Checks queries and queues them as one message. They read the next tick if `tick` is 0, and otherwise that
 * recent one, such as tac_session_shown_tick. `echo`, if not NULL, gets the number that their results will
 * carry. */
TAC_API tac_status tac_session_query(tac_session *session, uint64_t tick, const tac_query *queries,
                                     uint32_t count, uint64_t *echo, tac_error *error);

/* Sets the input that a body holds until it is set again. Axes past `axis_count` are zero. */
TAC_API tac_status tac_session_set_input(tac_session *session, tac_id body, const int16_t *axes,
                                         uint32_t axis_count, uint32_t buttons, tac_error *error);

/* Queues a game message for an issuer, TAC_SAY_TO_BACKENDS or TAC_SAY_TO_ALL. It is numbered and answered as
 * a command is. `sequence` may be NULL. */
TAC_API tac_status tac_session_say(tac_session *session, uint32_t to, const void *bytes, size_t size,
                                   uint64_t *sequence, tac_error *error);
/* For a backend, likewise: lends a body to a player, or with `to` 0 to every player. */
TAC_API tac_status tac_session_lend(tac_session *session, tac_ref body, uint32_t to, tac_access access,
                                    uint64_t *sequence, tac_error *error);

/* The session closes when the goodbye comes, which is after the last receipt. */
TAC_API void tac_session_leave(tac_session *session);

/* Says which part of the world the snapshots and events are to show, in place of what was said before. It
 * lasts through a resume. Only a backend may name an `issuer`. */
TAC_API tac_status tac_session_set_interest(tac_session *session, const tac_interest *interest,
                                            tac_error *error);

/* ---- Frames ---- */

/* Call it once before each picture, after receiving and sending. It rolls back and predicts, or moves on the
 * interpolation. `now` is on the same clock, and may have a fraction. Notices may follow. */
TAC_API tac_status tac_session_frame(tac_session *session, double now, tac_error *error);

/* As tac_session_read_poses, but for drawing: between ticks, and with corrections smoothed. */
TAC_API uint32_t tac_session_read_frame(const tac_session *session, tac_id *ids, float *poses,
                                        uint32_t capacity);

/* The server's tick that is nearest to what the frame shows, and never an unconfirmed one. */
TAC_API uint64_t tac_session_shown_tick(const tac_session *session);

typedef struct tac_session_stats {
    uint32_t size;
    uint32_t round_trip;      /* ms, smoothed */
    uint32_t input_delay;     /* ticks, now */
    uint32_t predicted_ticks; /* beyond the confirmed one, now */
    uint64_t rollbacks, predicted_steps;
    uint64_t resumes, desyncs;
    uint64_t unanswered; /* commands and messages, now */
} tac_session_stats;

static inline tac_session_stats tac_session_stats_default(void)
{
    tac_session_stats stats = {sizeof stats, 0, 0, 0, 0, 0, 0, 0, 0};
    return stats;
}

TAC_API void tac_session_read_stats(const tac_session *session, tac_session_stats *stats);

/* ---- Reading it, in either mode. Texts last until the next notice or frame. ---- */

TAC_API bool tac_session_is_joined(const tac_session *session);
TAC_API bool tac_session_is_closed(const tac_session *session);
TAC_API tac_mode tac_session_mode(const tac_session *session);
TAC_API uint32_t tac_session_tick_rate(const tac_session *session);

/* The client's number in its room; 0 before the join. */
TAC_API uint32_t tac_session_issuer(const tac_session *session);

/* What takes the session over after a crash; guard it as a token. NULL unless the session can resume. */
TAC_API const char *tac_session_secret(const tac_session *session);

/* The server's newest receipt, for `tactus verify --receipt`: one line of ASCII. NULL until one has come. It
 * can still be read once the session has closed. */
TAC_API const char *tac_session_receipt(const tac_session *session);

/* The id that the next spawn will get; later ones count up. TAC_NO_ID before the join. */
TAC_API tac_id tac_session_next_id(const tac_session *session);

/* Of the last TAC_NOTICE_TICK. */
TAC_API uint64_t tac_session_tick(const tac_session *session);

/* Bytes of messages, without their lengths. */
TAC_API uint64_t tac_session_bytes_received(const tac_session *session);

/* The confirmed world. NULL in snapshots mode, and until the state has come. */
TAC_API const tac_world *tac_session_world(const tac_session *session);

/* The world of the last frame, or the confirmed one if nothing is predicted. */
TAC_API const tac_world *tac_session_predicted_world(const tac_session *session);

/* As the tac_world calls of the same names, on that last world. Snapshots carry no velocity, mass or centre
 * of mass, so those are then zero, and finding a body by name is a linear search. */
TAC_API uint32_t tac_session_body_count(const tac_session *session);
TAC_API bool tac_session_body_at(const tac_session *session, uint32_t index, tac_body_info *info);
TAC_API bool tac_session_find_body(const tac_session *session, tac_ref body, tac_body_info *info);
TAC_API bool tac_session_shape_at(const tac_session *session, tac_id body, uint32_t index, tac_shape *shape);
TAC_API bool tac_session_datum_at(const tac_session *session, uint32_t index, tac_datum *datum);
TAC_API tac_value tac_session_data(const tac_session *session, tac_id owner, const char *key);

/* Snapshots carry a joint's type, name, bodies and anchors, and leave the rest zero. */
TAC_API uint32_t tac_session_joint_count(const tac_session *session);
TAC_API bool tac_session_joint_at(const tac_session *session, uint32_t index, tac_joint_info *info);

/* As the tac_world calls of the same names. With snapshots they give the newest that has come, rounded as
 * docs/snapshot-media.md says. */
TAC_API uint32_t tac_session_medium_count(const tac_session *session);
TAC_API bool tac_session_medium_at(const tac_session *session, uint32_t index, tac_medium_info *info);
TAC_API bool tac_session_find_medium(const tac_session *session, tac_ref medium, tac_medium_info *info);
TAC_API uint32_t tac_session_medium_points(const tac_session *session, tac_id medium, uint32_t first,
                                           uint32_t count, tac_vec3 *points);
TAC_API uint32_t tac_session_medium_faces(const tac_session *session, tac_id medium, uint32_t first,
                                          uint32_t count, uint32_t *indices);
TAC_API uint32_t tac_session_medium_cells(const tac_session *session, tac_id medium, uint32_t first,
                                          uint32_t count, tac_fixed *values);

/* The tick that those show of a medium. With snapshots it stays while the medium looks the same. */
TAC_API uint64_t tac_session_medium_tick(const tac_session *session, tac_id medium);

enum { TAC_FLOATS_PER_POSE = 7 };

TAC_API void tac_pose_to_floats(const tac_body_info *body, float pose[TAC_FLOATS_PER_POSE]);

/* Writes the ids and poses of up to `capacity` bodies, by rising id, and returns how many. A pose is a
 * position and then a rotation. `ids` may be NULL. */
TAC_API uint32_t tac_session_read_poses(const tac_session *session, tac_id *ids, float *poses,
                                        uint32_t capacity);

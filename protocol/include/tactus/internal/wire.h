/* Frames and messages, as docs/protocol.md specifies them. */
#pragma once

#include <tactus/internal/codec.h>
#include <tactus/room.h>

#define TAC_PROTOCOL_VERSION 1

/* Rises when commands or saved worlds gain something that an older lockstep client cannot play. */
#define TAC_FEATURE_LEVEL 1

/* Every number in this header appears on the wire and is never reused. */

typedef enum tac_message_type {
    TAC_MESSAGE_UNKNOWN = 0,
    TAC_MESSAGE_JOIN = 1,
    TAC_MESSAGE_WELCOME = 2,
    TAC_MESSAGE_COMMAND = 3,
    TAC_MESSAGE_ANSWER = 4,
    TAC_MESSAGE_SNAPSHOT = 5,
    TAC_MESSAGE_ACK = 6,
    TAC_MESSAGE_EVENTS = 7,
    TAC_MESSAGE_STATE = 8,
    TAC_MESSAGE_TICK = 9,
    TAC_MESSAGE_PING = 10,
    TAC_MESSAGE_PONG = 11,
    TAC_MESSAGE_STATUS = 12,
    TAC_MESSAGE_LEAVE = 13,
    TAC_MESSAGE_GOODBYE = 14,
    TAC_MESSAGE_QUERY = 15,
    TAC_MESSAGE_RESULTS = 16,
    TAC_MESSAGE_GEOMETRY = 17,
    TAC_MESSAGE_INPUT = 18,
    TAC_MESSAGE_TIMING = 19,
    TAC_MESSAGE_MESSAGE = 20,
    TAC_MESSAGE_LEND = 21,
    TAC_MESSAGE_RESYNC = 22,
    TAC_MESSAGE_PAST_STATE = 23,
    TAC_MESSAGE_INTEREST = 24,
    TAC_MESSAGE_MEMBER = 25,
    TAC_MESSAGE_MEDIA = 26,
    TAC_MESSAGE_RECEIPT = 27
} tac_message_type;

typedef enum tac_compression { TAC_COMPRESSION_NONE = 0, TAC_COMPRESSION_ZSTD = 1 } tac_compression;

/* "unknown" for a number that this build does not know. */
TAC_API const char *tac_message_type_name(tac_message_type type);

/* Whether a message from the server counts towards `received`, and so is sent again after a resume.
 * Types that this build does not know count. */
TAC_API bool tac_message_is_counted(tac_message_type type);

/* Whether it goes on a transport's latest-wins lane, where there is one. */
TAC_API bool tac_message_is_latest_wins(tac_message_type type);

/* X(constant, number, name) */
#define TAC_KEYS(X)                                    \
    X(TAC_KEY_TYPE, 0, "type")                         \
    X(TAC_KEY_TICK, 1, "tick")                         \
    X(TAC_KEY_CHECKSUM, 2, "checksum")                 \
    X(TAC_KEY_PROTOCOL, 3, "protocol")                 \
    X(TAC_KEY_PHYSICS_REVISION, 4, "physics_revision") \
    X(TAC_KEY_FEATURE_LEVEL, 5, "feature_level")       \
    X(TAC_KEY_ROOM, 6, "room")                         \
    X(TAC_KEY_MODE, 7, "mode")                         \
    X(TAC_KEY_ROLE, 8, "role")                         \
    X(TAC_KEY_KEY, 9, "key")                           \
    X(TAC_KEY_NAME, 10, "name")                        \
    X(TAC_KEY_COMPACT, 11, "compact")                  \
    X(TAC_KEY_SNAPSHOT_RATE, 12, "snapshot_rate")      \
    X(TAC_KEY_ISSUER, 13, "issuer")                    \
    X(TAC_KEY_NEXT_ID, 14, "next_id")                  \
    X(TAC_KEY_TICK_RATE, 15, "tick_rate")              \
    X(TAC_KEY_POSITION_BITS, 16, "position_bits")      \
    X(TAC_KEY_ROTATION_BITS, 17, "rotation_bits")      \
    X(TAC_KEY_MAX_FRAME, 18, "max_frame")              \
    X(TAC_KEY_MESSAGE, 19, "message")                  \
    X(TAC_KEY_COMMAND, 20, "command")                  \
    X(TAC_KEY_SEQUENCE, 21, "sequence")                \
    X(TAC_KEY_EXPIRES, 22, "expires")                  \
    X(TAC_KEY_STATUS, 23, "status")                    \
    X(TAC_KEY_ID, 24, "id")                            \
    X(TAC_KEY_FIELD, 25, "field")                      \
    X(TAC_KEY_BASE, 26, "base")                        \
    X(TAC_KEY_VIEW, 27, "view")                        \
    X(TAC_KEY_REMOVED, 28, "removed")                  \
    X(TAC_KEY_BODIES, 29, "bodies")                    \
    X(TAC_KEY_POSES, 30, "poses")                      \
    X(TAC_KEY_DATA, 31, "data")                        \
    X(TAC_KEY_POSITION, 32, "position")                \
    X(TAC_KEY_ROTATION, 33, "rotation")                \
    X(TAC_KEY_ASLEEP, 34, "asleep")                    \
    X(TAC_KEY_SHAPES, 35, "shapes")                    \
    X(TAC_KEY_BODY, 36, "body")                        \
    X(TAC_KEY_VALUE, 37, "value")                      \
    X(TAC_KEY_EVENTS, 38, "events")                    \
    X(TAC_KEY_EVENT, 39, "event")                      \
    X(TAC_KEY_WORLD, 40, "world")                      \
    X(TAC_KEY_COMMANDS, 41, "commands")                \
    X(TAC_KEY_ECHO, 42, "echo")                        \
    X(TAC_KEY_STATE, 43, "state")                      \
    X(TAC_KEY_REASON, 44, "reason")                    \
    X(TAC_KEY_RETRY_AFTER, 45, "retry_after")          \
    X(TAC_KEY_TRIGGER, 46, "trigger")                  \
    X(TAC_KEY_TRIGGER_NAME, 47, "trigger_name")        \
    X(TAC_KEY_OTHER, 48, "other")                      \
    X(TAC_KEY_OTHER_NAME, 49, "other_name")            \
    X(TAC_KEY_SHAPE, 50, "shape")                      \
    X(TAC_KEY_OTHER_SHAPE, 51, "other_shape")          \
    X(TAC_KEY_POINT, 52, "point")                      \
    X(TAC_KEY_NORMAL, 53, "normal")                    \
    X(TAC_KEY_IMPULSE, 54, "impulse")                  \
    X(TAC_KEY_SPEED, 55, "speed")                      \
    X(TAC_KEY_QUERY, 56, "query")                      \
    X(TAC_KEY_QUERIES, 57, "queries")                  \
    X(TAC_KEY_RESULTS, 58, "results")                  \
    X(TAC_KEY_FOUND, 59, "found")                      \
    X(TAC_KEY_HITS, 60, "hits")                        \
    X(TAC_KEY_DISTANCE, 61, "distance")                \
    X(TAC_KEY_DEPTH, 62, "depth")                      \
    X(TAC_KEY_TRIANGLE, 63, "triangle")                \
    X(TAC_KEY_MATERIAL, 64, "material")                \
    X(TAC_KEY_INPUTS, 65, "inputs")                    \
    X(TAC_KEY_LEAD, 66, "lead")                        \
    X(TAC_KEY_RECEIVED, 67, "received")                \
    X(TAC_KEY_INPUT_SEQUENCE, 68, "input_sequence")    \
    X(TAC_KEY_AXES, 69, "axes")                        \
    X(TAC_KEY_BUTTONS, 70, "buttons")                  \
    X(TAC_KEY_PAYLOAD, 71, "payload")                  \
    X(TAC_KEY_TO, 72, "to")                            \
    X(TAC_KEY_ACCESS, 73, "access")                    \
    X(TAC_KEY_TOKEN, 74, "token")                      \
    X(TAC_KEY_RESUMABLE, 75, "resumable")              \
    X(TAC_KEY_RESUME, 76, "resume")                    \
    X(TAC_KEY_SECRET, 77, "secret")                    \
    X(TAC_KEY_ATTEMPT, 78, "attempt")                  \
    X(TAC_KEY_FRESH, 79, "fresh")                      \
    X(TAC_KEY_COMPRESSION, 80, "compression")          \
    X(TAC_KEY_SIZE, 81, "size")                        \
    X(TAC_KEY_HISTORY, 82, "history")                  \
    X(TAC_KEY_BUDGET, 83, "budget")                    \
    X(TAC_KEY_CODING, 84, "coding")                    \
    X(TAC_KEY_RADIUS, 85, "radius")                    \
    X(TAC_KEY_HALF_EXTENTS, 86, "half_extents")        \
    X(TAC_KEY_REVISION, 87, "revision")                \
    X(TAC_KEY_QUERY_COUNT, 88, "query_count")          \
    X(TAC_KEY_RESUME_TIMEOUT, 89, "resume_timeout")    \
    X(TAC_KEY_INPUT_TIMEOUT, 90, "input_timeout")      \
    X(TAC_KEY_JOINT, 91, "joint")                      \
    X(TAC_KEY_JOINT_NAME, 92, "joint_name")            \
    X(TAC_KEY_SEEN, 93, "seen")                        \
    X(TAC_KEY_SNAPSHOTS, 94, "snapshots")              \
    X(TAC_KEY_CODED, 95, "coded")                      \
    X(TAC_KEY_PARTIAL, 96, "partial")                  \
    X(TAC_KEY_TELEPORTS, 97, "teleports")              \
    X(TAC_KEY_JOINTS, 98, "joints")                    \
    X(TAC_KEY_INTEREST, 99, "interest")                \
    X(TAC_KEY_FOLLOW, 100, "follow")                   \
    X(TAC_KEY_CENTRE, 101, "centre")                   \
    X(TAC_KEY_LOW, 102, "low")                         \
    X(TAC_KEY_HIGH, 103, "high")                       \
    X(TAC_KEY_BODY_A, 104, "body_a")                   \
    X(TAC_KEY_BODY_B, 105, "body_b")                   \
    X(TAC_KEY_ANCHOR_A, 106, "anchor_a")               \
    X(TAC_KEY_ANCHOR_B, 107, "anchor_b")               \
    X(TAC_KEY_PRESENCE, 108, "presence")               \
    X(TAC_KEY_HELD, 109, "held")                       \
    X(TAC_KEY_NONCE, 110, "nonce")                     \
    X(TAC_KEY_JOINT_VIEW, 111, "joint_view")           \
    X(TAC_KEY_MEDIA_RATE, 112, "media_rate")           \
    X(TAC_KEY_EPOCH, 113, "epoch")                     \
    X(TAC_KEY_AFRESH, 114, "afresh")

typedef enum tac_key {
#define TAC_KEY_CONSTANT(constant, number, name) constant = (number),
    TAC_KEYS(TAC_KEY_CONSTANT)
#undef TAC_KEY_CONSTANT
} tac_key;

TAC_API const char *tac_key_name(tac_key key);
TAC_API void tac_key_pack(tac_buffer *out, tac_spelling spelling, tac_key key);
TAC_API void tac_pack_vector(tac_buffer *out, tac_spelling spelling, tac_vec3 vector);

/* NULL if the map lacks the key or its value is nil. */
TAC_API const tac_node *tac_key_find(const tac_node *map, tac_spelling spelling, tac_key key);

/* The simple fields of every message. Those that its type lacks, and absent ones, are zero. */
typedef struct tac_message {
    tac_message_type type;
    tac_spelling spelling;
    uint64_t tick, checksum;
    uint64_t protocol, revision, features, snapshot_rate;
    uint64_t issuer, next_id, tick_rate, position_bits, rotation_bits, max_frame;
    uint64_t sequence, expires, id, base, view, echo, retry_after;
    tac_mode mode;
    tac_role role;
    tac_status status;
    tac_room_state state;
    tac_reason reason;
    bool compact;
    const char *room, *key, *name, *field;
    const char *text; /* "message" on the wire */
    size_t size;      /* of a message that was read, in bytes */
    tac_node map;     /* likewise: for its lists, commands and bytes */

    const char *token, *resume, *secret;
    bool resumable, fresh, history;
    tac_compression compression;
    uint64_t world_size; /* "size" on the wire */
    uint64_t received, attempt, query_count, resume_timeout, input_timeout;
    uint64_t input_sequence, buttons;
    int64_t lead; /* microseconds */
    uint64_t body, to;
    tac_access access;
    tac_presence_state presence;
    tac_bytes payload; /* points into the frame or the arena */
    uint64_t budget, coding, seen;
    bool has_interest; /* "interest" on the wire */
    tac_vec3 position, half_extents;
    tac_fixed radius;
    uint64_t held; /* milliseconds */
    uint64_t joint_view;
    const char *nonce;
    uint64_t media_rate;
    uint64_t epoch;
} tac_message;

/* Parses a frame into `arena`. A type that this build does not know is TAC_MESSAGE_UNKNOWN and no error.
 * On failure, the fields before the bad one are set. */
TAC_API tac_status tac_message_read(const void *bytes, size_t size, tac_arena *arena, tac_message *message,
                                    tac_error *error);

static inline const tac_node *tac_message_find(const tac_message *message, tac_key key)
{
    return tac_key_find(&message->map, message->spelling, key);
}

/* Refuses a message with a key that is not among `keys`, of which there are eight at most. A field that the
 * server skipped, such as a tick, could change what the sender means. */
TAC_API tac_status tac_message_check_keys(const tac_message *message, const tac_key *keys, size_t count,
                                          tac_error *error);

/* Appends a whole frame, length first. */
TAC_API void tac_message_write(tac_buffer *out, const tac_message *message);

/* The same in two halves: between them the caller appends `more` keys with their values. */
TAC_API size_t tac_message_begin(tac_buffer *out, const tac_message *message, uint32_t more);
TAC_API void tac_message_end(tac_buffer *out, size_t begun);

/* ---- Frames on a stream ---- */

enum { TAC_FRAME_HEADER_SIZE = 4 };

/* Starts zeroed. It copies only a frame that arrives in pieces, and only as they arrive. */
typedef struct tac_framer {
    uint8_t header[TAC_FRAME_HEADER_SIZE];
    size_t header_size;
    tac_buffer pieces;
} tac_framer;

/* Takes bytes off the front of `input`, up to the end of one frame. `frame->bytes` stays NULL if that
 * has not come yet, and otherwise lasts until the next call. Fails with TAC_ERROR_LIMIT on a length past
 * `limit`, and with TAC_ERROR_DAMAGED on HTTP or an empty frame; the stream is then of no more use. */
TAC_API tac_status tac_framer_next(tac_framer *framer, tac_bytes *input, uint64_t limit, tac_bytes *frame,
                                   tac_error *error);
TAC_API void tac_framer_free(tac_framer *framer);

/* The server's limits. None of them alters a recorded tick; those of the world are in tac_settings. */
#pragma once

#include <tactus/error.h>

/* New limits go last.
 * X(member, flag, unit, default, least, most, help) */
/* clang-format off */
#define TAC_LIMITS(X) \
    X(command_rate, "--command-rate", COUNT, 1000, 1, 1000000, \
      "Commands and queries a second from a player; a large one counts once for each item or KiB.") \
    X(command_burst, "--command-burst", COUNT, 2000, 1, 1000000, "Commands from a player at once.") \
    X(max_ahead, "--max-ahead", MILLISECONDS, 10000, 0, 86400000, \
      "How far ahead a player may ask for a tick.") \
    X(max_player_bodies, "--max-player-bodies", COUNT, 1024, 0, 1 << 24, "Living bodies of one player.") \
    X(max_player_queue, "--max-player-queue", BYTES, 16 << 20, 1024, INT64_C(1) << 40, \
      "Memory held by a player's waiting commands and unread answers.") \
    X(max_backend_queue, "--max-backend-queue", BYTES, 1 << 30, 1024, INT64_C(1) << 40, \
      "Memory held by a backend's waiting commands and unread answers.") \
    X(max_join_frame, "--max-join-frame", BYTES, 4 << 10, 64, 1 << 30, "A frame before the join.") \
    X(max_player_frame, "--max-player-frame", BYTES, 1 << 20, 64, 1 << 30, "A frame from a player.") \
    X(max_backend_frame, "--max-backend-frame", BYTES, 256 << 20, 64, 1 << 30, "A frame from a backend.") \
    X(max_depth, "--max-depth", COUNT, 32, 1, 32, "Lists and maps inside one another in a frame.") \
    X(max_send_queue, "--max-send-queue", BYTES, 8 << 20, 1024, INT64_C(1) << 40, \
      "Unsent bytes for a client, apart from answers, its state or snapshot and one large message.") \
    X(max_send_delay, "--max-send-delay", MILLISECONDS, 10000, 1, 86400000, \
      "How long a message may wait for a client to read.") \
    X(handshake_timeout, "--handshake-timeout", MILLISECONDS, 5000, 1, 86400000, "Time to join.") \
    X(silence_timeout, "--silence-timeout", MILLISECONDS, 15000, 1, 86400000, \
      "How long a client may send nothing.") \
    X(max_connections, "--max-connections", COUNT, 10000, 1, 1000000, "Connections to the process.") \
    X(max_room_clients, "--max-room-clients", COUNT, 1024, 1, 1000000, "Clients in a room.") \
    X(max_catch_up, "--max-catch-up", COUNT, 4, 0, 1000000, "Overdue ticks that run in a row.") \
    X(max_debt, "--max-debt", MILLISECONDS, 250, 1, 86400000, \
      "How late a tick may be before the lost time is written off.") \
    X(log_rate, "--log-rate", COUNT, 20, 1, 100000, \
      "Log lines a second that clients and scenes can cause, in bursts of ten seconds' worth.") \
    X(max_player_query_work, "--max-player-query-work", COUNT, 1000000, 1, 1000000000, \
      "Boxes and triangles that a player's queries of one tick may look at.") \
    X(max_backend_query_work, "--max-backend-query-work", COUNT, 16000000, 1, 1000000000, \
      "The same for a backend.") \
    X(max_query_hits, "--max-query-hits", COUNT, 8192, 1, 1000000, \
      "Hits sent to a client for its queries of one tick; past it, each query gets only its first.") \
    X(resume_timeout, "--resume-timeout", MILLISECONDS, 120000, 0, 86400000, \
      "How long a session waits for its client to resume; 0 lets none resume.") \
    X(max_backlog, "--max-backlog", BYTES, 8 << 20, 1024, INT64_C(1) << 40, \
      "Unconfirmed messages kept for a client that may resume, apart from its state.") \
    X(input_timeout, "--input-timeout", MILLISECONDS, 500, 1, 86400000, \
      "How long inputs are held after their sender's last input message.") \
    X(max_player_inputs, "--max-player-inputs", COUNT, 16, 0, 1024, \
      "Bodies for which a player holds input at once; a backend may have 1,024.") \
    X(message_rate, "--message-rate", COUNT, 100, 1, 500000, \
      "Game messages a second from a player, in bursts of twice that; each KiB counts as one.") \
    X(max_rewind, "--max-rewind", MILLISECONDS, 1000, 0, 60000, "How old a tick a query may ask of.") \
    X(max_history_bodies, "--max-history-bodies", COUNT, 131072, 1, 1 << 30, \
      "Bodies in all the recent ticks that a room keeps; a larger world keeps fewer ticks.") \
    X(udp_handshake_rate, "--udp-handshake-rate", COUNT, 200, 1, 200000, \
      "UDP handshakes a second from one host, in bursts of five seconds' worth.") \
    X(max_api_connections, "--max-api-connections", COUNT, 256, 1, 100000, \
      "Connections to the HTTP API, event streams included.") \
    X(max_api_body, "--max-api-body", BYTES, 64 << 20, 1024, 1 << 30, \
      "A scene, saved world, command or query that is sent to the HTTP API.") \
    X(api_timeout, "--api-timeout", MILLISECONDS, 30000, 1, 300000, "How long a request waits for its room.") \
    X(max_idempotency_keys, "--max-idempotency-keys", COUNT, 4096, 1, 100000, \
      "Commands of the HTTP API whose outcome a room remembers; as many more may wait for their ticks.") \
    X(max_event_backlog, "--max-event-backlog", BYTES, 1 << 20, 1024, 1 << 30, \
      "A room's recent events, kept for streams that fall behind or reconnect.") \
    X(max_rooms, "--max-rooms", COUNT, 1024, 1, 1000000, "Rooms in the process, loaded or not.") \
    X(drain_timeout, "--drain-timeout", MILLISECONDS, 0, 0, 86400000, \
      "How long SIGTERM waits for the players to leave.")
/* clang-format on */

typedef struct tac_limits {
    uint32_t size;
#define TAC_LIMIT_MEMBER(member, flag, unit, initial, least, most, help) uint64_t member;
    TAC_LIMITS(TAC_LIMIT_MEMBER)
#undef TAC_LIMIT_MEMBER
} tac_limits;

static inline tac_limits tac_limits_default(void)
{
#define TAC_LIMIT_INITIAL(member, flag, unit, initial, least, most, help) (initial),
    tac_limits limits = {sizeof limits, TAC_LIMITS(TAC_LIMIT_INITIAL)};
#undef TAC_LIMIT_INITIAL
    return limits;
}

/* The words that a server and its clients share. The numbers appear on the wire, and are never reused. */
#pragma once

#include <tactus/base.h>

#define TAC_DEFAULT_PORT 7777
#define TAC_DEFAULT_ROOM "default"

typedef enum tac_mode { TAC_MODE_SNAPSHOTS = 0, TAC_MODE_LOCKSTEP = 1 } tac_mode;
typedef enum tac_role { TAC_ROLE_PLAYER = 0, TAC_ROLE_BACKEND = 1, TAC_ROLE_SPECTATOR = 2 } tac_role;

/* What a backend lets a player do with a body that it did not spawn. Each includes the one before. */
typedef enum tac_access { TAC_ACCESS_NONE = 0, TAC_ACCESS_INPUT = 1, TAC_ACCESS_COMMANDS = 2 } tac_access;

typedef enum tac_presence_state {
    TAC_MEMBER_HERE = 0,
    TAC_MEMBER_AWAY = 1,
    TAC_MEMBER_LEFT = 2
} tac_presence_state;

typedef enum tac_room_state {
    TAC_ROOM_RUNNING = 0,
    TAC_ROOM_SLOW = 1,
    TAC_ROOM_PAUSED = 2,
    TAC_ROOM_HALTED = 3
} tac_room_state;

typedef enum tac_reason {
    TAC_REASON_NONE = 0, /* there was no goodbye */
    TAC_REASON_LEFT = 1,
    TAC_REASON_STOPPING = 2,
    TAC_REASON_BAD_FRAME = 3,
    TAC_REASON_TOO_LARGE = 4,
    TAC_REASON_VERSION = 5,
    TAC_REASON_FORBIDDEN = 6,
    TAC_REASON_NO_ROOM = 7,
    TAC_REASON_FULL = 8,
    TAC_REASON_UNREADY = 9,
    TAC_REASON_TIMEOUT = 10,
    TAC_REASON_TOO_SLOW = 11,
    TAC_REASON_REPLACED = 12,
    TAC_REASON_NO_SESSION = 13,
    TAC_REASON_RESTARTING = 14,
    TAC_REASON_KICKED = 15,
    TAC_REASON_CLOSED = 16
} tac_reason;

/* "unknown" for a number that this build does not know. */
TAC_API const char *tac_mode_name(tac_mode mode);
TAC_API const char *tac_role_name(tac_role role);
TAC_API const char *tac_room_state_name(tac_room_state state);
TAC_API const char *tac_reason_name(tac_reason reason);

typedef struct tac_bytes {
    const uint8_t *bytes;
    size_t size;
} tac_bytes;

/* Whom a game message is for, if not for one issuer. */
#define TAC_SAY_TO_BACKENDS UINT32_C(0)
#define TAC_SAY_TO_ALL UINT32_MAX

/* A session's secret is this many hexadecimal digits. */
enum { TAC_SECRET_LENGTH = 32 };

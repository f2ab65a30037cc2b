/* How a call says no. */
#pragma once

#include <tactus/base.h>

/* X(constant, number, name). Numbers and names appear on the wire and in replays and never change. */
#define TAC_STATUSES(X)                                                                          \
    X(TAC_OK, 0, "ok")                                                                           \
    X(TAC_ERROR_INVALID, 1, "invalid")       /* a field is missing, unknown or out of range */   \
    X(TAC_ERROR_NOT_FOUND, 2, "not_found")   /* no such object, or it has gone */                \
    X(TAC_ERROR_TAKEN, 3, "taken")           /* the name or id belongs to a living object */     \
    X(TAC_ERROR_WRONG_TYPE, 4, "wrong_type") /* such as a force on a static body */              \
    X(TAC_ERROR_LIMIT, 5, "limit")           /* a configured limit would be passed */            \
    X(TAC_ERROR_MEMORY, 6, "memory")         /* the allocator failed; nothing was changed */     \
    X(TAC_ERROR_DAMAGED, 7, "damaged")       /* stored or received bytes do not hold together */ \
    X(TAC_ERROR_VERSION, 8, "version")       /* made by a later release or another revision */   \
    X(TAC_ERROR_FORBIDDEN, 9, "forbidden")   /* the sender may not do this */                    \
    X(TAC_ERROR_EXPIRED, 10, "expired")      /* the command could not run before its expiry */   \
    X(TAC_ERROR_DESYNC, 11, "desync")        /* two checksums of one tick differ */              \
    X(TAC_ERROR_SYSTEM, 12, "system")        /* a file or socket failed */

typedef enum tac_status {
#define TAC_STATUS_CONSTANT(constant, number, name) constant = (number),
    TAC_STATUSES(TAC_STATUS_CONSTANT)
#undef TAC_STATUS_CONSTANT
} tac_status;

/* Every function that takes one also takes NULL. Both texts are UTF-8 with no control characters. */
typedef struct tac_error {
    tac_status status;
    char field[124];   /* the place, such as "commands[2].shapes[0].radius"; may be empty */
    char message[384]; /* the cause and the way out */
} tac_error;

TAC_API const char *tac_status_name(tac_status status);

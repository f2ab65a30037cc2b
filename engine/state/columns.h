/* How the rows of the state table are written. */
#pragma once

#include "commands/limits.h"
#include "state/table.h"

#define COLUMN(record, number, member, storage, ...)                                                \
    {                                                                                               \
#member, number, TAC_AS_##storage, offsetof(record, member), sizeof(((record *)0)->member), \
            __VA_ARGS__                                                                             \
    }
#define EITHER_WAY(limit) -(limit), (limit)
#define AN_ID 1, (int64_t)TAC_MAX_ID
#define AN_ID_OR_NONE 0, (int64_t)TAC_MAX_ID
#define A_COUNT 0, UINT32_MAX
#define A_TICK 0, INT64_MAX / 2
#define A_HASH INT64_MIN, INT64_MAX
#define ANY_NAME 1, TAC_NAME_SIZE - 1
#define A_ROTATION EITHER_WAY(TAC_ONE + TAC_ONE / 1024)

/* A body's origin and its shapes' offsets can each be a full range, turned any way. */
#define ANYWHERE EITHER_WAY(8 * TAC_MAX_POSITION)

/* For the smallest reach of all, at the top speed. */
#define A_SPIN EITHER_WAY(TAC_WHOLE(6000000))

/* Settings are held to their ranges by the command table. */
#define A_SETTING EITHER_WAY(TAC_HUGE)

#define LANE(limit, bits) EITHER_WAY((INT64_C(limit) << (bits)) + 16)

/* Of a kind of row that belongs to a body of one type. */
#define ONLY_OF(type) .of_body = true, .barred_types = 7 & ~(1 << (type))

/* The start of a tac_kind whose struct is tac_KIND_state, and whose fields are in an array named KIND. */
#define KIND(kind, durable_, text_count_, key_count_)                                                      \
    .name = #kind, .durable = (durable_), .size = sizeof(tac_##kind##_state), .text_count = (text_count_), \
    .key_count = (key_count_), .field_count = TAC_COUNT_OF(kind), .fields = (kind)

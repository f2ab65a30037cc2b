/* The bytes of a datagram. */
#pragma once

#include <string.h>

#include <tactus/internal/link.h>

enum { TAC_UDP_VERSION = 1 };

typedef enum tac_datagram_type {
    TAC_DATAGRAM_HELLO = 1,
    TAC_DATAGRAM_COOKIE,
    TAC_DATAGRAM_WELCOME,
    TAC_DATAGRAM_TO_SERVER,
    TAC_DATAGRAM_TO_CLIENT
} tac_datagram_type;

/* The types that name a stream take two numbers. */
typedef enum tac_part_type {
    TAC_PART_ACK = 1,
    TAC_PART_PING,
    TAC_PART_CLOSE,
    TAC_PART_CHALLENGE,
    TAC_PART_RESPONSE,
    TAC_PART_WINDOW = 6,
    TAC_PART_SEGMENT = 8,
    TAC_PART_MESSAGE = 10,
    TAC_PART_PIECE,
    TAC_PART_REPAIR
} tac_part_type;

/* The second carries the latest-wins messages that are too large to leave to luck. */
enum { TAC_STREAM_RELIABLE, TAC_STREAM_LARGE, TAC_STREAM_COUNT };

enum {
    TAC_CONNECTION_SIZE = 8,
    TAC_NUMBER_SIZE = 4,
    TAC_TAG_SIZE = 16,
    TAC_COOKIE_SIZE = 16,
    TAC_CHALLENGE_SIZE = 8,
    TAC_HELLO_SIZE = 128,
    TAC_WELCOME_SIZE = 1 + 2 * TAC_UDP_KEY_SIZE + TAC_TAG_SIZE,
    TAC_SEGMENT_SIZE = 1140, /* the most in a segment, message or piece */
    TAC_PART_OVERHEAD = 10,  /* the most that goes before those bytes */
    TAC_MOST_PIECES = 4,
    TAC_FIRST_WINDOW = 32 /* segments */
};

enum { TAC_UDP_MS = 1000, TAC_UDP_SECOND = 1000000 };
#define TAC_UDP_NEVER UINT64_MAX

static inline uint64_t tac_least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t tac_most(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline void tac_store_big_endian(uint8_t *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * (size - 1 - i));
}

static inline uint64_t tac_load_big_endian(const uint8_t *at, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | at[i];
    return value;
}

/* Its user looks at the room before writing a part. */
typedef struct tac_pen {
    uint8_t *at, *end;
} tac_pen;

static inline size_t tac_pen_room(const tac_pen *pen)
{
    return (size_t)(pen->end - pen->at);
}

static inline void tac_pen_number(tac_pen *pen, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *pen->at++ = (uint8_t)(value | 0x80);
    *pen->at++ = (uint8_t)value;
}

static inline void tac_pen_bytes(tac_pen *pen, const uint8_t *bytes, size_t size)
{
    memcpy(pen->at, bytes, size);
    pen->at += size;
}

static inline void tac_pen_counted(tac_pen *pen, const uint8_t *bytes, size_t size)
{
    tac_pen_number(pen, size);
    tac_pen_bytes(pen, bytes, size);
}

/* Once it has failed it stays so, and gives zeros and empty runs. */
typedef struct tac_cursor {
    tac_bytes rest;
    bool failed;
} tac_cursor;

static inline tac_bytes tac_cursor_bytes(tac_cursor *cursor, uint64_t size)
{
    cursor->failed |= size > cursor->rest.size;
    tac_bytes taken = {cursor->rest.bytes, cursor->failed ? 0 : (size_t)size};
    cursor->rest = (tac_bytes){taken.bytes + taken.size, cursor->rest.size - taken.size};
    return taken;
}

/* Below 2^35. */
static inline uint64_t tac_cursor_number(tac_cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 35; shift += 7) {
        tac_bytes next = tac_cursor_bytes(cursor, 1);
        if (cursor->failed)
            break;
        value |= (uint64_t)(*next.bytes & 0x7F) << shift;
        if (*next.bytes < 0x80)
            return value;
    }
    cursor->failed = true;
    return 0;
}

static inline tac_bytes tac_cursor_counted(tac_cursor *cursor)
{
    uint64_t size = tac_cursor_number(cursor);
    cursor->failed |= size > TAC_SEGMENT_SIZE;
    return tac_cursor_bytes(cursor, size);
}

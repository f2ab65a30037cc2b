/* Messages written as JSON, and a stream of frames read back. */
#pragma once

#include "protocol/support.h"

#include <tactus/internal/revision.h>
#include <tactus/internal/wire.h>

#define PRINTS(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Pieces of JSON. */
#define QUOTED(number) #number
#define TEXT_OF(number) QUOTED(number)
#define AS_BACKEND ", 'role': 'backend'"
#define IN_LOCKSTEP                                       \
    ", 'mode': 'lockstep', 'physics_revision': " TEXT_OF( \
        TAC_PHYSICS_REVISION) ", 'feature_level': " TEXT_OF(TAC_FEATURE_LEVEL)
#define BALL "'shapes': [{'type': 'sphere', 'radius': 0.5}]"
#define GROUND "{'op': 'spawn', 'name': 'ground', 'type': 'static', 'shapes': [{'type': 'plane'}]}"

/* Appends the frame of a message in JSON. A key made of digits becomes a number. */
void append_frame(tac_buffer *out, const char *json);

/* Starts zeroed. Messages that it hands out last until it is freed. */
typedef struct transcript {
    tac_buffer bytes; /* append to it */
    size_t read;
    uint64_t played; /* by which it numbers lockstep ticks, as a client must */
    tac_arena arena;
} transcript;

/* Skips to the next message of a type, and returns false if no whole one is left. */
bool find_message(transcript *heard, tac_message_type type, tac_message *message);
void free_transcript(transcript *heard);

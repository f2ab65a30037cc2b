#pragma once

#include <tactus/internal/wire.h>

/* Feeds a stream to one peer of a fresh server, a piece each tick, and appends what it is sent to
 * `replies`. A lockstep and a snapshot client watch, and it aborts if either is harmed. */
void converse(tac_bytes stream, tac_buffer *replies);

/* A whole world on its way to lockstep clients. It is saved and compressed off the tick, while a promised
 * packet holds its place in their outboxes. */
#pragma once

#include "base/packet.h"
#include "query/history.h"

typedef struct tac_keyframe {
    tac_message_type type; /* state or evidence */
    tac_compression compression;
    tac_still *still;
    tac_buffer slots; /* of inputs, packed */
    tac_packet *packet;
    tac_buffer frame; /* the worker's result */
} tac_keyframe;

typedef TAC_LIST(tac_keyframe) tac_keyframes;

/* The promised packet, which all who ask for the same share. NULL if memory ran out. `still` may be NULL. */
tac_packet *tac_keyframes_order(tac_keyframes *orders, tac_message_type type, tac_compression compression,
                                tac_still *still, const tac_buffer *slots);

/* On any thread. */
void tac_keyframes_encode(tac_keyframes *orders);

/* Keeps each promise, and empties the list. */
void tac_keyframes_deliver(tac_keyframes *orders);

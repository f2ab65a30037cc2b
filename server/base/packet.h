#pragma once

#include <tactus/internal/wire.h>

enum { TAC_SPELLINGS = 2 };

/* One or more encoded frames, shared by all who are sent them. Only one thread at a time may touch it. */
typedef struct tac_packet {
    size_t references;
    tac_buffer frame;
    bool promised; /* it holds the place of one frame that is still being encoded */
    bool is_answer;
} tac_packet;

/* Takes over the buffer. All three return NULL if memory ran out, which the calls below accept. */
tac_packet *tac_packet_adopt(tac_buffer *frame);
tac_packet *tac_packet_of(const tac_message *message);
tac_packet *tac_packet_promise(void);

/* Takes over the buffer, even one that has failed. */
void tac_packet_fulfil(tac_packet *packet, tac_buffer *frame);

tac_packet *tac_packet_share(tac_packet *packet);
void tac_packet_release(tac_packet *packet);

/* The size, with its length, of the frame that starts at `offset`; 0 if there is none yet. */
size_t tac_packet_frame_size(const tac_packet *packet, size_t offset);

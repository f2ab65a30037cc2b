#pragma once

#include <tactus/wire.h>

/* One encoded frame, shared by all who are sent it. Only one thread at a time may touch it. */
typedef struct tac_packet {
    size_t references;
    tac_buffer frame;
} tac_packet;

/* Takes over the buffer. Both return NULL if memory ran out, which the calls below accept. */
tac_packet *tac_packet_adopt(tac_buffer *frame);
tac_packet *tac_packet_of(const tac_message *message);

tac_packet *tac_packet_share(tac_packet *packet);
void tac_packet_release(tac_packet *packet);

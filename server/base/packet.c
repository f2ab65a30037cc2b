#include "base/packet.h"

#include <stdlib.h>

tac_packet *tac_packet_adopt(tac_buffer *frame)
{
    tac_packet *packet = frame->failed ? NULL : malloc(sizeof *packet);
    if (packet)
        *packet = (tac_packet){.references = 1, .frame = *frame};
    else
        tac_buffer_free(frame);
    *frame = (tac_buffer){0};
    return packet;
}

tac_packet *tac_packet_of(const tac_message *message)
{
    tac_buffer frame = {0};
    tac_message_write(&frame, message);
    tac_packet *packet = tac_packet_adopt(&frame);
    if (packet)
        packet->is_answer = message->type == TAC_MESSAGE_ANSWER;
    return packet;
}

tac_packet *tac_packet_promise(void)
{
    tac_packet *packet = tac_packet_adopt(&(tac_buffer){0});
    if (packet)
        packet->promised = true;
    return packet;
}

void tac_packet_fulfil(tac_packet *packet, tac_buffer *frame)
{
    if (packet && !frame->failed)
        packet->frame = *frame;
    else
        tac_buffer_free(frame);
    if (packet)
        packet->promised = false;
    *frame = (tac_buffer){0};
}

size_t tac_packet_frame_size(const tac_packet *packet, size_t offset)
{
    if (offset >= packet->frame.size)
        return 0;
    size_t length = 0;
    for (size_t i = 0; i < TAC_FRAME_HEADER_SIZE; i++)
        length = length << 8 | packet->frame.bytes[offset + i];
    return TAC_FRAME_HEADER_SIZE + length;
}

tac_packet *tac_packet_share(tac_packet *packet)
{
    if (packet)
        packet->references++;
    return packet;
}

void tac_packet_release(tac_packet *packet)
{
    if (!packet || --packet->references > 0)
        return;
    tac_buffer_free(&packet->frame);
    free(packet);
}

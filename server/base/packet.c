#include "base/packet.h"

#include <stdlib.h>

tac_packet *tac_packet_adopt(tac_buffer *frame)
{
    tac_packet *packet = frame->failed ? NULL : malloc(sizeof *packet);
    if (packet)
        *packet = (tac_packet){1, *frame};
    else
        tac_buffer_free(frame);
    *frame = (tac_buffer){0};
    return packet;
}

tac_packet *tac_packet_of(const tac_message *message)
{
    tac_buffer frame = {0};
    tac_message_write(&frame, message);
    return tac_packet_adopt(&frame);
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

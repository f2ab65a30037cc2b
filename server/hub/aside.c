#include "hub/aside.h"

#include <stdlib.h>

bool tac_peer_put_aside(tac_peer *peer, tac_bytes frame, tac_buffer *gathered)
{
    tac_hub *hub = peer->hub;
    bool is_large = hub->least_aside > 0 && frame.size >= hub->least_aside;
    tac_aside *aside = is_large ? malloc(sizeof *aside) : NULL;
    if (!aside)
        return false;
    *aside = (tac_aside){.peer = peer,
                         .may_command = peer->member && peer->member->role != TAC_ROLE_SPECTATOR,
                         .reading.max_depth = hub->context.limits.max_depth};
    if (gathered && gathered->bytes == frame.bytes) {
        aside->frame = *gathered;
        aside->frame.size = frame.size;
        *gathered = (tac_buffer){0};
    } else {
        tac_buffer_append(&aside->frame, frame.bytes, frame.size);
    }
    if (aside->frame.failed) {
        free(aside);
        return false;
    }
    *(hub->asides ? &hub->last_aside->next : &hub->asides) = aside;
    hub->last_aside = peer->aside = aside;
    return true;
}

tac_aside *tac_hub_take_aside(tac_hub *hub)
{
    tac_aside *aside = hub->asides;
    if (aside)
        hub->asides = aside->next;
    return aside;
}

void tac_aside_read(tac_aside *aside)
{
    tac_reading *reading = &aside->reading;
    tac_read_frame(reading, (tac_bytes){aside->frame.bytes, aside->frame.size}, &aside->arena);
    if (aside->may_command && reading->fault.status == TAC_OK && reading->message.type == TAC_MESSAGE_COMMAND)
        tac_draft_command(&reading->draft, &reading->message);
}

void tac_aside_handle(tac_aside *aside)
{
    if (aside->peer->phase < TAC_PEER_DISMISSED)
        tac_peer_handle_reading(aside->peer, &aside->reading, true);
}

void tac_aside_discard(tac_aside *aside)
{
    tac_command_draft_free(&aside->reading.draft);
    tac_arena_free(&aside->arena);
    tac_buffer_free(&aside->frame);
}

void tac_aside_end(tac_aside *aside)
{
    tac_peer *peer = aside->peer;
    tac_buffer later = aside->later;
    free(aside);
    tac_peer_go_on(peer, &later);
    tac_buffer_free(&later);
}

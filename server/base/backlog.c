#include "base/backlog.h"

#include <stdlib.h>
#include <string.h>

/* What a small frame takes beyond its bytes: its place here, its packet and the allocator's share. */
enum { FRAME_OVERHEAD = 128 };

static void lose(tac_backlog *backlog, tac_cargo cargo, uint64_t number)
{
    uint64_t *lost = cargo == TAC_CARGO_NEWS ? &backlog->lost_news : &backlog->lost_world;
    if (number > *lost)
        *lost = number;
}

static void let_go(tac_backlog *backlog, const tac_kept_frame *frame)
{
    lose(backlog, frame->cargo, frame->number);
    backlog->weight -= frame->weight;
    if (frame->cargo != TAC_CARGO_NEWS)
        backlog->world_weight -= frame->weight;
    if (backlog->state && frame->packet == backlog->state &&
        frame->offset + tac_packet_frame_size(frame->packet, frame->offset) >= frame->packet->frame.size)
        backlog->state = NULL;
    tac_packet_release(frame->packet);
}

void tac_backlog_confirm(tac_backlog *backlog, uint64_t received)
{
    tac_kept_frame *frames = backlog->frames.items;
    while (backlog->first < backlog->frames.count && frames[backlog->first].number <= received)
        let_go(backlog, &frames[backlog->first++]);
    if (backlog->first > 0 && 2 * backlog->first >= backlog->frames.count) {
        backlog->frames.count -= backlog->first;
        memmove(frames, frames + backlog->first, backlog->frames.count * sizeof *frames);
        backlog->first = 0;
    }
}

void tac_backlog_free(tac_backlog *backlog)
{
    tac_backlog_confirm(backlog, UINT64_MAX);
    free(backlog->frames.items);
}

static void let_go_of_world(tac_backlog *backlog)
{
    tac_kept_frame *frames = backlog->frames.items;
    size_t kept = 0;
    for (size_t i = backlog->first; i < backlog->frames.count; i++)
        if (frames[i].cargo == TAC_CARGO_NEWS)
            frames[kept++] = frames[i];
        else
            let_go(backlog, &frames[i]);
    backlog->first = 0;
    backlog->frames.count = kept;
}

/* Only one state at a time goes free, or a client could pin any number by never confirming. */
static void weigh_earlier_state(tac_backlog *backlog)
{
    for (size_t i = backlog->first; backlog->state && i < backlog->frames.count; i++) {
        tac_kept_frame *frame = &backlog->frames.items[i];
        size_t size =
            frame->packet == backlog->state ? tac_packet_frame_size(frame->packet, frame->offset) : 0;
        frame->weight += size;
        backlog->weight += size;
        backlog->world_weight += size;
    }
}

void tac_backlog_add(tac_backlog *backlog, tac_packet *packet, size_t offset, tac_cargo cargo, uint64_t limit)
{
    tac_kept_frame frame = {packet, offset, ++backlog->sent, FRAME_OVERHEAD, cargo};
    if (!packet || !TAC_LIST_RESERVE(backlog->frames, 1)) {
        lose(backlog, cargo, frame.number);
        return;
    }
    if (cargo != TAC_CARGO_STATE) {
        frame.weight += tac_packet_frame_size(packet, offset);
    } else if (packet != backlog->state) {
        weigh_earlier_state(backlog);
        backlog->state = packet;
    }
    tac_packet_share(packet);
    backlog->frames.items[backlog->frames.count++] = frame;
    backlog->weight += frame.weight;
    backlog->world_weight += cargo == TAC_CARGO_NEWS ? 0 : frame.weight;

    /* Sifting looks at every frame, so it must free enough not to come round again soon. */
    if (backlog->weight > limit && backlog->world_weight > limit / 8)
        let_go_of_world(backlog);
    while (backlog->weight > limit)
        tac_backlog_confirm(backlog, backlog->frames.items[backlog->first].number);
}

uint64_t tac_backlog_keep_news(tac_backlog *backlog, uint64_t received)
{
    uint64_t before = received > backlog->lost_news ? received : backlog->lost_news;
    tac_backlog_confirm(backlog, before);
    let_go_of_world(backlog);
    backlog->sent = before;
    backlog->lost_world = 0;
    for (size_t i = 0; i < backlog->frames.count; i++)
        backlog->frames.items[i].number = ++backlog->sent;
    return before;
}

#include "base/outbox.h"

#include <stdlib.h>

static void drop_from(tac_outbox *outbox, size_t index)
{
    while (outbox->queue.count > index)
        tac_packet_release(outbox->queue.items[--outbox->queue.count].packet);
    tac_packet_release(outbox->snapshot.packet);
    tac_packet_release(outbox->pong);
    tac_packet_release(outbox->timing);
    tac_packet_release(outbox->media);
    outbox->snapshot.packet = outbox->pong = outbox->timing = outbox->media = NULL;
}

void tac_outbox_free(tac_outbox *outbox)
{
    drop_from(outbox, outbox->first);
    free(outbox->queue.items);
}

void tac_outbox_wake(const tac_outbox *outbox)
{
    if (outbox->link.wake)
        outbox->link.wake(outbox->link.context);
}

static bool is_taking(const tac_outbox *outbox)
{
    return outbox->link.wake && !outbox->fault;
}

static void add(tac_outbox *outbox, tac_outgoing item)
{
    if (!item.packet || !TAC_LIST_ADD(outbox->queue, item)) {
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
        return;
    }
    tac_packet_share(item.packet);
    if (item.tally)
        *item.tally += tac_packet_frame_size(item.packet, item.start);
    tac_outbox_wake(outbox);
}

/* The backlog takes each frame even when the connection no longer does. */
static void send_frames(tac_outbox *outbox, tac_packet *packet, tac_cargo cargo, bool bulk, uint64_t *tally)
{
    size_t start = 0;
    do {
        if (outbox->backlog && cargo != TAC_CARGO_PASSING)
            tac_backlog_add(outbox->backlog, packet, start, cargo, outbox->context->limits.max_backlog);
        if (is_taking(outbox))
            add(outbox, (tac_outgoing){packet, start, outbox->context->awake, bulk, tally});
        start += packet ? tac_packet_frame_size(packet, start) : 0;
    } while (packet && start < packet->frame.size);
}

/* One message at a time may be past the limit and not count, so that a tick with a large mesh does not drop
 * every client. */
static void put(tac_outbox *outbox, tac_packet *packet, tac_cargo cargo)
{
    uint64_t limit = outbox->context->limits.max_send_queue;
    if (!outbox->fault && outbox->counted >= limit)
        outbox->fault = TAC_OUTBOX_TOO_LARGE;
    bool outsize = packet && packet->frame.size > limit / 2 && outbox->outsize == 0;
    send_frames(outbox, packet, cargo, outsize, outsize ? &outbox->outsize : &outbox->counted);
}

void tac_outbox_put(tac_outbox *outbox, tac_packet *packet)
{
    put(outbox, packet, TAC_CARGO_NEWS);
}

void tac_outbox_put_world(tac_outbox *outbox, tac_packet *packet)
{
    put(outbox, packet, TAC_CARGO_WORLD);
}

void tac_outbox_put_state(tac_outbox *outbox, tac_packet *packet)
{
    send_frames(outbox, packet, TAC_CARGO_STATE, true, NULL);
}

void tac_outbox_put_backlog(tac_outbox *outbox)
{
    const tac_backlog *backlog = outbox->backlog;
    for (size_t i = backlog->first; i < backlog->frames.count && is_taking(outbox); i++) {
        const tac_kept_frame *frame = &backlog->frames.items[i];
        add(outbox, (tac_outgoing){frame->packet, frame->offset, outbox->context->awake, true, NULL});
    }
}

bool tac_outbox_holds_state(const tac_outbox *outbox)
{
    for (size_t i = outbox->first; i < outbox->queue.count; i++)
        if (outbox->queue.items[i].bulk)
            return true;
    return false;
}

void tac_outbox_put_snapshot(tac_outbox *outbox, tac_packet *packet)
{
    if (is_taking(outbox) && !packet)
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
    if (!is_taking(outbox))
        return;
    tac_outgoing *waiting = &outbox->snapshot;
    uint64_t since = waiting->packet ? waiting->queued_at : outbox->context->awake;
    tac_packet_release(waiting->packet);
    *waiting = (tac_outgoing){tac_packet_share(packet), 0, since, true, NULL};
    tac_outbox_wake(outbox);
}

void tac_outbox_give_media(tac_outbox *outbox, tac_packet *packet)
{
    if (is_taking(outbox) && !packet)
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
    if (!is_taking(outbox)) {
        tac_packet_release(packet);
        return;
    }
    outbox->media = packet;
    tac_outbox_wake(outbox);
}

void tac_outbox_say(tac_outbox *outbox, tac_message message)
{
    message.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&message);
    put(outbox, packet, tac_message_is_counted(message.type) ? TAC_CARGO_NEWS : TAC_CARGO_PASSING);
    tac_packet_release(packet);
}

void tac_outbox_say_latest(tac_outbox *outbox, tac_message message)
{
    if (outbox->latest_limit == 0) {
        tac_outbox_say(outbox, message);
        return;
    }
    message.spelling = outbox->spelling;
    tac_packet **waiting = message.type == TAC_MESSAGE_PONG ? &outbox->pong : &outbox->timing;
    tac_packet_release(*waiting);
    *waiting = tac_packet_of(&message);
    tac_outbox_wake(outbox);
}

void tac_outbox_answer(tac_outbox *outbox, tac_message answer)
{
    answer.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&answer);
    send_frames(outbox, packet, TAC_CARGO_NEWS, false, &outbox->answers);
    tac_packet_release(packet);
}

static void queue_snapshot(tac_outbox *outbox)
{
    tac_outgoing waiting = outbox->snapshot;
    outbox->snapshot.packet = NULL;
    if (waiting.packet)
        add(outbox, waiting);
    tac_packet_release(waiting.packet);
}

static void queue_media(tac_outbox *outbox)
{
    tac_packet *waiting = outbox->media;
    outbox->media = NULL;
    if (waiting)
        add(outbox, (tac_outgoing){waiting, 0, outbox->context->awake, false, NULL});
    tac_packet_release(waiting);
}

void tac_outbox_say_last(tac_outbox *outbox, tac_message message)
{
    if (outbox->fault)
        drop_from(outbox, outbox->first + (outbox->offset > 0));
    for (size_t i = outbox->first; i < outbox->queue.count; i++)
        if (outbox->queue.items[i].packet->frame.size == 0)
            drop_from(outbox, i);
    queue_snapshot(outbox);
    queue_media(outbox);
    message.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&message);
    add(outbox, (tac_outgoing){packet, 0, outbox->context->awake, false, NULL});
    tac_packet_release(packet);
}

static void finish_first(tac_outbox *outbox)
{
    tac_outgoing *items = outbox->queue.items;
    tac_outgoing done = items[outbox->first++];
    if (done.tally)
        *done.tally -= tac_packet_frame_size(done.packet, done.start);
    tac_packet_release(done.packet);
    outbox->offset = 0;
    if (2 * outbox->first >= outbox->queue.count) {
        outbox->queue.count -= outbox->first;
        memmove(items, items + outbox->first, outbox->queue.count * sizeof *items);
        outbox->first = 0;
    }
}

static bool streams_snapshot(const tac_outbox *outbox)
{
    const tac_packet *packet = outbox->snapshot.packet;
    return packet && packet->frame.size - TAC_FRAME_HEADER_SIZE > outbox->latest_limit;
}

/* Appends part of the next frame, leaving out its first `skipped` bytes. Returns whether that ends it. */
static bool take_part(tac_outbox *outbox, tac_buffer *out, size_t *most, size_t skipped)
{
    if (outbox->first == outbox->queue.count && streams_snapshot(outbox))
        queue_snapshot(outbox);
    if (outbox->first == outbox->queue.count)
        queue_media(outbox);
    if (outbox->first == outbox->queue.count)
        return false;
    const tac_outgoing *item = &outbox->queue.items[outbox->first];
    size_t whole = tac_packet_frame_size(item->packet, item->start);
    if (whole == 0)
        return false;
    if (outbox->offset == 0)
        outbox->offset = skipped;
    size_t size = whole - outbox->offset < *most ? whole - outbox->offset : *most;
    tac_buffer_append(out, item->packet->frame.bytes + item->start + outbox->offset, size);
    outbox->offset += size;
    *most -= size;
    if (item->bulk)
        outbox->bulk_moved_at = outbox->context->awake;
    if (outbox->offset < whole)
        return false;
    finish_first(outbox);
    return true;
}

void tac_outbox_take(tac_outbox *outbox, tac_buffer *out, size_t most)
{
    while (most > 0 && take_part(outbox, out, &most, 0))
        continue;
}

bool tac_outbox_take_message(tac_outbox *outbox, tac_buffer *out, size_t most)
{
    return most > 0 && take_part(outbox, out, &most, TAC_FRAME_HEADER_SIZE);
}

/* It has come to a promised packet, or to one whose promise was broken for want of memory. */
static bool is_blocked(const tac_outbox *outbox)
{
    return outbox->first < outbox->queue.count && outbox->queue.items[outbox->first].packet->frame.size == 0;
}

static bool has_none_but_media(const tac_outbox *outbox)
{
    return outbox->first == outbox->queue.count && !streams_snapshot(outbox);
}

bool tac_outbox_is_empty(const tac_outbox *outbox)
{
    return is_blocked(outbox) || (has_none_but_media(outbox) && !outbox->media);
}

bool tac_outbox_take_latest(tac_outbox *outbox, tac_buffer *out)
{
    tac_packet **waiting = outbox->pong ? &outbox->pong : &outbox->timing;
    if (!*waiting && !streams_snapshot(outbox))
        waiting = &outbox->snapshot.packet;
    if (!*waiting)
        return false;
    const tac_buffer *frame = &(*waiting)->frame;
    tac_buffer_append(out, frame->bytes + TAC_FRAME_HEADER_SIZE, frame->size - TAC_FRAME_HEADER_SIZE);
    tac_packet_release(*waiting);
    *waiting = NULL;
    return true;
}

/* A client that is still working through a large state is not behind, however long that takes. */
tac_outbox_fault tac_outbox_check(tac_outbox *outbox)
{
    if (is_blocked(outbox) && !outbox->queue.items[outbox->first].packet->promised)
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
    if (is_blocked(outbox))
        outbox->bulk_moved_at = outbox->context->awake;
    if (outbox->fault || is_blocked(outbox) || has_none_but_media(outbox))
        return outbox->fault;
    bool queued = outbox->first < outbox->queue.count;
    uint64_t since = queued ? outbox->queue.items[outbox->first].queued_at : outbox->snapshot.queued_at;
    if (since < outbox->bulk_moved_at)
        since = outbox->bulk_moved_at;
    if (outbox->context->awake - since > outbox->context->limits.max_send_delay * TAC_MILLISECOND)
        outbox->fault = TAC_OUTBOX_TOO_OLD;
    return outbox->fault;
}

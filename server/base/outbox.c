#include "base/outbox.h"

#include <stdlib.h>

static void drop_from(tac_outbox *outbox, size_t index)
{
    while (outbox->queue.count > index)
        tac_packet_release(outbox->queue.items[--outbox->queue.count].packet);
    tac_packet_release(outbox->snapshot.packet);
    tac_packet_release(outbox->pong);
    tac_packet_release(outbox->timing);
    outbox->snapshot.packet = outbox->pong = outbox->timing = NULL;
}

void tac_outbox_free(tac_outbox *outbox)
{
    drop_from(outbox, outbox->first);
    free(outbox->queue.items);
}

static void add(tac_outbox *outbox, tac_outgoing item)
{
    if (!item.packet || !TAC_LIST_ADD(outbox->queue, item)) {
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
        return;
    }
    tac_packet_share(item.packet);
    if (item.tally)
        *item.tally += item.packet->frame.size;
    outbox->link.wake(outbox->link.context);
}

/* One message at a time may be past the limit and not count, so that a tick with a large mesh does not drop
 * every client. */
void tac_outbox_put(tac_outbox *outbox, tac_packet *packet)
{
    uint64_t limit = outbox->context->limits.max_send_queue;
    if (!outbox->fault && outbox->counted >= limit)
        outbox->fault = TAC_OUTBOX_TOO_LARGE;
    if (outbox->fault)
        return;
    bool outsize = packet && packet->frame.size > limit / 2 && outbox->outsize == 0;
    uint64_t *tally = outsize ? &outbox->outsize : &outbox->counted;
    add(outbox, (tac_outgoing){packet, outbox->context->awake, outsize, tally});
}

void tac_outbox_put_state(tac_outbox *outbox, tac_packet *packet)
{
    if (!outbox->fault)
        add(outbox, (tac_outgoing){packet, outbox->context->awake, true, NULL});
}

void tac_outbox_put_snapshot(tac_outbox *outbox, tac_packet *packet)
{
    if (!outbox->fault && !packet)
        outbox->fault = TAC_OUTBOX_NO_MEMORY;
    if (outbox->fault)
        return;
    tac_outgoing *waiting = &outbox->snapshot;
    uint64_t since = waiting->packet ? waiting->queued_at : outbox->context->awake;
    tac_packet_release(waiting->packet);
    *waiting = (tac_outgoing){tac_packet_share(packet), since, true, NULL};
    outbox->link.wake(outbox->link.context);
}

void tac_outbox_say(tac_outbox *outbox, tac_message message)
{
    message.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&message);
    tac_outbox_put(outbox, packet);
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
    outbox->link.wake(outbox->link.context);
}

void tac_outbox_answer(tac_outbox *outbox, tac_message answer)
{
    if (outbox->fault)
        return;
    answer.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&answer);
    add(outbox, (tac_outgoing){packet, outbox->context->awake, false, &outbox->answers});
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

void tac_outbox_say_last(tac_outbox *outbox, tac_message message)
{
    if (outbox->fault)
        drop_from(outbox, outbox->first + (outbox->offset > 0));
    queue_snapshot(outbox);
    message.spelling = outbox->spelling;
    tac_packet *packet = tac_packet_of(&message);
    add(outbox, (tac_outgoing){packet, outbox->context->awake, false, NULL});
    tac_packet_release(packet);
}

static void finish_first(tac_outbox *outbox)
{
    tac_outgoing *items = outbox->queue.items;
    tac_outgoing done = items[outbox->first++];
    if (done.tally)
        *done.tally -= done.packet->frame.size;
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
        return false;
    const tac_outgoing *item = &outbox->queue.items[outbox->first];
    const tac_buffer *frame = &item->packet->frame;
    if (outbox->offset == 0)
        outbox->offset = skipped;
    size_t size = frame->size - outbox->offset < *most ? frame->size - outbox->offset : *most;
    tac_buffer_append(out, frame->bytes + outbox->offset, size);
    outbox->offset += size;
    *most -= size;
    if (item->bulk)
        outbox->bulk_moved_at = outbox->context->awake;
    if (outbox->offset < frame->size)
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

bool tac_outbox_is_empty(const tac_outbox *outbox)
{
    return outbox->first == outbox->queue.count && !streams_snapshot(outbox);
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
    if (outbox->fault || tac_outbox_is_empty(outbox))
        return outbox->fault;
    bool queued = outbox->first < outbox->queue.count;
    uint64_t since = queued ? outbox->queue.items[outbox->first].queued_at : outbox->snapshot.queued_at;
    if (since < outbox->bulk_moved_at)
        since = outbox->bulk_moved_at;
    if (outbox->context->awake - since > outbox->context->limits.max_send_delay * TAC_MILLISECOND)
        outbox->fault = TAC_OUTBOX_TOO_OLD;
    return outbox->fault;
}

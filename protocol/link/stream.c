#include "link/stream.h"

#include <stdlib.h>

/* However much room the receiver offers. About 9 MB. */
enum { MOST_UNACKNOWLEDGED = 8192 };

static void free_segments(tac_ring *segments)
{
    for (uint64_t number = segments->first; number < segments->end; number++)
        free(tac_segment_at(segments, number)->bytes);
    free(segments->items);
}

static bool keep(tac_ring *segments, uint64_t number, const uint8_t *bytes, size_t size)
{
    uint8_t *copy = malloc(size);
    tac_segment *segment = copy ? tac_ring_reach(segments, number, sizeof *segment) : NULL;
    if (!segment) {
        free(copy);
        return false;
    }
    *segment = (tac_segment){.bytes = memcpy(copy, bytes, size), .size = (uint16_t)size};
    return true;
}

static tac_segment *find(const tac_ring *segments, uint64_t number)
{
    tac_segment *segment = tac_ring_has(segments, number) ? tac_segment_at(segments, number) : NULL;
    return segment && segment->bytes ? segment : NULL;
}

void tac_outflow_free(tac_outflow *outflow)
{
    free_segments(&outflow->segments);
}

bool tac_outflow_has_room(const tac_outflow *outflow)
{
    return outflow->segments.end < tac_least(outflow->limit, outflow->segments.first + MOST_UNACKNOWLEDGED);
}

bool tac_outflow_add(tac_outflow *outflow, const uint8_t *bytes, size_t size)
{
    return keep(&outflow->segments, outflow->segments.end, bytes, size);
}

static void clear_loss(tac_outflow *outflow, tac_segment *segment)
{
    outflow->lost_count -= segment->lost;
    segment->lost = false;
}

void tac_outflow_acknowledge(tac_outflow *outflow, uint64_t number)
{
    tac_ring *segments = &outflow->segments;
    tac_segment *segment = find(segments, number);
    if (!segment)
        return;
    clear_loss(outflow, segment);
    free(segment->bytes);
    segment->bytes = NULL;
    while (segments->first < segments->end && !find(segments, segments->first))
        segments->first++;
}

void tac_outflow_lose(tac_outflow *outflow, uint64_t number, uint64_t datagram)
{
    tac_segment *segment = find(&outflow->segments, number);
    if (!segment || segment->lost || segment->datagram != datagram)
        return;
    segment->lost = true;
    outflow->lost_from = outflow->lost_count++ == 0 ? number : tac_least(outflow->lost_from, number);
}

bool tac_outflow_find_lost(tac_outflow *outflow, uint64_t *number)
{
    if (outflow->lost_count == 0)
        return false;
    *number = tac_most(outflow->lost_from, outflow->segments.first);
    while (!tac_segment_at(&outflow->segments, *number)->lost)
        ++*number;
    outflow->lost_from = *number;
    return true;
}

void tac_outflow_sent(tac_outflow *outflow, uint64_t number, uint64_t datagram, uint64_t now)
{
    tac_segment *segment = tac_segment_at(&outflow->segments, number);
    clear_loss(outflow, segment);
    segment->datagram = (uint32_t)datagram;
    segment->sent_at = now;
}

void tac_inflow_free(tac_inflow *inflow)
{
    free_segments(&inflow->segments);
    for (size_t i = 0; i < TAC_REPAIR_REACH; i++)
        free(inflow->read[i].bytes);
}

uint64_t tac_inflow_limit(const tac_inflow *inflow)
{
    return inflow->segments.first + inflow->window;
}

bool tac_inflow_put(tac_inflow *inflow, uint64_t number, tac_bytes bytes)
{
    if (number < inflow->complete || find(&inflow->segments, number))
        return true;
    if (!keep(&inflow->segments, number, bytes.bytes, bytes.size))
        return false;
    while (find(&inflow->segments, inflow->complete))
        inflow->complete++;
    return true;
}

tac_bytes tac_inflow_read(tac_inflow *inflow)
{
    if (inflow->segments.first == inflow->complete)
        return (tac_bytes){NULL, 0};
    tac_segment *segment = &inflow->read[inflow->segments.first % TAC_REPAIR_REACH];
    free(segment->bytes);
    *segment = *tac_segment_at(&inflow->segments, inflow->segments.first++);
    return (tac_bytes){segment->bytes, segment->size};
}

const tac_segment *tac_inflow_recall(const tac_inflow *inflow, uint64_t number)
{
    uint64_t unread = inflow->segments.first;
    if (number >= unread)
        return find(&inflow->segments, number);
    return unread - number <= TAC_REPAIR_REACH ? &inflow->read[number % TAC_REPAIR_REACH] : NULL;
}

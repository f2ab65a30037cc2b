#include "room/inbox.h"

#include <stdlib.h>

void tac_inbox_free(tac_inbox *inbox)
{
    tac_requests_clear(&inbox->heap);
    free(inbox->heap.items);
    free(inbox->arrivals.items);
}

uint64_t tac_inbox_due_tick(const tac_request *request)
{
    return request->status == TAC_OK && !request->hurried ? request->asked : 0;
}

static void sift_up(tac_request **heap, size_t at)
{
    tac_request *moving = heap[at];
    for (; at > 0 && tac_inbox_due_tick(moving) < tac_inbox_due_tick(heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = moving;
}

bool tac_inbox_reserve(tac_inbox *inbox, size_t more)
{
    return TAC_LIST_RESERVE(inbox->heap, more) && TAC_LIST_RESERVE(inbox->arrivals, more);
}

void tac_inbox_add(tac_inbox *inbox, tac_request *request)
{
    inbox->arrivals.items[inbox->arrivals.count++] = request;
    inbox->heap.items[inbox->heap.count] = request;
    sift_up(inbox->heap.items, inbox->heap.count++);
}

static void remove_top(tac_requests *heap)
{
    tac_request **items = heap->items;
    tac_request *moving = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        if (child + 1 < heap->count &&
            tac_inbox_due_tick(items[child + 1]) < tac_inbox_due_tick(items[child]))
            child++;
        if (tac_inbox_due_tick(moving) <= tac_inbox_due_tick(items[child]))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = moving;
}

/* An issuer joins first and leaves last. */
static int stage_of(const tac_request *request)
{
    return (request->kind == TAC_REQUEST_LEAVE) - (request->kind == TAC_REQUEST_JOIN);
}

static int compare_running_order(const void *first, const void *second)
{
    const tac_request *a = *(const tac_request *const *)first;
    const tac_request *b = *(const tac_request *const *)second;
    if ((a->role == TAC_ROLE_BACKEND) != (b->role == TAC_ROLE_BACKEND))
        return a->role == TAC_ROLE_BACKEND ? -1 : 1;
    if (a->issuer != b->issuer)
        return a->issuer < b->issuer ? -1 : 1;
    if (stage_of(a) != stage_of(b))
        return stage_of(a) - stage_of(b);
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

void tac_inbox_take_due(tac_inbox *inbox, uint64_t tick, tac_requests *due)
{
    tac_requests *heap = &inbox->heap;
    size_t first = due->count;
    inbox->arrivals.count = 0;
    if (!TAC_LIST_RESERVE(*due, heap->count))
        return;
    while (heap->count > 0 && tac_inbox_due_tick(heap->items[0]) <= tick) {
        due->items[due->count++] = heap->items[0];
        remove_top(heap);
    }
    if (due->count > first)
        qsort(due->items + first, due->count - first, sizeof(tac_request_pointer), compare_running_order);
}

void tac_inbox_hurry(tac_inbox *inbox, uint32_t issuer, uint64_t tick)
{
    for (size_t i = 0; i < inbox->heap.count; i++) {
        tac_request *request = inbox->heap.items[i];
        if (request->issuer == issuer && request->asked <= tick) {
            request->hurried = true;
            sift_up(inbox->heap.items, i);
        }
    }
}

void tac_inbox_cancel_later(tac_inbox *inbox, uint32_t issuer, uint64_t tick, const tac_error *cause)
{
    for (size_t i = 0; i < inbox->heap.count; i++) {
        tac_request *request = inbox->heap.items[i];
        if (request->issuer == issuer && tac_inbox_due_tick(request) > tick) {
            tac_request_refuse(request, cause);
            sift_up(inbox->heap.items, i);
        }
    }
}

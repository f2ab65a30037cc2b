/* Matching a recovered room's requests with their outcomes, so that each runs once and is answered. */
#include <stdlib.h>

#include "recover/past.h"

/* In all. A client may also skip numbers, and there is no end to those. */
enum { MOST_GAPS = 1 << 16 };

static int compare_outcomes(const void *first, const void *second)
{
    const tac_past_outcome *a = first, *b = second;
    if (a->issuer != b->issuer)
        return a->issuer < b->issuer ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void sort_outcomes(tac_past *past)
{
    if (past->outcomes.count > 0)
        qsort(past->outcomes.items, past->outcomes.count, sizeof *past->outcomes.items, compare_outcomes);
}

static tac_past_outcome key_of(const tac_request *request)
{
    return (tac_past_outcome){.issuer = request->issuer,
                              .sequence =
                                  request->kind == TAC_REQUEST_LEAVE ? TAC_PAST_LEAVE : request->sequence};
}

static int compare_requests(const void *first, const void *second)
{
    const tac_past_outcome a = key_of(*(const tac_request *const *)first),
                           b = key_of(*(const tac_request *const *)second);
    return compare_outcomes(&a, &b);
}

/* One may have been noted twice. Those that stay get an outcome that is no answer, to close their gap. */
static void drop_finished_requests(tac_past *past)
{
    tac_requests *requests = &past->requests;
    size_t finished = past->outcomes.count, kept = 0;
    if (requests->count > 0)
        qsort((void *)requests->items, requests->count, sizeof(tac_request_pointer), compare_requests);
    for (size_t i = 0; i < requests->count; i++) {
        tac_request *request = requests->items[i];
        const tac_past_outcome key = key_of(request);
        if (request->kind == TAC_REQUEST_RETURN ||
            (kept > 0 && compare_requests((void *)&requests->items[kept - 1], (void *)&request) == 0) ||
            bsearch(&key, past->outcomes.items, finished, sizeof key, compare_outcomes)) {
            tac_request_destroy(request);
            continue;
        }
        requests->items[kept++] = request;
        past->outcomes.items[past->outcomes.count++] = key;
    }
    requests->count = kept;
}

/* The only requests that leave no trace are those that were turned away at once. */
static bool answer_gaps(tac_past *past, uint64_t tick)
{
    tac_past_outcome gap = {.is_answer = true,
                            .status = TAC_ERROR_LIMIT,
                            .tick = tick,
                            .text = "it was turned away before the server restarted"};
    size_t known = past->outcomes.count;
    for (size_t i = 0; i < known; i++) {
        const tac_past_outcome outcome = past->outcomes.items[i];
        tac_past_member *member = tac_past_find_member(past, outcome.issuer);
        if (!member || member->has_left || outcome.sequence <= member->noted_sequence ||
            outcome.sequence > member->sequence)
            continue;
        gap.issuer = outcome.issuer;
        for (gap.sequence = member->noted_sequence + 1;
             gap.sequence < outcome.sequence && past->outcomes.count < known + MOST_GAPS; gap.sequence++)
            if (!TAC_LIST_ADD(past->outcomes, gap))
                return false;
        member->noted_sequence = outcome.sequence;
    }
    return true;
}

tac_status tac_past_reckon(tac_past *past, uint64_t tick, tac_error *error)
{
    if (!TAC_LIST_RESERVE(past->outcomes, past->requests.count + 1))
        return tac_out_of_memory(error);
    sort_outcomes(past);
    drop_finished_requests(past);
    sort_outcomes(past);
    if (!answer_gaps(past, tick))
        return tac_out_of_memory(error);
    sort_outcomes(past);
    return TAC_OK;
}

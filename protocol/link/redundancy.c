/* When to send a repair. */
#include "link/draft.h"

/* Repairs go while the stream and they together stay within the budget, in bytes a second. */
enum { BUDGET = 8000, BUDGET_DEPTH = 250 * TAC_UDP_MS, LOSSY_FOR = 30 * TAC_UDP_SECOND };

/* While segments flow, each earns a share of a repair: so many times the share that is lost. */
enum { WHOLE = 1 << 16, REPAIRS_A_LOSS = 10, LEAST_SHARE = WHOLE / 3, LOSS_MEMORY = 256 };

/* When they stop, the last are each put in so many repairs. */
enum { LAST_REPAIRS = 2, LEAST_GAP = 4 * TAC_UDP_MS, LONGEST_GAP = 25 * TAC_UDP_MS };

void tac_redundancy_spend(tac_udp_link *link, size_t size, uint64_t now)
{
    uint64_t spent = tac_most(link->redundancy.spent_until, now) + (uint64_t)size * TAC_UDP_SECOND / BUDGET;
    link->redundancy.spent_until = tac_least(spent, now + 2 * (uint64_t)BUDGET_DEPTH);
}

void tac_redundancy_learn(tac_udp_link *link, bool lost, uint64_t now)
{
    tac_redundancy *plan = &link->redundancy;
    plan->loss = (plan->loss * (LOSS_MEMORY - 1) + (lost ? WHOLE : 0)) / LOSS_MEMORY;
    if (lost)
        plan->lossy_until = now + LOSSY_FOR;
}

static bool can_be_repaired(const tac_segment *segment)
{
    return segment->bytes && segment->size <= TAC_LARGEST_REPAIRED;
}

/* Of the segments that may still be lost, but for those that have only just left. Returns whether any has
 * been in too few repairs. */
static bool choose_members(const tac_udp_draft *out, tac_repair *repair)
{
    const tac_ring *segments = &out->link->outflows[TAC_STREAM_RELIABLE].segments;
    bool wanted = false;
    repair->first = segments->end - tac_least(segments->end - segments->first, TAC_REPAIR_REACH);
    for (uint64_t number = repair->first; number < segments->end; number++) {
        const tac_segment *segment = tac_segment_at(segments, number);
        if (!can_be_repaired(segment))
            continue;
        wanted |= segment->repairs < LAST_REPAIRS;
        if (out->now >= segment->sent_at + LEAST_GAP)
            repair->members |= UINT64_C(1) << (number - repair->first);
    }
    return wanted;
}

static void write_repair(tac_udp_draft *out, tac_repair *repair)
{
    tac_udp_link *link = out->link;
    const tac_outflow *outflow = &link->outflows[TAC_STREAM_RELIABLE];
    uint8_t sum[TAC_LARGEST_SUM];
    if (repair->members == 0 || link->redundancy.spent_until > out->now + BUDGET_DEPTH)
        return;
    tac_repair_add_up(repair, outflow, sum);
    if (!tac_draft_fits(out, TAC_PART_OVERHEAD + repair->sum.size))
        return;
    tac_pen_number(&out->pen, TAC_PART_REPAIR);
    tac_pen_number(&out->pen, repair->first);
    tac_pen_number(&out->pen, repair->members);
    tac_pen_counted(&out->pen, sum, repair->sum.size);
    for (uint64_t i = 0; repair->members >> i != 0; i++) {
        tac_segment *segment = tac_segment_at(&outflow->segments, repair->first + i);
        if (repair->members >> i & 1 && segment->repairs < LAST_REPAIRS)
            segment->repairs++;
    }
    tac_redundancy_spend(link, repair->sum.size, out->now);
    link->counts.bytes_repeated += repair->sum.size;
}

void tac_redundancy_write(tac_udp_draft *out, bool riding, bool follows_news)
{
    tac_redundancy *plan = &out->link->redundancy;
    if (!riding && out->now < plan->due)
        return;
    plan->due = TAC_UDP_NEVER;
    tac_repair repair = {.datagram = out->link->flights.end};
    if (out->now >= plan->lossy_until || !choose_members(out, &repair))
        return;
    if (follows_news)
        plan->earned += (uint32_t)tac_least(tac_most(plan->loss * REPAIRS_A_LOSS, LEAST_SHARE), WHOLE);
    if (!follows_news || plan->earned >= WHOLE) {
        plan->earned %= WHOLE;
        write_repair(out, &repair);
    }
    plan->due = out->now + LONGEST_GAP;
}

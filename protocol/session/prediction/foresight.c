#include "session/prediction/foresight.h"

#include <stdlib.h>

void tac_foresight_free(tac_foresight *foresight)
{
    for (size_t i = 0; i < foresight->events.count; i++)
        tac_arena_free(&foresight->events.items[i].arena);
    free(foresight->events.items);
}

static bool is_same(const tac_event *a, const tac_event *b)
{
    return a->type == b->type && a->body == b->body && a->other == b->other && a->trigger == b->trigger &&
           a->joint == b->joint && a->shape == b->shape && a->other_shape == b->other_shape;
}

static uint32_t *bucket_of(tac_foresight *foresight, const tac_event *event)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = ((event->body * golden) ^ event->other ^ event->trigger ^ event->joint) * golden;
    return &foresight->buckets[(hash >> 40) % TAC_FORESIGHT_BUCKETS];
}

static void link_in(tac_foresight *foresight, size_t place)
{
    tac_foreseen *foreseen = &foresight->events.items[place];
    uint32_t *bucket = bucket_of(foresight, foreseen->event);
    foreseen->next = *bucket;
    *bucket = (uint32_t)place + 1;
}

/* The nearest in time. NULL if there is none within the tolerance. */
static tac_foreseen *find(tac_foresight *foresight, const tac_event *event, uint64_t tick, bool standing_too)
{
    tac_foreseen *best = NULL;
    uint64_t least = foresight->tolerance;
    for (uint32_t at = *bucket_of(foresight, event); at > 0; at = foresight->events.items[at - 1].next) {
        tac_foreseen *foreseen = &foresight->events.items[at - 1];
        uint64_t gap = foreseen->tick > tick ? foreseen->tick - tick : tick - foreseen->tick;
        if (foreseen->event && gap <= least && (standing_too || !foreseen->standing) &&
            is_same(foreseen->event, event)) {
            best = foreseen;
            least = gap;
        }
    }
    return best;
}

void tac_foresight_doubt_from(tac_foresight *foresight, uint64_t tick)
{
    for (size_t i = 0; i < foresight->events.count; i++)
        if (foresight->events.items[i].tick >= tick)
            foresight->events.items[i].standing = false;
}

static void tell(tac_foresight *foresight, const tac_foreseen *foreseen, tac_certainty certainty)
{
    tac_notices_add_event(foresight->notices,
                          (tac_told_event){foreseen->event, foreseen->tick, foreseen->number, certainty});
}

/* For want of memory an event goes unpredicted, and is still told when it is confirmed. */
static void add(tac_foresight *foresight, const tac_event *event, uint64_t tick)
{
    tac_foreseen foreseen = {.tick = tick, .number = ++foresight->last_number, .standing = true};
    foreseen.event = tac_event_copy(event, &foreseen.arena);
    if (!foreseen.event || !TAC_LIST_ADD(foresight->events, foreseen)) {
        tac_arena_free(&foreseen.arena);
        return;
    }
    link_in(foresight, foresight->events.count - 1);
    tell(foresight, &foreseen, TAC_PREDICTED);
}

void tac_foresight_predict(tac_foresight *foresight, const tac_world *world)
{
    uint64_t tick = tac_world_tick(world);
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        tac_foreseen *known = find(foresight, &event, tick, false);
        if (!known) {
            add(foresight, &event, tick);
            continue;
        }
        known->standing = true;
        known->tick = tick;
    }
}

uint64_t tac_foresight_confirm(tac_foresight *foresight, const tac_event *event, uint64_t tick)
{
    tac_foreseen *foreseen = find(foresight, event, tick, true);
    if (!foreseen)
        return 0;
    foreseen->event = NULL;
    return foreseen->number;
}

static void sweep(tac_foresight *foresight)
{
    memset(foresight->buckets, 0, sizeof foresight->buckets);
    size_t kept = 0;
    for (size_t i = 0; i < foresight->events.count; i++) {
        if (!foresight->events.items[i].event) {
            tac_arena_free(&foresight->events.items[i].arena);
            continue;
        }
        foresight->events.items[kept] = foresight->events.items[i];
        link_in(foresight, kept++);
    }
    foresight->events.count = kept;
}

void tac_foresight_judge(tac_foresight *foresight, uint64_t confirmed_tick, uint64_t predicted_tick)
{
    bool any_settled = false;
    for (size_t i = 0; i < foresight->events.count; i++) {
        tac_foreseen *foreseen = &foresight->events.items[i];
        if (foreseen->tick <= confirmed_tick)
            foreseen->standing = false;
        if (foreseen->event && !foreseen->standing &&
            foreseen->tick + foresight->tolerance <= predicted_tick) {
            tell(foresight, foreseen, TAC_WITHDRAWN);
            foreseen->event = NULL;
        }
        any_settled |= !foreseen->event;
    }
    if (any_settled)
        sweep(foresight);
}

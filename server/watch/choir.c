#include "watch/choir.h"

#include <stdlib.h>

enum {
    /* A base that is older makes snapshots larger. These bound what sharing costs a client. */
    MOST_LAG_MS = 300,
    MOST_ADDED_LAG_MS = 100,
    MOST_COMMON_LAG_MS = 2000,

    /* A newcomer makes a few snapshots about twice as large for all. */
    SECONDS_BETWEEN_NEWCOMERS = 3,
    FIRST_MS_ALONE = 500,
    MOST_MS_ALONE = 10000,
    MS_TO_FORGIVE = 30000,
    MOST_FOUNDED_AT_ONCE = 4
};

/* One turn's work. */
typedef struct rehearsal {
    tac_choirs *choirs;
    const tac_viewers *viewers;
    const tac_view *view;
    uint64_t tick, tick_rate;
} rehearsal;

void tac_choirs_free(tac_choirs *choirs)
{
    for (size_t i = 0; i < choirs->all.count; i++)
        tac_viewer_release(choirs->all.items[i].voice);
    free(choirs->all.items);
    free(choirs->acks.items);
}

/* The place of its first member from `place` on, or past the end. */
static size_t next_member(const rehearsal *now, const tac_choir *choir, size_t place)
{
    while (place < now->viewers->count && now->viewers->items[place]->choir != choir->number)
        place++;
    return place;
}

#define EACH_MEMBER(i, now, choir)                                           \
    for (size_t i = next_member(now, choir, 0); (i) < (now)->viewers->count; \
         (i) = next_member(now, choir, (i) + 1))

static void let_go(const tac_choir *choir, tac_viewer *member)
{
    tac_feed_copy(member->feed, choir->voice->feed);
    tac_feed_acknowledge(member->feed, member->ack.tick, member->ack.seen);
    member->choir = 0;
}

static bool is_due(const rehearsal *now, const tac_choir *choir)
{
    EACH_MEMBER (i, now, choir)
        if (now->viewers->items[i]->wants_snapshot)
            return true;
    return false;
}

static void gather_acks(const rehearsal *now, const tac_choir *choir)
{
    tac_choirs *choirs = now->choirs;
    choirs->acks.count = 0;
    EACH_MEMBER (i, now, choir)
        if (!TAC_LIST_ADD(choirs->acks, now->viewers->items[i]->ack))
            return;
    tac_feed_acknowledge_all(choir->voice->feed, choirs->acks.items, choirs->acks.count);
}

static uint64_t ticks_of(const rehearsal *now, uint64_t milliseconds)
{
    return milliseconds * now->tick_rate / 1000;
}

/* The snapshot that should have been acknowledged by `tick`, or 0. An ack tells of only so many ticks. */
static uint64_t overdue_at(const rehearsal *now, const tac_choir *choir, uint64_t tick)
{
    uint64_t lag = ticks_of(now, MOST_LAG_MS);
    lag = lag < TAC_SEEN_TICKS * 2 / 3 ? lag : TAC_SEEN_TICKS * 2 / 3;
    return tick > lag ? tac_feed_last_unacknowledged(choir->voice->feed, tick - lag) : 0;
}

/* If all are late, as when the server's own link stalls, parting them would help none and cost a coding each.
 * They are then judged by the promptest. */
static uint64_t find_overdue(const rehearsal *now, const tac_choir *choir)
{
    uint64_t overdue = overdue_at(now, choir, now->tick), promptest = 0;
    EACH_MEMBER (i, now, choir)
        if (now->viewers->items[i]->ack.tick > promptest)
            promptest = now->viewers->items[i]->ack.tick;
    bool all_are_late = promptest < overdue && now->tick - promptest <= ticks_of(now, MOST_COMMON_LAG_MS);
    return all_are_late ? overdue_at(now, choir, promptest) : overdue;
}

/* One lapse costs the server little. Only a client that keeps lagging is kept from costing the others. */
static void keep_apart(const rehearsal *now, tac_viewer *laggard)
{
    bool lags_again =
        laggard->alone_for > 0 && now->tick < laggard->alone_until + ticks_of(now, MS_TO_FORGIVE);
    uint64_t spell = lags_again ? 4 * laggard->alone_for : ticks_of(now, FIRST_MS_ALONE) + 1;
    laggard->alone_for = spell < ticks_of(now, MOST_MS_ALONE) ? spell : ticks_of(now, MOST_MS_ALONE);
    laggard->alone_until = now->tick + laggard->alone_for;
}

/* Returns how many members are left. */
static size_t shed_members(const rehearsal *now, const tac_choir *choir)
{
    bool due = choir->voice->wants_snapshot = is_due(now, choir);
    if (due)
        gather_acks(now, choir);
    uint64_t overdue = due ? find_overdue(now, choir) : 0;
    size_t left = 0;
    EACH_MEMBER (i, now, choir) {
        tac_viewer *member = now->viewers->items[i];
        bool lags = overdue > 0 && !tac_ack_covers(member->ack, overdue);
        if (lags)
            keep_apart(now, member);
        if (lags || member->wants_snapshot != due || tac_sight_is_narrowed(&member->sight))
            let_go(choir, member);
        else
            left++;
    }
    return left;
}

static void disband(const rehearsal *now, size_t place)
{
    tac_choirs *choirs = now->choirs;
    tac_choir *choir = &choirs->all.items[place];
    EACH_MEMBER (i, now, choir)
        let_go(choir, now->viewers->items[i]);
    tac_viewer_release(choir->voice);
    *choir = choirs->all.items[--choirs->all.count];
}

static bool is_free(const rehearsal *now, const tac_viewer *viewer)
{
    return viewer->choir == 0 && viewer->wants_snapshot && now->tick >= viewer->alone_until &&
           viewer->config.budget == 0 && !tac_sight_is_narrowed(&viewer->sight) &&
           tac_feed_base(viewer->feed, now->view) > 0;
}

static bool can_follow(const rehearsal *now, const tac_viewer *viewer, const tac_viewer *leader)
{
    return viewer != leader && is_free(now, viewer) && viewer->interval == leader->interval &&
           tac_feed_can_join(viewer->feed, leader->feed) &&
           tac_feed_base(viewer->feed, now->view) <=
               tac_feed_base(leader->feed, now->view) + ticks_of(now, MOST_ADDED_LAG_MS);
}

static void enrol(const tac_choir *choir, tac_viewer *viewer)
{
    viewer->choir = choir->number;
    tac_feed_restart(viewer->feed);
}

static void take_newcomers(const rehearsal *now, tac_choir *choir)
{
    bool has_newcomers = false;
    for (size_t i = 0; i < now->viewers->count; i++)
        if (can_follow(now, now->viewers->items[i], choir->voice)) {
            enrol(choir, now->viewers->items[i]);
            has_newcomers = true;
        }
    if (!has_newcomers)
        return;
    tac_feed_code_afresh(choir->voice->feed);
    choir->opens_at = now->tick + SECONDS_BETWEEN_NEWCOMERS * now->tick_rate;
}

static bool has_follower(const rehearsal *now, const tac_viewer *leader)
{
    for (size_t i = 0; i < now->viewers->count; i++)
        if (can_follow(now, now->viewers->items[i], leader))
            return true;
    return false;
}

/* The one with the oldest base, which the most can follow. NULL if there is none. */
static tac_viewer *choose_founder(const rehearsal *now)
{
    tac_viewer *founder = NULL;
    for (size_t i = 0; i < now->viewers->count; i++) {
        tac_viewer *viewer = now->viewers->items[i];
        if (is_free(now, viewer) && now->tick >= viewer->founds_from &&
            (!founder || tac_feed_base(viewer->feed, now->view) < tac_feed_base(founder->feed, now->view)))
            founder = viewer;
    }
    return founder;
}

static void found(const rehearsal *now, tac_viewer *founder)
{
    const tac_grants everything = tac_grants_of(0);
    tac_choirs *choirs = now->choirs;
    tac_viewer *voice =
        TAC_LIST_RESERVE(choirs->all, 1) ? tac_viewer_create(&founder->config, &everything) : NULL;
    if (!voice)
        return;
    tac_feed *empty = voice->feed;
    voice->feed = founder->feed;
    founder->feed = empty;
    voice->interval = founder->interval;
    voice->wants_snapshot = true;
    tac_choir *choir = &choirs->all.items[choirs->all.count++];
    *choir = (tac_choir){.number = ++choirs->last_number, .voice = voice};
    enrol(choir, founder);
    take_newcomers(now, choir);
    choir->opens_at = 0;
}

static bool is_open(const rehearsal *now, const tac_choir *choir)
{
    return choir->voice->wants_snapshot && now->tick >= choir->opens_at;
}

/* Clients who came while one was closed have founded another, and would cost a second coding for good. */
static bool could_join_another(const rehearsal *now, const tac_choir *choir)
{
    for (size_t i = 0; is_open(now, choir) && i < now->choirs->all.count; i++) {
        const tac_choir *other = &now->choirs->all.items[i];
        if (is_open(now, other) && can_follow(now, choir->voice, other->voice))
            return true;
    }
    return false;
}

/* One that nobody can follow waits a while, so that others get their turn. */
static void audition(const rehearsal *now)
{
    tac_choirs *choirs = now->choirs;
    for (size_t i = choirs->all.count; i-- > 0;)
        if (could_join_another(now, &choirs->all.items[i]))
            disband(now, i);
    for (size_t i = 0; i < choirs->all.count; i++)
        if (is_open(now, &choirs->all.items[i]))
            take_newcomers(now, &choirs->all.items[i]);
    for (int tries = 0; tries < MOST_FOUNDED_AT_ONCE; tries++) {
        tac_viewer *founder = choose_founder(now);
        if (!founder)
            return;
        if (has_follower(now, founder))
            found(now, founder);
        else
            founder->founds_from = (now->tick / now->tick_rate + 1) * now->tick_rate;
    }
}

static void sing(const rehearsal *now, const tac_choir *choir, const tac_scenery *scenery)
{
    tac_viewer *voice = choir->voice;
    tac_viewer_serve(voice,
                     &(tac_scenery){.world = scenery->world, .view = scenery->view, .loans = scenery->loans},
                     false);
    EACH_MEMBER (i, now, choir) {
        tac_viewer *member = now->viewers->items[i];
        member->wants_snapshot = false;
        member->made_snapshot = voice->made_snapshot;
        member->made_whole = voice->made_whole;
        member->made_geometry = voice->made_geometry;
        member->snapshot = tac_packet_share(voice->snapshot);
        member->geometry = tac_packet_share(voice->geometry);
    }
    tac_viewer_end_turn(voice);
}

void tac_choirs_serve(tac_choirs *choirs, const tac_viewers *viewers, const tac_scenery *scenery)
{
    tac_settings settings = {.size = sizeof settings};
    tac_world_settings(scenery->world, &settings);
    const rehearsal now = {choirs, viewers, scenery->view, tac_world_tick(scenery->world),
                           settings.tick_rate};
    for (size_t i = choirs->all.count; i-- > 0;)
        if (shed_members(&now, &choirs->all.items[i]) < 2)
            disband(&now, i);
    if (now.view)
        audition(&now);
    for (size_t i = 0; i < choirs->all.count; i++)
        if (choirs->all.items[i].voice->wants_snapshot)
            sing(&now, &choirs->all.items[i], scenery);
}

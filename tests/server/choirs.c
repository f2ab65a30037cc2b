/* Clients that share their snapshots, over links that lose and delay them. Each checks every view. */
#include "server/rig.h"

#include "snapshot/receive/replica.h"

enum { LISTENERS = 7, LONGEST_DELAY = 32 };

typedef struct listener {
    caller *c;
    uint32_t delay, loss_percent; /* the first is of its acks, in ticks */
    tac_replica replica;
    tac_ack acks[LONGEST_DELAY];
    uint64_t applied, afresh, shared;
} listener;

static uint64_t dice;

static uint32_t pick(uint32_t count)
{
    dice = dice * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(dice >> 33) % count;
}

/* Many of these are refused, for a name that is taken or gone. */
static void churn(caller *backend)
{
    uint32_t name = pick(16), choice = pick(40);
    if (choice < 3)
        command(backend, "{'op': 'spawn', 'name': '%u', 'position': [%u, 1, 0], " BALL "}", name, 3 * name);
    else if (choice == 3)
        command(backend,
                "{'op': 'spawn', 'name': '%u', 'position': [%u, 1, 0], 'shapes': [{'type': 'hull', 'points': "
                "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, %u]]}]}",
                name, 3 * name, 1 + pick(2));
    else if (choice < 6)
        command(backend, "{'op': 'despawn', 'body': '%u'}", name);
    else if (choice < 9)
        command(backend, "{'op': 'set_velocity', 'body': '%u', 'velocity': [0, %u, 0]}", name, pick(4));
    else if (choice < 12)
        command(backend, "{'op': 'set_pose', 'body': '%u', 'position': [%u, 0.5, %u]}", name, 3 * name,
                50 * pick(2));
    else if (choice < 15)
        command(backend, "{'op': 'set_data', 'body': '%u', 'key': 'k', 'value': %u}", name, pick(2));
}

static const tac_viewer *viewer_of(const rig *r, const listener *l)
{
    return tac_room_find_member(r->room, l->c->issuer)->watch.viewer;
}

static void listen_to_tick(const rig *r, listener *l)
{
    tac_message message;
    tac_error error;
    const size_t start = l->c->heard.read;
    while (hears(l->c, TAC_MESSAGE_GEOMETRY, &message))
        assert_ok(tac_shelf_add(&l->replica.shelf, &message, &error), &error);
    l->c->heard.read = start;
    while (hears(l->c, TAC_MESSAGE_SNAPSHOT, &message)) {
        if (pick(100) < l->loss_percent)
            continue;
        assert_true(tac_replica_is_ready_for(&l->replica, &message));
        assert_ok(tac_replica_apply(&l->replica, &message, &error), &error);
        l->applied++;
        l->afresh += tac_snapshot_flag(&message, TAC_KEY_AFRESH);
        l->shared += viewer_of(r, l)->choir != 0;
    }
    l->acks[r->room->tick % LONGEST_DELAY] = (tac_ack){l->replica.tick, l->replica.seen};
    const tac_ack due = l->acks[(r->room->tick + LONGEST_DELAY - l->delay) % LONGEST_DELAY];
    say(l->c, "{'type': 'ack', 'tick': %u, 'seen': %u}", (uint32_t)due.tick, (uint32_t)due.seen);
}

static void play(rig *r, caller *backend, listener *all, size_t count, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        churn(backend);
        say(backend, "{'type': 'ping'}");
        while (tac_room_begin_build(r->room)) {
            tac_room_build(r->room);
            tac_room_end_build(r->room);
        }
        run_ticks(r, 1);
        for (size_t i = 0; i < count; i++)
            listen_to_tick(r, &all[i]);
    }
}

static listener join_listener(rig *r, const char *fields, uint32_t delay, uint32_t loss_percent)
{
    return (listener){.c = join(r, fields),
                      .delay = delay,
                      .loss_percent = loss_percent,
                      .replica = {.precision = {TAC_POSITION_BITS, TAC_ROTATION_BITS}, .tick_rate = 60}};
}

#define CODED ", 'compact': true, 'coding': 1, 'snapshot_rate': 20"

static void prompt_clients_share_and_a_laggard_goes_alone(void **state)
{
    rig *r = *state;
    dice = 1;
    start(r, "{'commands': [" GROUND "]}");
    caller *backend = join(r, AS_BACKEND IN_LOCKSTEP);
    listener all[3] = {join_listener(r, CODED, 0, 0), join_listener(r, CODED, 4, 0),
                       join_listener(r, CODED, 2, 0)};
    play(r, backend, all, 3, 300);
    for (int i = 0; i < 3; i++) {
        assert_in_range(all[i].shared, 75, 100);
        assert_int_equal(viewer_of(r, &all[i])->choir, viewer_of(r, all)->choir);
    }
    assert_in_range(all[0].afresh, 1, 8);

    all[2].delay = 30;
    play(r, backend, all, 3, 40);
    assert_true(viewer_of(r, &all[0])->choir != 0 && viewer_of(r, &all[2])->choir == 0);
    say(all[1].c, "{'type': 'interest', 'centre': [0, 0, 0], 'radius': 2}");
    play(r, backend, all, 3, 4);
    assert_int_equal(r->room->simulation.studio.choirs.all.count, 0);
    assert_true(all[1].replica.bodies.count < all[0].replica.bodies.count);
    for (int i = 0; i < 3; i++)
        tac_replica_free(&all[i].replica);
}

/* Three prompt clients, who share by the time that it returns their backend. */
static caller *start_trio(rig *r, listener all[3])
{
    dice = 3;
    start(r, "{'commands': [" GROUND "]}");
    caller *backend = join(r, AS_BACKEND IN_LOCKSTEP);
    for (int i = 0; i < 3; i++)
        all[i] = join_listener(r, CODED, 0, 0);
    play(r, backend, all, 3, 300);
    return backend;
}

static void a_stall_that_all_suffer_parts_nobody_until_it_is_long(void **state)
{
    rig *r = *state;
    listener all[3];
    caller *backend = start_trio(r, all);
    const uint64_t choir = viewer_of(r, all)->choir;
    assert_int_not_equal(choir, 0);
    play(r, backend, all, 0, 90);
    play(r, backend, all, 3, 30);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(viewer_of(r, &all[i])->choir, choir);
        assert_true(all[i].replica.tick + 3 > r->room->tick);
    }
    play(r, backend, all, 0, 130);
    assert_int_equal(r->room->simulation.studio.choirs.all.count, 0);
    for (int i = 0; i < 3; i++)
        tac_replica_free(&all[i].replica);
}

static void a_laggard_is_kept_apart_for_longer_each_time(void **state)
{
    rig *r = *state;
    listener all[3];
    caller *backend = start_trio(r, all);
    const int spells[] = {30, 120, 480, 600};
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        play(r, backend, all, 3, 180);
        while (viewer_of(r, &all[2])->choir != 0)
            play(r, backend, all, 2, 1);
        int alone = 0;
        for (; viewer_of(r, &all[2])->choir == 0 && alone < 1000; alone++)
            play(r, backend, all, 3, 1);
        assert_in_range(alone, spells[i], spells[i] + 20);
    }
    for (int i = 0; i < 3; i++)
        tac_replica_free(&all[i].replica);
}

static void pairs_that_come_at_different_times_end_in_one_choir(void **state)
{
    enum { CLIENTS = 6 };
    rig *r = *state;
    dice = 2;
    start(r, "{'commands': [" GROUND "]}");
    caller *backend = join(r, AS_BACKEND IN_LOCKSTEP);
    const tac_choirs *choirs = &r->room->simulation.studio.choirs;
    listener all[CLIENTS];
    for (size_t count = 0; count < CLIENTS;) {
        all[count++] = join_listener(r, CODED, 1, 0);
        all[count++] = join_listener(r, CODED, 1, 0);
        play(r, backend, all, count, 30);
    }
    assert_int_equal(choirs->all.count, 2);
    play(r, backend, all, CLIENTS, 200);
    assert_int_equal(choirs->all.count, 1);
    for (listener *l = all; l < all + CLIENTS; l++) {
        assert_int_equal(viewer_of(r, l)->choir, choirs->all.items[0].number);
        tac_replica_free(&l->replica);
    }
}

static void every_view_holds_through_comings_losses_and_goings(void **state)
{
    static const char *const terms[] = {CODED, ", 'compact': true, 'coding': 1",
                                        ", 'compact': true, 'snapshot_rate': 12"};
    for (uint64_t seed = 0; seed < 12; seed++) {
        assert_int_equal(free_rig(state), 0);
        assert_int_equal(make_rig(state), 0);
        rig *r = *state;
        dice = seed;
        start(r, "{'commands': [" GROUND "]}");
        caller *backend = join(r, AS_BACKEND IN_LOCKSTEP);
        listener all[LISTENERS];
        for (size_t count = 0; count < LISTENERS;) {
            all[count++] = join_listener(r, terms[seed % 3], pick(8), pick(15));
            play(r, backend, all, count, (int)pick(200));
        }
        for (int change = 0; change < 8; change++) {
            listener *l = &all[pick(LISTENERS)];
            l->delay = pick(pick(2) ? 8 : LONGEST_DELAY);
            l->loss_percent = pick(pick(2) ? 10 : 70);
            say(all[pick(LISTENERS)].c,
                pick(2) ? "{'type': 'interest'}" : "{'type': 'interest', 'centre': [0, 0, 0], 'radius': 9}");
            play(r, backend, all, LISTENERS, 100);
        }
        uint64_t applied = 0, shared = 0;
        for (listener *l = all; l < all + LISTENERS; l++) {
            applied += l->applied;
            shared += l->shared;
            tac_replica_free(&l->replica);
        }
        assert_in_range(shared, applied / 10, applied - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(prompt_clients_share_and_a_laggard_goes_alone),
        RIG_TEST(a_stall_that_all_suffer_parts_nobody_until_it_is_long),
        RIG_TEST(a_laggard_is_kept_apart_for_longer_each_time),
        RIG_TEST(pairs_that_come_at_different_times_end_in_one_choir),
        RIG_TEST(every_view_holds_through_comings_losses_and_goings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

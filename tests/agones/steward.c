/* The steward against a model of Agones, in which the sidecar stores what it is asked some time later. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "agones/steward.h"

#define ROUND (500 * TAC_MILLISECOND)
enum { PATIENCE = 60, CAPACITY = 4 }; /* rounds, and rooms */

typedef struct cluster {
    tac_steward steward;
    tac_agones_load load;
    uint64_t now;

    tac_agones_state state;
    int64_t count, capacity;
    uint32_t allocations;

    /* In the sidecar. */
    tac_agones_verb asked;
    int64_t change, new_capacity; /* -1 for none */
    bool stopped;
} cluster;

static int64_t clamp(int64_t count, int64_t capacity)
{
    return count < 0 ? 0 : count > capacity ? capacity : count;
}

static void store(cluster *c)
{
    c->capacity = c->new_capacity < 0 ? c->capacity : c->new_capacity;
    c->count = clamp(c->count + c->change, c->capacity);
    if (c->asked == TAC_AGONES_ASK_READY)
        c->state = TAC_AGONES_READY;
    if (c->asked == TAC_AGONES_ASK_ALLOCATE)
        c->state = TAC_AGONES_ALLOCATED;
    if (c->asked == TAC_AGONES_ASK_SHUTDOWN)
        c->state = TAC_AGONES_SHUTDOWN;
    c->asked = TAC_AGONES_WAIT;
    c->change = 0;
    c->new_capacity = -1;
}

static tac_agones_step decide(cluster *c)
{
    c->now += ROUND;
    int64_t capacity = c->new_capacity < 0 ? c->capacity : c->new_capacity;
    tac_agones_record record = {.state = c->state,
                                .has_counter = true,
                                .stored_capacity = (uint64_t)c->capacity,
                                .capacity = (uint64_t)capacity,
                                .count = (uint64_t)clamp(c->count + c->change, capacity)};
    snprintf(record.last_allocated, sizeof record.last_allocated, "%u", c->allocations);
    return tac_steward_decide(&c->steward, &record, &c->load, c->now);
}

static void deliver(cluster *c, tac_agones_step step)
{
    if (step.verb == TAC_AGONES_MOVE_COUNT)
        c->change += step.amount;
    else if (step.verb == TAC_AGONES_SET_CAPACITY)
        c->new_capacity = step.amount;
    else if (step.verb == TAC_AGONES_STOP)
        c->stopped = true;
    else if (step.verb != TAC_AGONES_WAIT)
        c->asked = step.verb;
}

static void run(cluster *c, int rounds)
{
    for (; rounds > 0; rounds--) {
        deliver(c, decide(c));
        store(c);
    }
}

static bool allocate(cluster *c)
{
    if ((c->state != TAC_AGONES_READY && c->state != TAC_AGONES_ALLOCATED) || c->count >= c->capacity)
        return false;
    c->state = TAC_AGONES_ALLOCATED;
    c->count++;
    c->allocations++;
    return true;
}

static void end_room(cluster *c)
{
    c->load.rooms--;
    c->load.ended++;
}

static cluster unstarted(tac_agones_when_empty when_empty)
{
    return (cluster){.steward = {.patience = PATIENCE * ROUND, .when_empty = when_empty},
                     .load = {.most_rooms = 1024, .is_ready = true},
                     .capacity = CAPACITY,
                     .new_capacity = -1};
}

static cluster started(tac_agones_when_empty when_empty)
{
    cluster c = unstarted(when_empty);
    run(&c, 2);
    assert_int_equal(c.state, TAC_AGONES_READY);
    return c;
}

static void it_is_ready_only_after_recovery_and_then_claims_the_rooms(void **state)
{
    (void)state;
    cluster c = unstarted(TAC_AGONES_EMPTY_SHUTDOWN);
    c.load = (tac_agones_load){.rooms = 2, .most_rooms = 3};
    run(&c, 20);
    assert_int_equal(c.state, TAC_AGONES_STARTING);
    c.load.is_ready = true;
    run(&c, 10);
    assert_int_equal(c.state, TAC_AGONES_ALLOCATED);
    assert_int_equal(c.count, 2);
    assert_int_equal(c.capacity, 3);
}

static void a_restart_does_not_undo_an_allocation(void **state)
{
    (void)state;
    cluster c = unstarted(TAC_AGONES_EMPTY_READY);
    c.state = TAC_AGONES_ALLOCATED;
    c.count = 1;
    run(&c, PATIENCE - 1);
    assert_int_equal(c.state, TAC_AGONES_ALLOCATED);
    assert_int_equal(c.count, 1);
}

static void a_place_is_held_until_its_room_is_overdue(void **state)
{
    (void)state;
    cluster c = started(TAC_AGONES_EMPTY_STAY);
    assert_true(allocate(&c) && allocate(&c));
    c.load.rooms = 1;
    run(&c, 5);
    end_room(&c);
    run(&c, 1);
    assert_int_equal(c.count, 1);
    run(&c, PATIENCE - 7);
    assert_int_equal(c.count, 1);
    run(&c, 3);
    assert_int_equal(c.count, 0);
    assert_int_equal(c.state, TAC_AGONES_ALLOCATED);
}

static void a_room_that_outruns_its_allocation_is_counted_once(void **state)
{
    (void)state;
    cluster c = started(TAC_AGONES_EMPTY_SHUTDOWN);
    c.load.rooms = 1;
    run(&c, 2);
    assert_true(allocate(&c));
    run(&c, 10);
    assert_int_equal(c.count, 1);
}

static void a_server_that_is_not_ready_offers_no_place(void **state)
{
    (void)state;
    cluster c = started(TAC_AGONES_EMPTY_SHUTDOWN);
    assert_true(allocate(&c));
    c.load.rooms = 1;
    c.load.is_ready = false;
    run(&c, 1);
    assert_false(allocate(&c));
    c.load.is_ready = true;
    run(&c, 1);
    assert_int_equal(c.count, 1);
    assert_int_equal(c.capacity, CAPACITY);
}

static void an_empty_server_leaves_as_it_was_told(void **state)
{
    (void)state;
    const tac_agones_state ends[] = {TAC_AGONES_SHUTDOWN, TAC_AGONES_READY, TAC_AGONES_ALLOCATED};
    for (tac_agones_when_empty way = 0; way <= TAC_AGONES_EMPTY_STAY; way++) {
        cluster c = started(way);
        run(&c, 2 * PATIENCE);
        assert_true(allocate(&c));
        c.load.rooms = 1;
        run(&c, 2 * PATIENCE);
        end_room(&c);
        run(&c, PATIENCE - 1);
        assert_int_equal(c.state, TAC_AGONES_ALLOCATED);
        run(&c, 6);
        assert_int_equal(c.state, ends[way]);
        assert_int_equal(c.stopped, way == TAC_AGONES_EMPTY_SHUTDOWN);
        assert_int_equal(allocate(&c), !c.stopped);
    }
}

static void a_request_that_the_sidecar_forgets_is_made_again(void **state)
{
    (void)state;
    cluster c = unstarted(TAC_AGONES_EMPTY_SHUTDOWN);
    assert_int_equal(decide(&c).verb, TAC_AGONES_ASK_READY);
    run(&c, 5);
    assert_int_equal(c.state, TAC_AGONES_STARTING);
    run(&c, TAC_AGONES_REPEAT / ROUND);
    assert_int_equal(c.state, TAC_AGONES_READY);
}

static uint32_t draw(uint64_t *seed, uint32_t below)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % below;
}

/* Allocations come at any moment, even between a step and its storing. Rooms come late or never, and steps
 * and their replies get lost. Returns how many allocations came as it was leaving. */
static int play_at_random(uint64_t seed, tac_agones_when_empty way)
{
    enum { ROUNDS = 3000 };
    cluster c = started(way);
    uint8_t due[ROUNDS + PATIENCE] = {0};
    int promised = 0, close_calls = 0;
    bool was_cut =
        false; /* a count is cut to its capacity, so one that is raised at the last moment is lost */
    for (int round = 0; round < ROUNDS && !c.stopped; round++) {
        tac_agones_step step = decide(&c);
        uint32_t luck = draw(&seed, 10);
        if (luck != 0)
            deliver(&c, step);
        if (luck < 2 && step.verb != TAC_AGONES_WAIT)
            tac_steward_doubt(&c.steward);
        if (draw(&seed, c.steward.is_leaving ? 2 : 40) == 0 && allocate(&c)) {
            close_calls += c.steward.is_leaving;
            was_cut |= c.steward.is_leaving;
            bool comes = draw(&seed, 5) > 0;
            due[round + (int)draw(&seed, PATIENCE - 1)] += comes;
            promised += comes;
        }
        promised -= due[round];
        c.load.rooms += due[round];
        if (c.load.rooms > 0 && draw(&seed, 30) == 0)
            end_room(&c);
        if (draw(&seed, 3) > 0)
            store(&c);

        int64_t needed = (int64_t)c.load.rooms + promised;
        was_cut &= needed > 0;
        assert_true(needed == 0 || c.state == TAC_AGONES_ALLOCATED);
        assert_true(was_cut || c.count >= needed);
    }
    if (!c.stopped) {
        c.load.rooms = 1;
        run(&c, 2 * PATIENCE);
        assert_true(c.count == 1 || c.state == TAC_AGONES_SHUTDOWN);
    }
    return close_calls;
}

static void no_allocation_is_lost_whenever_it_comes(void **state)
{
    (void)state;
    int close_calls = 0;
    for (uint64_t seed = 1; seed <= 300; seed++)
        close_calls += play_at_random(seed, (tac_agones_when_empty)(seed % 3));
    assert_true(close_calls > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_ready_only_after_recovery_and_then_claims_the_rooms),
        cmocka_unit_test(a_restart_does_not_undo_an_allocation),
        cmocka_unit_test(a_place_is_held_until_its_room_is_overdue),
        cmocka_unit_test(a_room_that_outruns_its_allocation_is_counted_once),
        cmocka_unit_test(a_server_that_is_not_ready_offers_no_place),
        cmocka_unit_test(an_empty_server_leaves_as_it_was_told),
        cmocka_unit_test(a_request_that_the_sidecar_forgets_is_made_again),
        cmocka_unit_test(no_allocation_is_lost_whenever_it_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

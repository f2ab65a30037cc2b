#include "support/testing.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include <tactus/threads.h>

enum { MOST_ITEMS = 300 };

/* Plain memory, so that ThreadSanitizer checks that the pool orders a job against its caller. */
typedef struct tally {
    tac_thread_pool *pool;
    uint32_t visits[MOST_ITEMS];
    uint32_t mistakes;
} tally;

static void visit(void *job, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++)
        ((tally *)job)->visits[i]++;
}

static void *run_many_jobs(void *context)
{
    tally *counts = context;
    for (uint32_t round = 0; round < 3000; round++) {
        uint32_t count = round * 7 % MOST_ITEMS;
        tac_thread_pool_run(counts->pool, visit, counts, count, round % 5);
        for (uint32_t i = 0; i < MOST_ITEMS; i++) {
            counts->mistakes += counts->visits[i] != (i < count);
            counts->visits[i] = 0;
        }
    }
    return NULL;
}

static tac_thread_pool *make_pool(uint32_t threads)
{
    tac_thread_pool *pool = NULL;
    assert_int_equal(tac_thread_pool_create(threads, &pool, NULL), TAC_OK);
    return pool;
}

static void every_item_is_done_once_on_any_number_of_threads(void **state)
{
    (void)state;
    for (uint32_t threads = 1; threads <= TAC_MAX_THREADS; threads *= 4) {
        tally counts = {.pool = make_pool(threads)};
        run_many_jobs(&counts);
        tac_thread_pool_destroy(counts.pool);
        assert_int_equal(counts.mistakes, 0);
    }
}

static void two_callers_may_share_a_pool(void **state)
{
    (void)state;
    tally ours = {.pool = make_pool(4)};
    tally theirs = {.pool = ours.pool};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, run_many_jobs, &theirs), 0);
    run_many_jobs(&ours);
    pthread_join(other, NULL);
    tac_thread_pool_destroy(ours.pool);
    assert_int_equal(ours.mistakes + theirs.mistakes, 0);
}

static void outlast_the_spinning(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

typedef struct meeting {
    pthread_t caller;
    atomic_uint arrived;
    bool worker_left;
} meeting;

/* Neither item ends until both have begun, so this returns only if a worker takes one. */
static void meet(void *job, uint32_t begin, uint32_t end)
{
    meeting *place = job;
    atomic_fetch_add(&place->arrived, end - begin == 1);
    while (atomic_load(&place->arrived) < 2)
        sched_yield();
    if (!pthread_equal(pthread_self(), place->caller)) {
        outlast_the_spinning();
        place->worker_left = true;
    }
}

static void a_sleeping_worker_is_woken_and_then_waited_for(void **state)
{
    (void)state;
    tac_thread_pool *pool = make_pool(2);
    for (int round = 0; round < 10; round++) {
        outlast_the_spinning();
        meeting place = {.caller = pthread_self()};
        tac_thread_pool_run(pool, meet, &place, 2, 1);
        assert_true(place.worker_left);
    }
    tac_thread_pool_destroy(pool);
}

static void a_count_out_of_range_is_refused(void **state)
{
    (void)state;
    tac_thread_pool *pool = NULL;
    assert_int_equal(tac_thread_pool_create(0, &pool, NULL), TAC_ERROR_INVALID);
    assert_int_equal(tac_thread_pool_create(TAC_MAX_THREADS + 1, &pool, NULL), TAC_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once_on_any_number_of_threads),
        cmocka_unit_test(two_callers_may_share_a_pool),
        cmocka_unit_test(a_sleeping_worker_is_woken_and_then_waited_for),
        cmocka_unit_test(a_count_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

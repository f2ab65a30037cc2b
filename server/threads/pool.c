/* A job is cut into chunks, which the caller and the workers claim one by one.
 *
 * The caller waits only for chunks that were claimed, never for a worker to turn up, so workers that the
 * system leaves unscheduled cost nothing. A large island makes hundreds of short jobs a tick, too close
 * together to sleep between, so a thread spins for a moment before it does.
 *
 * Those jobs mostly go over the same bodies in the same order. So each thread looks for a chunk from its own
 * place in the job, and finds in its cache what it left there. */
#include <tactus/internal/errors.h>
#include <tactus/threads.h>

#include <stdatomic.h>
#include <stdlib.h>

#include <uv.h>

enum { CHUNKS_PER_THREAD = 4, SPIN_NS = 50000, SPINS_PER_CLOCK_READ = 32, CACHE_LINE = 64 };

/* Threads that wait for a counter. */
typedef struct waiting_room {
    uv_cond_t woken;
    atomic_uint sleepers;
} waiting_room;

typedef struct chunk_mark {
    _Alignas(CACHE_LINE) atomic_bool taken;
} chunk_mark;

struct tac_thread_pool {
    /* Set before `unclaimed` is raised, and read only while holding a claim. */
    tac_task *task;
    void *job;
    uint32_t count, chunks;

    _Alignas(CACHE_LINE) atomic_uint unclaimed;
    atomic_bool stopping;
    _Alignas(CACHE_LINE) atomic_uint unfinished;

    _Alignas(CACHE_LINE) atomic_bool busy;
    uv_mutex_t lock;
    waiting_room for_work, for_finish;
    uint32_t threads, worker_count;
    atomic_uint started;
    uv_thread_t workers[TAC_MAX_THREADS];

    chunk_mark marks[TAC_MAX_THREADS * CHUNKS_PER_THREAD];
};

typedef bool condition(tac_thread_pool *pool);

static bool has_work(tac_thread_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static bool has_finished(tac_thread_pool *pool)
{
    return atomic_load(&pool->unfinished) == 0;
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool spin_until(tac_thread_pool *pool, condition *holds)
{
    if (holds(pool))
        return true;
    uint64_t deadline = uv_hrtime() + SPIN_NS;
    do {
        for (int i = 0; i < SPINS_PER_CLOCK_READ; i++) {
            relax();
            if (holds(pool))
                return true;
        }
    } while (uv_hrtime() < deadline);
    return false;
}

/* A sleeper counts itself and then looks at the condition; a waker changes the condition and then looks
 * at the count. All four are sequentially consistent, so at least one sees the other. */
static void wait_until(tac_thread_pool *pool, waiting_room *room, condition *holds)
{
    if (spin_until(pool, holds))
        return;
    uv_mutex_lock(&pool->lock);
    atomic_fetch_add(&room->sleepers, 1);
    while (!holds(pool))
        uv_cond_wait(&room->woken, &pool->lock);
    atomic_fetch_sub(&room->sleepers, 1);
    uv_mutex_unlock(&pool->lock);
}

static void wake(tac_thread_pool *pool, waiting_room *room)
{
    if (atomic_load(&room->sleepers) == 0)
        return;
    uv_mutex_lock(&pool->lock);
    uv_cond_broadcast(&room->woken);
    uv_mutex_unlock(&pool->lock);
}

/* A claim is the right to some chunk that is not yet taken. */
static bool claim(tac_thread_pool *pool)
{
    unsigned left = atomic_load(&pool->unclaimed);
    while (left > 0 && !atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
        relax();
    return left > 0;
}

/* For the holder of a claim. `place` numbers the threads. */
static uint64_t take_chunk(tac_thread_pool *pool, uint32_t place)
{
    for (uint32_t chunk = place * pool->chunks / (pool->worker_count + 1);;
         chunk = (chunk + 1) % pool->chunks)
        if (!atomic_load(&pool->marks[chunk].taken) && !atomic_exchange(&pool->marks[chunk].taken, true))
            return chunk;
}

static void do_chunks(tac_thread_pool *pool, uint32_t place)
{
    while (claim(pool)) {
        uint64_t chunk = take_chunk(pool, place);
        pool->task(pool->job, (uint32_t)(chunk * pool->count / pool->chunks),
                   (uint32_t)((chunk + 1) * pool->count / pool->chunks));
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1)
            wake(pool, &pool->for_finish);
    }
}

static void work(void *context)
{
    tac_thread_pool *pool = context;
    uint32_t place = atomic_fetch_add(&pool->started, 1) + 1;
    while (!atomic_load(&pool->stopping)) {
        do_chunks(pool, place);
        wait_until(pool, &pool->for_work, has_work);
    }
}

void tac_thread_pool_run(void *pool, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    tac_thread_pool *self = pool;
    uint32_t chunks = grain > 1 ? count / grain : count;
    if (chunks > self->threads * CHUNKS_PER_THREAD)
        chunks = self->threads * CHUNKS_PER_THREAD;
    if (chunks < 2 || self->worker_count == 0 || atomic_exchange(&self->busy, true)) {
        if (count > 0)
            task(job, 0, count);
        return;
    }
    self->task = task;
    self->job = job;
    self->count = count;
    self->chunks = chunks;
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        atomic_store_explicit(&self->marks[chunk].taken, false, memory_order_relaxed);
    atomic_store(&self->unfinished, chunks);
    atomic_store(&self->unclaimed, chunks);
    wake(self, &self->for_work);
    do_chunks(self, 0);
    wait_until(self, &self->for_finish, has_finished);
    atomic_store(&self->busy, false);
}

static int create_locks(tac_thread_pool *pool)
{
    int result = uv_mutex_init(&pool->lock);
    if (result != 0)
        return result;
    result = uv_cond_init(&pool->for_work.woken);
    if (result == 0) {
        result = uv_cond_init(&pool->for_finish.woken);
        if (result == 0)
            return 0;
        uv_cond_destroy(&pool->for_work.woken);
    }
    uv_mutex_destroy(&pool->lock);
    return result;
}

static int start_workers(tac_thread_pool *pool)
{
    uint32_t cores = uv_available_parallelism();
    uint32_t most = cores > 2 ? cores : 2;
    uint32_t wanted = (pool->threads < most ? pool->threads : most) - 1;
    for (; pool->worker_count < wanted; pool->worker_count++) {
        int result = uv_thread_create(&pool->workers[pool->worker_count], work, pool);
        if (result != 0)
            return result;
    }
    return 0;
}

tac_status tac_thread_pool_create(uint32_t threads, tac_thread_pool **pool, tac_error *error)
{
    if (threads < 1 || threads > TAC_MAX_THREADS)
        return tac_fail(error, TAC_ERROR_INVALID, "threads", "must be from 1 to %u",
                        (uint32_t)TAC_MAX_THREADS);
    tac_thread_pool *made = aligned_alloc(_Alignof(tac_thread_pool), sizeof *made);
    if (!made)
        return tac_fail(error, TAC_ERROR_MEMORY, NULL, "out of memory");
    *made = (tac_thread_pool){.threads = threads};
    int result = create_locks(made);
    if (result != 0) {
        free(made);
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot make a lock: %s", uv_strerror(result));
    }
    result = start_workers(made);
    if (result != 0) {
        tac_thread_pool_destroy(made);
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot start a thread: %s", uv_strerror(result));
    }
    *pool = made;
    return TAC_OK;
}

void tac_thread_pool_destroy(tac_thread_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->stopping, true);
    wake(pool, &pool->for_work);
    for (uint32_t i = 0; i < pool->worker_count; i++)
        uv_thread_join(&pool->workers[i]);
    uv_cond_destroy(&pool->for_finish.woken);
    uv_cond_destroy(&pool->for_work.woken);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

void tac_thread_pool_lend(tac_thread_pool *pool, tac_host *host)
{
    host->parallel_for = pool->worker_count > 0 ? tac_thread_pool_run : NULL;
    host->parallel_context = pool;
}

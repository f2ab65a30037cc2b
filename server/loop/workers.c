#include "loop/workers.h"

#include <stdlib.h>

/* Enough for the step of a world of about 500 bodies. Only the pages that are used become resident. */
enum { MEMORY_SIZE = 8 << 20 };

typedef struct tac_worker {
    tac_workers *workers;
    struct tac_worker *next, *next_idle;
    uv_thread_t thread;
    uv_sem_t woken;
    tac_job *job; /* NULL tells it to end */
} worker;

/* Returns one that was waiting for a thread, or else lists this one as idle. */
static tac_job *hand_in(worker *self, tac_job *job)
{
    tac_workers *workers = self->workers;
    uv_mutex_lock(&workers->lock);
    bool is_first = !workers->finished;
    job->next = workers->finished;
    workers->finished = job;
    tac_job *next = workers->unstarted;
    if (next) {
        workers->unstarted = next->next;
    } else if (workers->is_ending) {
        self->job = NULL;
        uv_sem_post(&self->woken);
    } else {
        self->next_idle = workers->idle;
        workers->idle = self;
    }
    uv_mutex_unlock(&workers->lock);
    if (is_first)
        tac_bell_ring(&workers->finished_some);
    return next;
}

static void serve(void *argument)
{
    worker *self = argument;
    char *memory = malloc(MEMORY_SIZE);
    for (uv_sem_wait(&self->woken); self->job; uv_sem_wait(&self->woken))
        for (tac_job *job = self->job; job; job = hand_in(self, job)) {
            job->memory = (tac_borrowed){memory, memory ? MEMORY_SIZE : 0};
            job->work(job->context);
        }
    free(memory);
}

/* It waits to be woken. NULL if the system has no more. */
static worker *add_worker(tac_workers *workers)
{
    worker *made = calloc(1, sizeof *made);
    if (!made || uv_sem_init(&made->woken, 0) != 0) {
        free(made);
        return NULL;
    }
    made->workers = workers;
    if (uv_thread_create(&made->thread, serve, made) != 0) {
        uv_sem_destroy(&made->woken);
        free(made);
        return NULL;
    }
    made->next = workers->all;
    workers->all = made;
    workers->count++;
    return made;
}

void tac_workers_run(tac_workers *workers, tac_job *job)
{
    job->is_busy = true;
    job->next = NULL;
    uv_mutex_lock(&workers->lock);
    worker *chosen = workers->idle ? workers->idle : add_worker(workers);
    if (chosen) {
        workers->idle = chosen->next_idle;
        chosen->job = job;
    } else {
        tac_job **end = &workers->unstarted;
        while (*end)
            end = &(*end)->next;
        *end = job;
    }
    uv_mutex_unlock(&workers->lock);
    if (chosen)
        uv_sem_post(&chosen->woken);
}

static void on_finished_some(void *context)
{
    tac_workers *workers = context;
    uv_mutex_lock(&workers->lock);
    tac_job *latest = workers->finished, *earliest = NULL;
    workers->finished = NULL;
    uv_mutex_unlock(&workers->lock);
    while (latest) {
        tac_job *job = latest;
        latest = job->next;
        job->next = earliest;
        earliest = job;
    }
    while (earliest) {
        tac_job *job = earliest;
        earliest = job->next;
        job->is_busy = false;
        job->finish(job->context);
    }
}

int tac_workers_start(tac_workers *workers, uv_loop_t *loop)
{
    int code = uv_mutex_init(&workers->lock);
    if (code != 0)
        return code;
    workers->has_started = true;
    workers->finished_some = (tac_bell){.answer = on_finished_some, .context = workers};
    code = tac_bell_open(&workers->finished_some, loop);
    if (code != 0)
        return code;
    workers->idle = add_worker(workers);
    return workers->idle ? 0 : UV_EAGAIN;
}

void tac_workers_end(tac_workers *workers)
{
    if (!workers->has_started)
        return;
    uv_mutex_lock(&workers->lock);
    workers->is_ending = true;
    for (worker *idle = workers->idle; idle; idle = idle->next_idle) {
        idle->job = NULL;
        uv_sem_post(&idle->woken);
    }
    uv_mutex_unlock(&workers->lock);
    while (workers->all) {
        worker *ended = workers->all;
        workers->all = ended->next;
        uv_thread_join(&ended->thread);
        uv_sem_destroy(&ended->woken);
        free(ended);
    }
    tac_bell_close(&workers->finished_some);
    uv_mutex_destroy(&workers->lock);
    workers->has_started = false;
}

#include "crew.h"

#include <pthread.h>
#include <stdlib.h>

struct thread_crew {
    pthread_mutex_t lock; /* guards everything from `stopping` on */
    pthread_cond_t work_posted, work_done;
    pthread_t threads[CREW_MOST_THREADS];
    uint32_t started;
    bool stopping;
    tac_task *task;
    void *job;
    uint32_t range_length, untaken, unfinished;
    uint64_t ranges_done;
};

/* Called, and returns, with the lock held. */
static void do_last_range(thread_crew *crew)
{
    uint32_t end = crew->untaken;
    uint32_t begin = end > crew->range_length ? end - crew->range_length : 0;
    crew->untaken = begin;
    pthread_mutex_unlock(&crew->lock);
    crew->task(crew->job, begin, end);
    pthread_mutex_lock(&crew->lock);
    crew->unfinished -= end - begin;
    if (crew->unfinished == 0)
        pthread_cond_signal(&crew->work_done);
}

static void *work(void *context)
{
    thread_crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    while (!crew->stopping) {
        if (crew->untaken > 0) {
            crew->ranges_done++;
            do_last_range(crew);
        } else {
            pthread_cond_wait(&crew->work_posted, &crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* The caller only waits, so the work crosses threads even on a machine with one core. */
void crew_parallel_for(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    (void)grain;
    thread_crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    crew->task = task;
    crew->job = job;
    crew->range_length = (count / (2 * crew->started)) | 1;
    crew->untaken = crew->unfinished = count;
    pthread_cond_broadcast(&crew->work_posted);
    while (crew->unfinished > 0)
        pthread_cond_wait(&crew->work_done, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

thread_crew *crew_start(uint32_t thread_count)
{
    thread_crew *crew = thread_count <= CREW_MOST_THREADS ? calloc(1, sizeof *crew) : NULL;
    if (!crew)
        return NULL;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work_posted, NULL);
    pthread_cond_init(&crew->work_done, NULL);
    for (; crew->started < thread_count; crew->started++) {
        if (pthread_create(&crew->threads[crew->started], NULL, work, crew) != 0) {
            crew_stop(crew);
            return NULL;
        }
    }
    return crew;
}

void crew_stop(thread_crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->work_posted);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->started; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->work_done);
    pthread_cond_destroy(&crew->work_posted);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

uint64_t crew_ranges_done(const thread_crew *crew)
{
    return crew->ranges_done;
}

/* Threads for rooms' work. A job never waits for another: if no thread is free, one is started. So a slow
 * step, hook or disk costs other rooms only its share of the cores, where libuv's fixed pool would queue
 * them. */
#pragma once

#include <uv.h>

#include <tactus/internal/world.h>

#include "loop/bell.h"

typedef struct tac_job {
    void (*work)(void *context);   /* on a worker */
    void (*finish)(void *context); /* then on the loop */
    void *context;
    tac_borrowed memory; /* during `work`: its worker's, which is empty if there was none to be had */
    bool is_busy;        /* from its start until just before `finish` */
    struct tac_job *next;
} tac_job;

/* Starts zeroed. */
typedef struct tac_workers {
    bool has_started, is_ending;
    tac_bell finished_some;
    uv_mutex_t lock;
    struct tac_worker *all,
        *idle; /* the last to have worked is the first to be used, while its cache is warm */
    size_t count;
    tac_job *unstarted; /* for want of a thread */
    tac_job *finished;  /* the latest first */
} tac_workers;

/* Returns a libuv error, or 0. They must be ended even after a failure. */
int tac_workers_start(tac_workers *workers, uv_loop_t *loop);

/* Waits for every job, and finishes none. Call it before the loop closes its handles. */
void tac_workers_end(tac_workers *workers);

void tac_workers_run(tac_workers *workers, tac_job *job);

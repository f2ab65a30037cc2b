/* Work on files, done on a worker thread so that the loop never waits for a disk. */
#pragma once

#include <uv.h>

#include "base/context.h"

typedef struct tac_chore {
    void (*work)(void *context);   /* on the worker */
    void (*finish)(void *context); /* then on the loop */
    void *context;
    uv_work_t request;
    bool busy;
    uint64_t due;
} tac_chore;

/* How often key and certificate files are read again. */
#define TAC_RELOAD_INTERVAL TAC_SECOND

/* It has work to do, is not doing it now, and its time has come. */
bool tac_chore_is_ready(const tac_chore *chore, uint64_t now);
void tac_chore_start(tac_chore *chore, uv_loop_t *loop, uint64_t next_due);

/* False for a pipe, which can be read only once. */
bool tac_can_reload(const char *path);

/* Logs a failure that differs from the `last`, so that a file that stays broken costs one line. */
void tac_warn_once(tac_context *context, tac_error *last, const tac_error *failure, const char *consequence);

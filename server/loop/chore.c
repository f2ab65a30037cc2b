#include "loop/chore.h"

#include <sys/stat.h>

static void work(uv_work_t *request)
{
    const tac_chore *chore = request->data;
    chore->work(chore->context);
}

static void finish(uv_work_t *request, int status)
{
    (void)status;
    tac_chore *chore = request->data;
    chore->busy = false;
    chore->finish(chore->context);
}

bool tac_chore_is_ready(const tac_chore *chore, uint64_t now)
{
    return chore->work && !chore->busy && now >= chore->due;
}

void tac_chore_start(tac_chore *chore, uv_loop_t *loop, uint64_t next_due)
{
    chore->busy = true;
    chore->due = next_due;
    chore->request.data = chore;
    uv_queue_work(loop, &chore->request, work, finish);
}

bool tac_can_reload(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && (S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode));
}

void tac_warn_once(tac_context *context, tac_error *last, const tac_error *failure, const char *consequence)
{
    if (failure->status != TAC_OK && strcmp(last->message, failure->message) != 0)
        TAC_LOG_LIMITED(context, TAC_LOG_WARNING, "%s: %s", consequence, failure->message);
    *last = *failure;
}

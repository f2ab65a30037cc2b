#include "loop/asides.h"

#include <stdlib.h>

#include "hub/aside.h"

/* Each takes a thread, and many times its size in memory. */
enum { MOST_AT_ONCE = 4 };

typedef struct trip {
    tac_job job;
    tac_asides *asides;
    tac_aside *aside;
} trip;

static void read_frame(void *context)
{
    tac_aside_read(((trip *)context)->aside);
}

static void discard(void *context)
{
    tac_aside_discard(((trip *)context)->aside);
}

static void on_discarded(void *context)
{
    trip *self = context;
    tac_context_set_time(&self->asides->hub->context, uv_hrtime());
    tac_aside_end(self->aside);
    self->asides->running--;
    free(self);
}

static void on_read(void *context)
{
    trip *self = context;
    tac_context_set_time(&self->asides->hub->context, uv_hrtime());
    tac_aside_handle(self->aside);
    self->job = (tac_job){.work = discard, .finish = on_discarded, .context = self};
    tac_workers_run(self->asides->workers, &self->job);
}

/* One that there is no memory for waits for the next call. */
void tac_asides_start(tac_asides *asides)
{
    for (; asides->hub->asides && asides->running < MOST_AT_ONCE; asides->running++) {
        trip *made = malloc(sizeof *made);
        if (!made)
            return;
        *made = (trip){{.work = read_frame, .finish = on_read, .context = made},
                       asides,
                       tac_hub_take_aside(asides->hub)};
        tac_workers_run(asides->workers, &made->job);
    }
}

#include "loop/asides.h"

#include <stdlib.h>

#include "hub/aside.h"

typedef struct trip {
    tac_job job;
    tac_workers *workers;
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
    tac_context_set_time(&self->aside->peer->hub->context, uv_hrtime());
    tac_aside_end(self->aside);
    free(self);
}

static void on_read(void *context)
{
    trip *self = context;
    tac_context_set_time(&self->aside->peer->hub->context, uv_hrtime());
    tac_aside_handle(self->aside);
    self->job = (tac_job){.work = discard, .finish = on_discarded, .context = self};
    tac_workers_run(self->workers, &self->job);
}

/* One that there is no memory for waits for the next call. */
void tac_start_asides(tac_hub *hub, tac_workers *workers)
{
    while (hub->asides) {
        trip *made = malloc(sizeof *made);
        if (!made)
            return;
        *made = (trip){
            {.work = read_frame, .finish = on_read, .context = made}, workers, tac_hub_take_aside(hub)};
        tac_workers_run(workers, &made->job);
    }
}

#include "loop/builder.h"

static void build(uv_work_t *work)
{
    const tac_builder *builder = work->data;
    tac_room_build(builder->room);
}

static void on_built(uv_work_t *work, int status)
{
    (void)status;
    tac_builder *builder = work->data;
    tac_room_end_build(builder->room);
    builder->room = NULL;
    tac_builder_poll(builder, work->loop);
}

void tac_builder_poll(tac_builder *builder, uv_loop_t *loop)
{
    tac_hub *hub = builder->hub;
    if (builder->room || !hub->context.has_unbuilt)
        return;
    for (size_t i = 0; i < hub->rooms.count; i++) {
        tac_room *room = hub->rooms.items[builder->turn++ % hub->rooms.count];
        if (tac_room_begin_build(room)) {
            builder->room = room;
            builder->work.data = builder;
            uv_queue_work(loop, &builder->work, build, on_built);
            return;
        }
    }
    hub->context.has_unbuilt = false;
}

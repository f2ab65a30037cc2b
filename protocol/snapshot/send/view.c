#include "snapshot/send/view.h"

#include <stdlib.h>

tac_view *tac_view_create(uint32_t tick_rate)
{
    tac_view *view = malloc(sizeof *view);
    if (view)
        *view = (tac_view){.tick_rate = tick_rate};
    return view;
}

static void forget_all(tac_view *view)
{
    for (size_t i = 0; i < view->data.count; i++)
        free(view->data.items[i].kept.texts);
    for (size_t i = 0; i < view->joints.count; i++)
        free(view->joints.items[i].tie.name);
    view->data.count = 0;
    view->joints.count = 0;
    view->bodies.count = 0;
    view->first_tick = 0;
}

void tac_view_destroy(tac_view *view)
{
    if (!view)
        return;
    forget_all(view);
    free(view->bodies.items);
    free(view->spare_bodies.items);
    free(view->data.items);
    free(view->spare_data.items);
    free(view->joints.items);
    free(view->spare_joints.items);
    free(view);
}

tac_status tac_view_update(tac_view *view, const tac_world *world, uint64_t tick, tac_error *error)
{
    double seconds_passed = (double)(tick > view->tick ? tick - view->tick : 1) / view->tick_rate;
    view->tick = tick;
    view->updates++;
    if (view->first_tick == 0)
        view->first_tick = tick;
    if (tac_view_read_bodies(view, world, seconds_passed) && tac_view_read_data(view, world) &&
        tac_view_read_joints(view, world))
        return TAC_OK;
    forget_all(view);
    return tac_out_of_memory(error);
}

const tac_outline *tac_view_outline_from(const tac_view *view, tac_id id)
{
    size_t place = TAC_SEARCH_BY_ID(view->bodies, id);
    return place < view->bodies.count ? &view->bodies.items[place].outline : NULL;
}

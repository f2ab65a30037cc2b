#include "loop/runner.h"

void tac_runner_init(tac_runner *runner, uv_loop_t *loop, tac_hub *hub, tac_query_lane *lane, tac_room *room)
{
    *runner = (tac_runner){.hub = hub, .room = room, .lane = lane, .queries.room = room};
    uv_timer_init(loop, &runner->timer);
    runner->timer.data = runner->turn.data = runner->sync.data = runner;
}

static void sync_replay(uv_work_t *request)
{
    tac_runner *runner = request->data;
    tac_room_sync(runner->room);
}

static void on_synced(uv_work_t *request, int status)
{
    (void)status;
    tac_runner *runner = request->data;
    runner->syncing = false;
}

static void take_turn(uv_work_t *request)
{
    tac_runner *runner = request->data;
    runner->started = uv_hrtime();
    tac_room_work(runner->room);
}

static void on_turn_taken(uv_work_t *request, int status)
{
    (void)status;
    tac_runner *runner = request->data;
    tac_context_set_time(&runner->hub->context, uv_hrtime());
    tac_hub_end_turn(runner->hub, runner->room, runner->started);
    if (!runner->syncing && tac_room_wants_sync(runner->room))
        runner->syncing = uv_queue_work(request->loop, &runner->sync, sync_replay, on_synced) == 0;
    tac_runner_schedule(runner);
    tac_query_lane_offer(runner->lane, request->loop, &runner->queries);
}

static void on_timer(uv_timer_t *timer)
{
    tac_runner_schedule(timer->data);
}

/* libuv's timers count whole milliseconds and can fire early, so the deadline is checked anew each time. */
void tac_runner_schedule(tac_runner *runner)
{
    uv_loop_t *loop = runner->timer.loop;
    uint64_t due = tac_room_due(runner->room);
    uint64_t now = uv_hrtime();
    uv_timer_stop(&runner->timer);
    if (due <= now) {
        tac_context_set_time(&runner->hub->context, now);
        tac_room_begin_turn(runner->room);
        uv_queue_work(loop, &runner->turn, take_turn, on_turn_taken);
    } else if (due != TAC_NEVER) {
        uv_update_time(loop);
        uv_timer_start(&runner->timer, on_timer, (due - now + TAC_MILLISECOND - 1) / TAC_MILLISECOND, 0);
    }
}

#include "loop/query_lane.h"

static void start_first(tac_query_lane *lane, uv_loop_t *loop);

static void answer(uv_work_t *work)
{
    const tac_query_lane *lane = work->data;
    tac_room_answer_round(lane->running);
}

static void on_answered(uv_work_t *work, int status)
{
    (void)status;
    tac_query_lane *lane = work->data;
    tac_room_close_round(lane->running);
    lane->first = lane->first->next;
    if (lane->first)
        start_first(lane, work->loop);
}

static void start_first(tac_query_lane *lane, uv_loop_t *loop)
{
    lane->running = lane->first->room;
    lane->work.data = lane;
    uv_queue_work(loop, &lane->work, answer, on_answered);
}

void tac_query_lane_offer(tac_query_lane *lane, uv_loop_t *loop, tac_query_job *job)
{
    if (!tac_room_claim_round(job->room))
        return;
    bool idle = !lane->first;
    job->next = NULL;
    *(idle ? &lane->first : &lane->last->next) = job;
    lane->last = job;
    if (idle)
        start_first(lane, loop);
}

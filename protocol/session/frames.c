/* What a session shows, and how it is doing. */
#include <math.h>

#include <tactus/internal/sized.h>

#include "session/session.h"

static const tac_predictor *running_predictor(const tac_session *session)
{
    return session->predictor && session->predictor->running ? session->predictor : NULL;
}

tac_status tac_session_frame(tac_session *session, double now, tac_error *error)
{
    if (!isfinite(now) || now < 0)
        return tac_fail(error, TAC_ERROR_INVALID, "now", "must be a time in milliseconds");
    tac_tick_clock_move(&session->clock, now);
    if (!session->predictor)
        tac_watcher_frame(&session->watcher, now);
    if (!session->predictor && session->world)
        tac_playback_start(&session->playback, session->world, session->tick_rate);
    if (!session->predictor || !session->world)
        return TAC_OK;
    return tac_predictor_run(session->predictor, session->world, tac_tick_clock_shown(&session->clock), now,
                             error);
}

uint32_t tac_session_read_frame(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity)
{
    const tac_predictor *predictor = running_predictor(session);
    if (session->mode == TAC_MODE_SNAPSHOTS)
        return tac_watcher_read_frame(session, ids, poses, capacity);
    if (session->playback.view)
        return tac_playback_read(&session->playback, session->watcher.playhead.shown, ids, poses, capacity);
    if (!predictor)
        return tac_session_read_poses(session, ids, poses, capacity);
    const tac_moment moment = {predictor->opened, predictor->world, predictor->fraction,
                               1.0 / session->tick_rate};
    return tac_smoothing_read(&predictor->smoothing, moment, ids, poses, capacity);
}

uint64_t tac_session_shown_tick(const tac_session *session)
{
    return session->predictor ? session->tick : tac_watcher_shown_tick(session);
}

const tac_world *tac_session_predicted_world(const tac_session *session)
{
    return running_predictor(session) ? session->predictor->world : session->world;
}

void tac_session_read_stats(const tac_session *session, tac_session_stats *stats)
{
    const tac_predictor *predictor = session->predictor;
    uint64_t predicted = running_predictor(session) ? tac_world_tick(predictor->world) : 0;
    const tac_session_stats known = {
        .size = sizeof known,
        .round_trip = (uint32_t)fmin(session->clock.round_trip + 0.5, UINT32_MAX),
        .input_delay = tac_tick_clock_delay(&session->clock),
        .predicted_ticks = (uint32_t)(predicted > session->played ? predicted - session->played : 0),
        .rollbacks = predictor ? predictor->rollbacks : 0,
        .predicted_steps = predictor ? predictor->steps : 0,
        .resumes = session->resumption.count,
        .desyncs = session->desync.count,
        .unanswered = session->unanswered};
    tac_copy_sized(stats, &known);
}

#include "simulator/match.h"

#include <stdlib.h>

enum { MOST_DRAWN = 16 };

int make_match(void **state)
{
    match *m = calloc(1, sizeof *m);
    if (!m)
        return -1;
    m->stage = stage_create(1);
    m->scene = game_scene(60);
    m->hooks = tac_hooks_default();
    m->hooks.before_step = game_steer;
    *state = m;
    return 0;
}

int free_match(void **state)
{
    match *m = *state;
    stage_destroy(m->stage);
    tac_scene_free(&m->scene);
    free(m);
    return 0;
}

static void hear(seat *place, const tac_notice *notice)
{
    actor *a = place->owner;
    a->heard[notice->type]++;
    a->last[notice->type] = *notice;
    if (notice->type == TAC_NOTICE_EVENT && notice->event->type == TAC_EVENT_CONTACT_BEGIN &&
        notice->event->other == a->ball) {
        a->landings[notice->certainty]++;
        a->last_landing[notice->certainty] = *notice;
    }
}

void play_frames(match *m, int count)
{
    stage *s = m->stage;
    for (int i = 0; i < count; i++) {
        stage_run(s, (s->now * 60 / SECONDS + 1) * SECONDS / 60 + 1 - s->now);
        for (actor *a = m->actors; a < m->actors + s->seat_count; a++)
            assert_int_equal(tac_session_frame(a->session, seat_time(a->seat), NULL), TAC_OK);
    }
}

void send_command(const actor *a, tac_command command)
{
    tac_error error;
    assert_ok(tac_session_send(a->session, &command, NULL, NULL, &error), &error);
}

actor *enter(match *m, uint64_t round_trip_ms, uint32_t loss_percent, const tac_prediction *prediction, int z)
{
    if (!m->stage->room)
        stage_open(m->stage, &m->scene);
    tac_impairment_config network = tac_impairment_config_default();
    network.delay = round_trip_ms * MILLISECONDS / 2;
    network.loss = loss_percent * TAC_PERCENT;
    actor *a = &m->actors[m->stage->seat_count];
    a->seat = seat_add(m->stage, true, network);
    a->seat->hear = hear;
    a->seat->owner = a;

    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.prediction = prediction;
    seat_start(a->seat, &join);
    a->session = a->seat->session;
    for (int frames = 0; !tac_session_world(a->session); frames++) {
        assert_true(frames < 600);
        play_frames(m, 1);
    }
    tac_shape shape;
    a->ball = tac_session_next_id(a->session);
    send_command(a, game_ball(&shape, (tac_vec3){0, TAC_ONE / 2, TAC_WHOLE(z)}));
    play_frames(m, 120);
    return a;
}

tac_session_stats stats_of(const actor *a)
{
    tac_session_stats stats = tac_session_stats_default();
    tac_session_read_stats(a->session, &stats);
    return stats;
}

double drawn_x(const actor *a, tac_id body)
{
    tac_id ids[MOST_DRAWN];
    float poses[MOST_DRAWN * TAC_FLOATS_PER_POSE];
    for (size_t i = tac_session_read_frame(a->session, ids, poses, MOST_DRAWN); i-- > 0;)
        if (ids[i] == body)
            return poses[i * TAC_FLOATS_PER_POSE];
    fail_msg("the body is not drawn");
    return 0;
}

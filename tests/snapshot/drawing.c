/* Interpolation, against the closed forms of bodies that drift and spin. A frame is drawn at each tick. */
#include "snapshot/line.h"

#include <math.h>

#include "snapshot/receive/playhead.h"

#define MS_PER_TICK (1000.0 / 60)
#define DRIFTER "'gravity_scale': 0, 'linear_damping': 0, 'angular_damping': 0, " BALL

typedef struct screen {
    line line;
    tac_playhead playhead;
    uint32_t interval;
} screen;

static screen open_screen(source *s, line l, uint32_t interval)
{
    open_line(&l, s);
    return (screen){l, {.ticks_per_ms = 1 / MS_PER_TICK}, interval};
}

static void advance(screen *view, source *s)
{
    step(s);
    uint64_t tick = tac_world_tick(s->world), newest = view->line.replica.tick;
    (tick % view->interval == 0 ? run_line : deliver)(&view->line, s);
    if (view->line.replica.tick > newest)
        tac_playhead_note_arrival(&view->playhead, view->line.replica.tick, (double)tick * MS_PER_TICK);
    tac_playhead_move(&view->playhead, (double)tick * MS_PER_TICK);
    view->line.replica.shown = view->playhead.shown;
}

static bool draw(const screen *view, size_t index, float pose[TAC_POSE_WORDS])
{
    const tac_replica *replica = &view->line.replica;
    return index < replica->bodies.count && tac_trail_pose(&replica->bodies.items[index].trail,
                                                           view->playhead.shown, replica->precision, pose);
}

static void a_body_is_drawn_on_its_path_at_a_steady_pace_despite_loss_and_jitter(void **state)
{
    source *s = *state;
    apply(s, "{'op': 'spawn', 'velocity': [6, 0, 0], 'angular_velocity': [0, 3, 0], " DRIFTER "}");
    screen view = open_screen(s, (line){.config = coded, .delay = 4, .jitter = 2, .loss_percent = 5}, 3);
    int uneven = 0;
    for (int tick = 1; tick <= 1200; tick++) {
        double before = view.playhead.shown;
        advance(&view, s);
        float pose[TAC_POSE_WORDS];
        if (tick < 120)
            continue;
        assert_true(draw(&view, 0, pose));
        double seconds = view.playhead.shown / 60;
        assert_true(fabs(pose[0] - 6 * seconds) < 0.002);
        assert_true(fabs(pose[4] * sin(1.5 * seconds) + pose[6] * cos(1.5 * seconds)) > cos(0.005));
        assert_true(tick - view.playhead.shown < 4 + 2 + 3 * 3 + 1);
        uneven += fabs(view.playhead.shown - before - 1) > 0.1001;
    }
    assert_in_range(uneven, 0, 10);
    close_line(&view.line);
}

static void on_a_clean_line_the_picture_is_one_snapshot_behind_and_recovers_from_an_outage(void **state)
{
    source *s = *state;
    screen view = open_screen(s, (line){.config = coded}, 3);
    for (int tick = 1; tick <= 900; tick++) {
        view.line.loss_percent = tick > 200 && tick < 320 ? 100 : 0;
        double before = view.playhead.shown;
        advance(&view, s);
        assert_true(view.playhead.shown >= before && view.playhead.shown <= (double)view.line.replica.tick);
        if ((tick > 20 && tick < 200) || tick > 700)
            assert_true(fabs(tick - view.playhead.shown - 3.25) < 0.25);
    }
    close_line(&view.line);
}

static void a_body_stays_put_until_it_is_pushed_and_a_teleport_is_not_travelled(void **state)
{
    source *s = *state;
    apply(s, "{'op': 'spawn', 'name': 'ball', " DRIFTER "}");
    screen view = open_screen(s, (line){.config = coded, .delay = 8}, 6);
    for (int tick = 1; tick <= 240; tick++) {
        if (tick == 121)
            apply(s, "{'op': 'set_velocity', 'body': 'ball', 'velocity': [6, 0, 0]}");
        if (tick == 183)
            apply(s, "{'op': 'set_pose', 'body': 'ball', 'position': [6.2, 0, 30]}");
        advance(&view, s);
        float pose[TAC_POSE_WORDS];
        double shown = view.playhead.shown;
        if (!draw(&view, 0, pose)) {
            assert_true(tick < 20);
            continue;
        }
        double travelled = shown > 180 && shown < 186 ? 6 : fmax(shown - 120, 0) / 10;
        assert_true(fabs(pose[0] - travelled) < 0.002);
        assert_true(pose[2] == (shown < 186 ? 0 : 30));
    }
    close_line(&view.line);
}

static void a_new_body_appears_when_the_picture_reaches_its_tick(void **state)
{
    source *s = *state;
    screen view = open_screen(s, (line){.config = coded}, 6);
    for (int tick = 1; tick <= 90; tick++) {
        if (tick == 60)
            apply(s, "{'op': 'spawn', " DRIFTER "}");
        advance(&view, s);
        float pose[TAC_POSE_WORDS];
        assert_int_equal(draw(&view, 0, pose), view.playhead.shown >= 60);
    }
    close_line(&view.line);
}

static void a_body_that_a_budget_leaves_out_for_a_while_never_leaps(void **state)
{
    enum { BODIES = 60 };
    source *s = *state;
    for (int i = 0; i < BODIES; i++)
        apply(s, "{'op': 'spawn', 'position': [0, %d, 0], 'velocity': [6, 0, 0], " DRIFTER "}", 2 * i);
    line l = {.config = packed};
    l.config.budget = 6000;
    screen view = open_screen(s, l, 1);
    float before = 0, pose[TAC_POSE_WORDS];
    for (int tick = 1; tick <= 600; tick++) {
        advance(&view, s);
        if (!draw(&view, 0, pose))
            continue;
        /* It moves 0.1 m a tick, and is sent about every twelfth. */
        assert_true(tick < 300 || (pose[0] >= before && pose[0] - before < 0.25));
        before = pose[0];
    }
    assert_true(before > 57 && view.line.partial > 500);
    close_line(&view.line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(a_body_is_drawn_on_its_path_at_a_steady_pace_despite_loss_and_jitter),
        SOURCE_TEST(on_a_clean_line_the_picture_is_one_snapshot_behind_and_recovers_from_an_outage),
        SOURCE_TEST(a_body_stays_put_until_it_is_pushed_and_a_teleport_is_not_travelled),
        SOURCE_TEST(a_new_body_appears_when_the_picture_reaches_its_tick),
        SOURCE_TEST(a_body_that_a_budget_leaves_out_for_a_while_never_leaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

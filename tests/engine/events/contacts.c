/* Contact events against the change in momentum, and sleep events. */
#include "engine/events/journal.h"

TEST(shapes_and_bodies_that_did_not_opt_in_report_nothing)
{
    journal *log = journal_of(grounded_world(tac_settings_default()));
    SPAWN(log->world, reporting(cube(1)), .type = TAC_STATIC, .at = V(9, 0, 0));
    SPAWN(log->world, cube(1), .at = V(0, 2, 0));
    assert_events(log, 200, "");
}

/* The blow falls in each substep of a tick in turn, so some are spread over two ticks. */
TEST(a_hit_is_reported_once_with_the_whole_change_of_momentum)
{
    for (int i = 0; i < 24; i++) {
        real restitution = i % 2 * 0.5L;
        in_case("case %d", i);
        journal *log = journal_of(weightless_world());
        SPAWN(log->world, with_restitution(sphere(0.5), restitution), .name = "cue", .mass = 3,
              .at = V(-1.5 - i * 0.1 / 24, 0, 0), .velocity = V(6, 0, 0));
        tac_id ball = SPAWN(log->world, reporting(sphere(0.25)), .name = "ball", .mass = 1);
        follow(log, 20);
        assert_string_equal(
            log->text, restitution > 0 ? "contact_begin cue ball, contact_hit cue ball, contact_end cue ball"
                                       : "contact_begin cue ball, contact_hit cue ball");
        const tac_event *hit = &log->events[1];
        assert_near(real_of(hit->speed), 6, 1e-3);
        assert_near(real_of(hit->impulse), look(log->world, ball).velocity.x, 0.02);
        assert_near(real_of(hit->impulse), 0.75 * 6 * (1 + restitution), 0.1);
        assert_vec_near(vec_of(hit->normal), V(1, 0, 0), 1e-4);
        assert_vec_near(vec_of(hit->point), V(-0.25, 0, 0), 0.15);
    }
}

TEST(a_box_that_lands_flat_is_hit_in_the_middle_and_its_contact_outlasts_sleep)
{
    journal *log = journal_of(grounded_world(tac_settings_default()));
    tac_id crate = spawn_napper(log->world, reporting(cube(1)),
                                (body_plan){.name = "crate", .mass = 20, .at = V(3, 2.5, -4)});
    assert_events(log, 300, "contact_begin crate, contact_hit crate, sleep crate");
    const tac_event *hit = &log->events[1];
    assert_that(hit->body == GROUND && hit->other == crate);
    assert_near(real_of(hit->speed), sqrtl(2 * G * 2), G / 60);
    assert_near(real_of(hit->impulse), 20 * sqrtl(2 * G * 2), 20 * 3 * G / 60);
    assert_vec_near(vec_of(hit->point), V(3, 0, -4), 0.02);
    assert_vec_near(vec_of(hit->normal), V(0, 1, 0), 1e-4);

    apply(log->world, velocity_command(crate, V(0, 3, 0)));
    assert_events(log, 1, "wake crate, contact_end crate");
    assert_vec_near(vec_of(log->events[1].point), V(3, 0, -4), 0.02);
    assert_that(log->events[1].impulse == 0);
}

TEST(a_slow_meeting_is_no_hit_and_a_near_miss_is_no_contact)
{
    tac_settings settings = weightless();
    settings.hit_speed = TAC_WHOLE(3);
    journal *log = journal_of(grounded_world(settings));
    SPAWN(log->world, reporting(cube(1)), .name = "slow", .at = V(0, 1, 5), .velocity = V(0, -2.9, 0));
    SPAWN(log->world, reporting(cube(1)), .name = "skimmer", .at = V(0, 0.51, 0), .velocity = V(30, 0, 0));
    assert_events(log, 30, "contact_begin slow");
}

TEST(a_resting_contact_names_its_shape_and_ends_when_either_body_goes)
{
    for (tac_id gone = 1; gone <= 2; gone++) {
        journal *log = journal_of(grounded_world(tac_settings_default()));
        const tac_shape parts[] = {reporting(placed(cube(0.5), V(0, 1, 0), V(0, 0, 0))), reporting(cube(1))};
        apply(log->world, spawn_command(parts, 2, (body_plan){.name = "statue", .at = V(0, 0.5, 0)}));
        assert_events(log, 120, "contact_begin statue");
        assert_that(log->events[0].shape == 0 && log->events[0].other_shape == 1);
        apply(log->world, command_on(TAC_DESPAWN, gone));
        assert_events(journal_of(load(save(log->world))), 5, "contact_end statue");
    }
}

TEST(a_spinning_paddle_hits_at_the_speed_of_its_surface)
{
    journal *log = journal_of(weightless_world());
    SPAWN(log->world, box(3, 0.1, 1), .name = "paddle", .type = TAC_KINEMATIC, .spin = V(0, 0, 2));
    SPAWN(log->world, reporting(sphere(0.2)), .name = "ball", .at = V(2, 0.31, 0));
    assert_events(log, 2, "contact_begin paddle ball, contact_hit paddle ball");
    assert_near(real_of(log->events[1].speed), 2 * 2, 0.01);
}

TEST(a_body_wakes_by_command_by_a_blow_and_by_losing_its_support)
{
    journal *log = journal_of(grounded_world(tac_settings_default()));
    tac_id base = SPAWN(log->world, cube(1), .at = V(0, 0.5, 0));
    tac_id top = spawn_napper(log->world, cube(1), (body_plan){.name = "top", .at = V(0, 1.5, 0)});
    assert_events(log, 120, "sleep top");
    apply(log->world, impulse_command(top, V(0, -1, 0)));
    log->world = load(save(log->world));
    assert_events(log, 1, "wake top");
    assert_events(log, 120, "sleep top");
    tac_id pebble = SPAWN(log->world, cube(0.1), .at = V(0, 2.3, 0));
    assert_events(log, 150, "wake top, sleep top");
    apply(log->world, command_on(TAC_DESPAWN, pebble));
    assert_events(log, 120, "wake top, sleep top");
    apply(log->world, command_on(TAC_DESPAWN, base));
    assert_events(log, 1, "wake top");
}

/* Who is in which trigger, and when. */
#include "engine/events/journal.h"

static tac_id add_zone(tac_world *world, tac_shape shape, vec at)
{
    return SPAWN(world, as_trigger(shape), .name = "zone", .type = TAC_STATIC, .at = at);
}

TEST(a_body_that_sleeps_in_a_trigger_stays_in_it_until_it_is_thrown_out)
{
    journal *log = journal_of(grounded_world(tac_settings_default()));
    tac_id zone = add_zone(log->world, cube(2), V(0, 1.1, 0));
    tac_id crate = SPAWN(log->world, cube(0.5), .name = "crate", .at = V(0, 3, 0));
    assert_events(log, 300, "trigger_enter zone crate");
    assert_that(log->events[0].trigger == zone && log->events[0].body == crate && log->events[0].other == 0);
    assert_near(log->ticks[0], ceill(60 * sqrtl(2 * 0.65L / G)), 0);
    assert_that(look(log->world, crate).asleep);
    apply(log->world, velocity_command(crate, V(4, 4, 0)));
    assert_events(log, 60, "trigger_exit zone crate");
    assert_near(log->ticks[0], 300 + ceill(60 * 1.25L / 4), 0);
}

TEST(a_body_that_crosses_within_a_tick_enters_and_exits_undisturbed)
{
    journal *log = journal_of(weightless_world());
    add_zone(log->world, box(0.01, 2, 2), V(0, 0, 0));
    tac_id ball =
        SPAWN(log->world, sphere(0.1), .name = "ball", .at = V(-11, 0, 0), .velocity = V(120, 0, 0));
    SPAWN(log->world, sphere(0.1), .name = "near", .at = V(-11, 2.101, 0), .velocity = V(120, 0, 0));
    assert_events(log, 12, "trigger_enter zone ball, trigger_exit zone ball");
    assert_that(log->ticks[0] == 6 && log->ticks[1] == 6);
    assert_vec_near(look(log->world, ball).at, V(13, 0, 0), 1e-6);
}

TEST(a_ball_struck_through_a_trigger_in_the_tick_of_the_blow_is_noticed)
{
    journal *log = journal_of(weightless_world());
    add_zone(log->world, box(0.01, 1, 1), V(1, 0, 0));
    SPAWN(log->world, sphere(0.1), .name = "ball");
    SPAWN(log->world, cube(1), .name = "bat", .type = TAC_KINEMATIC, .at = V(-0.61, 0, 0),
          .velocity = V(200, 0, 0));
    assert_events(log, 1,
                  "trigger_enter zone ball, trigger_exit zone ball, trigger_enter zone bat, "
                  "trigger_exit zone bat");
}

TEST(spawning_and_teleporting_enter_and_exit_without_crossing_what_lies_between)
{
    journal *log = journal_of(weightless_world());
    tac_id zone = add_zone(log->world, sphere(1), V(0, 0, 0));
    tac_id lift = SPAWN(log->world, cube(0.5), .name = "lift", .type = TAC_KINEMATIC);
    SPAWN(log->world, cube(0.5), .name = "wall", .type = TAC_STATIC);
    assert_events(log, 3, "trigger_enter zone lift");
    apply(log->world, move_command(lift, V(5, 0, 0)));
    assert_events(log, 1, "trigger_exit zone lift");
    apply(log->world, move_command(lift, V(-5, 0, 0)));
    assert_events(log, 3, "");
    apply(log->world, move_command(zone, V(-5, 0, 0)));
    assert_events(log, 1, "trigger_enter zone lift");
    apply(log->world, move_command(zone, V(0, 0, 0)));
    assert_events(log, 1, "trigger_exit zone lift");
    apply(log->world, move_command(lift, V(0, 0, 0)));
    apply(log->world, velocity_command(lift, V(300, 0, 0)));
    assert_events(log, 1, "trigger_enter zone lift, trigger_exit zone lift");
}

TEST(a_despawn_is_an_exit_with_both_names_even_after_the_names_have_moved)
{
    for (int gone = 1; gone <= 3; gone++) {
        journal *log = journal_of(weightless_world());
        add_zone(log->world, cube(2), V(0, 0, 0));
        SPAWN(log->world, sphere(0.1), .name = "ball");
        assert_events(log, 60, "trigger_enter zone ball");
        for (int id = 1; id <= 2; id++)
            if (gone & id)
                apply(log->world, command_on(TAC_DESPAWN, (tac_id)id));
        for (int i = 0; i < 200; i++)
            apply(log->world, data_command(TAC_NO_ID, "key", text_value("enough text to fill the heap")));
        journal *loaded = journal_of(load(save(log->world)));
        assert_events(log, 3, "trigger_exit zone ball");
        assert_events(loaded, 3, "trigger_exit zone ball");
    }
}

TEST(a_body_that_leaves_the_world_exits_in_the_same_tick)
{
    tac_settings settings = weightless();
    settings.max_position = TAC_WHOLE(10);
    journal *log = journal_of(world_with(settings));
    add_zone(log->world, plane(), V(0, 1, 0));
    SPAWN(log->world, sphere(0.1), .name = "dart", .at = V(0, 2, 0), .velocity = V(0, -420, 0));
    assert_events(log, 1, "trigger_enter zone dart");
    assert_events(log, 1, "trigger_exit zone dart, left_world dart");
}

TEST(a_compound_enters_a_compound_trigger_once)
{
    journal *log = journal_of(weightless_world());
    const tac_shape halves[] = {as_trigger(cube(1)), as_trigger(placed(cube(1), V(1, 0, 0), V(0, 0, 0)))};
    apply(log->world, spawn_command(halves, 2, (body_plan){.name = "zone", .type = TAC_STATIC}));
    const tac_shape beads[] = {sphere(0.2), placed(sphere(0.2), V(-1, 0, 0), V(0, 0, 0))};
    apply(log->world,
          spawn_command(beads, 2, (body_plan){.name = "pair", .at = V(-1.01, 0, 0), .velocity = V(3, 0, 0)}));
    assert_events(log, 120, "trigger_enter zone pair, trigger_exit zone pair");
    assert_that(log->ticks[0] == 7 && log->ticks[1] == 75);
}

TEST(a_moving_trigger_notices_a_sleeper_and_lets_it_sleep)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_KINEMATIC; type++) {
        journal *log = journal_of(weightless_world());
        tac_id crate = SPAWN(log->world, cube(0.2), .name = "crate");
        SPAWN(log->world, cube(0.2), .name = "wall", .type = TAC_STATIC, .at = V(2, 0, 0));
        step(log->world, 60);
        SPAWN(log->world, as_trigger(box(0.05, 1, 1)), .name = "net", .type = type, .at = V(-3, 0, 0),
              .velocity = V(400, 0, 0));
        assert_events(log, 2, "trigger_enter net crate, trigger_exit net crate");
        assert_that(look(log->world, crate).asleep);
    }
}

TEST(a_trigger_that_appears_around_a_sleeper_does_not_wake_it)
{
    journal *log = journal_of(weightless_world());
    tac_id crate = SPAWN(log->world, cube(1), .name = "crate");
    step(log->world, 60);
    add_zone(log->world, cube(3), V(0, 0, 0));
    assert_events(log, 1, "trigger_enter zone crate");
    assert_that(look(log->world, crate).asleep);
}

TEST(a_body_that_trembles_on_a_border_enters_once)
{
    journal *log = journal_of(weightless_world());
    add_zone(log->world, cube(2), V(0, 0, 0));
    tac_id ball = SPAWN(log->world, sphere(0.5), .name = "ball", .at = V(1.4999, 0, 0));
    for (int i = 0; i < 10; i++) {
        apply(log->world, velocity_command(ball, V(i % 2 ? -0.02 : 0.02, 0, 0)));
        assert_events(log, 1, i == 0 ? "trigger_enter zone ball" : "");
    }
}

TEST(enters_past_the_limit_wait_their_turn_in_order_of_id)
{
    tac_settings settings = weightless();
    settings.max_enters_per_tick = 2;
    journal *log = journal_of(world_with(settings));
    add_zone(log->world, cube(20), V(0, 0, 0));
    const char *const names[] = {"a", "b", "c", "d", "e", "f"};
    for (uint32_t i = COUNT(names); i-- > 0;)
        SPAWN(log->world, sphere(0.1), .id = tac_make_id(1, i + 1), .name = names[i], .type = TAC_KINEMATIC,
              .at = V(i, 0, 0));
    assert_events(log, 1, "trigger_enter zone a, trigger_enter zone b, too_many_enters");
    assert_events(log, 1, "trigger_enter zone c, trigger_enter zone d, too_many_enters");
    assert_events(log, 5, "trigger_enter zone e, trigger_enter zone f");
}

TEST(past_max_contacts_in_triggers_the_world_halts_until_a_despawn)
{
    tac_settings settings = weightless();
    settings.max_contacts = 2;
    tac_world *world = world_with(settings);
    add_zone(world, cube(20), V(0, 0, 0));
    for (int i = 0; i < 3; i++)
        SPAWN(world, sphere(0.1), .at = V(i, 0, 0));
    step(world, 1);
    saved_world before = save(world);
    tac_error error;
    assert_int_equal(tac_world_step(world, &error), TAC_ERROR_LIMIT);
    assert_string_equal(error.field, "max_contacts");
    assert_that(same_bytes(before, save(world)));
    apply(world, command_on(TAC_DESPAWN, 2));
    assert_events(journal_of(world), 1, "trigger_exit zone");
}

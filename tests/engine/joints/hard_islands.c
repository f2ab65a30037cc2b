/* Light bodies under heavy loads. */
#include "engine/support/joints.h"

static real sinking_under(tac_settings settings, real mass, real drop)
{
    tac_world *world = grounded_world(settings);
    SPAWN(world, cube(1), .at = V(0, 0.5, 0), .mass = 1);
    tac_id heavy = SPAWN(world, cube(1), .at = V(0, 1.5 + drop, 0), .mass = mass);
    real deepest = 0;
    for (int tick = 0; tick < 240; tick++) {
        step(world, 1);
        deepest =
            fmaxl(deepest,
                  norm(minus(look(world, heavy).centre, V(0, fmaxl(1.5, look(world, heavy).centre.y), 0))));
    }
    assert_that(look(world, heavy).asleep || deepest > 0.1);
    return deepest;
}

TEST(a_heavy_cube_rests_and_lands_on_a_light_one)
{
    const real masses[] = {40, 1000, 100000};
    for (uint32_t i = 0; i < 2 * COUNT(masses); i++) {
        in_case("%Lg kg, dropped %u m", masses[i / 2], i % 2);
        assert_below(sinking_under(tac_settings_default(), masses[i / 2], i % 2), 0.002);
    }
}

TEST(past_the_cap_or_under_the_ratio_an_island_is_solved_softly)
{
    tac_settings settings = tac_settings_default();
    settings.max_hard_contacts = 1;
    assert_above(sinking_under(settings, 1000, 0), 0.1);
    settings = tac_settings_default();
    settings.hard_mass_ratio = TAC_WHOLE(1001);
    assert_above(sinking_under(settings, 1000, 0), 0.1);
}

TEST(a_stack_of_light_and_heavy_cubes_stands_askew)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (int i = 0; i < 8; i++)
        SPAWN(world, cube(1), .at = V(0.05 * (i % 3), i + 0.5, 0), .turn = V(0, 0.2 * i, 0),
              .mass = i % 2 ? 1000 : 1);
    step(world, 180);
    assert_vec_near(look(world, 9).centre, V(0.05, 7.5, 0), 0.005);
    assert_int_equal(awake_count(world), 0);
}

/* Of 20 links of half a metre and 1 kg, with the load on the end. */
static void check_chain(vec direction, tac_joint_type type)
{
    tac_world *world = world_with(sleepless());
    tac_id last = TAC_NO_ID;
    for (int i = 0; i <= 20; i++) {
        tac_shape shape =
            i < 20 ? placed(capsule(0.05, 0.2), V(0, 0, 0), V(0, 0, direction.x * PI / 2)) : sphere(0.25);
        tac_id link = SPAWN(world, shape, .at = times(direction, 0.5 * i + 0.25), .mass = i < 20 ? 1 : 1000);
        apply(world, axle_command(type, last, link, times(direction, 0.5 * i), V(0, 0, 1)));
        last = link;
    }
    real farthest = 0;
    for (int tick = 0; tick < 240; tick++) {
        step(world, 1);
        real stretch = 0;
        for (tac_id joint = 2; joint <= 42; joint += 2)
            stretch += joint_gap(world, joint);
        in_case("tick %d", tick);
        assert_below(stretch / 10, 0.02);
        assert_below(norm(look(world, last).centre), 10.25 * 1.02);
        farthest = fminl(farthest, look(world, last).centre.x);
    }
    assert_near(farthest, -10.25 * direction.x, 0.3);
}

TEST(a_chain_holds_a_thousand_times_the_mass_of_a_link)
{
    check_chain(V(0, -1, 0), TAC_JOINT_BALL);
}

TEST(and_swings_it_through_half_a_circle)
{
    check_chain(V(1, 0, 0), TAC_JOINT_BALL);
    check_chain(V(1, 0, 0), TAC_JOINT_HINGE);
}

TEST(a_very_fast_body_does_not_crush_a_row_into_a_wall)
{
    tac_settings settings = weightless();
    real deepest[2] = {0};
    for (int soft = 0; soft < 2; soft++) {
        settings.hard_speed = TAC_WHOLE(soft ? 1000 : 100);
        tac_world *world = grounded_world(settings);
        tac_id top = spawn_stack(world, 6, 1, 0.6) + 5;
        SPAWN(world, cube(1), .at = V(0, 9, 0), .velocity = V(0, -200, 0));
        for (int tick = 0; tick < 10; tick++) {
            step(world, 1);
            deepest[soft] = fmaxl(deepest[soft], 5.5 - look(world, top).centre.y);
        }
    }
    assert_below(deepest[0], 0.05);
    assert_above(deepest[1], 0.2);
}

TEST(mass_decay_firms_up_a_tall_stack)
{
    real sunk[2];
    for (int decays = 0; decays < 2; decays++) {
        tac_settings settings = sleepless();
        settings.mass_decay = decays ? fixed_of(0.7) : TAC_ONE;
        tac_world *world = grounded_world(settings);
        tac_id top = spawn_stack(world, 20, 1, 0.6) + 19;
        step(world, 180);
        sunk[decays] = 19.5 - look(world, top).centre.y;
    }
    assert_between(sunk[1], 0, sunk[0] / 3);
}

TEST(a_tall_stack_under_a_heavy_cube_comes_to_rest)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (int i = 0; i < 10; i++)
        SPAWN(world, cube(1), .at = V(0, i + 0.5, 0), .mass = 1);
    tac_id heavy = SPAWN(world, cube(1), .at = V(0, 10.6, 0), .mass = 100);
    step(world, 180);
    assert_vec_near(look(world, heavy).centre, V(0, 10.5, 0), 0.002);
    assert_int_equal(awake_count(world), 0);
}

TEST(a_light_ball_that_a_heavy_one_wedges_against_a_wall_gains_no_energy)
{
    tac_world *world = weightless_world();
    SPAWN(world, box(1, 9, 9), .type = TAC_STATIC, .at = V(-3, 3, 0));
    const real masses[] = {0.001, 5};
    const tac_id balls[] = {
        SPAWN(world, sphere(0.25), .at = V(-1.75, 1.505, 0), .velocity = V(0, 1.5, 0), .mass = masses[0]),
        SPAWN(world, sphere(0.25), .at = V(-1.282, 1.32, 0), .velocity = V(-0.55, 1, 0), .mass = masses[1])};
    step(world, 10);
    real energy = 0;
    for (int i = 0; i < 2; i++)
        energy += masses[i] * inner(look(world, balls[i]).velocity, look(world, balls[i]).velocity) / 2;
    assert_below(energy, masses[0] * 2.25 / 2 + masses[1] * (0.55 * 0.55 + 1) / 2);
}

/* Cars against the closed forms of braking, driving and turning. */
#include "engine/support/joints.h"

enum { MASS = 1200 };

typedef struct car_plan {
    vec at, turn;
    real speed, brake_torque;
} car_plan;

/* Its hubs are 2.8 m apart along it, and with the ground's friction of 0.6 its tyres grip by 1. */
static tac_id spawn_car(tac_world *world, car_plan plan)
{
    tac_id car =
        SPAWN(world, box(0.9, 0.25, 2), .at = plus(plan.at, to_parent(turned_by(plan.turn), V(0, 0.55, 0))),
              .turn = plan.turn, .velocity = V(0, 0, plan.speed), .mass = MASS);
    tac_wheel wheels[4];
    for (int i = 0; i < 4; i++) {
        wheels[i] = tac_wheel_default();
        wheels[i].position = vec3_of(V(i % 2 ? -0.8 : 0.8, -0.2, i < 2 ? 1.4 : -1.4));
        wheels[i].max_steering = i < 2 ? fixed_of(0.5) : 0;
        wheels[i].drive_torque = i < 2 ? 0 : TAC_WHOLE(700);
        wheels[i].handbrake_torque = i < 2 ? 0 : TAC_WHOLE(3000);
        wheels[i].brake_torque = fixed_of(plan.brake_torque);
        wheels[i].rolling_resistance = 0;
    }
    tac_command command = command_on(TAC_SET_VEHICLE, car);
    command.set_vehicle.wheels = wheels;
    command.set_vehicle.wheel_count = 4;
    apply(world, command);
    return car;
}

static tac_wheel_info wheel_of(const tac_world *world, tac_id car, uint32_t index)
{
    tac_wheel_info info = {.size = sizeof info};
    assert_that(tac_world_wheel_at(world, car, index, &info));
    return info;
}

TEST(a_car_settles_at_its_ride_height_sleeps_and_falls_when_the_ground_goes)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id car = spawn_car(world, (car_plan){.at = V(0, 1, 0), .brake_torque = 500});
    apply(world, input_command(car, V(0, 0, 1), 0));
    step(world, 240);
    assert_vec_near(look(world, car).at, V(0, 0.55, 0), 0.005);
    assert_that(look(world, car).asleep);
    for (uint32_t i = 0; i < 4; i++) {
        assert_near(real_of(wheel_of(world, car, i).load) / (MASS * G / 4), 1, 0.02);
        assert_near(real_of(wheel_of(world, car, i).position.y), 0.35, 0.002);
    }
    apply(world, command_on(TAC_DESPAWN, GROUND));
    step(world, 30);
    assert_near(look(world, car).velocity.y, -G / 2, 0.01);
}

/* The wheels' spin counts as half their mass more. */
static const real MOVING_MASS = MASS + 4 * 10;

TEST(braking_distance_is_that_of_the_brakes_or_of_the_sliding_tyres)
{
    const real cases[][2] = {{400, 4 * 400 / 0.35 / MOVING_MASS}, {20000, 0.8 * G}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        in_case("%Lg N·m", cases[i][0]);
        tac_world *world = grounded_world(tac_settings_default());
        tac_id car = spawn_car(world, (car_plan){.speed = 30, .brake_torque = cases[i][0]});
        step(world, 120);
        body_view start = look(world, car);
        apply(world, input_command(car, V(0, 0, 1), 0));
        step(world, 60);
        assert_that(wheel_of(world, car, 0).sliding == (i == 1));
        step(world, 600);
        assert_near((look(world, car).at.z - start.at.z) /
                        (start.velocity.z * start.velocity.z / 2 / cases[i][1]),
                    1, 0.02);
        assert_near(look(world, car).at.x, 0, 0.25);
        assert_that(look(world, car).asleep);
    }
}

TEST(it_accelerates_by_its_torque_up_to_its_top_speed_and_only_spins_on_ice)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id car = spawn_car(world, (car_plan){0});
    apply(world, input_command(car, V(1, 0, 0), 0));
    step(world, 240);
    assert_near(look(world, car).velocity.z / (4 * 1400 / 0.35 / MOVING_MASS), 1, 0.02);
    step(world, 2400);
    assert_near(look(world, car).velocity.z, 50, 0.5);

    world = empty_world();
    SPAWN(world, with_friction(plane(), 0.03), .type = TAC_STATIC);
    car = spawn_car(world, (car_plan){0});
    apply(world, input_command(car, V(1, 0, 0), 0));
    step(world, 240);
    assert_near(look(world, car).velocity.z / (4 * 0.05 * 0.8 * G / 2), 1, 0.03);
    assert_that(wheel_of(world, car, 3).sliding && real_of(wheel_of(world, car, 3).rim_speed) > 30);
}

TEST(it_turns_right_on_the_circle_of_its_wheelbase_and_no_tighter_than_it_grips)
{
    const real speeds[] = {3, 30};
    for (int fast = 0; fast < 2; fast++) {
        tac_world *world = grounded_world(tac_settings_default());
        tac_id car = spawn_car(world, (car_plan){.speed = speeds[fast]});
        apply(world, input_command(car, V(0, 0.4, 0), 0));
        step(world, 60);
        body_view before = look(world, car);
        step(world, 1);
        if (fast)
            assert_between(norm(minus(look(world, car).velocity, before.velocity)) * 60, 0.6 * G, 1.02 * G);
        else
            assert_near(inner(before.velocity, before.frame.axis[2]) / -before.spin.y * tanl(0.2) / 2.8, 1,
                        0.03);
        assert_below(before.at.x, 0);
    }
}

TEST(the_handbrake_holds_it_on_a_slope_and_it_rides_a_moving_deck)
{
    tac_world *world = world_with(sleepless());
    SPAWN(world, plane(), .type = TAC_STATIC, .turn = V(0.2, 0, 0.15));
    tac_id car = spawn_car(world, (car_plan){.turn = V(0.2, 0, 0.15)});
    apply(world, input_command(car, V(0, 0, 0), TAC_HANDBRAKE_BUTTON));
    step(world, 300);
    vec place = look(world, car).at;
    step(world, 600);
    assert_vec_near(look(world, car).at, place, 0.002);

    world = empty_world();
    SPAWN(world, box(9, 0.5, 9), .type = TAC_KINEMATIC, .at = V(0, -0.5, 0), .velocity = V(2, 0.5, 1));
    car = spawn_car(world, (car_plan){.brake_torque = 1000});
    apply(world, input_command(car, V(0, 0, 1), 0));
    step(world, 300);
    assert_vec_near(look(world, car).velocity, V(2, 0.5, 1), 0.01);
}

TEST(it_pushes_back_a_loose_deck_that_it_drives_on)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_shape deck = box(3, 0.25, 30);
    deck.friction_combine = TAC_COMBINE_MIN;
    apply(world, command_on(TAC_DESPAWN, GROUND));
    SPAWN(world, with_friction(plane(), 0), .type = TAC_STATIC);
    tac_id barge = SPAWN(world, deck, .at = V(0, 0.25, 0), .mass = 2 * MASS);
    tac_id car = spawn_car(world, (car_plan){.at = V(0, 0.5, 0)});
    apply(world, input_command(car, V(1, 0, 0), 0));
    step(world, 120);
    assert_above(look(world, car).velocity.z, 5);
    assert_near(look(world, barge).velocity.z / look(world, car).velocity.z, -0.5, 0.01);
}

static real deck_height(real z)
{
    return -0.05 - 0.024 * z * (10 - z);
}

TEST(a_slack_bridge_of_light_planks_bears_it_and_does_not_throw_it)
{
    enum { PLANKS = 20 };
    const real masses[] = {15, 30, 60};
    for (uint32_t i = 0; i < COUNT(masses); i++) {
        in_case("%Lg kg", masses[i]);
        tac_world *world = empty_world();
        SPAWN(world, box(3, 0.5, 10), .type = TAC_STATIC, .at = V(0, -0.5, -10));
        SPAWN(world, box(3, 0.5, 90), .type = TAC_STATIC, .at = V(0, -0.5, 100));
        tac_id last = TAC_NO_ID;
        for (int k = 0; k < PLANKS; k++) {
            real z = 0.5 * k, from = deck_height(z), to = deck_height(z + 0.5);
            tac_id plank = SPAWN(world, box(1.5, 0.05, 0.24), .at = V(0, (from + to) / 2, z + 0.25),
                                 .turn = V(atan2l(from - to, 0.5), 0, 0), .mass = masses[i]);
            apply(world, axle_command(TAC_JOINT_HINGE, last, plank, V(0, from, z), V(1, 0, 0)));
            last = plank;
        }
        apply(world, axle_command(TAC_JOINT_HINGE, TAC_NO_ID, last, V(0, -0.05, 10), V(1, 0, 0)));
        tac_id car = spawn_car(world, (car_plan){.at = V(0, 0, -5)});
        apply(world, input_command(car, V(0.7, 0, 0), 0));
        for (int tick = 0; tick < 420; tick++) {
            step(world, 1);
            assert_near(look(world, car).at.y, 0, 1);
        }
        assert_above(look(world, car).at.z, 5);
    }
}

static real highest_in(tac_world *world, tac_id car, int ticks)
{
    real highest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        step(world, 1);
        highest = fmaxl(highest, look(world, car).at.y);
    }
    return highest;
}

/* A ray meets a different spot of the flank in each case. */
TEST(a_pipe_or_a_loose_log_does_not_throw_it)
{
    for (int i = 0; i < 24; i++) {
        bool is_loose = i % 2;
        in_case("%s at place %d", is_loose ? "a log" : "a pipe", i / 2);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, capsule(0.12, 1), .type = is_loose ? TAC_DYNAMIC : TAC_STATIC, .mass = is_loose ? 15 : 0,
              .at = V(0, is_loose ? 0.12 : 0, 20 + i * 0.013), .turn = V(0, 0, acosl(0)));
        tac_id car = spawn_car(world, (car_plan){.speed = 20});
        assert_below(highest_in(world, car, 100), 0.55 + 0.15);
        assert_above(look(world, car).velocity.z, 17);
        assert_below(fastest_speed(world), 40);
    }
}

TEST(a_ramp_launches_it_at_the_ramps_angle)
{
    const real slope = 0.2;
    tac_world *world = grounded_world(tac_settings_default());
    SPAWN(world, placed(box(3, 1, 6), V(0, -1, 6), V(0, 0, 0)), .type = TAC_STATIC, .at = V(0, 0, 10),
          .turn = V(-slope, 0, 0));
    tac_id car = spawn_car(world, (car_plan){.speed = 25});
    for (int tick = 0; tick < 90 && look(world, car).at.z < 19; tick++)
        step(world, 1);
    vec velocity = look(world, car).velocity;
    assert_near(atan2l(velocity.y, velocity.z), slope, 0.04);
    assert_above(norm(velocity), 21);
}

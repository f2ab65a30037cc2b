#include "engine/particles/clouds.h"

#define NOWHERE V(0, 0, 0)
#define RADIUS 0.05L
#define MASS (1000 * 4 * PI / 3 * RADIUS * RADIUS * RADIUS)

enum { SHAPES = 8 };

/* Each has the top of its middle at the origin. */
static void add_floor(tac_world *world, int kind)
{
    tac_shape drum = tac_shape_default(TAC_CYLINDER);
    drum.radius = drum.half_height = TAC_ONE;
    const tac_shape shapes[SHAPES] = {plane(),   square_mesh(1),    level_field(3, 3, 1), cube(2),
                                      sphere(1), capsule(0.5, 0.5), cube_hull(2),         drum};
    SPAWN(world, shapes[kind], .type = TAC_STATIC,
          .at = kind == 2 ? V(-1, 0, -1) : V(0, kind > 2 ? -1 : 0, 0));
}

TEST(every_shape_stops_a_particle_at_any_speed)
{
    for (int kind = 0; kind < SHAPES; kind++)
        for (int variant = 0; variant < 4; variant++) {
            in_case("shape %d, variant %d", kind, variant);
            tac_world *world = empty_world();
            add_floor(world, kind);
            tac_command command = burst_of(1, V(0, 1, 0), NOWHERE, V(0, variant % 2 ? -500 : 0, 0));
            command.spawn_particles.self_collision = variant / 2;
            tac_id drop = apply(world, command);
            step(world, 60);
            assert_near(cloud_of(world, drop).mean.y, RADIUS, 1e-3);
        }
}

TEST(a_particle_bounces_to_the_square_of_its_restitution)
{
    for (int colliding = 0; colliding < 2; colliding++) {
        tac_world *world = grounded_world(tac_settings_default());
        tac_command command = burst_of(1, V(0, 4 + RADIUS, 0), NOWHERE, NOWHERE);
        command.spawn_particles.restitution = fixed_of(0.7);
        command.spawn_particles.self_collision = colliding;
        tac_id ball = apply(world, command);
        step(world, 60);
        real highest = 0;
        for (int tick = 0; tick < 60; tick++) {
            step(world, 1);
            highest = fmaxl(highest, cloud_of(world, ball).mean.y - RADIUS);
        }
        assert_near(highest, 4 * 0.49, 0.03);
    }
}

TEST(a_particle_holds_on_a_gentle_slope_and_slides_down_a_steep_one)
{
    for (int degrees = 25; degrees <= 45; degrees += 10) {
        real angle = degrees * PI / 180;
        tac_world *world = empty_world();
        SPAWN(world, plane(), .type = TAC_STATIC, .turn = V(0, 0, angle));
        vec start = times(V(-sinl(angle), cosl(angle), 0), RADIUS);
        tac_id grain = apply(world, burst_of(1, start, NOWHERE, NOWHERE));
        step(world, 119);
        assert_near(norm(velocity_in_next_tick(world, grain)),
                    fmaxl(0, 2 * G * (sinl(angle) - 0.6L * cosl(angle))), 0.005);
    }
}

TEST(belts_and_lifts_carry_particles)
{
    tac_world *world = empty_world();
    tac_shape belt = box(9, 0.5, 9);
    belt.surface_velocity = vec3_of(V(1, 0, 0));
    SPAWN(world, belt, .type = TAC_KINEMATIC, .at = V(0, -0.5, 0), .velocity = V(0, 2, 0.5));
    tac_id grain = apply(world, burst_of(1, V(0, 0.5, 0), NOWHERE, NOWHERE));
    step(world, 59);
    assert_vec_near(velocity_in_next_tick(world, grain), V(1, 2, 0.5), 1e-3);
    assert_near(cloud_of(world, grain).mean.y, 2 + RADIUS, 1e-3);
}

TEST(particles_pass_through_what_they_ignore)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command command = burst_of(1, V(0, 1, 0), NOWHERE, NOWHERE);
    command.spawn_particles.head.filtering.ignore = NAMES("static");
    tac_id ghost = apply(world, command);
    step(world, 60);
    assert_below(cloud_of(world, ghost).mean.y, -3);
}

TEST(a_volley_gives_a_body_the_momentum_that_it_loses)
{
    for (int halves = 1; halves <= 400; halves *= 20) {
        real mass = halves / 2.0L;
        in_case("%Lg kg", mass);
        tac_world *world = weightless_world();
        tac_id target = SPAWN(world, box(0.2, 1, 1), .mass = mass);
        tac_id volley = apply(world, burst_of(50, V(-2, 0, 0), V(1, 0.5, 0.5), V(5, 0, 0)));
        step(world, 50);
        vec momentum = times(velocity_in_next_tick(world, volley), 50 * MASS);
        assert_above(look(world, target).velocity.x, 0.9 * 5 * 50 * MASS / (50 * MASS + mass));
        assert_vec_near(plus(momentum, times(look(world, target).velocity, mass)), V(5 * 50 * MASS, 0, 0),
                        0.5);
    }
}

/* The tray's own weight and that of the particles are held by a force, so it stays still if it feels theirs.
 */
TEST(particles_weigh_on_what_they_lie_on)
{
    for (int colliding = 0; colliding < 2; colliding++) {
        tac_world *world = world_with(sleepless());
        tac_id tray = SPAWN(world, box(2, 0.1, 2), .at = V(0, -0.1, 0), .mass = 100);
        apply(world, force_command(tray, V(0, (100 + 100 * MASS) * G, 0), 1000));
        tac_command command = burst_of(100, V(0, RADIUS, 0), V(0.5, 0, 0.5), NOWHERE);
        command.spawn_particles.self_collision = colliding;
        apply(world, command);
        step(world, 60);
        assert_near(look(world, tray).velocity.y, 0, 0.05);
    }
}

TEST(nothing_gets_out_of_a_room_of_thin_walls)
{
    tac_world *world = empty_world();
    for (int side = 0; side < 6; side++) {
        const vec turns[] = {V(0, 0, 0),       V(PI, 0, 0),     V(0, 0, PI / 2),
                             V(0, 0, -PI / 2), V(PI / 2, 0, 0), V(-PI / 2, 0, 0)};
        SPAWN(world, side % 2 ? square_mesh(2) : box(2, 0.001, 2), .type = TAC_STATIC, .turn = turns[side],
              .at = to_parent(turned_by(turns[side]), V(0, -0.6, 0)));
    }
    tac_command command = burst_of(300, NOWHERE, V(0.4, 0.4, 0.4), V(40, 0, 0));
    command.spawn_particles.emission.spread = TAC_WHOLE(4);
    command.spawn_particles.restitution = TAC_ONE;
    const tac_id loose = apply(world, command);
    command.spawn_particles.self_collision = true;
    const tac_id colliding = apply(world, command);
    step(world, 60);
    for (int axis = 0; axis < 3; axis++)
        for (tac_id medium = loose; medium <= colliding; medium++) {
            assert_above(cloud_of(world, medium).low.part[axis], -0.6);
            assert_below(cloud_of(world, medium).high.part[axis], 0.6);
        }
}

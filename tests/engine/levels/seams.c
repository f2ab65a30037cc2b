/* A flat floor is flat, whatever it is made of. */
#include "engine/levels/levels.h"

typedef enum floor_kind {
    MESH,
    FINE_MESH,
    HEIGHT_FIELD,
    BOXES,
    HULLS,
    MESHES,
    CLOSED_MESHES,
    ONE_BODY,
    FLOOR_KINDS
} floor_kind;

enum { HALF_LENGTH = 8, HALF_WIDTH = 3 };

static real level(real x, real z)
{
    (void)x;
    (void)z;
    return 0;
}

static tac_world *tiled_world(floor_kind kind, matrix frame, vec turn)
{
    tac_world *world = empty_world();
    tac_shape tiles[4 * HALF_LENGTH * HALF_WIDTH];
    uint32_t count = 0;
    for (int x = -HALF_LENGTH; x < HALF_LENGTH; x++)
        for (int z = -HALF_WIDTH; z < HALF_WIDTH; z++) {
            tac_shape tile = kind == MESHES          ? flat_mesh(1, 1)
                             : kind == CLOSED_MESHES ? room_mesh(1)
                                                     : cube(1);
            vec at = V(x, kind == MESHES ? 0 : -0.5, z);
            tiles[count++] = placed(tile, at, V(0, 0, 0));
            if (kind != ONE_BODY)
                SPAWN(world, kind == HULLS ? cube_hull(1) : tile, .type = TAC_STATIC,
                      .at = to_parent(frame, at), .turn = turn);
        }
    if (kind == ONE_BODY)
        apply(world, spawn_command(tiles, count, (body_plan){.type = TAC_STATIC, .turn = turn}));
    return world;
}

/* The floor is turned about Y, so that no edge lies along an axis and every number is rounded. */
static tac_world *floored_world(floor_kind kind, vec turn)
{
    matrix frame = turned_by(turn);
    if (kind >= BOXES)
        return tiled_world(kind, frame, turn);
    tac_world *world = empty_world();
    if (kind == HEIGHT_FIELD)
        SPAWN(world, land(2 * HALF_LENGTH, 1, level), .type = TAC_STATIC, .turn = turn,
              .at = to_parent(frame, V(-HALF_LENGTH, 0, -HALF_LENGTH)));
    else
        SPAWN(world, kind == MESH ? flat_mesh(16, 1) : flat_mesh(80, 0.2), .type = TAC_STATIC, .turn = turn);
    return world;
}

static void check_crossing(floor_kind kind, tac_shape shape, real height, bool rolls)
{
    const vec velocities[] = {V(1, 0, 0), V(5, 0, 1.3), V(30, 0, 0)};
    for (uint32_t i = 0; i < COUNT(velocities); i++) {
        vec turn = V(0, i == 1 ? 0.7 : 0, 0);
        vec velocity = to_parent(turned_by(turn), velocities[i]);
        tac_world *world = floored_world(kind, turn);
        tac_id body = SPAWN(world, rolls ? shape : with_friction(shape, 0), .velocity = velocity,
                            .at = to_parent(turned_by(turn), V(-6.2, height, -1.5)),
                            .spin = times(outer(V(0, 1, 0), velocity), rolls ? 1 / height : 0));
        for (int tick = 0; tick < 120 && tick * velocities[i].x < 12 * 60; tick++) {
            in_case("floor %d, shape %d, velocity %u, tick %d", kind, shape.type, i, tick);
            step(world, 1);
            assert_near(look(world, body).at.y, height, 0.001);
            assert_vec_near(look(world, body).velocity, velocity, 0.02);
        }
    }
}

TEST(sliding_bodies_keep_their_height_and_speed_over_every_kind_of_seam)
{
    for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++) {
        check_crossing(kind, cube(1), 0.5, false);
        check_crossing(kind, cube(0.05), 0.025, false);
        check_crossing(kind, capsule(0.2, 0.3), 0.5, false);
        check_crossing(kind, cylinder(0.3, 0.2), 0.2, false);
        check_crossing(kind, placed(cube_hull(0.4), V(0, 0, 0), V(0, 0.5, 0)), 0.2, false);
        check_crossing(kind, cylinder(0.02, 0.02), 0.02, false);
        check_crossing(kind, cube_hull(0.02), 0.01, false);
        release_all();
    }
}

TEST(a_rolling_ball_keeps_its_height_and_speed_over_every_kind_of_seam)
{
    for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++)
        check_crossing(kind, sphere(0.25), 0.25, true);
}

/* A frictionless floor can push only upwards, however the box tumbles. */
TEST(a_box_that_strikes_tiles_at_speed_keeps_its_speed_along_them)
{
    for (int shot = 0; shot < 60; shot++) {
        in_case("shot %d", shot);
        tac_world *world = floored_world(BOXES, V(0, 0, 0));
        vec velocity = V(random_between(30, 70), 0, 0);
        velocity.y = -random_between(10, 60);
        velocity.z = random_between(-10, 10);
        vec turn = random_vec(shot % 2);
        tac_id box = SPAWN(world, with_friction(cube(0.4), 0), .at = V(-7, 1, -0.5), .turn = turn,
                           .velocity = velocity);
        step(world, 10);
        vec after = look(world, box).velocity;
        assert_vec_near(V(after.x, 0, after.z), V(velocity.x, 0, velocity.z), 0.5);
        release_all();
    }
}

TEST(a_box_slides_along_a_tiled_wall_that_it_is_pressed_to)
{
    tac_settings settings = tac_settings_default();
    settings.gravity = vec3_of(V(0, -G, -G));
    tac_world *world = grounded_world(settings);
    for (int i = 0; i < 12; i++)
        SPAWN(world, cube(1), .type = TAC_STATIC, .at = V(i, 0.5, -0.5));
    tac_id box = SPAWN(world, with_friction(cube(0.4), 0), .at = V(0, 0.2, 0.2), .velocity = V(5, 0, 0));
    step(world, 120);
    assert_vec_near(look(world, box).velocity, V(5, 0, 0), 0.02);
}

TEST(a_box_slides_off_a_closed_mesh_without_meeting_its_side_from_within)
{
    tac_world *world = empty_world();
    SPAWN(world, room_mesh(2), .type = TAC_STATIC, .at = V(0, -1, 0));
    tac_id box = SPAWN(world, with_friction(cube(0.2), 0), .at = V(0, 0.1, 0), .velocity = V(2, 0, 0));
    step(world, 60);
    assert_near(look(world, box).velocity.x, 2, 0.02);
}

TEST(a_compound_that_skims_closed_meshes_keeps_its_speed)
{
    tac_world *world = floored_world(CLOSED_MESHES, V(0, 0, 0));
    tac_shape half = with_friction(cube(0.2), 0);
    tac_shape halves[] = {placed(half, V(-0.1, 0, 0), V(0, 0, 0)), placed(half, V(0.1, 0, 0), V(0, 0, 0))};
    body_plan plan = {.at = V(-6, 0.1, 0.5), .velocity = V(10, 0, 0)};
    tac_id sledge = apply(world, spawn_command(halves, COUNT(halves), plan));
    step(world, 60);
    assert_vec_near(look(world, sledge).velocity, V(10, 0, 0), 0.02);
}

TEST(a_real_step_between_tiles_still_stops_a_box)
{
    tac_world *world = empty_world();
    SPAWN(world, box(2, 0.5, 2), .type = TAC_STATIC, .at = V(0, -0.5, 0));
    SPAWN(world, box(2, 0.5, 2), .type = TAC_STATIC, .at = V(4, -0.49, 0));
    tac_id slab =
        SPAWN(world, with_friction(box(0.5, 0.02, 0.5), 0), .at = V(0, 0.02, 0), .velocity = V(1, 0, 0));
    step(world, 180);
    assert_below(look(world, slab).at.x, 1.51);
}

static real ramp(real x, real z)
{
    (void)z;
    return fmaxl(x - 10, 0) * tanl(PI / 9);
}

/* An inelastic turn through an angle keeps its cosine of the speed. */
TEST(bodies_meet_a_ramp_by_its_face_and_not_by_its_foot)
{
    const tac_shape shapes[] = {sphere(0.25), cube(0.5), cube_hull(0.5), cylinder(0.25, 0.25)};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = empty_world();
        SPAWN(world, land(30, 1, ramp), .type = TAC_STATIC);
        tac_id body =
            SPAWN(world, with_friction(shapes[i], 0), .at = V(8.03, 0.25, 2.2), .velocity = V(15, 0, 0));
        step(world, 20);
        body_view end = look(world, body);
        real speed = sqrtl(inner(end.velocity, end.velocity) + 2 * G * (end.at.y - 0.25));
        assert_near(speed, 15 * cosl(PI / 9), 0.3);
    }
}

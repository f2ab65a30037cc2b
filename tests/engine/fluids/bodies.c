/* Rigid bodies in liquid. */
#include "engine/fluids/grids.h"

static tac_shape of_density(tac_shape shape, real density)
{
    shape.density = fixed_of(density);
    return shape;
}

/* A raft 0.4 m high is dropped from a little over its place. Returns the share of it that is under the level
 * which the water's volume and its own draught give. */
static real draught_of(real density, uint32_t layers, uint32_t rate)
{
    const real spacing = layers > 1 ? 0.1L : 0.05L, width = layers > 1 ? 1.6L : 2, depth = 0.6L;
    const real footprint = layers > 1 ? 0.8L * 0.8L / (width * width) : 0.8L / width;
    tac_settings settings = at_rate(rate);
    settings.plane = layers > 1 ? TAC_NO_PLANE : TAC_SIDE_ON;
    tac_world *world = grounded_world(settings);
    tac_command tank = liquid_command((uint32_t)roundl(width / spacing),
                                      (uint32_t)roundl(2 * depth / spacing), layers, spacing, V(1, 0.5, 1));
    tank.spawn_liquid.flip = TAC_ONE / 2;
    apply(world, tank);
    tac_id raft = SPAWN(world, of_density(box(0.4, 0.2, 0.4), density), .at = V(width / 2, depth + 0.2L, 0));
    step(world, 2 * rate);
    real bottom = 0;
    for (uint32_t tick = 0; tick < 4 * rate; tick++) {
        step(world, 1);
        bottom += (look(world, raft).at.y - 0.2L) / (4 * rate);
    }
    assert_below(norm(look(world, raft).velocity), 0.3);
    return (depth - bottom) / (1 - footprint) / 0.4L;
}

/* The tolerances are a third of a cell. */
TEST(a_box_floats_at_its_densitys_depth)
{
    static const real densities[] = {20, 250, 500, 800};
    for (uint32_t i = 0; i < COUNT(densities); i++) {
        in_case("density %Lg", densities[i]);
        assert_near(draught_of(densities[i], 1, 60), densities[i] / 1000, 0.04);
    }
}

TEST(a_box_floats_at_its_densitys_depth_at_any_tick_rate)
{
    assert_near(draught_of(500, 1, 10), 0.5, 0.04);
    assert_near(draught_of(500, 1, 240), 0.5, 0.04);
}

TEST(a_box_floats_at_its_densitys_depth_in_3d)
{
    SKIP_IF_SANITIZED();
    assert_near(draught_of(600, 16, 60), 0.6, 0.08);
}

static tac_world *pool_with(tac_shape shape, body_plan plan, tac_id *body)
{
    tac_settings settings = tac_settings_default();
    settings.plane = TAC_SIDE_ON;
    tac_world *world = grounded_world(settings);
    apply(world, liquid_command(32, 24, 1, 0.0625, V(1, 2.0L / 3, 1)));
    *body = spawn_one(world, shape, plan);
    return world;
}

TEST(a_tilted_raft_rights_itself)
{
    tac_id raft = TAC_NO_ID;
    tac_world *world = pool_with(of_density(box(0.4, 0.12, 0.3), 500),
                                 (body_plan){.at = V(1, 1, 0), .turn = V(0, 0, 0.6)}, &raft);
    step(world, 300);
    assert_near(look(world, raft).frame.axis[0].y, 0, 0.1);
}

TEST(a_stone_or_a_pebble_sinks_and_falls_asleep)
{
    static const real halves[] = {0.15L, 0.02L};
    for (uint32_t i = 0; i < COUNT(halves); i++) {
        in_case("half side %Lg", halves[i]);
        tac_id stone = TAC_NO_ID;
        tac_world *world =
            pool_with(of_density(cube(2 * halves[i]), 2500), (body_plan){.at = V(1, 0.7, 0)}, &stone);
        step(world, 360);
        assert_near(look(world, stone).at.y, halves[i], 0.005);
        assert_that(look(world, stone).asleep);
    }
}

TEST(a_crate_asleep_on_the_floor_rises_in_a_flood)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, of_density(box(0.3, 0.15, 0.3), 600), .at = V(1, 0.15, 0));
    step(world, 60);
    assert_that(look(world, crate).asleep);
    apply(world, liquid_command(32, 24, 1, 0.0625, V(1, 2.0L / 3, 1)));
    step(world, 120);
    assert_above(look(world, crate).at.y, 0.7);
}

/* It must shove aside its own volume of water. */
TEST(a_sunken_cylinder_starts_up_with_its_added_mass)
{
    static const real densities[] = {10, 500, 3000};
    for (uint32_t i = 0; i < COUNT(densities); i++) {
        in_case("density %Lg", densities[i]);
        tac_world *world = empty_world();
        apply(world, liquid_command(80, 90, 1, 0.05, V(1, 0.9, 1)));
        tac_id drum = SPAWN(world, of_density(cylinder_along_z(0.3, 0.5), densities[i]), .at = V(2, 2, 0));
        step(world, 6);
        real expected = G * (1000 - densities[i]) / (1000 + densities[i]) / 10;
        assert_near(look(world, drum).velocity.y / expected, 1, 0.1);
    }
}

TEST(a_fill_leaves_room_for_the_solids_in_it)
{
    tac_world *world = empty_world();
    tac_id water = apply(world, liquid_command(20, 20, 1, 0.1, V(1, 0.5, 1)));
    SPAWN(world, box(0.5, 0.3, 1), .type = TAC_STATIC, .at = V(1, 0.3, 0));
    step(world, 60);
    assert_int_equal(info_of(world, water).point_count, 800 - 240);
    assert_int_equal(info_of(world, water).points_gone, 800);
    assert_near(look_at_liquid(world, water).high.y, 1, 0.05);
}

TEST(a_wall_of_a_centimetre_holds_water_back)
{
    tac_world *world = empty_world();
    tac_id water = apply(world, liquid_command(30, 20, 1, 0.1, V(0.25, 0.6, 1)));
    SPAWN(world, box(0.005, 3, 1), .type = TAC_STATIC, .at = V(2, 1, 0));
    apply(world, push_command(water, V(0, 0, 0), 0, V(15, 0, 0)));
    step(world, 180);
    assert_below(look_at_liquid(world, water).high.x, 2);
}

/* Each has its top at y = 0.5, over all of the tank. */
TEST(water_rests_on_any_shape)
{
    static const tac_vec3 corners[] = {{-TAC_WHOLE(9), 0, -TAC_WHOLE(9)},
                                       {0, 0, TAC_WHOLE(9)},
                                       {TAC_WHOLE(9), 0, -TAC_WHOLE(9)},
                                       {0, -TAC_WHOLE(3), 0}};
    static const uint32_t triangle[] = {0, 1, 2};
    tac_shape shapes[] = {plane(), placed(box(5, 1, 5), V(0, -1, 0), V(0, 0, 0)),
                          placed(sphere(40), V(0, -40, 0), V(0, 0, 0)), tac_shape_default(TAC_HULL),
                          tac_shape_default(TAC_MESH)};
    shapes[3].points = shapes[4].points = corners;
    shapes[3].point_count = shapes[4].point_count = COUNT(corners);
    shapes[4].triangles = triangle;
    shapes[4].triangle_count = 1;
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = empty_world();
        SPAWN(world, shapes[i], .type = TAC_STATIC, .at = V(0.3, 0.5, 0));
        tac_command tank = liquid_command(6, 16, 4, 0.1, V(1, 0.875, 1));
        tank.spawn_liquid.fill_from.y = TAC_ONE / 2;
        tac_id water = apply(world, tank);
        step(world, 60);
        const liquid_view view = look_at_liquid(world, water);
        assert_above(view.low.y, 0.5);
        assert_near(view.centre.y, 0.8, 0.02);
    }
}

TEST(sealed_water_bears_a_heavy_piston)
{
    tac_settings settings = tac_settings_default();
    settings.plane = TAC_SIDE_ON;
    tac_world *world = grounded_world(settings);
    apply(world, liquid_command(12, 24, 1, 0.1, V(1, 0.5, 1)));
    tac_id piston = SPAWN(world, of_density(box(0.8, 0.3, 0.3), 3000), .at = V(0.6, 1.3, 0));
    tac_command upright = command_on(TAC_SET_BODY, piston);
    upright.set_body.lock_rotation = (tac_lock)(TAC_LOCK_NONE + 7);
    apply(world, upright);
    step(world, 120);
    assert_near(look(world, piston).at.y, 1.3, 0.05);
}

/* They trap pockets of water between them. None may go faster than the front of such a dam, 2 sqrt(g h). */
TEST(a_dam_break_throws_no_crate_of_a_crowd_faster_than_itself)
{
    tac_settings settings = tac_settings_default();
    settings.plane = TAC_SIDE_ON;
    tac_world *world = grounded_world(settings);
    SPAWN(world, box(1, 9, 1), .type = TAC_STATIC, .at = V(-1, 0, 0));
    SPAWN(world, box(1, 9, 1), .type = TAC_STATIC, .at = V(4, 0, 0));
    apply(world, liquid_command(48, 40, 1, 0.0625, V(0.4, 0.8, 1)));
    static const real densities[] = {100, 500, 2000, 500};
    for (uint32_t row = 0; row < 5; row++)
        for (uint32_t column = 0; column < 5; column++)
            SPAWN(world, of_density(cube(0.28), densities[(row + column) % COUNT(densities)]),
                  .at = V(1.6L + 0.3L * column, 0.14L + 0.28L * row, 0));
    for (int tick = 0; tick < 300; tick++) {
        step(world, 1);
        assert_below(fastest_speed(world), 2 * sqrtl(G * 2));
    }
}

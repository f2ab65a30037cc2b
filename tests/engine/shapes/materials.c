/* Materials, as slides and bounces show them. */
#include <stdio.h>

#include "engine/support/forms.h"

/* From how much a block that slides along x slows in half a second. */
static real friction_at(tac_world *world, tac_shape block, real z)
{
    tac_id body = SPAWN(world, block, .at = V(2, 0.25, z), .velocity = V(10, 0, 0));
    step(world, 6);
    real before = look(world, body).velocity.x;
    step(world, 30);
    real friction = (before - look(world, body).velocity.x) / (G / 2);
    apply(world, command_on(TAC_DESPAWN, body));
    return friction;
}

static tac_shape slab(void)
{
    return box(0.5, 0.25, 0.5);
}

TEST(a_pair_combines_its_frictions_by_the_later_of_its_two_rules)
{
    const real expected[] = {0.4, 0.4, 0.5, 0.2, 0.16, 0.8};
    for (tac_combine a = TAC_COMBINE_DEFAULT; a <= TAC_COMBINE_MAX; a++)
        for (tac_combine b = TAC_COMBINE_DEFAULT; b <= TAC_COMBINE_MAX; b++) {
            in_case("rules %u and %u", a, b);
            tac_world *world = empty_world();
            tac_command define = material_command("floor", 0.2);
            define.define_material.friction_combine = a;
            apply(world, define);
            SPAWN(world, made_of(plane(), "floor"), .type = TAC_STATIC);
            tac_shape block = with_friction(slab(), 0.8);
            block.friction_combine = b;
            assert_near(friction_at(world, block, 0), expected[a > b ? a : b], 0.005);
            release_all();
        }
}

TEST(restitutions_combine_as_the_larger_unless_a_rule_is_given)
{
    const real expected[] = {0.8, 0.4, 0.5, 0.2, 0.16, 0.8};
    for (tac_combine rule = TAC_COMBINE_DEFAULT; rule <= TAC_COMBINE_MAX; rule++) {
        in_case("rule %u", rule);
        tac_world *world = weightless_world();
        SPAWN(world, with_restitution(plane(), 0.2), .type = TAC_STATIC);
        tac_shape ball = with_restitution(sphere(0.5), 0.8);
        ball.restitution_combine = rule;
        tac_id body = SPAWN(world, ball, .at = V(0, 1, 0), .velocity = V(0, -5, 0));
        step(world, 20);
        assert_near(look(world, body).velocity.y, 5 * expected[rule], 0.05);
    }
}

TEST(a_shapes_own_field_wins_over_its_material_even_at_the_default_value)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command define = material_command("ice", 0.15);
    define.define_material.density = TAC_WHOLE(920);
    apply(world, define);
    assert_near(friction_at(world, made_of(slab(), "ice"), 0), 0.3, 0.005);
    assert_near(friction_at(world, with_friction(made_of(slab(), "ice"), 0.6), 0), 0.6, 0.005);

    tac_shape block = made_of(cube(1), "ice");
    assert_near(look(world, SPAWN(world, block, .at = V(0, 9, 0))).mass, 920, 1e-6);
    block.density = TAC_WHOLE(1000);
    tac_id body = SPAWN(world, block, .at = V(0, 19, 0));
    assert_near(look(world, body).mass, 1000, 1e-6);
    assert_true(tac_world_shape_at(world, body, 0, &block));
    assert_that(strcmp(block.material, "ice") == 0 && block.density == TAC_WHOLE(1000) &&
                block.friction == TAC_ABSENT);
}

TEST(each_cell_has_its_own_material_also_after_loading)
{
    tac_world *world = empty_world();
    apply(world, material_command("sand", 0.9));
    apply(world, material_command("ice", 0.1));
    tac_shape land = level_field(3, 2, 20);
    land.material_indices = (const uint8_t[]){0, 1};
    land.material_rows = 2;
    land.material_columns = 1;
    land.materials = NAMES("ice", "sand");
    tac_id ground = apply(world, static_command(&land));
    world = load(save(world));
    assert_near(friction_at(world, with_friction(slab(), 0.4), 10), 0.2, 0.005);
    assert_near(friction_at(world, with_friction(slab(), 0.4), 30), 0.6, 0.005);
    assert_string_equal(tac_world_shape_material(world, ground, 0, 1), "sand");
    assert_null(tac_world_shape_material(world, ground, 0, 2));
}

TEST(a_belt_carries_a_block_along_its_own_axis_as_it_is_turned)
{
    tac_world *world = empty_world();
    tac_command define = material_command("belt", 1);
    define.define_material.surface_velocity = vec3_of(V(2, 0, 0));
    apply(world, define);
    SPAWN(world, placed(made_of(box(20, 1, 20), "belt"), V(0, -1, 0), V(0, PI / 4, 0)), .type = TAC_STATIC,
          .turn = V(0, PI / 4, 0));
    tac_id block = SPAWN(world, slab(), .at = V(0, 0.25, 0));
    step(world, 120);
    assert_vec_near(look(world, block).velocity, V(0, 0, -2), 0.01);
}

TEST(a_world_holds_255_materials)
{
    tac_world *world = empty_world();
    char name[16];
    for (int i = 0; i < 255; i++) {
        snprintf(name, sizeof name, "m%d", i);
        apply(world, material_command(name, i / 1000.0L));
    }
    assert_refused(world, material_command("more", 1), TAC_ERROR_LIMIT, "op");
    SPAWN(world, made_of(plane(), name), .type = TAC_STATIC);
    assert_near(friction_at(load(save(world)), made_of(slab(), name), 0), 0.254, 0.005);
}

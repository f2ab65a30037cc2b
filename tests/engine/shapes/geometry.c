/* What hulls, meshes and height fields may be, and where they stand. */
#include "engine/support/forms.h"
#include "state/directory.h"

static void assert_shape_refused(tac_world *world, tac_shape shape, tac_body_type type, tac_status status,
                                 const char *field)
{
    in_case("%s", field);
    assert_refused(world, spawn_command(&shape, 1, (body_plan){.type = type}), status, field);
}

TEST(geometry_that_does_not_hold_together_is_refused_by_place)
{
    tac_world *world = busy_world();
    tac_shape flat = square_mesh(1);
    flat.type = TAC_HULL;
    assert_shape_refused(world, flat, TAC_DYNAMIC, TAC_ERROR_INVALID, "shapes[0].points");
    assert_refused(world, geometry_command("flat", &flat), TAC_ERROR_INVALID, "shape.points");
    flat.points = NULL;
    assert_shape_refused(world, flat, TAC_DYNAMIC, TAC_ERROR_INVALID, "shapes[0].points");
    const tac_shape ball = sphere(1);
    assert_refused(world, geometry_command("ball", &ball), TAC_ERROR_INVALID, "shape.type");

    tac_shape mesh = square_mesh(1);
    mesh.point_count = 3;
    assert_shape_refused(world, mesh, TAC_STATIC, TAC_ERROR_INVALID, "shapes[0].triangles[1]");
    mesh = square_mesh(1);
    mesh.material_indices = (const uint8_t[]){0};
    mesh.material_rows = 1;
    assert_shape_refused(world, mesh, TAC_STATIC, TAC_ERROR_INVALID, "shapes[0].triangle_materials");

    tac_shape land = level_field(3, 4, 1);
    land.holes = (const uint32_t[]){1, 2, 2, 1};
    land.hole_count = 2;
    assert_shape_refused(world, land, TAC_STATIC, TAC_ERROR_INVALID, "shapes[0].holes[1]");
    land.hole_count = 1;
    land.material_indices = (const uint8_t[]){0, 0, 0, 0, 0, 1};
    land.material_rows = 3;
    land.material_columns = 2;
    assert_shape_refused(world, land, TAC_STATIC, TAC_ERROR_INVALID, "shapes[0].cell_materials");
    land.material_rows = 2;
    land.material_columns = 3;
    land.hole_count = 0;
    land.materials = NAMES("oak");
    assert_shape_refused(world, land, TAC_STATIC, TAC_ERROR_INVALID, "shapes[0].materials");
    land.materials = NAMES("oak", "ash");
    assert_shape_refused(world, land, TAC_STATIC, TAC_ERROR_NOT_FOUND, "shapes[0].materials[1]");
}

TEST(triangles_move_with_a_dynamic_body_only_for_queries_and_then_change_nothing)
{
    tac_world *worlds[] = {grounded_world(tac_settings_default()), grounded_world(tac_settings_default())};
    tac_shape shapes[] = {cube(1), square_mesh(300), level_field(2, 2, 1)};
    apply(worlds[0], geometry_command("sheet", &shapes[1]));
    assert_shape_refused(worlds[0], named_geometry("sheet"), TAC_DYNAMIC, TAC_ERROR_INVALID,
                         "shapes[0].type");
    for (uint32_t i = 1; i < COUNT(shapes); i++) {
        assert_shape_refused(worlds[0], shapes[i], TAC_DYNAMIC, TAC_ERROR_INVALID, "shapes[0].type");
        shapes[i].use = TAC_USE_QUERIES;
        assert_shape_refused(worlds[0], shapes[i], TAC_DYNAMIC, TAC_ERROR_INVALID, "shapes");
    }

    tac_id body = TAC_NO_ID;
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        body = apply(worlds[i], spawn_command(shapes, i == 0 ? 3 : 1,
                                              (body_plan){.at = V(0, 2, 0), .spin = V(3, 0, 9)}));
        SPAWN(worlds[i], sphere(0.5), .at = V(4, 6, 0));
        step(worlds[i], 120);
    }
    assert_vec_near(look(worlds[0], body).at, look(worlds[1], body).at, 0);
    assert_vec_near(look(worlds[0], body + 1).at, look(worlds[1], body + 1).at, 0);
}

TEST(each_limit_admits_geometry_at_it_and_refuses_it_past_it_even_if_built)
{
    tac_shape shapes[] = {cube_hull(1), square_mesh(1), level_field(3, 4, 1)};
    const char *const fields[] = {"shapes[0].points", "shapes[0].triangles", "shapes[0].heights"};
    tac_settings at = tac_settings_default();
    at.max_hull_points = 8;
    at.max_mesh_triangles = 2;
    at.max_heights = 12;
    tac_settings under = at;
    under.max_hull_points--;
    under.max_mesh_triangles--;
    under.max_heights--;
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        apply(world_with(at), static_command(&shapes[i]));
        assert_refused(world_with(under), static_command(&shapes[i]), TAC_ERROR_LIMIT, fields[i]);
        assert_int_equal(tac_shape_build(&shapes[i], &under, NULL, NULL), TAC_ERROR_LIMIT);
        assert_int_equal(tac_shape_build(&shapes[i], &at, NULL, NULL), TAC_OK);
        assert_refused(world_with(under), static_command(&shapes[i]), TAC_ERROR_LIMIT, fields[i]);
        tac_shape_release(&shapes[i]);
    }

    at.max_named_geometries = 1;
    tac_world *world = world_with(at);
    const tac_shape rock = cube_hull(1);
    const tac_command rename[] = {removal_command("a"), geometry_command("b", &rock)};
    apply(world, geometry_command("a", &rock));
    assert_refused(world, rename[1], TAC_ERROR_LIMIT, "op");
    apply(world, batch_command(rename, 2));
}

TEST(a_hulls_size_is_its_true_width_wherever_its_centroid_lies)
{
    const real lengths[] = {0.0099, 0.01, 100, 100.1};
    for (uint32_t i = 0; i < COUNT(lengths); i++) {
        real side = lengths[i];
        const tac_vec3 spike[] = {
            {0, 0, 0}, vec3_of(V(side, 0, 0)), vec3_of(V(0, side / 2, 0)), vec3_of(V(0, 0, side / 2))};
        tac_shape hull = tac_shape_default(TAC_HULL);
        hull.points = spike;
        hull.point_count = COUNT(spike);
        tac_command spawn = spawn_command(&hull, 1, (body_plan){.mass = 1});
        if (i == 1 || i == 2)
            apply(empty_world(), spawn);
        else
            assert_refused(empty_world(), spawn, TAC_ERROR_INVALID, "shapes[0].points");
    }
}

TEST(a_collider_stands_at_its_solids_centre_with_a_tight_reach_and_inner_radius)
{
    tac_world *world = weightless_world();
    tac_shape shapes[] = {cube_hull(2), capsule(3, 4)};
    for (uint32_t i = 0; i < 8; i++)
        ((tac_vec3 *)shapes[0].points)[i].x += TAC_WHOLE(700);
    shapes[0] = placed(shapes[0], V(0, 1, 0), V(0, 0, PI / 2));
    shapes[1].type = TAC_CYLINDER;
    const vec centres[] = {V(5, 701, 0), V(5, 0, 0)};
    const real reaches[] = {sqrtl(3), 5}, inner_radii[] = {1, 3};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        uint32_t slot = tac_find_shape(world, SPAWN(world, shapes[i], .at = V(5, 0, 0)), 0);
        const tac_collider *collider = &world->shapes.items[slot];
        assert_vec_near(vec_of(collider->pose.position), centres[i], 1e-5);
        assert_near(real_of(collider->core_reach), reaches[i], 1e-6);
        assert_near(real_of(collider->inner_radius), inner_radii[i], 1e-6);
    }
}

TEST(a_ball_falls_through_a_hole_and_rests_on_the_cell_across_the_diagonal)
{
    tac_world *world = empty_world();
    tac_shape land = level_field(4, 5, 2);
    land.holes = (const uint32_t[]){0, 2};
    land.hole_count = 1;
    apply(world, static_command(&land));
    tac_id over_hole = SPAWN(world, sphere(0.5), .at = V(5, 1, 1));
    tac_id over_ground = SPAWN(world, sphere(0.5), .at = V(1, 1, 5));
    step(world, 60);
    assert_near(look(world, over_hole).velocity.y, -G, 0.01);
    assert_near(look(world, over_ground).at.y, 0.5, 0.01);
}

#include "engine/fluids/grids.h"

#include "fluids/smoke/smoke.h"

static void lay_out(tac_medium_head *head, tac_fluid_grid *grid, vec cells, real spacing)
{
    grid->columns = (uint32_t)cells.x;
    grid->rows = (uint32_t)cells.y;
    grid->layers = (uint32_t)cells.z;
    grid->spacing = fixed_of(spacing);
    head->position = vec3_of(V(cells.x * spacing / 2, cells.y * spacing / 2, 0));
}

tac_command smoke_command(uint32_t columns, uint32_t rows, uint32_t layers, real spacing)
{
    tac_command command = tac_command_default(TAC_SPAWN_SMOKE);
    lay_out(&command.spawn_smoke.head, &command.spawn_smoke.grid, V(columns, rows, layers), spacing);
    command.spawn_smoke.buoyancy = 0;
    return command;
}

tac_command liquid_command(uint32_t columns, uint32_t rows, uint32_t layers, real spacing, vec fill_to)
{
    tac_command command = tac_command_default(TAC_SPAWN_LIQUID);
    lay_out(&command.spawn_liquid.head, &command.spawn_liquid.grid, V(columns, rows, layers), spacing);
    command.spawn_liquid.fill_to = vec3_of(fill_to);
    return command;
}

tac_command walled(tac_command smoke)
{
    tac_spawn_smoke *spawn = &smoke.spawn_smoke;
    spawn->left = spawn->right = spawn->bottom = spawn->top = spawn->back = spawn->front = TAC_SIDE_WALL;
    return smoke;
}

tac_command inflow_command(tac_id medium, vec position, vec half_extents)
{
    tac_command command = tac_command_default(TAC_SET_INFLOW);
    command.set_inflow.medium.id = medium;
    command.set_inflow.name = "source";
    command.set_inflow.position = vec3_of(position);
    command.set_inflow.half_extents = vec3_of(half_extents);
    return command;
}

tac_command push_command(tac_id medium, vec position, real radius, vec velocity)
{
    tac_command command = tac_command_default(TAC_PUSH_MEDIUM);
    command.push_medium.medium.id = medium;
    command.push_medium.velocity = vec3_of(velocity);
    if (radius > 0) {
        command.push_medium.position = vec3_of(position);
        command.push_medium.radius = fixed_of(radius);
    }
    return command;
}

tac_shape cylinder_along_z(real radius, real half_length)
{
    tac_shape shape = tac_shape_default(TAC_CYLINDER);
    shape.radius = fixed_of(radius);
    shape.half_height = fixed_of(half_length);
    return placed(shape, V(0, 0, 0), V(PI / 2, 0, 0));
}

tac_settings at_rate(uint32_t tick_rate)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = tick_rate;
    settings.substeps = (240 + tick_rate - 1) / tick_rate;
    return settings;
}

tac_medium_info info_of(const tac_world *world, tac_id medium)
{
    tac_medium_info info = tac_medium_info_default();
    assert_that(tac_world_find_medium(world, (tac_ref){medium, NULL}, &info));
    return info;
}

real air_speed(const tac_world *world, tac_id smoke, int axis, int x, int y, int z)
{
    const tac_medium medium = tac_living_medium(world, smoke);
    const tac_grid grid =
        tac_grid_of(world, &medium, &((const tac_smoke_state *)own_row_of(world, &medium))->grid);
    const int32_t at[3] = {x + 1, y + 1, z + 1};
    return medium.arrays[axis].items[cell_index(&grid.lattice, at)] * real_of(grid.pace) / TAC_CELL;
}

smoke_view look_at_smoke(const tac_world *world, tac_id smoke)
{
    const tac_medium_info info = info_of(world, smoke);
    uint32_t count = info.cells[0] * info.cells[1] * info.cells[2];
    tac_fixed *cells = until_test_ends(malloc(count * sizeof *cells), free);
    assert_int_equal(tac_world_medium_cells(world, smoke, 0, count, cells), count);
    smoke_view view = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at[3] = {i % info.cells[0], i / info.cells[0] % info.cells[1],
                                i / info.cells[0] / info.cells[1]};
        vec point =
            plus(vec_of(info.low), times(V(at[0] + 0.5L, at[1] + 0.5L, at[2] + 0.5L), real_of(info.spacing)));
        real density = real_of(cells[i]);
        view.amount += density;
        view.peak = fmaxl(view.peak, density);
        view.centre = plus(view.centre, times(point, density));
        view.spread += density * inner(point, point);
    }
    view.centre = times(view.centre, 1 / view.amount);
    view.spread = sqrtl(view.spread / view.amount - inner(view.centre, view.centre));
    return view;
}

liquid_view look_at_liquid(const tac_world *world, tac_id liquid)
{
    liquid_view view = {
        .count = info_of(world, liquid).point_count, .low = V(1e9, 1e9, 1e9), .high = V(-1e9, -1e9, -1e9)};
    tac_vec3 *points = until_test_ends(malloc((view.count + 1) * sizeof *points), free);
    view.points = until_test_ends(malloc((view.count + 1) * sizeof *view.points), free);
    assert_int_equal(tac_world_medium_points(world, liquid, 0, view.count, points), view.count);
    for (uint32_t i = 0; i < view.count; i++) {
        view.points[i] = vec_of(points[i]);
        view.centre = plus(view.centre, times(view.points[i], 1.0L / view.count));
        for (int axis = 0; axis < 3; axis++) {
            view.low.part[axis] = fminl(view.low.part[axis], view.points[i].part[axis]);
            view.high.part[axis] = fmaxl(view.high.part[axis], view.points[i].part[axis]);
        }
    }
    return view;
}

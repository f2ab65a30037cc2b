/* Smoke and liquid in 2D and 3D, with inflows, floating bodies and a blast. */
#include "scene.h"

enum { TICK_RATE = 30 };

static void add_inflow(scene_builder *builder, tac_id medium, tac_vec3 position)
{
    tac_command command = tac_command_default(TAC_SET_INFLOW);
    command.set_inflow.medium.id = medium;
    command.set_inflow.name = "jet";
    command.set_inflow.position = position;
    command.set_inflow.radius = MILLI(200);
    command.set_inflow.velocity = roll_vector(&builder->dice, TAC_WHOLE(2));
    apply(builder, &command);
}

static void add_cistern(scene_builder *builder, tac_vec3 middle, uint32_t side, uint32_t layers)
{
    const tac_fluid_grid grid = {side, side, layers, 2, TAC_WHOLE(2) / side, TAC_WHOLE(1000)};
    tac_command command = tac_command_default(TAC_SPAWN_LIQUID);
    command.spawn_liquid.head.position = middle;
    command.spawn_liquid.grid = grid;
    command.spawn_liquid.fill_to.x = MILLI(700);
    command.spawn_liquid.spare_points = 30;
    add_inflow(builder, apply(builder, &command), sum(middle, millimetres(400, 500, 0)));

    command = tac_command_default(TAC_SPAWN_SMOKE);
    command.spawn_smoke.head.position = middle;
    command.spawn_smoke.grid = grid;
    command.spawn_smoke.grid.density = TAC_ONE;
    command.spawn_smoke.left = TAC_SIDE_INLET;
    command.spawn_smoke.wind = metres(1, 0, 0);
    command.spawn_smoke.viscosity = MILLI(20);
    command.spawn_smoke.fading = MILLI(500);
    add_inflow(builder, apply(builder, &command), sum(middle, millimetres(-500, 300, 0)));

    tac_shape crate = box(millimetres(350, 250, 300));
    crate.density = TAC_WHOLE(300);
    add_body(builder, TAC_DYNAMIC, crate, sum(middle, millimetres(-300, 600, 0)));
}

static void build_cisterns(scene_builder *builder)
{
    add_body(builder, TAC_STATIC, tac_shape_default(TAC_PLANE), metres(0, 0, 0));
    add_cistern(builder, metres(0, 1, 0), 11, 1);
    add_cistern(builder, metres(5, 1, 0), 5, 3);
}

static void blow_up(scene_builder *builder, uint32_t tick)
{
    tac_command command = tac_command_default(TAC_EXPLODE);
    command.explode = (tac_explode){millimetres(0, 700, 0), TAC_WHOLE(6), 0, TAC_WHOLE(3)};
    if (tick == TICK_RATE / 2)
        apply(builder, &command);
}

SCENE(cisterns_scene) = {
    .name = "cisterns",
    .ticks = TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_cisterns,
    .before_step = blow_up,
    .least = {.struck = 2},
};

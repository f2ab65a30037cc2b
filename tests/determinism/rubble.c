/* Rocks, drums and debris tumble over rough terrain, a mesh, flush tiles and a belt, while a paddle whirls
 * among them and bullets come in. */
#include "scene.h"

enum { SIDE = 17, ROCK_POINTS = 40, TICK_RATE = 60 };

static void add_terrain(scene_builder *builder)
{
    tac_fixed heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - SIDE / 2;
        int z = i / SIDE - SIDE / 2;
        heights[i] = MILLI(40) * (x * x + z * z) + roll_between(&builder->dice, 0, MILLI(150));
    }
    tac_shape field = tac_shape_default(TAC_HEIGHT_FIELD);
    field.heights = heights;
    field.rows = field.columns = SIDE;
    field.spacing[0] = field.spacing[1] = TAC_ONE;
    field.rolling_resistance = MILLI(50);
    add_body(builder, TAC_STATIC, field, metres(-SIDE / 2, 0, -SIDE / 2));

    const tac_vec3 corners[] = {metres(-2, 2, -2), metres(2, 2, -2), metres(2, 2, 2), metres(-2, 2, 2),
                                metres(0, 3, 0)};
    const uint32_t triangles[] = {0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0};
    tac_shape roof = tac_shape_default(TAC_MESH);
    roof.points = corners;
    roof.point_count = 5;
    roof.triangles = triangles;
    roof.triangle_count = 4;
    add_body(builder, TAC_STATIC, roof, metres(-2, 0, 0));
}

static void add_machines(scene_builder *builder)
{
    tac_shape tile = box(millimetres(500, 100, 1000));
    tile.surface_velocity = metres(-3, 0, 0);
    for (int x = 2; x < 6; x++)
        add_body(builder, TAC_STATIC, tile, metres(x, 4, 0));
    tac_shape blade = box(millimetres(1500, 300, 40));
    tac_command paddle = spawn_of(TAC_KINEMATIC, &blade, millimetres(0, 600, 1000));
    paddle.spawn.angular_velocity = metres(0, 20, 0);
    apply(builder, &paddle);
}

static void add_load(scene_builder *builder, int index)
{
    tac_vec3 points[ROCK_POINTS];
    tac_shape shape = tac_shape_default(index % 3 == 0 ? TAC_CYLINDER : TAC_HULL);
    if (shape.type == TAC_CYLINDER) {
        shape.radius = roll_between(&builder->dice, MILLI(100), MILLI(400));
        shape.half_height = roll_between(&builder->dice, MILLI(50), MILLI(400));
    } else {
        shape.points = points;
        shape.point_count = index % 3 == 1 ? 10 : ROCK_POINTS;
        for (uint32_t i = 0; i < shape.point_count; i++)
            points[i] = roll_vector(&builder->dice, MILLI(350));
    }
    tac_command command =
        spawn_of(TAC_DYNAMIC, &shape, metres(index % 9 - 4, 5 + index / 27, index / 9 % 3 - 1));
    command.spawn.rotation = roll_rotation(&builder->dice);
    apply(builder, &command);
}

static void build_rubble(scene_builder *builder)
{
    add_terrain(builder);
    add_machines(builder);
    for (int i = 0; i < 54; i++)
        add_load(builder, i);
    add_shower(builder, metres(0, 8, 0), MILLI(250), 4, 16);
}

static void fire(scene_builder *builder, uint32_t tick)
{
    if (tick % 20 != 0)
        return;
    tac_shape dart = box(millimetres(20, 150, 20));
    tac_command command =
        spawn_of(TAC_DYNAMIC, &dart, sum(metres(0, 12, 0), roll_vector(&builder->dice, TAC_WHOLE(3))));
    command.spawn.rotation = roll_rotation(&builder->dice);
    command.spawn.velocity = metres(0, -300, 0);
    apply(builder, &command);
}

SCENE(rubble_scene) = {
    .name = "rubble",
    .ticks = 3 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_rubble,
    .before_step = fire,
    .least = {.struck = 70, .turned = 60},
};

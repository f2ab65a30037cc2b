/* Hulls and barrels of several materials and channels fall on terrain with holes, and on a moving belt. */
#include "scene.h"

enum { SIDE = 9, CELLS = SIDE - 1, ROCK_POINTS = 14, DROPS = 48, TICKS_PER_DROP = 2 };

static const char *const materials[] = {"gravel", "ice", "rubber"};
static const char *const profiles[] = {"dynamic", "debris", "character"};

static void define_materials(scene_builder *builder)
{
    for (uint32_t i = 0; i < 3; i++) {
        tac_command command = tac_command_default(TAC_DEFINE_MATERIAL);
        tac_define_material *material = &command.define_material;
        material->name = materials[i];
        material->density = roll_between(&builder->dice, TAC_WHOLE(900), TAC_WHOLE(2700));
        material->friction = roll_between(&builder->dice, MILLI(50), TAC_ONE);
        material->restitution = i * MILLI(250);
        material->rolling_resistance = (2 - i) * MILLI(100);
        material->friction_combine = (tac_combine)(TAC_COMBINE_MEAN + i);
        apply(builder, &command);
    }
}

static void add_land(scene_builder *builder)
{
    static const uint32_t holes[] = {3, 4, 5, 2};
    tac_fixed heights[SIDE * SIDE];
    uint8_t cells[CELLS * CELLS];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - CELLS / 2, z = i / SIDE - CELLS / 2;
        heights[i] = MILLI(100) * (x * x + z * z) + roll_between(&builder->dice, 0, MILLI(300));
    }
    for (int i = 0; i < CELLS * CELLS; i++)
        cells[i] = (uint8_t)roll_below(&builder->dice, 3);
    tac_shape land = tac_shape_default(TAC_HEIGHT_FIELD);
    land.heights = heights;
    land.rows = land.columns = SIDE;
    land.spacing[0] = land.spacing[1] = TAC_WHOLE(2);
    land.holes = holes;
    land.hole_count = 2;
    land.material_indices = cells;
    land.material_rows = land.material_columns = CELLS;
    land.materials = (tac_names){materials, 3};
    add_body(builder, TAC_STATIC, land, metres(-CELLS, 0, -CELLS));
}

static void add_belt(scene_builder *builder)
{
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3};
    const tac_vec3 corners[] = {metres(-3, 0, -1), metres(3, 0, -1), metres(-3, 0, 1), metres(3, 0, 1)};
    tac_shape belt = tac_shape_default(TAC_MESH);
    belt.points = corners;
    belt.point_count = 4;
    belt.triangles = triangles;
    belt.triangle_count = 2;
    belt.surface_velocity = metres(3, 0, 0);
    add_body(builder, TAC_KINEMATIC, belt, metres(0, 3, 0));
}

static void build_quarry(scene_builder *builder)
{
    define_materials(builder);
    add_land(builder);
    add_belt(builder);
}

static void drop_one(scene_builder *builder, uint32_t tick)
{
    if (tick % TICKS_PER_DROP != 0 || tick > DROPS * TICKS_PER_DROP)
        return;
    seeded_dice *dice = &builder->dice;
    tac_vec3 points[ROCK_POINTS];
    for (int i = 0; i < ROCK_POINTS; i++)
        points[i] = sum(roll_vector(dice, MILLI(500)), metres(1, 0, 0));
    tac_shape shapes[] = {tac_shape_default(TAC_HULL), tac_shape_default(TAC_CYLINDER)};
    shapes[0].points = points;
    shapes[0].point_count = ROCK_POINTS;
    shapes[1].radius = roll_between(dice, MILLI(200), MILLI(500));
    shapes[1].half_height = roll_between(dice, MILLI(100), MILLI(600));
    for (int i = 0; i < 2; i++) {
        shapes[i].material = materials[roll_below(dice, 3)];
        shapes[i].filtering.profile = profiles[roll_below(dice, 3)];
    }
    uint32_t kind = roll_below(dice, 3);
    tac_command command =
        spawn_of(TAC_DYNAMIC, &shapes[kind % 2], sum(metres(0, 8, 0), roll_vector(dice, TAC_WHOLE(3))));
    command.spawn.shape_count = 1 + kind / 2;
    command.spawn.rotation = roll_rotation(dice);
    apply(builder, &command);
}

SCENE(quarry_scene) = {
    .name = "quarry",
    .ticks = 240,
    .tick_rate = 60,
    .build = build_quarry,
    .before_step = drop_one,
    .least = {.struck = 36, .turned = 36},
};

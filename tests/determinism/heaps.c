/* Scenes that are built and then left alone: shapes, sizes and crowds. */
#include "scene.h"

/* Every pair of shapes and every material, with obstacles that are not planes too. */
static void build_tumble(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(2));
    for (int i = 0; i < 6; i++) {
        tac_shape obstacle = roll_shape(&builder->dice, MILLI(500));
        obstacle.rotation = roll_rotation(&builder->dice);
        add_body(builder, TAC_STATIC, obstacle, millimetres(i % 3 * 1400 - 1400, 0, i / 3 * 2000 - 1000));
    }
    add_shower(builder, millimetres(0, 500, 0), MILLI(350), 5, 90);
}

SCENE(tumble_scene) = {
    .name = "tumble",
    .ticks = 240,
    .tick_rate = 60,
    .build = build_tumble,
    .least = {.struck = 80, .turned = 80},
};

/* Every cube above the lowest layer rests on four, so the whole is one island. */
enum { BASE = 11, UPPER_CUBES = (BASE - 1) * BASE * (2 * BASE - 1) / 6 };
_Static_assert(4 * UPPER_CUBES > 1500, "the island must be large enough to be shared among threads");

static void build_ziggurat(scene_builder *builder)
{
    add_body(builder, TAC_STATIC, box(metres(50, 1, 50)), metres(0, -1, 0));
    for (int level = 0; level < BASE; level++) {
        int side = BASE - level;
        for (int i = 0; i < side * side; i++) {
            tac_vec3 place = millimetres((2 * (i % side) - side + 1) * 600, 500 + level * 1000,
                                         (2 * (i / side) - side + 1) * 600);
            add_body(builder, TAC_DYNAMIC, box(millimetres(500, 500, 500)), place);
        }
    }
    tac_shape ball = sphere(MILLI(1500));
    ball.density = TAC_WHOLE(8000);
    tac_command shot = spawn_of(TAC_DYNAMIC, &ball, millimetres(-9000, 5000, 400));
    shot.spawn.velocity = metres(40, 0, 1);
    apply(builder, &shot);
}

SCENE(ziggurat_scene) = {
    .name = "ziggurat",
    .ticks = 40,
    .tick_rate = 60,
    .build = build_ziggurat,
    .least = {.struck = 50, .turned = 20},
};

/* One dynamic body under 144 others, more than the solver has colours for. It tips off its log. */
static void build_raft(scene_builder *builder)
{
    enum { SIDE = 12 };
    add_body(builder, TAC_STATIC, tac_shape_default(TAC_PLANE), metres(0, 0, 0));
    add_body(builder, TAC_STATIC, sphere(TAC_ONE), millimetres(700, 0, 300));
    add_body(builder, TAC_DYNAMIC, box(millimetres(6500, 250, 6500)), millimetres(0, 1250, 0));
    for (int i = 0; i < SIDE * SIDE; i++)
        add_debris(builder, millimetres(i % SIDE * 1000 - 5500, 1900, i / SIDE * 1000 - 5500), MILLI(250), 1);
}

SCENE(raft_scene) = {
    .name = "raft",
    .ticks = 120,
    .tick_rate = 47,
    .substeps = 3,
    .build = build_raft,
    .least = {.struck = 130, .turned = 120},
};

/* The smallest bodies at the highest tick rate, near the edge of the world. */
static void build_grit(scene_builder *builder)
{
    tac_vec3 far_away = metres(987654, -912345, -999000);
    add_bowl(builder, far_away, MILLI(50));
    add_shower(builder, far_away, MILLI(14), 3, 40);
    add_body(builder, TAC_DYNAMIC, sphere(MILLI(6)), sum(far_away, millimetres(0, 300, 0)));
}

SCENE(grit_scene) = {
    .name = "grit",
    .ticks = 160,
    .tick_rate = 240,
    .substeps = 2,
    .build = build_grit,
    .least = {.struck = 30, .turned = 35},
};

/* The largest bodies at the lowest tick rate, among ones a hundred million times lighter. */
static void build_boulders(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(50));
    add_shower(builder, metres(0, 0, 0), TAC_WHOLE(16), 3, 20);
    add_shower(builder, metres(0, 170, 0), MILLI(100), 2, 8);

    tac_shape slab = box(metres(30, 10, 30));
    tac_command heaviest = spawn_of(TAC_DYNAMIC, &slab, metres(0, 240, 0));
    heaviest.spawn.mass = TAC_WHOLE(1000000000);
    heaviest.spawn.angular_velocity = millimetres(300, 1000, -200);
    apply(builder, &heaviest);
}

SCENE(boulders_scene) = {
    .name = "boulders",
    .ticks = 160,
    .tick_rate = 10,
    .build = build_boulders,
    .least = {.struck = 20, .turned = 22},
};

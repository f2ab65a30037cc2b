/* A swell that runs past a reef, and bodies that fall into it and float. */
#include "scene.h"

enum { TICK_RATE = 30 };

static void build_lagoon(scene_builder *builder)
{
    add_body(builder, TAC_STATIC, sphere(TAC_WHOLE(2)), millimetres(2000, -1700, 1000));
    tac_command command = tac_command_default(TAC_SPAWN_WAVES);
    tac_spawn_waves *sea = &command.spawn_waves;
    sea->size[0] = TAC_WHOLE(7);
    sea->size[1] = TAC_WHOLE(6);
    sea->depth = TAC_WHOLE(3);
    sea->density = TAC_WHOLE(4000);
    sea->edges = TAC_EDGES_ABSORB;
    sea->swell = MILLI(200);
    apply(builder, &command);
    add_shower(builder, metres(-1, 1, 0), MILLI(300), 2, 6);
}

SCENE(lagoon_scene) = {
    .name = "lagoon",
    .ticks = 3 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_lagoon,
    .least = {.struck = 4, .turned = 2},
};

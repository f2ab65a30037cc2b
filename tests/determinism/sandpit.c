/* Sand that heaps up under falling bodies, and sparks from one of them, in a wind. */
#include "scene.h"

enum { TICK_RATE = 60, FIRST_BODY = 6 };

static void build_sandpit(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), MILLI(500));
    add_shower(builder, metres(0, 2, 0), MILLI(150), 2, 4);
    tac_command command = tac_command_default(TAC_SET_FIELD);
    command.set_field.name = "gust";
    command.set_field.type = TAC_WIND;
    command.set_field.velocity = metres(4, 0, 1);
    apply(builder, &command);

    command = tac_command_default(TAC_SPAWN_PARTICLES);
    tac_spawn_particles *sand = &command.spawn_particles;
    sand->head.position = millimetres(0, 500, 0);
    sand->emission.half_extents = millimetres(350, 400, 350);
    sand->emission.burst = 150;
    sand->self_collision = true;
    apply(builder, &command);

    command = tac_command_default(TAC_SPAWN_PARTICLES);
    tac_spawn_particles *sparks = &command.spawn_particles;
    sparks->head.position = millimetres(0, 400, 0);
    sparks->emission = (tac_emission){.carrier = {FIRST_BODY, NULL},
                                      .velocity = metres(0, 4, 0),
                                      .spread = TAC_ONE,
                                      .speed_spread = MILLI(300),
                                      .rate = TAC_WHOLE(100),
                                      .lifetime = MILLI(600),
                                      .lifetime_spread = MILLI(500)};
    sparks->radius = MILLI(10);
    sparks->restitution = MILLI(600);
    apply(builder, &command);
}

static void blow_up(scene_builder *builder, uint32_t tick)
{
    tac_command command = tac_command_default(TAC_EXPLODE);
    command.explode = (tac_explode){metres(0, 0, 0), TAC_ONE, 0, TAC_WHOLE(3)};
    if (tick == TICK_RATE)
        apply(builder, &command);
}

SCENE(sandpit_scene) = {
    .name = "sandpit",
    .ticks = 3 * TICK_RATE / 2,
    .tick_rate = TICK_RATE,
    .build = build_sandpit,
    .before_step = blow_up,
    .least = {.struck = 4},
};

#include "simulator/game.h"

#include <stdio.h>

#include "simulator/stage.h"

#define CRATE(x)                                                         \
    ",{\"op\": \"spawn\", \"position\": [" #x ", 0.5, 0], \"mass\": 2, " \
    "\"shapes\": [{\"type\": \"box\", \"half_extents\": [0.5, 0.5, 0.5]}]}"

tac_scene game_scene(uint32_t tick_rate)
{
    char text[1024];
    int size =
        snprintf(text, sizeof text,
                 "{\"world\": {\"tick_rate\": %u, \"substeps\": %u}, \"commands\": ["
                 "{\"op\": \"spawn\", \"type\": \"static\", \"shapes\": [{\"type\": \"plane\"}]}" CRATE(-2)
                     CRATE(2) "]}",
                 tick_rate, 120 / tick_rate);
    tac_scene scene;
    tac_error error;
    must(tac_scene_read(text, (size_t)size, &scene, &error) == TAC_OK, error.message);
    return scene;
}

tac_command game_push(tac_id body, tac_vec3 impulse)
{
    tac_command push = tac_command_default(TAC_APPLY_IMPULSE);
    push.body.id = body;
    push.apply_impulse.impulse = impulse;
    return push;
}

void game_steer(void *context, const tac_world *world, tac_rules *rules)
{
    (void)context;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        tac_input input = tac_world_input(world, body.id);
        if (input.axes[0] == 0 && input.axes[1] == 0)
            continue;
        const tac_command push = game_push(
            body.id, (tac_vec3){tac_axis_to_fixed(input.axes[0]), 0, tac_axis_to_fixed(input.axes[1])});
        tac_rules_submit(rules, &push, NULL, NULL);
    }
}

tac_command game_ball(tac_shape *shape, tac_vec3 position)
{
    *shape = tac_shape_default(TAC_SPHERE);
    shape->radius = TAC_ONE / 2;
    shape->events = true;
    tac_command spawn = tac_command_default(TAC_SPAWN);
    spawn.spawn.position = position;
    spawn.spawn.mass = TAC_ONE;
    spawn.spawn.linear_damping = TAC_ONE;
    spawn.spawn.shapes = shape;
    spawn.spawn.shape_count = 1;
    return spawn;
}

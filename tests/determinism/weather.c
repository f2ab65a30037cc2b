/* Wind, water and attraction; blasts that break things; and a world whose settings change as it runs. */
#include "scene.h"

enum { TICK_RATE = 60, BODIES = 40, FIRST_BODY = 6 };

static void add_field(scene_builder *builder, const char *name, tac_effect type, tac_vec3 position)
{
    tac_command command = tac_command_default(TAC_SET_FIELD);
    tac_set_field *field = &command.set_field;
    field->name = name;
    field->type = type;
    field->position = position;
    if (type <= TAC_WATER) {
        field->velocity = roll_vector(&builder->dice, TAC_WHOLE(type == TAC_WIND ? 30 : 1));
        field->half_extents = metres(20, 4, 20);
    } else {
        field->acceleration = TAC_WHOLE(3);
        field->at_distance = TAC_WHOLE(2);
    }
    field->mass = type == TAC_ATTRACTION ? TAC_WHOLE(5000) : TAC_ABSENT;
    apply(builder, &command);
}

static void build_weather(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(6));
    add_shower(builder, metres(0, 4, 0), MILLI(400), 4, BODIES);
    add_field(builder, "pond", TAC_WATER, metres(0, -2, 0));
    add_field(builder, "gale", TAC_WIND, metres(0, 6, 0));
    add_field(builder, "moon", TAC_POINT_GRAVITY, metres(3, 9, 0));
    add_field(builder, "clumping", TAC_ATTRACTION, metres(0, 0, 0));
    for (tac_id body = FIRST_BODY; body < FIRST_BODY + BODIES; body++) {
        tac_command command = command_for(NULL, body % 8 == 0 ? TAC_SET_BREAKABLE
                                                : body % 2    ? TAC_SET_BODY
                                                              : TAC_APPLY_FORCE);
        command.body.id = body;
        if (command.op == TAC_SET_BREAKABLE) {
            command.set_breakable.impulse = TAC_WHOLE(200);
        } else if (command.op == TAC_SET_BODY) {
            command.set_body.mass = TAC_WHOLE(40);
            command.set_body.lock_rotation = (tac_lock)(TAC_LOCK_NONE + body / 2 % 8);
        } else {
            command.apply_force =
                (tac_apply_force){metres(0, 9, 0), millimetres(100, 0, 0), 0, TAC_BODY_FRAME, true, 0, "jet"};
        }
        apply(builder, &command);
    }
}

static void stir(scene_builder *builder, uint32_t tick)
{
    if (tick % TICK_RATE != 0)
        return;
    tac_command command = tac_command_default(TAC_EXPLODE);
    command.explode =
        (tac_explode){roll_vector(&builder->dice, TAC_WHOLE(2)), TAC_WHOLE(12), TAC_WHOLE(600), TAC_ONE};
    apply(builder, &command);
    command = tac_command_default(TAC_SET_WORLD);
    command.set_world.integrator = (tac_integrator)(TAC_SYMPLECTIC + tick / TICK_RATE % 3);
    command.set_world.plane = tick == 3 * TICK_RATE ? TAC_SIDE_ON : TAC_NO_PLANE;
    command.set_world.mass_decay = MILLI(800);
    apply(builder, &command);
}

SCENE(weather_scene) = {
    .name = "weather",
    .ticks = 4 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_weather,
    .before_step = stir,
    .least = {.struck = 30, .turned = 25, .fractured = 16},
};

/* Towers fall asleep and are woken, each in its own way, while three bodies leave the world. */
#include "scene.h"

enum { TOWERS = 5, STOREYS = 4, TICK_RATE = 30, ALARM = 3 * TICK_RATE };

static const char *const footings[TOWERS] = {"shot", "undermined", "kicked", "rammed", "spared"};

static void add_tower(scene_builder *builder, int index)
{
    tac_shape storey = box(millimetres(500, 400, 500));
    for (int level = 0; level < STOREYS; level++) {
        tac_vec3 place = millimetres(index * 8000, 440 + level * 880, 0);
        tac_command command =
            spawn_of(TAC_DYNAMIC, &storey, sum(place, roll_vector(&builder->dice, MILLI(30))));
        command.spawn.name = level == 0 ? footings[index] : NULL;
        command.spawn.rotation.y = roll_between(&builder->dice, 0, TAC_ONE);
        apply(builder, &command);
    }
}

static void add_mover(scene_builder *builder, tac_body_type type, tac_vec3 position, tac_vec3 velocity)
{
    tac_shape ball = sphere(MILLI(600));
    tac_command command = spawn_of(type, &ball, position);
    command.spawn.velocity = velocity;
    apply(builder, &command);
}

static void build_naps(scene_builder *builder)
{
    add_body(builder, TAC_STATIC, box(metres(50, 1, 20)), metres(0, -1, 0));
    for (int i = 0; i < TOWERS; i++)
        add_tower(builder, i);
    add_mover(builder, TAC_KINEMATIC, metres(24, 1, -14), metres(0, 0, 4));
    add_mover(builder, TAC_DYNAMIC, metres(-20, 5, 0), metres(-400, 0, 0));
    add_mover(builder, TAC_DYNAMIC, metres(-20, 8, 0), metres(-400, 0, 0));
    add_mover(builder, TAC_DYNAMIC, metres(0, 5, 30), metres(0, 0, 0));
}

static void sound_the_alarm(scene_builder *builder, uint32_t tick)
{
    if (tick != ALARM)
        return;
    add_mover(builder, TAC_DYNAMIC, metres(0, 2, -5), millimetres(300, 0, 12000));
    tac_command undermine = command_for("undermined", TAC_DESPAWN);
    apply(builder, &undermine);
    tac_command kick = command_for("kicked", TAC_APPLY_IMPULSE);
    kick.apply_impulse.impulse = metres(0, 3000, 9000);
    apply(builder, &kick);
}

SCENE(naps_scene) = {
    .name = "naps",
    .ticks = 8 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .substeps = 8,
    .max_position = TAC_WHOLE(100),
    .build = build_naps,
    .before_step = sound_the_alarm,
    .least = {.struck = 15, .turned = 6, .fell_asleep = TOWERS * STOREYS + 3, .woke = 15, .left_world = 3},
};

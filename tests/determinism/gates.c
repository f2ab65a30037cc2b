/* Bodies that report everything rain through still and spinning triggers, and some are taken away. */
#include "scene.h"

enum { TICK_RATE = 60, BODIES = 60, FIRST_BODY = 9, RAID = 2 * TICK_RATE };

static void add_gate(scene_builder *builder, tac_body_type type, tac_shape shape, tac_vec3 position)
{
    shape.trigger = true;
    tac_command command = spawn_of(type, &shape, position);
    command.spawn.name = type == TAC_KINEMATIC ? "fan" : NULL;
    command.spawn.angular_velocity.z = type == TAC_KINEMATIC ? TAC_WHOLE(7) : 0;
    apply(builder, &command);
}

static void build_gates(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(8));
    add_gate(builder, TAC_STATIC, box(millimetres(9000, 10, 9000)), metres(0, 4, 0));
    add_gate(builder, TAC_STATIC, sphere(TAC_WHOLE(3)), metres(2, 0, 2));
    add_gate(builder, TAC_KINEMATIC, box(millimetres(4000, 50, 6000)), metres(0, 3, 0));
    for (int i = 0; i < BODIES; i++) {
        tac_shape shape = box(millimetres(300, 200, 250));
        shape.events = true;
        tac_vec3 place = millimetres(i % 8 * 1500 - 5000, 6000 + i * 50, i / 8 * 1500 - 5000);
        tac_command command = spawn_of(TAC_DYNAMIC, &shape, place);
        command.spawn.velocity.y = -roll_between(&builder->dice, 0, TAC_WHOLE(40));
        command.spawn.angular_velocity = roll_vector(&builder->dice, TAC_WHOLE(5));
        command.spawn.sleep_events = true;
        apply(builder, &command);
    }
}

static void raid(scene_builder *builder, uint32_t tick)
{
    if (tick < RAID || tick >= RAID + BODIES / 2)
        return;
    tac_command command = command_for(NULL, tick % 2 ? TAC_DESPAWN : TAC_SET_POSE);
    command.body.id = FIRST_BODY + 2 * (tick - RAID);
    if (command.op == TAC_SET_POSE)
        command.set_pose.position = sum(metres(0, 4, 0), roll_vector(&builder->dice, TAC_WHOLE(2)));
    apply(builder, &command);
}

SCENE(gates_scene) = {
    .name = "gates",
    .ticks = 4 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_gates,
    .before_step = raid,
    .least = {.struck = 50, .fell_asleep = 20, .entered = 100, .hit = BODIES},
};

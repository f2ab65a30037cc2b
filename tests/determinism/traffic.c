/* Characters, cars and ragdolls among props, and a carriage whose portal sweeps some of them up. */
#include "scene.h"

enum { TICK_RATE = 60, EACH = 4 };

static const char *const walkers[EACH] = {"walker 0", "walker 1", "walker 2", "walker 3"};
static const char *const cars[EACH] = {"car 0", "car 1", "car 2", "car 3"};
static const char *const dolls[EACH] = {"doll 0", "doll 1", "doll 2", "doll 3"};

static void add_car(scene_builder *builder, int index)
{
    const tac_shape shape = box(millimetres(800, 250, 1800));
    tac_command command = spawn_of(TAC_DYNAMIC, &shape, metres(4 * index - 6, 1, -9));
    command.spawn.name = cars[index];
    apply(builder, &command);
    tac_wheel wheels[4];
    for (int i = 0; i < 4; i++) {
        wheels[i] = tac_wheel_default();
        wheels[i].position = millimetres(i % 2 ? 700 : -700, -250, i < 2 ? 1300 : -1300);
        wheels[i].max_steering = i < 2 ? MILLI(500) : 0;
        wheels[i].drive_torque = wheels[i].handbrake_torque = TAC_WHOLE(2500);
    }
    command = command_for(cars[index], TAC_SET_VEHICLE);
    command.set_vehicle.wheels = wheels;
    command.set_vehicle.wheel_count = 4;
    apply(builder, &command);
}

static void add_carriage(scene_builder *builder)
{
    const tac_shape marker = sphere(MILLI(100));
    tac_command command = spawn_of(TAC_KINEMATIC, &marker, metres(-12, 0, 3));
    command.spawn.name = "carriage";
    apply(builder, &command);
    const tac_portal mouth = {sizeof mouth, metres(4, 1, 0), metres(1, 0, 0), {TAC_WHOLE(5), TAC_WHOLE(3)}};
    command = command_for("carriage", TAC_SET_SPACE);
    command.set_space.portals = &mouth;
    command.set_space.portal_count = 1;
    apply(builder, &command);
    const tac_shape floor = box(millimetres(4000, 100, 5000));
    command = spawn_of(TAC_STATIC, &floor, millimetres(0, -100, 0));
    command.spawn.space.name = "carriage";
    apply(builder, &command);
    command = command_for("carriage", TAC_MOVE_TO);
    command.move_to = (tac_move_to){metres(2, 0, 3), {0, MILLI(100), 0, TAC_ONE}, 3 * TICK_RATE};
    apply(builder, &command);
}

static void build_traffic(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(14));
    add_shower(builder, metres(0, 1, 3), MILLI(250), 4, 16);
    add_carriage(builder);
    for (int i = 0; i < EACH; i++) {
        add_body(builder, TAC_STATIC, box(millimetres(9000, 100 + 150 * i, 400)),
                 millimetres(0, 0, 8000 + 800 * i));
        add_car(builder, i);
        tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
        command.spawn_character.name = walkers[i];
        command.spawn_character.position = metres(i, 0, 6);
        apply(builder, &command);
        command = tac_command_default(TAC_SPAWN_RAGDOLL);
        command.spawn_ragdoll.name = dolls[i];
        command.spawn_ragdoll.position = metres(3 * i - 5, 0, 0);
        apply(builder, &command);
    }
}

static void play(scene_builder *builder, uint32_t tick)
{
    uint32_t index = tick / 5 % EACH;
    if (tick % 5 != 0)
        return;
    for (int drives = 0; drives < 2; drives++) {
        tac_command command = command_for(drives ? cars[index] : walkers[index], TAC_SET_INPUT);
        for (int axis = 0; axis < 2; axis++)
            command.set_input.axes[axis] =
                tac_axis_from_fixed(roll_between(&builder->dice, -TAC_ONE / 2, TAC_ONE));
        command.set_input.buttons = tick % 7 == 0;
        apply(builder, &command);
    }
    tac_vec3 turn = roll_vector(&builder->dice, MILLI(400));
    const tac_bone_pose pose = {sizeof pose, "chest", {turn.x, turn.y, turn.z, TAC_ONE}, TAC_ABSENT};
    tac_command command = command_for(dolls[index], TAC_POSE_RAGDOLL);
    command.pose_ragdoll.weight = tick < 3 * TICK_RATE ? TAC_ONE * index / (EACH - 1) : 0;
    command.pose_ragdoll.bones = &pose;
    command.pose_ragdoll.bone_count = 1;
    command.pose_ragdoll.ticks = 5 * EACH;
    apply(builder, &command);
}

SCENE(traffic_scene) = {
    .name = "traffic",
    .ticks = 4 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_traffic,
    .before_step = play,
    .least = {.struck = 50, .turned = 40, .boarded = 10},
};

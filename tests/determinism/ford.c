/* Characters who doze, wade, swim and ride, on a bank that slopes into a pond. */
#include "scene.h"

enum { TICK_RATE = 30, WALKERS = 6, PASSENGER = WALKERS - 1 };

static const char *const walkers[WALKERS] = {"ada", "bo", "cy", "di", "ed", "flo"};

static void add_walkers(scene_builder *builder)
{
    for (int i = 0; i < WALKERS; i++) {
        tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
        command.spawn_character.name = walkers[i];
        command.spawn_character.position = millimetres(-3000, 2000, 1500 * i - 4000);
        command.spawn_character.density = TAC_WHOLE(500 + 150 * i);
        apply(builder, &command);
    }
    add_body(builder, TAC_DYNAMIC, sphere(MILLI(150)), millimetres(-3050, 1100, -4000));
}

static void build_ford(scene_builder *builder)
{
    const tac_shape bank = box(metres(12, 1, 8));
    tac_command command = spawn_of(TAC_STATIC, &bank, metres(0, -1, 0));
    command.spawn.rotation = (tac_quat){0, 0, -MILLI(150), TAC_ONE};
    apply(builder, &command);
    command = tac_command_default(TAC_SPAWN_WAVES);
    command.spawn_waves.head.position = metres(4, 0, 0);
    command.spawn_waves.spacing = TAC_ONE / 2;
    command.spawn_waves.depth = TAC_WHOLE(3);
    apply(builder, &command);
    add_walkers(builder);
    const tac_shape float_shape = box(millimetres(800, 200, 800));
    command = spawn_of(TAC_DYNAMIC, &float_shape, metres(6, 0, 4));
    command.spawn.name = "raft";
    command.spawn.mass = TAC_WHOLE(150);
    apply(builder, &command);
}

static void board_the_raft(scene_builder *builder)
{
    tac_command command = command_for(walkers[PASSENGER], TAC_SET_POSE);
    command.set_pose.position = millimetres(6000, 300, 4000);
    apply(builder, &command);
    command = command_for(walkers[PASSENGER], TAC_SET_CHARACTER);
    command.set_character.seated = TAC_ON;
    apply(builder, &command);
    command = tac_command_default(TAC_ADD_JOINT);
    command.add_joint.type = TAC_JOINT_BALL;
    command.add_joint.body_a.name = "raft";
    command.add_joint.body_b.name = walkers[PASSENGER];
    command.add_joint.anchor = millimetres(6000, 300, 4000);
    apply(builder, &command);
}

/* They stand for long enough to fall asleep first. */
static void play(scene_builder *builder, uint32_t tick)
{
    if (tick == 2 * TICK_RATE)
        board_the_raft(builder);
    if (tick < 3 * TICK_RATE / 2 || tick % 3 != 0)
        return;
    tac_command command = command_for(walkers[tick / 3 % WALKERS], TAC_SET_INPUT);
    command.set_input.axes[TAC_MOVE_X_AXIS] =
        tac_axis_from_fixed(roll_between(&builder->dice, TAC_ONE / 2, TAC_ONE));
    command.set_input.buttons = tick % 7 == 0;
    apply(builder, &command);
}

SCENE(ford_scene) = {
    .name = "ford",
    .ticks = 6 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_ford,
    .before_step = play,
    .least = {.struck = 1, .fell_asleep = 4, .woke = 4},
};

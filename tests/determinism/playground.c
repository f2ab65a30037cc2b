/* Every op, thrown at random among bodies on moving platforms. */
#include "scene.h"

enum { GUEST_ISSUER = 77, FIRST_GUEST = 700 };

static void add_platform(scene_builder *builder, const char *name, tac_vec3 position, tac_vec3 spin)
{
    tac_shape deck = box(millimetres(2000, 150, 600));
    tac_command command = spawn_of(TAC_KINEMATIC, &deck, position);
    command.spawn.name = name;
    command.spawn.angular_velocity = spin;
    apply(builder, &command);
}

static void build_playground(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(3));
    add_platform(builder, "sweeper", millimetres(0, 200, 0), metres(0, 2, 0));
    add_platform(builder, "lift", millimetres(0, 700, 1000), millimetres(300, 0, 0));
    add_shower(builder, metres(0, 1, 0), MILLI(300), 5, 40);
}

static tac_body_info roll_body(scene_builder *builder)
{
    tac_body_info body = tac_body_info_default();
    do {
        uint32_t index = roll_below(&builder->dice, tac_world_body_count(builder->world));
        tac_world_body_at(builder->world, index, &body);
    } while (body.type != TAC_DYNAMIC);
    return body;
}

/* Scaled by the mass, so that every body answers alike. */
static tac_vec3 roll_push(seeded_dice *dice, const tac_body_info *body, int per_kilogram)
{
    return roll_vector(dice, body->mass * per_kilogram);
}

static tac_value roll_value(seeded_dice *dice)
{
    switch (roll_below(dice, 4)) {
    case 0:
        return (tac_value){.type = TAC_VALUE_BOOLEAN, .boolean = roll_below(dice, 2) == 0};
    case 1:
        return (tac_value){.type = TAC_VALUE_NUMBER, .number = roll_between(dice, -TAC_ONE, TAC_WHOLE(99))};
    case 2:
        return (tac_value){.type = TAC_VALUE_TEXT, .text = "\xC3\xA9quipe rouge"};
    default:
        return (tac_value){.type = TAC_VALUE_NONE};
    }
}

static tac_command roll_command(scene_builder *builder, tac_op op)
{
    /* Bytes above 127 sort differently where char is signed, unless the engine takes care. */
    static const char *const keys[] = {"score", "team", "\xC3\xA9tat"};
    seeded_dice *dice = &builder->dice;
    tac_body_info body = roll_body(builder);
    tac_vec3 point = sum(body.centre_of_mass, roll_vector(dice, MILLI(150)));
    tac_command command = tac_command_default(op);
    command.body.id = body.id;
    switch (op) {
    case TAC_APPLY_FORCE:
        command.apply_force.force = roll_push(dice, &body, 15);
        command.apply_force.point = point;
        command.apply_force.ticks = 1 + roll_below(dice, 60);
        break;
    case TAC_APPLY_TORQUE:
        command.apply_torque.torque = roll_push(dice, &body, 2);
        command.apply_torque.ticks = 1 + roll_below(dice, 30);
        break;
    case TAC_APPLY_IMPULSE:
        command.apply_impulse.impulse = roll_push(dice, &body, 3);
        command.apply_impulse.point = point;
        break;
    case TAC_SET_VELOCITY:
        command.set_velocity.velocity = roll_vector(dice, TAC_WHOLE(4));
        command.set_velocity.angular_velocity = roll_vector(dice, TAC_WHOLE(20));
        break;
    case TAC_SET_POSE:
        command.set_pose.position = sum(metres(0, 2, 0), roll_vector(dice, MILLI(1500)));
        command.set_pose.rotation = roll_rotation(dice);
        break;
    case TAC_SET_DATA:
        command.body.id = roll_below(dice, 3) == 0 ? TAC_NO_ID : body.id;
        command.set_data.key = keys[roll_below(dice, sizeof keys / sizeof *keys)];
        command.set_data.value = roll_value(dice);
        break;
    default:
        break;
    }
    return command;
}

/* First in a batch whose last command fails, which must leave no trace, and then without that command. */
static void replace_a_body(scene_builder *builder, uint32_t tick)
{
    tac_shape shape = roll_shape(&builder->dice, MILLI(400));
    tac_command commands[4];
    commands[0] = roll_command(builder, TAC_DESPAWN);
    commands[1] = spawn_of(TAC_DYNAMIC, &shape, metres(0, 3, 0));
    commands[1].spawn.id = tac_make_id(GUEST_ISSUER, FIRST_GUEST + tick);
    commands[1].spawn.mass = TAC_WHOLE(50);
    commands[2] = tac_command_default(TAC_APPLY_IMPULSE);
    commands[2].body.id = commands[1].spawn.id;
    commands[2].apply_impulse.impulse = roll_vector(&builder->dice, TAC_WHOLE(200));
    commands[3] = command_for("nobody", TAC_DESPAWN);

    tac_command batch = tac_command_default(TAC_BATCH);
    batch.batch = (tac_batch){commands, 4};
    apply_expecting(builder, &batch, TAC_ERROR_NOT_FOUND);
    batch.batch.command_count = 3;
    apply(builder, &batch);
}

/* Far more than the body can take, so that its speed and spin are clamped. */
static void overload_a_body(scene_builder *builder)
{
    tac_command blow = roll_command(builder, TAC_APPLY_IMPULSE);
    blow.apply_impulse.impulse = metres(900000000, -700000000, 300000000);
    apply(builder, &blow);
}

static void play(scene_builder *builder, uint32_t tick)
{
    static const tac_op ops[] = {TAC_APPLY_FORCE,  TAC_APPLY_TORQUE, TAC_APPLY_IMPULSE,
                                 TAC_SET_VELOCITY, TAC_SET_POSE,     TAC_SET_DATA};
    tac_command command = roll_command(builder, ops[tick % (sizeof ops / sizeof *ops)]);
    apply(builder, &command);
    if (tick % 20 == 0)
        replace_a_body(builder, tick);
    if (tick == 250)
        overload_a_body(builder);
    if (tick % 70 == 1) {
        tac_command reverse = command_for("lift", TAC_SET_VELOCITY);
        reverse.set_velocity.velocity = metres(0, tick % 140 == 1 ? 2 : -2, 0);
        apply(builder, &reverse);
    }
}

SCENE(playground_scene) = {
    .name = "playground",
    .ticks = 300,
    .tick_rate = 144,
    .substeps = 1,
    .build = build_playground,
    .before_step = play,
    .least = {.struck = 35, .turned = 40},
};

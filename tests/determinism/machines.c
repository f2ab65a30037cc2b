/* Every type of joint, driven and broken, and loads that make islands hard. */
#include "scene.h"

enum { TICK_RATE = 60, LINKS = 6 };

static tac_command joint_between(tac_joint_type type, tac_id a, tac_id b, tac_vec3 anchor)
{
    tac_command command = tac_command_default(TAC_ADD_JOINT);
    command.add_joint.type = type;
    command.add_joint.body_a.id = a;
    command.add_joint.body_b.id = b;
    command.add_joint.anchor = anchor;
    return command;
}

static void drive_at_random(seeded_dice *dice, tac_joint_tuning *tuning, int link)
{
    if (link % 3 == 0) {
        tuning->drive.limits[0] = -roll_between(dice, 0, TAC_ONE);
        tuning->drive.limits[1] = roll_between(dice, 0, 2 * TAC_ONE);
        tuning->cone = TAC_ONE;
    } else if (link % 3 == 1) {
        tuning->drive.motor_speed = roll_between(dice, -TAC_ONE, TAC_ONE);
        tuning->drive.max_motor_force = TAC_WHOLE(300);
    } else {
        tuning->drive.spring_hertz = roll_between(dice, TAC_ONE, TAC_WHOLE(40));
    }
}

/* A chain of one type, hung from a kinematic body that spins. */
static void add_chain(scene_builder *builder, tac_joint_type type, tac_id hub)
{
    tac_id last = hub;
    for (int link = 0; link < LINKS; link++) {
        tac_vec3 place = metres(1 + link, 8, 2 * (int)type - 12);
        const tac_vec3 wire[] = {place, sum(place, metres(1, -1, 0)), sum(place, metres(0, -2, 1))};
        tac_id body = add_debris(builder, place, MILLI(300), 1);
        tac_command command = joint_between(type, last, body, sum(place, millimetres(-500, 0, 0)));
        command.add_joint.axis = sum(metres(0, 0, 2), roll_vector(&builder->dice, TAC_ONE));
        command.add_joint.path = type == TAC_JOINT_PATH ? wire : NULL;
        command.add_joint.path_count = type == TAC_JOINT_PATH ? 3 : 0;
        command.add_joint.closed = type == TAC_JOINT_PATH && link % 2;
        command.add_joint.tuning.break_force = link == LINKS - 1 ? TAC_WHOLE(3000) : 0;
        if (type != TAC_JOINT_FIXED)
            drive_at_random(&builder->dice, &command.add_joint.tuning, link);
        apply(builder, &command);
        last = body;
    }
}

static tac_id add_weight(scene_builder *builder, tac_vec3 place, int mass)
{
    const tac_shape shape = box(millimetres(400, 400, 400));
    tac_command command = spawn_of(TAC_DYNAMIC, &shape, place);
    command.spawn.mass = TAC_WHOLE(mass);
    return apply(builder, &command);
}

static void build_machines(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(40));
    const tac_shape shape = sphere(MILLI(100));
    tac_command command = spawn_of(TAC_KINEMATIC, &shape, metres(0, 8, 0));
    command.spawn.angular_velocity.y = MILLI(300);
    tac_id hub = apply(builder, &command);
    for (tac_joint_type type = TAC_JOINT_FIXED; type <= TAC_JOINT_GENERIC; type++)
        add_chain(builder, type, hub);

    tac_id last = TAC_NO_ID;
    for (int i = 0; i < 4; i++) {
        add_weight(builder, millimetres(30000 + 50 * i, 500 + 900 * i, 0), i % 2 ? 1000 : 1);
        tac_id link = add_weight(builder, metres(-30, 9, 1 + i), i == 3 ? 1000 : 1);
        command = joint_between(TAC_JOINT_BALL, last, link, millimetres(-30000, 9000, 500 + 1000 * i));
        apply(builder, &command);
        last = link;
    }
}

SCENE(machines_scene) = {
    .name = "machines",
    .ticks = 4 * TICK_RATE,
    .tick_rate = TICK_RATE,
    .build = build_machines,
    .least = {.struck = 50, .turned = 50, .broken = 3},
};

/* A rope with a load, a cloth in wind that falls on itself, a net that tears, and a soft body under debris.
 */
#include "scene.h"

enum { TICK_RATE = 60, SUBSTEPS = 4 };

static tac_command deformable(tac_op op, const char *name, tac_vec3 position, tac_fixed spacing)
{
    tac_command command = tac_command_default(op);
    command.spawn_rope.head.name = name;
    command.spawn_rope.head.position = position;
    command.spawn_rope.spacing = spacing;
    command.spawn_rope.substeps = SUBSTEPS;
    return command;
}

static void add_cloths(scene_builder *builder)
{
    static const uint32_t corners[] = {0, 6, 42, 48};
    tac_command command = deformable(TAC_SPAWN_CLOTH, "net", millimetres(0, 1500, 0), MILLI(250));
    command.spawn_cloth.size[0] = command.spawn_cloth.size[1] = MILLI(1500);
    command.spawn_cloth.pinned = corners;
    command.spawn_cloth.pinned_count = 4;
    command.spawn_cloth.mass = TAC_WHOLE(20);
    command.spawn_cloth.tear = MILLI(300);
    apply(builder, &command);

    command = deformable(TAC_SPAWN_CLOTH, "scarf", millimetres(-1500, 900, 0), MILLI(100));
    command.spawn_cloth.size[0] = MILLI(400);
    command.spawn_cloth.size[1] = MILLI(1500);
    command.spawn_cloth.rotation = (tac_quat){MILLI(700), MILLI(30), 0, MILLI(720)};
    command.spawn_cloth.self_collision = true;
    apply(builder, &command);
}

static void build_drapes(scene_builder *builder)
{
    add_bowl(builder, metres(0, 0, 0), TAC_WHOLE(3));
    add_cloths(builder);
    add_shower(builder, millimetres(0, 2200, 0), MILLI(150), 2, 4);
    tac_command command = deformable(TAC_SPAWN_SOFT_BODY, "jelly", millimetres(0, 400, 0), MILLI(250));
    command.spawn_soft_body.half_extents = millimetres(375, 250, 250);
    command.spawn_soft_body.volume_compliance = TAC_WHOLE(5);
    apply(builder, &command);

    command = deformable(TAC_SPAWN_ROPE, "rope", millimetres(1000, 2000, 1000), MILLI(100));
    command.spawn_rope.length = TAC_ONE;
    apply(builder, &command);
    command = tac_command_default(TAC_PIN);
    command.pin.medium.name = "rope";
    command.pin.point = 10;
    command.pin.body.id = add_body(builder, TAC_DYNAMIC, sphere(MILLI(150)), millimetres(2200, 2000, 1000));
    apply(builder, &command);

    command = tac_command_default(TAC_SET_FIELD);
    command.set_field.name = "draught";
    command.set_field.type = TAC_WIND;
    command.set_field.velocity = millimetres(0, 0, 500);
    apply(builder, &command);
}

static void wave_rope(scene_builder *builder, uint32_t tick)
{
    tac_command command = tac_command_default(TAC_PIN);
    command.pin.medium.name = "rope";
    command.pin.point = 0;
    command.pin.position = millimetres(1000, 2000 + (int)(tick % 20) * 10, 1000);
    apply(builder, &command);
}

SCENE(drapes_scene) = {
    .name = "drapes",
    .ticks = 3 * TICK_RATE / 2,
    .tick_rate = TICK_RATE,
    .build = build_drapes,
    .before_step = wave_rope,
    .least = {.struck = 4, .turned = 3},
};

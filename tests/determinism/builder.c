#include "builder.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARTS = 4 };

void require_ok(tac_status status, const tac_error *error)
{
    if (status == TAC_OK)
        return;
    fprintf(stderr, "%s: %s: %s\n", tac_status_name(status), error->field, error->message);
    exit(EXIT_FAILURE);
}

tac_id apply(scene_builder *builder, const tac_command *command)
{
    tac_id spawned = TAC_NO_ID;
    tac_error error;
    require_ok(tac_world_apply(builder->world, command, &spawned, &error), &error);
    return spawned;
}

void apply_expecting(scene_builder *builder, const tac_command *command, tac_status refusal)
{
    tac_status status = tac_world_apply(builder->world, command, NULL, NULL);
    if (status == refusal)
        return;
    fprintf(stderr, "a command gave %s, not %s\n", tac_status_name(status), tac_status_name(refusal));
    exit(EXIT_FAILURE);
}

tac_vec3 metres(int x, int y, int z)
{
    return (tac_vec3){TAC_WHOLE(x), TAC_WHOLE(y), TAC_WHOLE(z)};
}

tac_vec3 millimetres(int x, int y, int z)
{
    return (tac_vec3){MILLI(x), MILLI(y), MILLI(z)};
}

tac_vec3 sum(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

tac_shape sphere(tac_fixed radius)
{
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    shape.radius = radius;
    return shape;
}

tac_shape box(tac_vec3 half_extents)
{
    tac_shape shape = tac_shape_default(TAC_BOX);
    shape.half_extents = half_extents;
    return shape;
}

static tac_shape roll_geometry(seeded_dice *dice, tac_fixed size)
{
    tac_fixed usual = size * 2 / 3;
    tac_vec3 lengths = sum(roll_vector(dice, size / 6), (tac_vec3){usual, usual, usual});
    switch (roll_below(dice, 3)) {
    case 0:
        return sphere(lengths.x);
    case 1:
        return box(lengths);
    default: {
        tac_shape capsule = tac_shape_default(TAC_CAPSULE);
        capsule.radius = lengths.x * 3 / 4;
        capsule.half_height = lengths.y;
        return capsule;
    }
    }
}

tac_shape roll_shape(seeded_dice *dice, tac_fixed size)
{
    tac_shape shape = roll_geometry(dice, size);
    shape.density = roll_between(dice, TAC_WHOLE(400), TAC_WHOLE(4000));
    shape.friction = roll_below(dice, 8) == 0 ? 0 : roll_between(dice, 0, MILLI(1200));
    shape.restitution = roll_below(dice, 3) == 0 ? roll_between(dice, 0, MILLI(900)) : 0;
    return shape;
}

tac_command spawn_of(tac_body_type type, const tac_shape *shape, tac_vec3 position)
{
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.type = type;
    command.spawn.position = position;
    command.spawn.shapes = shape;
    command.spawn.shape_count = 1;
    return command;
}

tac_command command_for(const char *name, tac_op op)
{
    tac_command command = tac_command_default(op);
    command.body.name = name;
    return command;
}

tac_id add_body(scene_builder *builder, tac_body_type type, tac_shape shape, tac_vec3 position)
{
    tac_command command = spawn_of(type, &shape, position);
    return apply(builder, &command);
}

void add_bowl(scene_builder *builder, tac_vec3 centre, tac_fixed half_width)
{
    static const int sides[][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        int x = sides[i][0], z = sides[i][1];
        tac_shape plane = tac_shape_default(TAC_PLANE);
        plane.position = (tac_vec3){x * half_width, 0, z * half_width};
        plane.rotation = (tac_quat){-z * MILLI(700), 0, x * MILLI(700), TAC_ONE};
        add_body(builder, TAC_STATIC, plane, centre);
    }
}

tac_id add_debris(scene_builder *builder, tac_vec3 position, tac_fixed size, uint32_t shape_count)
{
    seeded_dice *dice = &builder->dice;
    tac_shape shapes[MOST_PARTS];
    for (uint32_t i = 0; i < shape_count; i++) {
        shapes[i] = roll_shape(dice, size);
        if (shape_count > 1) {
            shapes[i].position = roll_vector(dice, size / 2);
            shapes[i].rotation = roll_rotation(dice);
        }
    }
    tac_command command = spawn_of(TAC_DYNAMIC, shapes, position);
    command.spawn.shape_count = shape_count;
    command.spawn.rotation = roll_rotation(dice);
    command.spawn.velocity = roll_vector(dice, 4 * size);
    command.spawn.angular_velocity = roll_vector(dice, TAC_WHOLE(5));
    if (roll_below(dice, 4) == 0) {
        command.spawn.linear_damping = roll_between(dice, 0, TAC_ONE);
        command.spawn.angular_damping = roll_between(dice, 0, TAC_WHOLE(3));
        command.spawn.gravity_scale = roll_between(dice, MILLI(500), TAC_WHOLE(2));
    }
    return apply(builder, &command);
}

void add_shower(scene_builder *builder, tac_vec3 centre, tac_fixed size, int side, int count)
{
    tac_fixed gap = size * 5 / 2;
    for (int i = 0; i < count; i++) {
        tac_vec3 place = {(2 * (i % side) - side + 1) * gap / 2, (1 + i / (side * side)) * gap,
                          (2 * (i / side % side) - side + 1) * gap / 2};
        uint32_t shape_count = i % 5 == 0 ? 2 + roll_below(&builder->dice, MOST_PARTS - 1) : 1;
        add_debris(builder, sum(centre, place), size, shape_count);
    }
}

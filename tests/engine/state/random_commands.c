#include "engine/state/random_commands.h"

static const char *draw_text(void)
{
    static const char *const texts[] = {
        "a", "b", "crate", "\xE7\x90\x83", "ab", "a rather longer piece of text"};
    return texts[random_below(COUNT(texts))];
}

typedef struct range {
    real least, usual, most;
} range;

static tac_fixed draw_number(bool extreme, range of)
{
    if (!extreme || !one_in(4))
        return fixed_of(fmaxl(of.least, random_between(of.usual / 5, of.usual)));
    if (one_in(2))
        return fixed_of(one_in(2) ? of.least : of.most);
    return fixed_of(random_size(fmaxl(of.least, STEP), of.most));
}

static tac_vec3 draw_vector(bool extreme, real usual, real most)
{
    if (!extreme || !one_in(4))
        return vec3_of(random_vec(usual));
    vec signs = random_vec(1);
    if (one_in(2))
        return vec3_of(times(signs, random_size(STEP, most)));
    return vec3_of(times(V(roundl(signs.x), roundl(signs.y), roundl(signs.z)), most));
}

static tac_quat draw_rotation(bool extreme)
{
    if (one_in(2))
        return quat_of(V(0, 0, 0));
    tac_vec3 parts = draw_vector(extreme, 1, 1e9);
    return (tac_quat){parts.x, parts.y, parts.z, draw_number(extreme, (range){0, 1, 1e9})};
}

tac_settings draw_settings(bool extreme)
{
    static const uint32_t rates[] = {10, 30, 60, 240};
    tac_settings settings = tac_settings_default();
    settings.tick_rate = rates[random_below(COUNT(rates))];
    settings.sleep_speed = draw_number(extreme, (range){0, 1, 10});
    if (!extreme)
        return settings;
    settings.substeps = one_in(8) ? 64 : 0;
    settings.gravity = draw_vector(true, 10, 10000);
    settings.bounce_speed = draw_number(true, (range){0, 1, 500});
    settings.max_speed = one_in(4) ? draw_number(true, (range){1, 20, 500}) : settings.max_speed;
    settings.max_position = one_in(4) ? TAC_WHOLE(20) : settings.max_position;
    settings.max_contacts = one_in(4) ? 12 : settings.max_contacts;
    settings.max_crowding = one_in(4) ? 2 : settings.max_crowding;
    return settings;
}

static const char *draw_name(void)
{
    return one_in(2) ? "a" : "b";
}

/* For a hull, a mesh and a height field alike. */
static void draw_geometry(bool extreme, tac_shape *shape, drawn_arrays *arrays)
{
    static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3, 3, 4, 5};
    static const uint8_t indices[] = {0, 1, 0};
    for (uint32_t i = 0; i < DRAWN_POINTS; i++) {
        arrays->points[i] = draw_vector(extreme && one_in(4), 1, shape->type == TAC_HULL ? 50 : 1e6);
        arrays->heights[i] = arrays->points[i].y;
    }
    shape->points = arrays->points;
    shape->point_count = DRAWN_POINTS;
    shape->triangles = triangles;
    shape->triangle_count = 3;
    shape->heights = arrays->heights;
    shape->rows = 3;
    shape->columns = 2;
    shape->spacing[0] = shape->spacing[1] = draw_number(extreme, (range){0.0001, 4, 5e5});
    shape->material_indices = indices;
    shape->material_rows = shape->type == TAC_MESH ? 3 : 2;
    shape->material_columns = 1;
}

static void draw_names(tac_shape *shape, drawn_arrays *arrays)
{
    arrays->names[0] = draw_name();
    arrays->names[1] = draw_name();
    shape->geometry = draw_name();
    shape->material = one_in(12) ? draw_name() : NULL;
    shape->materials = (tac_names){arrays->names, one_in(4) ? 2 : 0};
    shape->filtering.profile = one_in(20) ? draw_name() : NULL;
    shape->filtering.channel = one_in(20) ? draw_name() : NULL;
}

static tac_shape_type draw_shape_type(bool extreme, bool dynamic)
{
    static const tac_shape_type solids[] = {TAC_SPHERE, TAC_CAPSULE, TAC_BOX, TAC_CYLINDER, TAC_HULL};
    if (extreme && one_in(8))
        return TAC_PLANE;
    if (one_in(dynamic ? 16 : 3))
        return TAC_MESH + random_below(3);
    return solids[random_below(COUNT(solids))];
}

static tac_shape draw_shape(bool extreme, bool dynamic, drawn_arrays *arrays)
{
    range size = {0.0001, 0.8, dynamic ? 50 : 1e6};
    tac_shape shape = tac_shape_default(draw_shape_type(extreme, dynamic));
    draw_geometry(extreme, &shape, arrays);
    draw_names(&shape, arrays);
    shape.use = one_in(8) ? TAC_USE_QUERIES : TAC_USE_BOTH;
    shape.radius = draw_number(extreme, size);
    shape.half_height = draw_number(extreme, size);
    shape.half_extents.x = draw_number(extreme, size);
    shape.half_extents.y = draw_number(extreme, size);
    shape.half_extents.z = draw_number(extreme, size);
    if (one_in(3)) {
        shape.position = draw_vector(extreme, 0.7, 1e6);
        shape.rotation = draw_rotation(extreme);
    }
    shape.density = draw_number(extreme, (range){0.001, 1000, 1e6});
    shape.friction = draw_number(extreme, (range){0, 1, 100});
    shape.restitution = one_in(3) ? draw_number(extreme, (range){0, 1, 1}) : 0;
    shape.trigger = one_in(8);
    shape.events = one_in(3);
    return shape;
}

static void draw_spawn(bool extreme, tac_spawn *spawn, tac_shape *shapes, drawn_arrays *arrays)
{
    spawn->type = one_in(4) ? TAC_KINEMATIC + random_below(2) : TAC_DYNAMIC;
    spawn->id = one_in(3) ? tac_make_id(3, 1 + random_below(1000)) : TAC_NO_ID;
    spawn->name = one_in(3) ? draw_text() : NULL;
    spawn->position = one_in(8) ? (tac_vec3){0, 0, 0} : draw_vector(extreme, 2.5, 1e6);
    spawn->rotation = draw_rotation(extreme);
    if (spawn->type != TAC_STATIC && one_in(2)) {
        spawn->velocity = draw_vector(extreme, 2, 1e9);
        spawn->angular_velocity = draw_vector(extreme, 2, 1e9);
    }
    if (one_in(2)) {
        spawn->mass = draw_number(extreme, (range){0.0001, 100, 1e9});
        spawn->gravity_scale = draw_number(extreme, (range){0, 2, 100});
        spawn->linear_damping = draw_number(extreme, (range){0, 5, 10000});
        spawn->angular_damping = draw_number(extreme, (range){0, 5, 10000});
    }
    spawn->sleep_events = one_in(3);
    spawn->shapes = shapes;
    spawn->shape_count = one_in(4) ? MOST_DRAWN_SHAPES : 1;
    for (uint32_t i = 0; i < spawn->shape_count; i++)
        shapes[i] = draw_shape(extreme, spawn->type == TAC_DYNAMIC, &arrays[i]);
}

/* Never the first body, so that a floor stays. */
static tac_ref draw_target(const tac_world *world)
{
    tac_body_info info = tac_body_info_default();
    if (one_in(5) || !tac_world_body_at(world, 1 + random_below(tac_world_body_count(world)), &info))
        return (tac_ref){TAC_NO_ID, draw_text()};
    return (tac_ref){info.id, NULL};
}

static void draw_push(bool extreme, tac_command *command)
{
    tac_vec3 size = draw_vector(extreme, 500, 2e9);
    tac_vec3 point = draw_vector(extreme, 2, 1e6);
    point.x = one_in(2) ? TAC_ABSENT : point.x;
    uint32_t ticks = extreme && one_in(8) ? UINT32_MAX : 1 + random_below(10);
    if (command->op == TAC_APPLY_FORCE)
        command->apply_force = (tac_apply_force){size, point, ticks};
    else if (command->op == TAC_APPLY_TORQUE)
        command->apply_torque = (tac_apply_torque){size, ticks};
    else
        command->apply_impulse = (tac_apply_impulse){size, point};
}

static tac_command draw_definition(bool extreme, tac_shape *shape, drawn_arrays *arrays)
{
    tac_command command = tac_command_default(TAC_DEFINE_GEOMETRY + random_below(5));
    const char *name = draw_name();
    if (command.op == TAC_DEFINE_GEOMETRY) {
        *shape = tac_shape_default(TAC_HULL + random_below(3));
        draw_geometry(extreme, shape, arrays);
        command.define_geometry = (tac_define_geometry){name, shape};
    } else if (command.op == TAC_REMOVE_GEOMETRY) {
        command.remove_geometry.name = name;
    } else if (command.op == TAC_DEFINE_MATERIAL) {
        command.define_material.name = name;
        command.define_material.friction = draw_number(extreme, (range){0, 1, 100});
        command.define_material.rolling_resistance = draw_number(extreme, (range){0, 0.2, 1});
        command.define_material.surface_velocity = draw_vector(extreme, 1, 100);
        command.define_material.friction_combine = random_below(TAC_COMBINE_MAX + 1);
    } else if (command.op == TAC_DEFINE_CHANNEL) {
        command.define_channel = (tac_define_channel){name, random_below(TAC_BLOCK + 1)};
    } else {
        command.define_profile = (tac_define_profile){name, {.profile = "debris"}};
    }
    return command;
}

static tac_command draw_one(const tac_world *world, bool extreme, tac_shape *shapes, drawn_arrays *arrays)
{
    if (one_in(12))
        return draw_definition(extreme, shapes, arrays);
    tac_command command = tac_command_default(one_in(4) ? TAC_SPAWN : TAC_SPAWN + random_below(TAC_SET_DATA));
    command.body = draw_target(world);
    if (command.op == TAC_SPAWN) {
        draw_spawn(extreme, &command.spawn, shapes, arrays);
    } else if (command.op == TAC_SET_VELOCITY) {
        real usual = one_in(2) ? 0 : 3;
        command.set_velocity.velocity = draw_vector(extreme, usual, 1e9);
        command.set_velocity.angular_velocity = draw_vector(extreme, usual, 1e9);
    } else if (command.op == TAC_SET_POSE) {
        if (!one_in(3))
            command.set_pose.position = draw_vector(extreme, 2.5, 1e6);
        if (!one_in(3))
            command.set_pose.rotation = draw_rotation(extreme);
    } else if (command.op == TAC_SET_DATA) {
        command.body = one_in(3) ? (tac_ref){TAC_NO_ID, NULL} : command.body;
        command.set_data.key = draw_text();
        command.set_data.value = text_value(draw_text());
        command.set_data.value.number = draw_number(extreme, (range){0, 10, 2e9});
        command.set_data.value.type = (tac_value_type)random_below(4);
    } else if (command.op != TAC_DESPAWN) {
        draw_push(extreme, &command);
    }
    return command;
}

void draw_command(const tac_world *world, bool extreme, drawn_command *drawn)
{
    uint32_t count = one_in(5) ? MOST_DRAWN : 1;
    for (uint32_t i = 0; i < count; i++)
        drawn->parts[i] = draw_one(world, extreme, drawn->shapes[i], drawn->arrays[i]);
    drawn->command = count > 1 ? batch_command(drawn->parts, count) : drawn->parts[0];
}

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

/* Level, rough, or in terraces, whose flat parts have seams. */
static void draw_grid(bool extreme, tac_fixed spacing, drawn_arrays *arrays)
{
    tac_fixed relief = one_in(4) ? 0 : draw_number(extreme, (range){0, 0.5, 1e6});
    bool terraced = one_in(2);
    for (int32_t i = 0; i < DRAWN_POINTS; i++) {
        arrays->heights[i] = terraced ? relief * one_in(4) : (tac_fixed)(relief * random_between(-1, 1));
        arrays->points[i] =
            (tac_vec3){spacing * (i % (DRAWN_CELLS + 1) - DRAWN_CELLS / 2), arrays->heights[i],
                       spacing * (i / (DRAWN_CELLS + 1) - DRAWN_CELLS / 2)};
    }
    for (uint32_t i = 0; i < DRAWN_TRIANGLES; i++) {
        uint32_t corner = i / 2 + i / 2 / DRAWN_CELLS;
        arrays->triangles[i][0] = corner + i % 2 * (DRAWN_CELLS + 2);
        arrays->triangles[i][1 + i % 2] = corner + DRAWN_CELLS + 1;
        arrays->triangles[i][2 - i % 2] = corner + 1;
        arrays->material_indices[i] = one_in(20) ? TAC_HOLE : one_in(2);
    }
}

/* For a hull, a mesh and a height field alike. Some meshes are a tangle. */
static void draw_geometry(bool extreme, tac_shape *shape, drawn_arrays *arrays)
{
    shape->spacing[0] = shape->spacing[1] = draw_number(extreme, (range){0.0001, 1.5, 2e5});
    draw_grid(extreme, shape->spacing[0], arrays);
    bool hull = shape->type == TAC_HULL;
    bool scattered = hull || one_in(4);
    bool far_flung = extreme && one_in(3);
    for (uint32_t i = 0; i < DRAWN_POINTS && scattered; i++)
        arrays->points[i] = draw_vector(far_flung, hull ? 0.6 : 2, hull && !one_in(20) ? 25 : 1e6);
    shape->points = arrays->points;
    shape->point_count = hull && !one_in(4) ? 4 + random_below(6) : DRAWN_POINTS;
    shape->triangles = arrays->triangles[0];
    shape->triangle_count = DRAWN_TRIANGLES;
    shape->heights = arrays->heights;
    shape->rows = shape->columns = DRAWN_CELLS + 1;
    shape->material_indices = arrays->material_indices;
    shape->material_rows = shape->type == TAC_MESH ? DRAWN_TRIANGLES : DRAWN_CELLS;
    shape->material_columns = DRAWN_CELLS;
}

static void draw_names(tac_shape *shape, drawn_arrays *arrays)
{
    arrays->names[0] = draw_name();
    arrays->names[1] = draw_name();
    shape->geometry = draw_name();
    shape->material = one_in(4) ? draw_name() : NULL;
    shape->materials = (tac_names){arrays->names, one_in(2) ? 2 : 0};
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

static void draw_surface(bool extreme, tac_shape *shape)
{
    shape->density = draw_number(extreme, (range){0.001, 1000, 1e6});
    if (one_in(2))
        shape->friction = draw_number(extreme, (range){0, 1, 100});
    if (one_in(3))
        shape->restitution = draw_number(extreme, (range){0, 1, 1});
    if (one_in(4))
        shape->rolling_resistance = draw_number(extreme, (range){0, 0.2, 1});
    if (one_in(6))
        shape->surface_velocity = draw_vector(extreme, 1, 100);
}

static tac_shape draw_shape(bool extreme, tac_shape_type type, bool dynamic, drawn_arrays *arrays)
{
    range size = {0.0001, 0.8, dynamic ? 50 : 1e6};
    tac_shape shape = tac_shape_default(type);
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
    draw_surface(extreme, &shape);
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
    bool dynamic = spawn->type == TAC_DYNAMIC;
    for (uint32_t i = 0; i < spawn->shape_count; i++)
        shapes[i] = draw_shape(extreme, draw_shape_type(extreme, dynamic), dynamic, &arrays[i]);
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
        command->apply_force = (tac_apply_force){.force = size, .point = point, .ticks = ticks};
    else if (command->op == TAC_APPLY_TORQUE)
        command->apply_torque = (tac_apply_torque){.torque = size, .ticks = ticks};
    else
        command->apply_impulse = (tac_apply_impulse){.impulse = size, .point = point};
}

static tac_command draw_material(bool extreme, const char *name)
{
    tac_command command = tac_command_default(TAC_DEFINE_MATERIAL);
    tac_define_material *material = &command.define_material;
    material->name = name;
    material->friction = draw_number(extreme, (range){0, 1, 100});
    material->restitution = one_in(2) ? draw_number(extreme, (range){0, 1, 1}) : 0;
    material->rolling_resistance = one_in(2) ? draw_number(extreme, (range){0, 0.2, 1}) : 0;
    material->surface_velocity = one_in(2) ? draw_vector(extreme, 1, 100) : (tac_vec3){0, 0, 0};
    material->friction_combine = random_below(TAC_COMBINE_MAX + 1);
    material->restitution_combine = random_below(TAC_COMBINE_MAX + 1);
    return command;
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
        command = draw_material(extreme, one_in(2) ? name : "c");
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
        drawn->parts[i] = one_in(3) ? draw_feature(world, extreme, &drawn->records[i])
                                    : draw_one(world, extreme, drawn->shapes[i], drawn->arrays[i]);
    drawn->command = count > 1 ? batch_command(drawn->parts, count) : drawn->parts[0];
}

/* A piece that is out of range is refused, and the level does without. */
void draw_level(tac_world *world, bool extreme)
{
    static const tac_shape_type grounds[] = {TAC_MESH, TAC_HEIGHT_FIELD, TAC_BOX, TAC_BOX};
    apply(world, draw_material(extreme, "a"));
    apply(world, draw_material(extreme, "b"));
    for (uint32_t i = 0; i < COUNT(grounds); i++) {
        drawn_arrays arrays;
        tac_shape shape = draw_shape(extreme, grounds[i], false, &arrays);
        shape.half_extents.y = TAC_ONE / 4;
        body_plan plan = {.type = one_in(3) ? TAC_KINEMATIC : TAC_STATIC, .at = V(i - 2.0L, -1.5, -1)};
        tac_command command = spawn_command(&shape, 1, plan);
        if (plan.type == TAC_KINEMATIC) {
            command.spawn.velocity = draw_vector(extreme, 0.5, 500);
            command.spawn.angular_velocity = draw_vector(extreme, 0.5, 1000);
        }
        tac_world_apply(world, &command, NULL, NULL);
    }
}

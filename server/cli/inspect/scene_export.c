#include "inspect/scene_export.h"

#include <tactus/inspect.h>
#include <tactus/internal/arena.h>
#include <tactus/internal/search.h>
#include <tactus/internal/world.h>

#include "terminal/json_text.h"

typedef struct exporter {
    const tac_world *world;
    tac_buffer *out;
    tac_arena arena; /* of one command */
    uint32_t command_count, lost_joints;
    tac_error failure; /* the first */
} exporter;

static void add_command(exporter *scene, const tac_command *command)
{
    if (scene->failure.status != TAC_OK)
        return;
    cli_append(scene->out, scene->command_count > 0 ? ",\n  " : "\n  ");
    if (cli_append_json_record(scene->out, tac_command_schema(), command, &scene->failure) != TAC_OK)
        tac_error_within_item(&scene->failure, "commands", scene->command_count);
    scene->command_count++;
    tac_arena_clear(&scene->arena);
}

/* Bodies are spawned first and by rising id, so each one's new id is its place among them. */
static tac_id new_id(const tac_world *world, tac_id old)
{
    tac_body_info body = tac_body_info_default();
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, tac_world_body_count(world),
                    tac_world_body_at(world, middle, &body) && body.id <= old);
    return low;
}

static uint32_t count_names(const tac_world *world, tac_op definer)
{
    uint32_t count = 0;
    while (tac_world_defined_name(world, definer, count))
        count++;
    return count;
}

/* A channel needs only its name, since each shape states its responses to all. */
static void add_definitions(exporter *scene, const tac_world *empty)
{
    tac_command command = tac_command_default(TAC_DEFINE_MATERIAL);
    for (uint32_t i = 0; tac_world_restate_material(scene->world, i, &command); i++)
        add_command(scene, &command);
    command = tac_command_default(TAC_DEFINE_CHANNEL);
    for (uint32_t i = count_names(empty, TAC_DEFINE_CHANNEL);
         (command.define_channel.name = tac_world_defined_name(scene->world, TAC_DEFINE_CHANNEL, i)); i++)
        add_command(scene, &command);
}

static void *take(exporter *scene, size_t count, size_t size)
{
    void *items = count > 0 ? tac_arena_take(&scene->arena, count, size) : NULL;
    if (count > 0 && !items)
        tac_out_of_memory(&scene->failure);
    return items;
}

static tac_names channels_met_with(exporter *scene, tac_id body, uint32_t shape, tac_response response)
{
    uint32_t total = count_names(scene->world, TAC_DEFINE_CHANNEL), count = 0;
    const char **names = take(scene, total, sizeof *names);
    for (uint32_t i = 0; names && i < total; i++) {
        const char *channel = tac_world_defined_name(scene->world, TAC_DEFINE_CHANNEL, i);
        if (tac_world_shape_response(scene->world, body, shape, channel) == response)
            names[count++] = channel;
    }
    return (tac_names){count > 0 ? names : NULL, count};
}

static tac_names materials_of(exporter *scene, tac_id body, uint32_t shape)
{
    uint32_t count = 0;
    while (tac_world_shape_material(scene->world, body, shape, count))
        count++;
    const char **names = take(scene, count, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++)
        names[i] = tac_world_shape_material(scene->world, body, shape, i);
    return (tac_names){names, names ? count : 0};
}

static const tac_shape *shapes_of(exporter *scene, const tac_body_info *body)
{
    tac_shape *shapes = take(scene, body->shape_count, sizeof *shapes);
    for (uint32_t i = 0; shapes && i < body->shape_count; i++) {
        tac_shape *shape = &shapes[i];
        *shape = tac_shape_default(TAC_SPHERE);
        tac_world_shape_at(scene->world, body->id, i, shape);
        shape->materials = materials_of(scene, body->id, i);
        shape->filtering.ignore = channels_met_with(scene, body->id, i, TAC_IGNORE);
        if (!shape->trigger)
            shape->filtering.overlap = channels_met_with(scene, body->id, i, TAC_OVERLAP);
    }
    return shapes;
}

static void add_body(exporter *scene, const tac_body_info *body)
{
    tac_command command = tac_command_default(TAC_SPAWN);
    tac_spawn *spawn = &command.spawn;
    tac_world_restate_body(scene->world, body->id, &command);
    spawn->shapes = shapes_of(scene, body);
    spawn->shape_count = body->shape_count;
    add_command(scene, &command);
}

/* The other types need settings that cannot be read back. */
static void add_joint(exporter *scene, const tac_joint_info *joint)
{
    if (joint->type > TAC_JOINT_SLIDER) {
        scene->lost_joints++;
        return;
    }
    tac_command command = tac_command_default(TAC_ADD_JOINT);
    tac_add_joint *added = &command.add_joint;
    added->name = joint->name;
    added->type = joint->type;
    added->body_a.id = new_id(scene->world, joint->body_a);
    added->body_b.id = new_id(scene->world, joint->body_b);
    added->anchor = joint->anchor_b;
    added->axis = joint->axis;
    add_command(scene, &command);
}

static void add_datum(exporter *scene, const tac_datum *datum)
{
    tac_command command = tac_command_default(TAC_SET_DATA);
    command.body.id = new_id(scene->world, datum->owner);
    command.set_data = (tac_set_data){datum->key, datum->value};
    add_command(scene, &command);
}

static void add_field(void *context, const tac_command *field)
{
    exporter *scene = context;
    tac_command command = *field;
    command.body.id = new_id(scene->world, field->body.id);
    add_command(scene, &command);
}

static void add_objects(exporter *scene)
{
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(scene->world, i, &body); i++)
        add_body(scene, &body);
    tac_joint_info joint = tac_joint_info_default();
    for (uint32_t i = 0; tac_world_joint_at(scene->world, i, &joint); i++)
        add_joint(scene, &joint);
    tac_datum datum;
    for (uint32_t i = 0; tac_world_datum_at(scene->world, i, &datum); i++)
        add_datum(scene, &datum);
    tac_inspector inspector = tac_inspector_default();
    inspector.context = scene;
    inspector.field = add_field;
    tac_world_inspect(scene->world, &inspector);
}

tac_status cli_append_scene(tac_buffer *out, const tac_world *world, tac_error *losses, tac_error *error)
{
    tac_world *empty = NULL;
    tac_status status = tac_world_create(NULL, NULL, &empty, error);
    if (status != TAC_OK)
        return status;
    exporter scene = {.world = world, .out = out};
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    cli_append(out, "{\"world\": ");
    cli_append_json_record(out, tac_settings_schema(), &settings, &scene.failure);
    cli_append(out, ",\n \"commands\": [");
    add_definitions(&scene, empty);
    add_objects(&scene);
    cli_append(out, "]}\n");
    tac_world_destroy(empty);
    tac_arena_free(&scene.arena);
    tac_fail(losses, TAC_OK, NULL,
             "a scene will not play on as the match did. It has new ids, and no contacts, sleep, held forces "
             "or inputs, joint limits or motors, characters, vehicles or "
             "spaces. Left out whole: %u joints and %u media",
             scene.lost_joints, tac_world_medium_count(world));
    if (scene.failure.status == TAC_OK)
        return tac_buffer_status(out, error);
    *error = scene.failure;
    return error->status;
}

/* A game that embeds the engine. */
#include "program.h"

static tac_id apply(tac_world *world, const tac_command *command)
{
    tac_id id = TAC_NO_ID;
    tac_error error;
    assert_ok(tac_world_apply(world, command, &id, &error), &error);
    return id;
}

static tac_id spawn(tac_world *world, const char *name, tac_vec3 position, const tac_shape *shapes,
                    uint32_t count)
{
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.name = name;
    command.spawn.type = shapes->type == TAC_PLANE ? TAC_STATIC : TAC_DYNAMIC;
    command.spawn.position = position;
    command.spawn.shapes = shapes;
    command.spawn.shape_count = count;
    return apply(world, &command);
}

static tac_shape box(double x, double y, double z)
{
    tac_shape shape = tac_shape_default(TAC_BOX);
    shape.half_extents = tac_vector(x, y, z);
    return shape;
}

static tac_world *make_world(const tac_host *host)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = 30;
    settings.max_cells = 5000;
    tac_world *world = NULL;
    assert_int_equal(tac_world_create(&settings, host, &world, NULL), TAC_OK);
    const tac_shape plane = tac_shape_default(TAC_PLANE);
    spawn(world, "ground", tac_vector(0, 0, 0), &plane, 1);
    return world;
}

static void step(tac_world *world, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_int_equal(tac_world_step(world, NULL), TAC_OK);
}

static void count_step(void *context, tac_stage stage)
{
    *(int *)context += stage == TAC_STAGE_NONE;
}

void bodies_fall_and_are_read(void **state)
{
    (void)state;
    int steps = 0;
    tac_host host = tac_host_default();
    host.on_stage = count_step;
    host.stage_context = &steps;
    tac_thread_pool *pool = NULL;
    assert_int_equal(tac_thread_pool_create(2, &pool, NULL), TAC_OK);
    tac_thread_pool_lend(pool, &host);
    tac_world *world = make_world(&host);

    tac_shape shapes[] = {box(0.5, 0.5, 0.5), tac_shape_default(TAC_HULL)};
    const tac_vec3 points[] = {{0, 0, 0}, {TAC_ONE / 4, 0, 0}, {0, TAC_ONE / 4, 0}, {0, 0, TAC_ONE / 4}};
    shapes[0].events = true;
    shapes[1].points = points;
    shapes[1].point_count = 4;
    shapes[1].use = TAC_USE_QUERIES;
    assert_int_equal(tac_shape_build(&shapes[1], NULL, NULL, NULL), TAC_OK);
    tac_id crate = spawn(world, "crate", tac_vector(0, 1, 0), shapes, 2);
    GUARDED(tac_shape, hull, shapes[1]);
    tac_shape_release(&hull.value);
    assert_true(!hull.value.built && INTACT(hull));

    GUARDED(tac_event, event, tac_event_default());
    for (int i = 0; i < 30 && !tac_world_event_at(world, 0, &event.value); i++)
        step(world, 1);
    assert_true(event.value.type == TAC_EVENT_CONTACT_BEGIN && event.value.other == crate && INTACT(event));
    step(world, 60 - steps);

    GUARDED(tac_body_info, body, tac_body_info_default());
    assert_true(tac_world_find_body(world, (tac_ref){0, "crate"}, &body.value) && INTACT(body));
    assert_near(body.value.position.y, 0.5);
    assert_near(body.value.mass, 1000);
    assert_true(body.value.asleep && body.value.shape_count == 2 && tac_world_tick(world) == 60);

    GUARDED(tac_shape, shape, tac_shape_default(TAC_SPHERE));
    assert_true(tac_world_shape_at(world, crate, 1, &shape.value) && INTACT(shape));
    assert_true(shape.value.type == TAC_HULL && shape.value.point_count == 4);
    GUARDED(tac_settings, settings, tac_settings_default());
    tac_world_settings(world, &settings.value);
    assert_true(settings.value.tick_rate == 30 && settings.value.max_cells == 5000 && INTACT(settings));
    tac_world_destroy(world);
    tac_thread_pool_destroy(pool);
}

void a_query_fills_the_callers_hits(void **state)
{
    (void)state;
    tac_world *world = make_world(NULL);
    const tac_shape cube = box(0.5, 0.5, 0.5);
    for (int i = 1; i <= 4; i++)
        spawn(world, NULL, tac_vector(0, 2 * i, 0), &cube, 1);
    tac_query ray = tac_query_default(TAC_QUERY_RAY);
    ray.origin = tac_vector(0, 10, 0);
    ray.direction = tac_vector(0, -1, 0);
    ray.find = TAC_FIND_ALL;

    tac_hit hits[4] = {[3].body = 77};
    tac_answer answer = tac_answer_into(hits, 3);
    assert_int_equal(tac_world_query(world, &ray, &answer, NULL), TAC_OK);
    assert_true(answer.found == 5 && answer.count == 3 && hits[3].body == 77);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(hits[i].body, 5 - i);
        assert_near(hits[i].distance, 1.5 + 2 * i);
    }
    tac_world_destroy(world);
}

void a_car_drives_on_its_list_of_wheels(void **state)
{
    (void)state;
    tac_world *world = make_world(NULL);
    const tac_shape chassis = box(0.8, 0.1, 1.5);
    tac_wheel wheels[4];
    for (int i = 0; i < 4; i++) {
        wheels[i] = tac_wheel_default();
        wheels[i].position = tac_vector(i % 2 ? 0.8 : -0.8, -0.3, i < 2 ? 1.2 : -1.2);
        wheels[i].radius = tac_number(0.3 + 0.01 * i);
        wheels[i].drive_torque = TAC_WHOLE(200);
    }
    tac_id car = spawn(world, "car", tac_vector(0, 0.6, 0), &chassis, 1);
    tac_command parts[] = {tac_command_default(TAC_SET_VEHICLE), tac_command_default(TAC_SET_INPUT)};
    parts[0].body.id = parts[1].body.id = car;
    parts[0].set_vehicle.wheels = wheels;
    parts[0].set_vehicle.wheel_count = 4;
    parts[1].set_input.axes[TAC_THROTTLE_AXIS] = TAC_AXIS_STEPS;
    tac_command batch = tac_command_default(TAC_BATCH);
    batch.batch.commands = parts;
    batch.batch.command_count = 2;
    apply(world, &batch);
    step(world, 30);

    GUARDED(tac_wheel_info, wheel, tac_wheel_info_default());
    for (uint32_t i = 0; i < 4; i++) {
        assert_true(tac_world_wheel_at(world, car, i, &wheel.value) && INTACT(wheel));
        assert_true(wheel.value.radius == wheels[i].radius && wheel.value.rim_speed > TAC_ONE);
    }
    assert_int_equal(tac_world_input(world, car).axes[TAC_THROTTLE_AXIS], TAC_AXIS_STEPS);
    tac_world_destroy(world);
}

static void count_field(void *context, const tac_command *field)
{
    *(int *)context += field->op == TAC_SET_FIELD && field->set_field.radius > 0;
}

void what_a_scene_made_is_read(void **state)
{
    (void)state;
    static char text[1 << 16];
    FILE *file = fopen(FIXTURES "/everything.json", "rb");
    assert_non_null(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    tac_scene *scene = NULL;
    tac_world *world = NULL;
    assert_int_equal(tac_scene_create(text, size, &scene, NULL), TAC_OK);
    assert_int_equal(tac_scene_build(scene, NULL, NULL, &world, NULL), TAC_OK);
    for (int tick = 0; tick < 5; tick++) {
        assert_int_equal(tac_scene_apply_due(scene, world, NULL, NULL), TAC_OK);
        step(world, 1);
    }
    tac_scene_destroy(scene);

    GUARDED(tac_joint_info, joint, tac_joint_info_default());
    assert_true(tac_world_find_joint(world, (tac_ref){0, "hinge"}, &joint.value) && INTACT(joint));
    assert_true(joint.value.type == TAC_JOINT_HINGE && joint.value.anchor_a.y == TAC_WHOLE(3));
    GUARDED(tac_medium_info, medium, tac_medium_info_default());
    assert_true(tac_world_find_medium(world, (tac_ref){0, "flag"}, &medium.value) && INTACT(medium));
    assert_true(medium.value.type == TAC_MEDIUM_CLOTH && medium.value.point_count == 9);
    GUARDED(tac_character_info, walker, tac_character_info_default());
    tac_id id = tac_world_resolve(world, TAC_OBJECT_BODY, (tac_ref){0, "walker"});
    assert_true(tac_world_character(world, id, &walker.value) && INTACT(walker));

    tac_bone_info bones[3] = {tac_bone_info_default(), [2].body = 77};
    id = tac_world_resolve(world, TAC_OBJECT_BODY, (tac_ref){0, "puppet"});
    assert_int_equal(tac_world_bones(world, id, bones, 2), 3);
    assert_string_equal(bones[1].name, "head");
    assert_int_equal(bones[2].body, 77);
    assert_int_equal(tac_world_data(world, TAC_NO_ID, "score").number, TAC_FRACTION(5, 2));

    int round_fields = 0;
    tac_inspector inspector = tac_inspector_default();
    inspector.context = &round_fields;
    inspector.field = count_field;
    tac_world_inspect(world, &inspector);
    assert_int_equal(round_fields, 4);
    tac_world_destroy(world);
}

/* Triggers and contacts of every kind of shape, and overlaps between channels. */
#include "engine/events/journal.h"

#define UNIT TAC_ONE

/* A geometry's centre is off its origin, which the shape's position makes up for. */
static tac_shape off_centre(tac_shape shape)
{
    return placed(shape, V(-1, 0, -1), V(0, 0, 0));
}

/* Each is 2 m wide about the origin. The convex ones are 2 m tall, and the others flat. */
static tac_shape shape_of(tac_shape_type type)
{
    static const tac_vec3 corners[] = {{0, 0, 0},        {0, 0, 2 * UNIT},   {2 * UNIT, 0, 2 * UNIT},
                                       {2 * UNIT, 0, 0}, {UNIT, UNIT, UNIT}, {UNIT, -UNIT, UNIT}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    static const tac_fixed heights[9] = {0};
    tac_shape shape = tac_shape_default(type);
    if (type == TAC_BOX)
        return cube(2);
    if (type == TAC_CAPSULE)
        return capsule(0.5, 0.5);
    if (type == TAC_SPHERE || type == TAC_CYLINDER) {
        shape.radius = UNIT;
        shape.half_height = type == TAC_CYLINDER ? UNIT : shape.half_height;
    } else if (type == TAC_HULL || type == TAC_MESH) {
        shape.points = corners;
        shape.point_count = type == TAC_HULL ? 6 : 4;
        shape.triangles = type == TAC_MESH ? triangles : NULL;
        shape.triangle_count = type == TAC_MESH ? 2 : 0;
    } else if (type == TAC_HEIGHT_FIELD) {
        shape.heights = heights;
        shape.rows = shape.columns = 3;
        shape.spacing[0] = shape.spacing[1] = UNIT;
    }
    return type >= TAC_HULL ? off_centre(shape) : shape;
}

static real half_height_of(tac_shape_type type)
{
    return type == TAC_PLANE || type >= TAC_MESH ? 0 : 1;
}

static journal *drop_through(tac_shape_type trigger, tac_shape_type visitor, vec at, real speed)
{
    in_case("shape %d through shape %d at %Lg m/s", visitor, trigger, speed);
    journal *log = journal_of(weightless_world());
    SPAWN(log->world, as_trigger(shape_of(trigger)), .type = TAC_STATIC);
    SPAWN(log->world, shape_of(visitor), .type = TAC_KINEMATIC, .at = at, .velocity = V(0, -speed, 0));
    return log;
}

TEST(every_shape_enters_and_exits_every_trigger_at_the_right_tick)
{
    for (tac_shape_type trigger = TAC_SPHERE; trigger <= TAC_HEIGHT_FIELD; trigger++)
        for (tac_shape_type visitor = TAC_SPHERE; visitor <= TAC_HEIGHT_FIELD; visitor++) {
            real reach = half_height_of(trigger) + half_height_of(visitor);
            if (reach == 0 || visitor == TAC_PLANE)
                continue;
            const char *expected = trigger == TAC_PLANE ? "trigger_enter" : "trigger_enter, trigger_exit";
            journal *log = drop_through(trigger, visitor, V(0, 3.05, 0), 6);
            assert_events(log, 70, expected);
            assert_near(log->ticks[0], ceill((3.05L - reach) * 10), 0);
            assert_that(trigger == TAC_PLANE || log->ticks[1] == (uint64_t)ceill((3.05L + reach) * 10));

            log = drop_through(trigger, visitor, V(0, 3.05, 0), 480);
            assert_events(log, 1, expected);
            log = drop_through(trigger, visitor, V(2.002, 3.05, 0), 480);
            assert_events(log, 1, trigger == TAC_PLANE ? expected : "");
            release_all();
        }
}

TEST(a_turning_mesh_or_plane_sweeps_up_what_lies_in_its_way)
{
    const tac_shape_type types[] = {TAC_MESH, TAC_PLANE};
    for (uint32_t i = 0; i < COUNT(types); i++) {
        journal *log = journal_of(weightless_world());
        SPAWN(log->world, as_trigger(shape_of(types[i])), .type = TAC_KINEMATIC, .spin = V(0, 0, 60));
        SPAWN(log->world, sphere(0.02), .name = "swept", .at = V(0.8 * cosl(0.5), 0.8 * sinl(0.5), 0));
        SPAWN(log->world, sphere(0.02), .name = "ahead", .at = V(0.8 * cosl(1.05), 0.8 * sinl(1.05), 0));
        assert_events(log, 1, i == 0 ? "trigger_enter swept, trigger_exit swept" : "trigger_enter swept");
    }
}

TEST(a_ball_that_rolls_into_the_wall_of_its_own_floor_hits_it_and_goes_on_touching)
{
    static const tac_vec3 corners[] = {{-9 * UNIT, 0, -UNIT}, {-9 * UNIT, 0, UNIT}, {0, 0, UNIT},
                                       {0, 0, -UNIT},         {0, UNIT, UNIT},      {0, UNIT, -UNIT}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
    tac_shape corner = reporting(with_friction(tac_shape_default(TAC_MESH), 0));
    corner.points = corners;
    corner.point_count = COUNT(corners);
    corner.triangles = triangles;
    corner.triangle_count = COUNT(triangles) / 3;
    journal *log = journal_of(empty_world());
    SPAWN(log->world, corner, .type = TAC_STATIC);
    SPAWN(log->world, sphere(0.25), .mass = 2, .at = V(-8, 0.25, 0), .velocity = V(7, 0, 0));
    assert_events(log, 200, "contact_begin, contact_hit");
    assert_near(real_of(log->events[1].speed), 7, 0.01);
    assert_near(real_of(log->events[1].impulse), 2 * 7, 0.05);
    assert_vec_near(vec_of(log->events[1].normal), V(-1, 0, 0), 1e-3);
    assert_vec_near(vec_of(log->events[1].point), V(0, 0.25, 0), 0.02);
}

static tac_shape responding(tac_shape shape, const char *channel, const char *const *overlapped)
{
    shape.filtering.channel = channel;
    shape.filtering.overlap = (tac_names){overlapped, overlapped != NULL};
    return shape;
}

TEST(of_shapes_that_overlap_by_channel_the_static_or_else_the_yielding_one_is_the_trigger)
{
    static const char *const debris[] = {"debris"};
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_STATIC; type++) {
        journal *log = journal_of(weightless_world());
        SPAWN(log->world, responding(cube(1), "debris", NULL), .name = "bush", .type = type);
        SPAWN(log->world, responding(sphere(0.1), NULL, debris), .name = "ghost", .at = V(-1, 0, 0),
              .velocity = V(3, 0, 0));
        assert_events(log, 60,
                      type == TAC_STATIC ? "trigger_enter bush ghost, trigger_exit bush ghost"
                                         : "trigger_enter ghost bush, trigger_exit ghost bush");
    }
}

TEST(a_trigger_notices_only_the_channels_that_it_does_not_ignore)
{
    static const char *const debris[] = {"debris"};
    journal *log = journal_of(weightless_world());
    tac_shape zone = cube(9);
    zone.filtering = (tac_filtering){.profile = "trigger", .ignore = {debris, 1}};
    SPAWN(log->world, zone, .name = "zone", .type = TAC_KINEMATIC);
    SPAWN(log->world, responding(cube(1), "debris", NULL), .name = "chip", .at = V(2, 0, 0));
    SPAWN(log->world, cube(1), .name = "crate");
    assert_events(log, 2, "trigger_enter zone crate");
}

TEST(a_channel_that_is_overlapped_by_default_is_noticed_by_older_sleepers)
{
    journal *log = journal_of(weightless_world());
    tac_id crate = SPAWN(log->world, cube(1), .name = "crate");
    step(log->world, 60);
    tac_command define = tac_command_default(TAC_DEFINE_CHANNEL);
    define.define_channel = (tac_define_channel){"water", TAC_OVERLAP};
    apply(log->world, define);
    SPAWN(log->world, responding(cube(3), "water", NULL), .name = "pool", .type = TAC_STATIC);
    assert_events(log, 1, "trigger_enter pool crate");
    apply(log->world, velocity_command(crate, V(300, 0, 0)));
    assert_events(log, 1, "trigger_exit pool crate");
}

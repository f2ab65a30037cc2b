/* A world with an object of every kind of state. */
#include "engine/support/joints.h"

static void define_one_of_each(tac_world *world)
{
    static const tac_vec3 corners[] = {{0, 0, 0}, {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE}};
    tac_shape wedge = tac_shape_default(TAC_HULL);
    wedge.points = corners;
    wedge.point_count = COUNT(corners);
    tac_command commands[] = {
        tac_command_default(TAC_DEFINE_GEOMETRY), tac_command_default(TAC_DEFINE_MATERIAL),
        tac_command_default(TAC_DEFINE_CHANNEL), tac_command_default(TAC_DEFINE_PROFILE)};
    commands[0].define_geometry = (tac_define_geometry){"wedge", &wedge};
    commands[1].define_material.name = "oak";
    commands[2].define_channel.name = "ghost";
    commands[3].define_profile = (tac_define_profile){"haunting", {.channel = "ghost"}};
    apply(world, batch_command(commands, COUNT(commands)));
}

/* The last joint and the notice of the one that went with its body have all their names. */
static void join_things(tac_world *world)
{
    static const tac_vec3 wire[] = {{0, TAC_WHOLE(9), 0}, {TAC_WHOLE(3), TAC_WHOLE(8), 0}};
    tac_id kite = SPAWN(world, sphere(0.2), .name = "kite", .at = V(0, 7, 0));
    tac_id peg = SPAWN(world, sphere(0.2), .name = "peg", .at = V(0, 3, 0));
    tac_command line = joint_command(TAC_JOINT_ROPE, peg, kite, V(0, 1, 0));
    line.add_joint.name = "line";
    apply(world, line);
    apply(world, command_on(TAC_DESPAWN, kite));
    apply(world, command_on(TAC_DESPAWN, peg));
    tac_command rail =
        joint_command(TAC_JOINT_PATH, TAC_NO_ID, SPAWN(world, sphere(0.1), .at = V(0, 9, 0)), V(0, 9, 0));
    rail.add_joint.id = tac_make_id(8, 1);
    rail.add_joint.name = "rail";
    rail.add_joint.path = wire;
    rail.add_joint.path_count = COUNT(wire);
    apply(world, rail);
}

static void add_features(tac_world *world, tac_id crate)
{
    tac_id ship = SPAWN(world, cube(1), .at = V(50, 5, 0), .mass = 9);
    const tac_portal hatch = {sizeof hatch, {0, 0, TAC_ONE}, {0, 0, TAC_ONE}, {TAC_ONE, TAC_ONE}};
    tac_wheel wheel = tac_wheel_default();
    wheel.position = vec3_of(V(0, -1, 0));
    tac_command commands[] = {command_on(TAC_SET_VEHICLE, ship),
                              command_on(TAC_SET_BODY, ship),
                              command_on(TAC_MOVE_TO, ship),
                              command_on(TAC_SET_SPACE, ship),
                              command_on(TAC_SET_BREAKABLE, ship),
                              tac_command_default(TAC_SET_FIELD),
                              tac_command_default(TAC_SPAWN_CHARACTER),
                              tac_command_default(TAC_SPAWN_RAGDOLL),
                              force_command(crate, V(0, 1, 0), 0)};
    commands[0].set_vehicle.wheels = &wheel;
    commands[0].set_vehicle.wheel_count = 1;
    commands[1].set_body.type = TAC_TO_KINEMATIC;
    commands[2].move_to.position = vec3_of(V(60, 5, 0));
    commands[2].move_to.ticks = 100;
    commands[3].set_space.portals = &hatch;
    commands[3].set_space.portal_count = 1;
    commands[4].set_breakable.impulse = TAC_WHOLE(500);
    commands[5].set_field.name = "air";
    commands[5].set_field.type = TAC_DRAG;
    commands[5].set_field.position = vec3_of(V(50, 0, 0));
    commands[5].set_field.radius = TAC_WHOLE(9);
    commands[6].spawn_character.space.id = ship;
    const tac_bone bone = {sizeof bone, "stump",         NULL, {0, 0, 0}, {0, TAC_ONE, 0}, {0, 0, 0},
                           TAC_ONE / 8, {TAC_ONE, 0, 0}, 0,    {0, 0}};
    commands[7].spawn_ragdoll.position = vec3_of(V(-50, 1, 0));
    commands[7].spawn_ragdoll.bones = &bone;
    commands[7].spawn_ragdoll.bone_count = 1;
    commands[8].apply_force.key = "draught";
    apply(world, batch_command(commands, COUNT(commands)));
}

static void add_particles(tac_world *world)
{
    tac_command sand = tac_command_default(TAC_SPAWN_PARTICLES);
    sand.spawn_particles.head.position = vec3_of(V(20, 0.0625, 0));
    sand.spawn_particles.emission.burst = 3;
    sand.spawn_particles.self_collision = true;
    apply(world, sand);
}

static void add_fluids(tac_world *world)
{
    tac_command commands[] = {tac_command_default(TAC_SPAWN_SMOKE), tac_command_default(TAC_SPAWN_LIQUID),
                              tac_command_default(TAC_SET_INFLOW)};
    commands[0].spawn_smoke.head.position = vec3_of(V(30, 1, 0));
    commands[0].spawn_smoke.grid.columns = commands[0].spawn_smoke.grid.rows = 2;
    commands[1].spawn_liquid.head.position = vec3_of(V(31, 1, 0));
    commands[1].spawn_liquid.grid.columns = commands[1].spawn_liquid.grid.rows = 2;
    commands[2].set_inflow.medium.id = apply(world, commands[0]);
    commands[2].set_inflow.name = "ember";
    commands[2].set_inflow.position = vec3_of(V(30, 1, 0));
    apply(world, commands[1]);
    apply(world, commands[2]);
}

static void add_rope(tac_world *world)
{
    tac_command commands[] = {tac_command_default(TAC_SPAWN_ROPE), tac_command_default(TAC_PIN)};
    commands[0].spawn_rope.head.name = commands[1].pin.medium.name = "cord";
    commands[0].spawn_rope.head.position = vec3_of(V(35, 2, 0));
    commands[0].spawn_rope.length = TAC_ONE;
    commands[0].spawn_rope.spacing = TAC_ONE / 2;
    commands[1].pin.point = 0;
    commands[1].pin.key = "nail";
    apply(world, batch_command(commands, COUNT(commands)));
}

static void add_waves(tac_world *world)
{
    tac_command puddle = tac_command_default(TAC_SPAWN_WAVES);
    puddle.spawn_waves.head.position = vec3_of(V(25, 1, 0));
    puddle.spawn_waves.size[0] = TAC_ONE;
    puddle.spawn_waves.size[1] = TAC_ONE / 4;
    puddle.spawn_waves.edges = TAC_EDGES_ABSORB;
    puddle.spawn_waves.swell = TAC_ONE / 8;
    apply(world, puddle);
}

tac_world *busy_world(void)
{
    tac_settings settings = tac_settings_default();
    settings.max_media = 99;
    tac_world *world = grounded_world(settings);
    define_one_of_each(world);
    tac_id gone = SPAWN(world, sphere(1), .name = "gone", .at = V(9, 9, 9));
    SPAWN(world, cube(1), .name = "sleeper", .at = V(-5, 0.5, 0));
    tac_id crate = SPAWN(world, cube(1), .name = "crate", .at = V(0, 0.5, 0), .mass = 20);
    SPAWN(world, box(1, 0.25, 1), .name = "lift", .type = TAC_KINEMATIC, .at = V(5, 1, 0),
          .velocity = V(0, 0.125, 0));
    apply(world, command_on(TAC_DESPAWN, gone));
    const tac_shape parts[] = {capsule(0.25, 0.5), placed(sphere(0.5), V(0, 1, 0), V(0, 0, 0))};
    apply(world,
          spawn_command(parts, COUNT(parts),
                        (body_plan){.id = tac_make_id(7, 1), .at = V(5, 1.75, 0), .turn = V(0, 0, 1.5)}));
    apply(world, force_command(crate, V(150, 0, 0), 1000));
    apply(world, torque_command(crate, V(0, 20, 0), 500));
    apply(world, data_command(TAC_NO_ID, "score", number_value(2.5)));
    apply(world, data_command(crate, "team",
                              text_value("r\xC3\xB8"
                                         "d")));
    tac_shape zone = cube(2);
    zone.trigger = true;
    SPAWN(world, zone, .name = "porch", .type = TAC_STATIC, .at = V(-5, 1, 0));
    step(world, 59);
    tac_id flash = SPAWN(world, zone, .name = "flash", .type = TAC_STATIC, .at = V(-5, 9, 0));
    tac_id moth = SPAWN(world, sphere(0.1), .name = "moth", .at = V(-5, 9, 0));
    step(world, 1);
    apply(world, command_on(TAC_DESPAWN, moth));
    apply(world, command_on(TAC_DESPAWN, flash));
    tac_command input = command_on(TAC_SET_INPUT, crate);
    input.set_input = (tac_set_input){{1, -TAC_AXIS_STEPS}, 5};
    apply(world, input);
    add_features(world, crate);
    join_things(world);
    add_particles(world);
    add_waves(world);
    add_fluids(world);
    add_rope(world);
    return world;
}

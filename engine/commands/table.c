/* The command table: each op's fields, types, ranges and defaults, and the same for settings.
 * Numbers are never reused and defaults never change. */
#include "commands/table.h"

#include "geometry/geometry.h"

_Static_assert(sizeof(tac_op) == 4 && sizeof(tac_body_type) == 4, "enums are read as uint32_t");

/* clang-format off */

/* ---- Commands ---- */

static const tac_schema commands;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `op.member` names a member for offsetof */
#define OP(op, number, member, type) FIELD(number, #member, type, tac_command, op.member)
#define BODY FIELD(1, "body", REF, tac_command, body), RANGE(1, TAC_MAX_NAME_BYTES)
#define TARGET {BODY, REQUIRED, .help = "The body's name or id."}
#define HELD RANGE(1, UINT32_MAX), .initial = {1}, .unit = "ticks", .help = "How long it is held."

static const char *const body_types[] = {"dynamic", "kinematic", "static"};

static const tac_field spawn[] = {
    {OP(spawn, 1, id, ID), RANGE(0, (int64_t)TAC_MAX_ID), OPTIONAL,
     .help = "The id that a client gives its body. A scene leaves it out and counts from 1."},
    {OP(spawn, 2, name, TEXT), RANGE(1, TAC_MAX_NAME_BYTES), OPTIONAL,
     .help = "Any text that no living body has."},
    {OP(spawn, 3, type, CHOICE), RANGE(0, TAC_STATIC), .choices = body_types,
     .help = "A dynamic body feels forces and contacts, a kinematic one keeps its velocity, a static one stays."},
    {OP(spawn, 4, position, VECTOR), UP_TO(TAC_MAX_POSITION), .unit = "m",
     .help = "The body's origin, which need not be its centre of mass."},
    {OP(spawn, 5, rotation, ROTATION), ANY_SIZE, .initial = {0, 0, 0, TAC_ONE}, .help = "Its rotation."},
    {OP(spawn, 6, velocity, VECTOR), ANY_SIZE, .unit = "m/s",
     .help = "Of its centre of mass. Clamped to the world's max_speed."},
    {OP(spawn, 7, angular_velocity, VECTOR), ANY_SIZE, .unit = "rad/s",
     .help = "In the world. Clamped so that no point of the body circles faster than max_speed."},
    {OP(spawn, 8, mass, NUMBER), RANGE(TAC_MIN_MASS, TAC_MAX_MASS), OPTIONAL, .unit = "kg",
     .help = "Wins over the shapes' densities. Only a dynamic body uses it."},
    {OP(spawn, 9, gravity_scale, NUMBER), UP_TO(TAC_MAX_GRAVITY_SCALE), .initial = {TAC_ONE},
     .help = "Multiplies the world's gravity."},
    {OP(spawn, 10, linear_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .unit = "1/s",
     .help = "Velocity decays as exp(-ct)."},
    {OP(spawn, 11, angular_damping, NUMBER), RANGE(0, TAC_MAX_DAMPING), .unit = "1/s",
     .help = "Angular velocity decays as exp(-ct)."},
    {OP(spawn, 12, shapes, LIST), RANGE(1, TAC_MAX_SHAPES), REQUIRED, .items = &tac_shape_table,
     .help = "What the body is made of, up to the world's max_shapes_per_body."},
    {OP(spawn, 13, sleep_events, BOOLEAN), .help = "Reports when it falls asleep and wakes."},
};

static const tac_field despawn[] = {TARGET};

static const tac_field apply_force[] = {
    TARGET,
    {OP(apply_force, 2, force, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N", .help = "In the world."},
    {OP(apply_force, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world now, and fixed in the body from then on. Absent: the centre of mass."},
    {OP(apply_force, 4, ticks, COUNT), HELD},
};

static const tac_field apply_torque[] = {
    TARGET,
    {OP(apply_torque, 2, torque, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·m", .help = "In the world."},
    {OP(apply_torque, 3, ticks, COUNT), HELD},
};

static const tac_field apply_impulse[] = {
    TARGET,
    {OP(apply_impulse, 2, impulse, VECTOR), UP_TO(TAC_MAX_FORCE), REQUIRED, .unit = "N·s", .help = "In the world."},
    {OP(apply_impulse, 3, point, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "In the world. Absent: the centre of mass."},
};

static const tac_field set_velocity[] = {
    TARGET,
    {OP(set_velocity, 2, velocity, VECTOR), ANY_SIZE, OPTIONAL, .unit = "m/s",
     .help = "Of its centre of mass. Absent: left alone."},
    {OP(set_velocity, 3, angular_velocity, VECTOR), ANY_SIZE, OPTIONAL, .unit = "rad/s",
     .help = "In the world. Absent: left alone."},
};

static const tac_field set_pose[] = {
    TARGET,
    {OP(set_pose, 2, position, VECTOR), UP_TO(TAC_MAX_POSITION), OPTIONAL, .unit = "m",
     .help = "Of its origin. Absent: left alone."},
    {OP(set_pose, 3, rotation, ROTATION), ANY_SIZE, OPTIONAL, .help = "About its origin. Absent: left alone."},
};

static const tac_field set_data[] = {
    {BODY, OPTIONAL, .help = "The body's name or id. Absent: the world."},
    {OP(set_data, 2, key, TEXT), RANGE(1, TAC_MAX_KEY_BYTES), REQUIRED, .help = "Any text."},
    {OP(set_data, 3, value, VALUE), RANGE(0, TAC_MAX_VALUE_BYTES), OPTIONAL,
     .help = "A boolean, a number or text. Null or absent erases the key."},
};

static const tac_field batch[] = {
    {OP(batch, 1, commands, LIST), RANGE(0, TAC_MAX_BATCH), REQUIRED, .items = &commands,
     .help = "Applied in order. None may be a batch."},
};

#define NEW_NAME(op) {OP(op, 1, name, TEXT), A_NAME, REQUIRED, .help = "Defining a name again is refused, unless nothing differs."}
#define MATERIAL(number, member, type) OP(define_material, number, member, type)

static const tac_field define_geometry[] = {
    NEW_NAME(define_geometry),
    {OP(define_geometry, 2, shape, RECORD), REQUIRED, .items = &tac_geometry_table,
     .help = "A hull, mesh or height field, without `materials` and the fields that every shape has."},
};

static const tac_field remove_geometry[] = {
    {OP(remove_geometry, 1, name, TEXT), A_NAME, REQUIRED, .help = "As it was defined."},
};

static const tac_field define_material[] = {NEW_NAME(define_material), SURFACE_FIELDS(MATERIAL)};

static const char *const responses[] = {"ignore", "overlap", "block"};

static const tac_field define_channel[] = {
    NEW_NAME(define_channel),
    {OP(define_channel, 2, response, CHOICE), RANGE(0, TAC_BLOCK), .initial = {TAC_BLOCK}, .choices = responses,
     .help = "The strongest response to it of a shape that does not name it, older shapes too."},
};

static const tac_field define_profile[] = {
    NEW_NAME(define_profile),
    FILTERING_FIELDS(2, tac_command, define_profile.filtering),
};

static const tac_variant ops[] = {
    VARIANT("spawn", TAC_SPAWN, spawn, "Makes a body."),
    VARIANT("despawn", TAC_DESPAWN, despawn, "Removes a body with its forces and data, and wakes what touched it."),
    VARIANT("apply_force", TAC_APPLY_FORCE, apply_force, "Holds a force on a dynamic body."),
    VARIANT("apply_torque", TAC_APPLY_TORQUE, apply_torque, "Holds a torque on a dynamic body."),
    VARIANT("apply_impulse", TAC_APPLY_IMPULSE, apply_impulse, "Changes a dynamic body's momentum at once."),
    VARIANT("set_velocity", TAC_SET_VELOCITY, set_velocity, "Sets how a dynamic or kinematic body moves."),
    VARIANT("set_pose", TAC_SET_POSE, set_pose, "Teleports a body, which keeps its velocities."),
    VARIANT("set_data", TAC_SET_DATA, set_data, "Keeps a small value on a body or the world. Wakes nothing."),
    VARIANT("batch", TAC_BATCH, batch, "Applies several commands whole, or refuses them whole."),
    VARIANT("define_geometry", TAC_DEFINE_GEOMETRY, define_geometry, "Names a hull, mesh or height field for shapes to share."),
    VARIANT("remove_geometry", TAC_REMOVE_GEOMETRY, remove_geometry, "Frees that name. Shapes that use the geometry keep it."),
    VARIANT("define_material", TAC_DEFINE_MATERIAL, define_material, "Names a material. A world holds 255."),
    VARIANT("define_channel", TAC_DEFINE_CHANNEL, define_channel, "Adds a channel. A world holds 32, eight of them built in."),
    VARIANT("define_profile", TAC_DEFINE_PROFILE, define_profile, "Names a channel with its responses. A world holds 255 of its own."),
};

static const tac_schema commands = {"command", "op", sizeof(tac_command), TAC_COUNT_OF(ops), ops};

/* ---- World settings ---- */

#define SETTING(number, member, type) FIELD(number, #member, type, tac_settings, member)

#define MOST_HEIGHTS ((int64_t)TAC_MAX_HEIGHT_FIELD_SIDE * TAC_MAX_HEIGHT_FIELD_SIDE)

static const tac_field world[] = {
    {SETTING(1, gravity, VECTOR), UP_TO(TAC_MAX_GRAVITY), .initial = {0, -TAC_FRACTION(981, 100), 0},
     .unit = "m/s²", .help = "The acceleration of a free dynamic body."},
    {SETTING(2, tick_rate, COUNT), RANGE(TAC_MIN_TICK_RATE, TAC_MAX_TICK_RATE), .initial = {60}, .unit = "Hz",
     .help = "Steps a second."},
    {SETTING(3, substeps, COUNT), RANGE(1, TAC_MAX_SUBSTEPS), OPTIONAL,
     .help = "Solver passes a tick, at least 120 a second. Absent: 4, or as many as that takes. "
             "Above 240 a second, contacts get stiffer."},
    {SETTING(4, sleep, BOOLEAN), .initial = {1}, .help = "Whether still bodies fall asleep."},
    {SETTING(5, sleep_speed, NUMBER), RANGE(0, TAC_WHOLE(10)), .initial = {TAC_FRACTION(5, 100)}, .unit = "m/s",
     .help = "Touching bodies sleep once all have been slower for half a second, unless they are gathering "
             "speed. Less for small bodies."},
    {SETTING(6, bounce_speed, NUMBER), RANGE(0, TAC_MAX_SPEED), .initial = {TAC_FRACTION(1, 2)}, .unit = "m/s",
     .help = "Slower hits have no restitution."},
    {SETTING(7, max_speed, NUMBER), RANGE(TAC_ONE, TAC_MAX_SPEED), .initial = {TAC_MAX_SPEED}, .unit = "m/s",
     .help = "Speed, and spin times reach, are clamped to it."},
    {SETTING(8, max_position, NUMBER), RANGE(TAC_ONE, TAC_MAX_POSITION), .initial = {TAC_MAX_POSITION}, .unit = "m",
     .help = "A body whose centre of mass passes it on any axis is despawned, with a left_world event."},
    {SETTING(9, max_bodies, COUNT), RANGE(1, 1 << 24), .initial = {262144}, .help = "Past it, spawn is refused."},
    {SETTING(10, max_shapes_per_body, COUNT), RANGE(1, TAC_MAX_SHAPES), .initial = {1024},
     .help = "Past it, spawn is refused."},
    {SETTING(11, max_crowding, COUNT), RANGE(1, 1 << 24), .initial = {256},
     .help = "A dynamic body cannot spawn where the bounds of this many others already are."},
    {SETTING(12, max_contacts, COUNT), RANGE(1, 1 << 26), .initial = {1 << 22},
     .help = "Pairs of shapes whose bounds overlap. Past it, the world halts at its last whole tick."},
    {SETTING(13, max_forces_per_body, COUNT), RANGE(1, 1 << 16), .initial = {1024},
     .help = "Forces and torques held at once. Past it, the next is refused."},
    {SETTING(14, max_keys_per_owner, COUNT), RANGE(1, 1 << 20), .initial = {256},
     .help = "Keys of set_data on one body or on the world. Past it, a new key is refused."},
    {SETTING(15, max_hull_points, COUNT), RANGE(4, TAC_MAX_HULL_POINTS), .initial = {4096},
     .help = "Past it, a hull is refused before it is built."},
    {SETTING(16, max_mesh_triangles, COUNT), RANGE(1, TAC_MAX_MESH_TRIANGLES), .initial = {1 << 22},
     .help = "Past it, or with over three times as many vertices, a mesh is refused before it is built."},
    {SETTING(17, max_heights, COUNT), RANGE(4, MOST_HEIGHTS), .initial = {INT64_C(4097) * 4097},
     .help = "Rows times columns. Past it, a height field is refused before it is built."},
    {SETTING(18, max_named_geometries, COUNT), RANGE(1, 1 << 20), .initial = {65536},
     .help = "Past it, define_geometry is refused."},
    {SETTING(20, hit_speed, NUMBER), RANGE(0, TAC_MAX_SPEED), .initial = {TAC_ONE}, .unit = "m/s",
     .help = "Shapes that meet no faster give no contact_hit event."},
    {SETTING(21, max_enters_per_tick, COUNT), RANGE(1, 1 << 24), .initial = {16384},
     .help = "Past it, bodies enter triggers in a later tick, and there is a too_many_enters event."},
};

/* clang-format on */

static const tac_variant settings_variant = VARIANT("world", 0, world, "The settings of a world.");
static const tac_schema settings = {"world", NULL, sizeof(tac_settings), 1, &settings_variant};

const tac_schema *tac_command_schema(void)
{
    return &commands;
}

const tac_schema *tac_settings_schema(void)
{
    return &settings;
}

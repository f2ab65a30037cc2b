/* The settings of a world: their types, ranges and defaults. */
#include "commands/table.h"

#include "geometry/geometry.h"

/* clang-format off */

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

const tac_schema *tac_settings_schema(void)
{
    return &settings;
}

/* The settings of a world: their types, ranges and defaults. */
#include "commands/settings_fields.h"

#include "geometry/geometry.h"
#include "media/limits.h"

const char *const tac_integrator_names[] = {NULL, "symplectic", "explicit", "averaged"};
const char *const tac_plane_names[] = {NULL, "none", "xy", "xz"};

/* clang-format off */

#define SETTING(number, member, type) FIELD(number, #member, type, tac_settings, member)

#define MOST_HEIGHTS ((int64_t)TAC_MAX_HEIGHT_FIELD_SIDE * TAC_MAX_HEIGHT_FIELD_SIDE)

static const tac_field world[] = {
    {SETTING(1, gravity, VECTOR), GRAVITY_FIELD, .initial = {0, -TAC_FRACTION(981, 100), 0}},
    {SETTING(2, tick_rate, COUNT), RANGE(TAC_MIN_TICK_RATE, TAC_MAX_TICK_RATE), .initial = {60}, .unit = "Hz",
     .help = "Steps a second."},
    {SETTING(3, substeps, COUNT), SUBSTEPS_FIELD, OPTIONAL},
    {SETTING(4, sleep, BOOLEAN), .initial = {1}, .help = "Whether still bodies fall asleep."},
    {SETTING(5, sleep_speed, NUMBER), SLEEP_SPEED_FIELD, .initial = {TAC_FRACTION(5, 100)}},
    {SETTING(6, bounce_speed, NUMBER), BOUNCE_SPEED_FIELD, .initial = {TAC_FRACTION(1, 2)}},
    {SETTING(7, max_speed, NUMBER), MAX_SPEED_FIELD, .initial = {TAC_MAX_SPEED}},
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
    {SETTING(20, hit_speed, NUMBER), HIT_SPEED_FIELD, .initial = {TAC_ONE}},
    {SETTING(21, max_enters_per_tick, COUNT), RANGE(1, 1 << 24), .initial = {16384},
     .help = "Past it, bodies enter triggers in a later tick, and there is a too_many_enters event."},
    {SETTING(22, integrator, CHOICE), INTEGRATOR_FIELD, .initial = {TAC_SYMPLECTIC}},
    {SETTING(23, plane, CHOICE), PLANE_FIELD, .initial = {TAC_NO_PLANE}},
    {SETTING(24, max_joints, COUNT), RANGE(1, 1 << 24), .initial = {262144}, .help = "Past it, add_joint is refused."},
    {SETTING(25, max_fields, COUNT), RANGE(1, 1 << 16), .initial = {256}, .help = "Past it, a new field is refused."},
    {SETTING(26, hard_mass_ratio, NUMBER), HARD_MASS_RATIO_FIELD, .initial = {TAC_WHOLE(32)}},
    {SETTING(27, hard_speed, NUMBER), HARD_SPEED_FIELD, .initial = {TAC_WHOLE(100)}},
    {SETTING(28, max_hard_contacts, COUNT), MAX_HARD_CONTACTS_FIELD, .initial = {128}},
    {SETTING(29, hard_iterations, COUNT), HARD_ITERATIONS_FIELD, .initial = {128}},
    {SETTING(30, mass_decay, NUMBER), MASS_DECAY_FIELD, .initial = {TAC_ONE}},
    {SETTING(31, max_media, COUNT), RANGE(1, TAC_MAX_MEDIA), .initial = {TAC_USUAL_MAX_MEDIA},
     .help = "Emitters, ropes, cloths, soft bodies and fluids. Past it, the next is refused."},
    {SETTING(32, max_points, COUNT), RANGE(1, TAC_MAX_MEDIUM_POINTS), .initial = {TAC_USUAL_MAX_POINTS},
     .help = "The particles and points that all media have room for. Past it, the next medium is refused."},
    {SETTING(33, max_cells, COUNT), RANGE(1, TAC_MAX_MEDIUM_CELLS), .initial = {TAC_USUAL_MAX_CELLS},
     .help = "The cells of all their grids. Past it, the next medium is refused."},
};

/* clang-format on */

static const tac_variant settings_variant = VARIANT("world", 0, world, "The settings of a world.");
static const tac_schema settings = {"world", NULL, sizeof(tac_settings), 1, &settings_variant};

const tac_schema *tac_settings_schema(void)
{
    return &settings;
}

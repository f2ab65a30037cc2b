#include "state/table.h"

#include "state/columns.h"
#include "state/materials.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "State is hashed and saved as it lies in memory, which must be little-endian"
#endif

/* clang-format off */

#define WORLD(...) COLUMN(tac_world_state, __VA_ARGS__)
static const tac_state_field world[] = {
    WORLD(1, tick, UINT64, A_TICK),
    WORLD(2, gravity, FIXED, A_SETTING),
    WORLD(3, sleep_speed, FIXED, A_SETTING),
    WORLD(4, bounce_speed, FIXED, A_SETTING),
    WORLD(5, max_speed, FIXED, A_SETTING),
    WORLD(6, max_position, FIXED, A_SETTING),
    WORLD(7, tick_rate, UINT32, A_COUNT),
    WORLD(8, substeps, UINT32, 1, TAC_MAX_SUBSTEPS),
    WORLD(9, sleep, UINT32, 0, 1),
    WORLD(10, max_bodies, UINT32, A_COUNT),
    WORLD(11, max_shapes_per_body, UINT32, A_COUNT),
    WORLD(12, max_crowding, UINT32, A_COUNT),
    WORLD(13, max_contacts, UINT32, A_COUNT),
    WORLD(14, max_forces_per_body, UINT32, A_COUNT),
    WORLD(15, max_keys_per_owner, UINT32, A_COUNT),
    WORLD(17, max_hull_points, UINT32, A_COUNT),
    WORLD(18, max_mesh_triangles, UINT32, A_COUNT),
    WORLD(19, max_heights, UINT32, A_COUNT),
    WORLD(20, max_named_geometries, UINT32, A_COUNT),
    WORLD(16, issued, UINT32, A_COUNT),
    WORLD(22, hit_speed, FIXED, A_SETTING),
    WORLD(23, max_enters_per_tick, UINT64, A_COUNT),
    WORLD(24, integrator, UINT32, A_COUNT),
    WORLD(25, plane, UINT32, A_COUNT),
    WORLD(26, max_joints, UINT32, A_COUNT),
    WORLD(27, max_fields, UINT32, A_COUNT),
    WORLD(28, hard_mass_ratio, FIXED, A_SETTING),
    WORLD(29, hard_speed, FIXED, A_SETTING),
    WORLD(30, mass_decay, FIXED, A_SETTING),
    WORLD(31, max_hard_contacts, UINT32, A_COUNT),
    WORLD(32, hard_iterations, UINT32, A_COUNT),
    WORLD(33, fragments, UINT64, A_COUNT),
};

static const tac_state_field geometry[] = {
    COLUMN(tac_geometry_state, 1, hash, UINT64, A_HASH),
};

static const tac_state_field geometry_name[] = {
    COLUMN(tac_geometry_name_state, 1, name, NAME, ANY_NAME),
    COLUMN(tac_geometry_name_state, 2, geometry, UINT64, A_HASH),
};

#define SURFACE(ROW)                                                            \
    ROW(8, surface.density, FIXED, TAC_MIN_DENSITY, TAC_MAX_DENSITY),           \
    ROW(9, surface.friction, FIXED, 0, TAC_MAX_FRICTION),                       \
    ROW(10, surface.restitution, FIXED, 0, TAC_ONE),                            \
    ROW(14, surface.rolling_resistance, FIXED, 0, TAC_ONE),                     \
    ROW(15, surface.velocity, FIXED, EITHER_WAY(TAC_MAX_SURFACE_SPEED)),             \
    ROW(16, surface.friction_combine, UINT32, 0, TAC_COMBINE_MAX),              \
    ROW(17, surface.restitution_combine, UINT32, 0, TAC_COMBINE_MAX)

#define RESPONSES(ROW)                                                          \
    ROW(18, responses.channel, UINT32, 0, TAC_MOST_CHANNELS - 1),               \
    ROW(19, responses.notices, UINT32, A_COUNT),                                \
    ROW(20, responses.blocks, UINT32, A_COUNT),                                 \
    ROW(21, responses.named, UINT32, A_COUNT)

#define MATERIAL(...) COLUMN(tac_material_state, __VA_ARGS__)
static const tac_state_field material[] = {
    MATERIAL(1, number, UINT64, 1, TAC_MAX_MATERIALS),
    MATERIAL(2, name, NAME, ANY_NAME),
    SURFACE(MATERIAL),
};

static const tac_state_field channel[] = {
    COLUMN(tac_channel_state, 1, number, UINT32, 0, TAC_MOST_CHANNELS - 1),
    COLUMN(tac_channel_state, 2, response, UINT32, TAC_IGNORE, TAC_BLOCK),
    COLUMN(tac_channel_state, 3, name, NAME, ANY_NAME),
};

#define PROFILE(...) COLUMN(tac_profile_state, __VA_ARGS__)
static const tac_state_field profile[] = {
    PROFILE(1, number, UINT64, 1, TAC_MAX_PROFILES),
    PROFILE(2, name, NAME, ANY_NAME),
    RESPONSES(PROFILE),
};

#define BODY(...) COLUMN(tac_body_state, __VA_ARGS__)
static const tac_state_field body[] = {
    BODY(1, id, UINT64, AN_ID),
    BODY(2, centre, FIXED, ANYWHERE),
    BODY(3, rotation, FIXED, A_ROTATION),
    BODY(4, velocity, FIXED, EITHER_WAY(TAC_MAX_SPEED + TAC_ONE)),
    BODY(5, angular_velocity, FIXED, A_SPIN),
    BODY(6, local_centre, FIXED, EITHER_WAY(3 * TAC_MAX_POSITION)),
    BODY(7, mass, FIXED, 0, TAC_MAX_MASS),
    BODY(8, gravity_scale, FIXED, EITHER_WAY(TAC_MAX_GRAVITY_SCALE)),
    BODY(9, linear_damping, FIXED, 0, TAC_MAX_DAMPING),
    BODY(10, angular_damping, FIXED, 0, TAC_MAX_DAMPING),
    BODY(11, type, UINT32, TAC_DYNAMIC, TAC_STATIC),
    BODY(12, shape_count, UINT32, 1, TAC_MAX_SHAPES),
    BODY(13, asleep, UINT32, 0, 1),
    BODY(14, still_ticks, UINT32, 0, TAC_MAX_TICK_RATE),
    BODY(16, sleep_events, UINT32, 0, 1),
    BODY(17, reported_asleep, UINT32, 0, 1),
    BODY(18, space, UINT64, AN_ID_OR_NONE),
    BODY(19, doorway, UINT64, AN_ID_OR_NONE),
    BODY(20, revision, UINT32, A_COUNT),
    BODY(21, locks, UINT8, 0, TAC_ALL_AXES),
    BODY(22, stated, UINT8, 0, TAC_STATED_MASS | TAC_STATED_CENTRE | TAC_STAYS_AWAKE),
    BODY(23, has_legs, UINT8, 0, 1),
    BODY(24, doorway_speed, UINT8, 0, UINT8_MAX),
    BODY(15, name, TEXT, 0, TAC_MAX_NAME_BYTES),
};

#define SHAPE(...) COLUMN(tac_shape_state, __VA_ARGS__)
static const tac_state_field shape[] = {
    SHAPE(1, body, UINT64, AN_ID),
    SHAPE(2, index, UINT32, 0, TAC_MAX_SHAPES),
    SHAPE(3, type, UINT32, TAC_SPHERE, TAC_TRIANGLE - 1),
    SHAPE(4, half_extents, FIXED, 0, TAC_MAX_POSITION),
    SHAPE(5, radius, FIXED, 0, TAC_MAX_POSITION),
    SHAPE(6, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    SHAPE(7, rotation, FIXED, A_ROTATION),
    SHAPE(13, geometry, UINT64, A_HASH),
    SURFACE(SHAPE),
    RESPONSES(SHAPE),
    SHAPE(11, trigger, UINT32, 0, 1),
    SHAPE(12, events, UINT32, 0, 1),
    SHAPE(22, use, UINT32, TAC_USE_BOTH, TAC_USE_QUERIES),
    SHAPE(23, stated, UINT32, 0, TAC_WHOLE_SURFACE),
    SHAPE(24, material, UINT32, 0, TAC_MAX_MATERIALS),
    SHAPE(25, material_count, UINT32, 0, TAC_MAX_SHAPE_MATERIALS),
    SHAPE(26, materials, UINT8, 0, TAC_MAX_MATERIALS),
};

#define DATUM(...) COLUMN(tac_datum_state, __VA_ARGS__)
static const tac_state_field datum[] = {
    DATUM(1, owner, UINT64, AN_ID_OR_NONE),
    DATUM(2, type, UINT64, TAC_VALUE_BOOLEAN, TAC_VALUE_TEXT),
    DATUM(3, number, FIXED, EITHER_WAY(INT64_MAX)),
    DATUM(4, key, TEXT, 1, TAC_MAX_KEY_BYTES),
    DATUM(5, text, TEXT, 0, TAC_MAX_VALUE_BYTES),
};

#define CONTACT(...) COLUMN(tac_contact_state, __VA_ARGS__)
#define POINT(number, i)                                                          \
    CONTACT((number), points[i].anchor_a, INT32, LANE(1, TAC_LENGTH_BITS)),       \
    CONTACT((number) + 1, points[i].anchor_b, INT32, LANE(1, TAC_LENGTH_BITS)),   \
    CONTACT((number) + 2, points[i].gap, INT32, LANE(64, TAC_LENGTH_BITS)),       \
    CONTACT((number) + 3, points[i].impulse, INT32, 0, INT32_MAX)
static const tac_state_field contact[] = {
    CONTACT(1, key.body_a, UINT64, AN_ID),
    CONTACT(2, key.body_b, UINT64, AN_ID),
    CONTACT(3, key.shape_a, UINT32, 0, TAC_MAX_SHAPES),
    CONTACT(4, key.shape_b, UINT32, 0, TAC_MAX_SHAPES),
    CONTACT(14, patch, UINT32, 0, TAC_MAX_PATCHES - 1),
    CONTACT(32, material, UINT32, 0, TAC_HOLE - 1),
    CONTACT(5, built_offset, FIXED, EITHER_WAY(16 * TAC_MAX_POSITION)),
    CONTACT(6, built_rotation_a, INT32, LANE(1, TAC_UNIT_BITS)),
    CONTACT(7, built_rotation_b, INT32, LANE(1, TAC_UNIT_BITS)),
    CONTACT(8, normal, INT32, LANE(1, TAC_LENGTH_BITS)),
    CONTACT(9, slide_impulse, INT32, INT32_MIN, INT32_MAX),
    CONTACT(10, twist_impulse, INT32, INT32_MIN, INT32_MAX),
    CONTACT(11, twist_lever, INT32, 0, 2 << TAC_LENGTH_BITS),
    CONTACT(12, centre_a, INT32, LANE(1, TAC_LENGTH_BITS)),
    CONTACT(13, centre_b, INT32, LANE(1, TAC_LENGTH_BITS)),
    CONTACT(15, point_count, INT32, 1, TAC_MAX_POINTS),
    CONTACT(33, roll_impulse, INT32, INT32_MIN, INT32_MAX),
    POINT(16, 0),
    POINT(20, 1),
    POINT(24, 2),
    POINT(28, 3),
};

#define MEETING(...) COLUMN(tac_meeting_state, __VA_ARGS__)
static const tac_state_field meeting[] = {
    MEETING(1, key.body_a, UINT64, AN_ID),
    MEETING(2, key.body_b, UINT64, AN_ID),
    MEETING(3, key.shape_a, UINT32, 0, TAC_MAX_SHAPES),
    MEETING(4, key.shape_b, UINT32, 0, TAC_MAX_SHAPES),
    MEETING(5, type, UINT32, TAC_MEETING_OVERLAP, TAC_MEETING_TOUCH),
    MEETING(6, ended, UINT32, 0, 1),
    MEETING(7, point, FIXED, EITHER_WAY(16 * TAC_MAX_POSITION)),
    MEETING(8, normal, FIXED, EITHER_WAY(2 * TAC_ONE)),
    MEETING(9, hit_speed, FIXED, 0, 16 * TAC_MAX_SPEED),
    MEETING(10, hit_impulse, FIXED, 0, TAC_HUGE),
    MEETING(11, name_a, TEXT, 0, TAC_MAX_NAME_BYTES),
    MEETING(12, name_b, TEXT, 0, TAC_MAX_NAME_BYTES),
};

/* clang-format on */

const tac_kind tac_world_kind = {KIND(world, true, 0, 0)};
const tac_kind tac_body_kind = {KIND(body, true, 1, 1)};
const tac_kind tac_shape_kind = {KIND(shape, true, 0, 2)};
const tac_kind tac_datum_kind = {KIND(datum, true, 2, 1)};
const tac_kind tac_contact_kind = {KIND(contact, false, 0, 5)};
const tac_kind tac_geometry_kind = {KIND(geometry, true, 0, 1)};
const tac_kind tac_geometry_name_kind = {KIND(geometry_name, true, 0, 1)};
const tac_kind tac_material_kind = {KIND(material, true, 0, 1)};
const tac_kind tac_channel_kind = {KIND(channel, true, 0, 1)};
const tac_kind tac_profile_kind = {KIND(profile, true, 0, 1)};
const tac_kind tac_meeting_kind = {KIND(meeting, true, 2, 5)};

uint32_t tac_storage_size(tac_storage storage)
{
    if (storage == TAC_AS_UINT8 || storage == TAC_AS_NAME)
        return 1;
    return storage == TAC_AS_INT32 || storage == TAC_AS_UINT32 ? 4 : 8;
}

int64_t tac_state_number(const tac_state_field *field, const void *object, uint32_t index)
{
    const void *numbers = (const char *)object + field->offset;
    if (tac_storage_size(field->storage) == 1)
        return ((const uint8_t *)numbers)[index];
    if (field->storage == TAC_AS_INT32)
        return ((const int32_t *)numbers)[index];
    if (field->storage == TAC_AS_UINT32)
        return ((const uint32_t *)numbers)[index];
    return ((const int64_t *)numbers)[index];
}

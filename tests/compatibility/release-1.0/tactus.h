/* The installed headers of release 1.0, joined. It never changes. */
/* clang-format off */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(__cplusplus)
#define TAC_LINKAGE extern "C"
#else
#define TAC_LINKAGE
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#define TAC_API TAC_LINKAGE __attribute__((visibility("default")))
#else
#define TAC_API TAC_LINKAGE
#endif
#define TAC_VERSION "1.0.0"
TAC_API const char *tac_version(void);
TAC_API uint32_t tac_physics_revision(void);
static inline const void *tac_item_at(const void *items, size_t index)
{
    return (const char *)items + index * *(const uint32_t *)items;
}
typedef int64_t tac_fixed;
#define TAC_ONE (INT64_C(1) << 32)
#define TAC_WHOLE(value) (TAC_ONE * (value))
#define TAC_FRACTION(numerator, denominator) ((TAC_WHOLE(numerator) + (denominator) / 2) / (denominator))
#define TAC_ABSENT INT64_MIN
typedef enum tac_switch { TAC_UNCHANGED = 0, TAC_OFF = 1, TAC_ON = 2 } tac_switch;
typedef struct tac_vec3 {
    tac_fixed x, y, z;
} tac_vec3;
typedef struct tac_quat {
    tac_fixed x, y, z, w;
} tac_quat;
typedef uint64_t tac_id;
#define TAC_NO_ID UINT64_C(0)
#define TAC_MAX_ISSUER ((UINT32_C(1) << 21) - 1)
#define TAC_MAX_ID ((UINT64_C(1) << 53) - 1)
static inline tac_id tac_make_id(uint32_t issuer, uint32_t counter)
{
    return (tac_id)issuer << 32 | counter;
}
static inline uint32_t tac_id_issuer(tac_id id)
{
    return (uint32_t)(id >> 32);
}
static inline uint32_t tac_id_counter(tac_id id)
{
    return (uint32_t)id;
}
typedef struct tac_world tac_world;
typedef enum tac_object_kind {
    TAC_OBJECT_BODY = 0,
    TAC_OBJECT_JOINT = 1,
    TAC_OBJECT_MEDIUM = 2
} tac_object_kind;
typedef struct tac_ref {
    tac_id id;
    const char *name;
} tac_ref;
enum { TAC_FIXED_TEXT_SIZE = 24 };
TAC_API size_t tac_format_fixed(tac_fixed value, char text[TAC_FIXED_TEXT_SIZE]);
typedef struct tac_schema tac_schema;
TAC_API const tac_schema *tac_command_schema(void);
TAC_API const tac_schema *tac_shape_schema(void);
TAC_API const tac_schema *tac_settings_schema(void);
TAC_API const tac_schema *tac_query_schema(void);
TAC_API const tac_schema *tac_joint_axis_schema(void);
TAC_API const tac_schema *tac_portal_schema(void);
TAC_API const tac_schema *tac_wheel_schema(void);
TAC_API const tac_schema *tac_bone_schema(void);
TAC_API const tac_schema *tac_bone_pose_schema(void);
TAC_API void tac_schema_init(const tac_schema *schema, uint32_t variant, void *record, size_t size);
#define TAC_STATUSES(X)                                                                          \
    X(TAC_OK, 0, "ok")                                                                           \
    X(TAC_ERROR_INVALID, 1, "invalid")   \
    X(TAC_ERROR_NOT_FOUND, 2, "not_found")                \
    X(TAC_ERROR_TAKEN, 3, "taken")     \
    X(TAC_ERROR_WRONG_TYPE, 4, "wrong_type")              \
    X(TAC_ERROR_LIMIT, 5, "limit")            \
    X(TAC_ERROR_MEMORY, 6, "memory")     \
    X(TAC_ERROR_DAMAGED, 7, "damaged") \
    X(TAC_ERROR_VERSION, 8, "version")   \
    X(TAC_ERROR_FORBIDDEN, 9, "forbidden")                    \
    X(TAC_ERROR_EXPIRED, 10, "expired")   \
    X(TAC_ERROR_DESYNC, 11, "desync")              \
    X(TAC_ERROR_SYSTEM, 12, "system")
typedef enum tac_status {
#define TAC_STATUS_CONSTANT(constant, number, name) constant = (number),
    TAC_STATUSES(TAC_STATUS_CONSTANT)
#undef TAC_STATUS_CONSTANT
} tac_status;
typedef struct tac_error {
    tac_status status;
    char field[124];
    char message[384];
} tac_error;
TAC_API const char *tac_status_name(tac_status status);
typedef enum tac_shape_type {
    TAC_SPHERE = 1,
    TAC_CAPSULE = 2,
    TAC_BOX = 3,
    TAC_PLANE = 4,
    TAC_CYLINDER = 5,
    TAC_HULL = 6,
    TAC_MESH = 7,
    TAC_HEIGHT_FIELD = 8,
    TAC_GEOMETRY = 9
} tac_shape_type;
typedef enum tac_shape_use { TAC_USE_BOTH = 0, TAC_USE_SIMULATION = 1, TAC_USE_QUERIES = 2 } tac_shape_use;
typedef enum tac_combine {
    TAC_COMBINE_DEFAULT = 0,
    TAC_COMBINE_GEOMETRIC_MEAN = 1,
    TAC_COMBINE_MEAN = 2,
    TAC_COMBINE_MIN = 3,
    TAC_COMBINE_PRODUCT = 4,
    TAC_COMBINE_MAX = 5
} tac_combine;
typedef enum tac_response { TAC_IGNORE = 0, TAC_OVERLAP = 1, TAC_BLOCK = 2 } tac_response;
typedef struct tac_names {
    const char *const *items;
    uint32_t count;
} tac_names;
typedef struct tac_filtering {
    const char *profile, *channel;
    tac_names ignore, overlap, block;
} tac_filtering;
enum { TAC_HOLE = 255 };
typedef struct tac_geometry tac_geometry;
typedef struct tac_shape {
    uint32_t size;
    tac_shape_type type;
    tac_fixed radius;
    tac_fixed half_height;
    tac_vec3 half_extents;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed density, friction, restitution;
    bool trigger;
    bool events;
    tac_shape_use use;
    const char *material;
    tac_fixed rolling_resistance;
    tac_vec3 surface_velocity;
    tac_combine friction_combine, restitution_combine;
    tac_filtering filtering;
    const tac_vec3 *points;
    uint32_t point_count;
    const uint32_t *triangles;
    uint32_t triangle_count;
    const tac_fixed *heights;
    uint32_t rows, columns;
    tac_fixed spacing[2];
    const uint32_t *holes;
    uint32_t hole_count;
    const uint8_t *material_indices;
    uint32_t material_rows;
    uint32_t material_columns;
    tac_names materials;
    const char *geometry;
    const tac_geometry *built;
} tac_shape;
static inline tac_shape tac_shape_default(tac_shape_type type)
{
    tac_shape shape;
    tac_schema_init(tac_shape_schema(), type, &shape, sizeof shape);
    return shape;
}
typedef enum tac_body_type { TAC_DYNAMIC = 0, TAC_KINEMATIC = 1, TAC_STATIC = 2 } tac_body_type;
typedef enum tac_lock {
    TAC_SAME_LOCK = 0,
    TAC_LOCK_NONE = 1,
    TAC_LOCK_X = 2,
    TAC_LOCK_Y = 3,
    TAC_LOCK_XY = 4,
    TAC_LOCK_Z = 5,
    TAC_LOCK_XZ = 6,
    TAC_LOCK_YZ = 7,
    TAC_LOCK_XYZ = 8
} tac_lock;
typedef struct tac_spawn {
    tac_id id;
    const char *name;
    tac_body_type type;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 velocity;
    tac_vec3 angular_velocity;
    tac_fixed mass;
    tac_fixed gravity_scale, linear_damping, angular_damping;
    const tac_shape *shapes;
    uint32_t shape_count;
    bool sleep_events;
    tac_switch can_sleep;
    tac_lock lock_position, lock_rotation;
    tac_vec3 centre_of_mass;
    tac_ref space;
} tac_spawn;
typedef enum tac_new_type {
    TAC_SAME_TYPE = 0,
    TAC_TO_DYNAMIC = 1,
    TAC_TO_KINEMATIC = 2,
    TAC_TO_STATIC = 3
} tac_new_type;
typedef struct tac_set_body {
    tac_new_type type;
    tac_switch sleep_events, can_sleep;
    tac_lock lock_position, lock_rotation;
    bool leave_space;
    tac_fixed mass, gravity_scale, linear_damping, angular_damping;
    tac_vec3 centre_of_mass;
    tac_ref space;
} tac_set_body;
typedef struct tac_add_shapes {
    const tac_shape *shapes;
    uint32_t shape_count;
} tac_add_shapes;
typedef struct tac_remove_shape {
    uint32_t index;
} tac_remove_shape;
typedef struct tac_move_to {
    tac_vec3 position;
    tac_quat rotation;
    uint32_t ticks;
} tac_move_to;
typedef struct tac_fracture {
    tac_vec3 point;
    uint32_t pieces, seed;
} tac_fracture;
typedef struct tac_set_breakable {
    tac_fixed impulse;
    uint32_t pieces;
} tac_set_breakable;
typedef struct tac_set_velocity {
    tac_vec3 velocity, angular_velocity;
} tac_set_velocity;
typedef struct tac_set_pose {
    tac_vec3 position;
    tac_quat rotation;
} tac_set_pose;
#include <string.h>
enum { TAC_MOVE_X_AXIS = 0, TAC_MOVE_Z_AXIS = 1, TAC_JUMP_BUTTON = 1 };
typedef struct tac_set_character {
    tac_fixed speed, acceleration, air_acceleration, jump_speed;
    tac_switch seated;
} tac_set_character;
typedef struct tac_spawn_character {
    tac_id id;
    const char *name;
    tac_vec3 position;
    tac_quat rotation;
    tac_ref space;
    tac_fixed radius, height, mass;
    tac_fixed step_height, max_slope;
    tac_fixed density;
    tac_set_character gait;
    tac_filtering filtering;
    bool events;
} tac_spawn_character;
typedef struct tac_character_info {
    uint32_t size;
    tac_id ground;
    tac_vec3 ground_normal;
    tac_vec3 walking_velocity;
} tac_character_info;
static inline tac_character_info tac_character_info_default(void)
{
    tac_character_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API bool tac_world_character(const tac_world *world, tac_id body, tac_character_info *info);
typedef enum tac_medium_type {
    TAC_MEDIUM_PARTICLES = 1,
    TAC_MEDIUM_ROPE = 2,
    TAC_MEDIUM_CLOTH = 3,
    TAC_MEDIUM_SOFT_BODY = 4,
    TAC_MEDIUM_SMOKE = 5,
    TAC_MEDIUM_LIQUID = 6,
    TAC_MEDIUM_WAVES = 7
} tac_medium_type;
typedef struct tac_medium_head {
    tac_id id;
    const char *name;
    tac_vec3 position;
    tac_filtering filtering;
} tac_medium_head;
typedef struct tac_despawn_medium {
    tac_ref medium;
} tac_despawn_medium;
typedef struct tac_push_medium {
    tac_ref medium;
    tac_vec3 position;
    tac_fixed radius;
    tac_vec3 velocity;
    tac_fixed outward_speed;
} tac_push_medium;
typedef struct tac_medium_info {
    uint32_t size;
    tac_medium_type type;
    tac_id id;
    const char *name;
    tac_vec3 low, high;
    uint32_t revision;
    uint32_t point_count;
    uint64_t points_gone;
    tac_fixed radius;
    uint32_t face_count;
    uint32_t corners;
    uint32_t cells[3];
    tac_fixed spacing;
} tac_medium_info;
static inline tac_medium_info tac_medium_info_default(void)
{
    tac_medium_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API const char *tac_medium_type_name(tac_medium_type type);
TAC_API uint32_t tac_world_medium_count(const tac_world *world);
TAC_API bool tac_world_medium_at(const tac_world *world, uint32_t index, tac_medium_info *info);
TAC_API bool tac_world_find_medium(const tac_world *world, tac_ref medium, tac_medium_info *info);
TAC_API uint32_t tac_world_medium_points(const tac_world *world, tac_id medium, uint32_t first,
                                         uint32_t count, tac_vec3 *points);
TAC_API uint32_t tac_world_medium_faces(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                        uint32_t *indices);
TAC_API uint32_t tac_world_medium_cells(const tac_world *world, tac_id medium, uint32_t first, uint32_t count,
                                        tac_fixed *values);
typedef struct tac_spawn_deformable {
    tac_medium_head head;
    tac_quat rotation;
    tac_vec3 velocity;
    tac_fixed length;
    tac_fixed size[2];
    tac_vec3 half_extents;
    tac_fixed spacing;
    const tac_vec3 *points;
    uint32_t point_count;
    const uint32_t *elements;
    uint32_t element_count;
    const tac_vec3 *skin;
    uint32_t skin_count;
    const uint32_t *skin_triangles;
    uint32_t skin_triangle_count;
    const uint32_t *pinned;
    uint32_t pinned_count;
    tac_fixed mass, radius, friction, damping;
    tac_fixed compliance, bend_compliance, volume_compliance;
    tac_fixed tear;
    uint32_t substeps;
    tac_switch tethers;
    bool self_collision;
} tac_spawn_deformable;
typedef struct tac_pin {
    tac_ref medium;
    uint32_t point;
    tac_vec3 nearest_to;
    const char *key;
    tac_ref body;
    tac_vec3 position;
} tac_pin;
#define TAC_NO_POINT UINT32_MAX
typedef struct tac_unpin {
    tac_ref medium;
    uint32_t point;
    const char *key;
} tac_unpin;
typedef struct tac_fluid_grid {
    uint32_t columns, rows, layers;
    uint32_t max_substeps;
    tac_fixed spacing;
    tac_fixed density;
} tac_fluid_grid;
typedef enum tac_grid_side { TAC_SIDE_WALL = 0, TAC_SIDE_OPEN = 1, TAC_SIDE_INLET = 2 } tac_grid_side;
typedef struct tac_spawn_smoke {
    tac_medium_head head;
    tac_fluid_grid grid;
    tac_grid_side left, right, bottom, top, back, front;
    tac_vec3 wind;
    tac_fixed buoyancy, fading, viscosity;
} tac_spawn_smoke;
typedef struct tac_spawn_liquid {
    tac_medium_head head;
    tac_fluid_grid grid;
    tac_vec3 fill_from, fill_to;
    tac_fixed flip, drift_correction;
    uint32_t spare_points;
} tac_spawn_liquid;
typedef struct tac_set_inflow {
    tac_ref medium;
    const char *name;
    tac_vec3 position;
    tac_vec3 half_extents;
    tac_fixed radius;
    tac_vec3 velocity;
    tac_fixed smoke;
} tac_set_inflow;
typedef struct tac_remove_inflow {
    tac_ref medium;
    const char *name;
} tac_remove_inflow;
typedef enum tac_frame { TAC_WORLD_FRAME = 0, TAC_BODY_FRAME = 1 } tac_frame;
typedef struct tac_apply_force {
    tac_vec3 force;
    tac_vec3 point;
    uint32_t ticks;
    tac_frame frame;
    bool per_mass;
    uint32_t input;
    const char *key;
} tac_apply_force;
typedef struct tac_apply_torque {
    tac_vec3 torque;
    uint32_t ticks;
    tac_frame frame;
    bool per_mass;
    uint32_t input;
    const char *key;
} tac_apply_torque;
typedef struct tac_apply_impulse {
    tac_vec3 impulse;
    tac_vec3 point;
    tac_frame frame;
    bool per_mass;
} tac_apply_impulse;
typedef struct tac_cancel_force {
    const char *key;
} tac_cancel_force;
typedef enum tac_effect {
    TAC_DRAG = 1,
    TAC_WIND = 2,
    TAC_WATER = 3,
    TAC_POINT_GRAVITY = 4,
    TAC_ATTRACTION = 5
} tac_effect;
typedef struct tac_set_field {
    const char *name;
    tac_effect type;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 half_extents;
    tac_fixed radius;
    tac_vec3 velocity;
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed acceleration, at_distance;
    tac_fixed mass, min_mass;
} tac_set_field;
typedef struct tac_remove_field {
    const char *name;
} tac_remove_field;
typedef struct tac_explode {
    tac_vec3 position;
    tac_fixed radius;
    tac_fixed impulse;
    tac_fixed speed;
} tac_explode;
enum { TAC_AXES = 8, TAC_AXIS_STEPS = 32767 };
typedef struct tac_input {
    int16_t axes[TAC_AXES];
    uint32_t buttons;
} tac_input;
typedef struct tac_set_input {
    int16_t axes[TAC_AXES];
    uint32_t buttons;
} tac_set_input;
static inline int16_t tac_axis_from_fixed(tac_fixed value)
{
    tac_fixed size = value < -TAC_ONE || value > TAC_ONE ? TAC_ONE : value < 0 ? -value : value;
    int64_t steps = (size * TAC_AXIS_STEPS + TAC_ONE / 2) >> 32;
    return (int16_t)(value < 0 ? -steps : steps);
}
static inline tac_fixed tac_axis_to_fixed(int16_t axis)
{
    return TAC_ONE * axis / TAC_AXIS_STEPS;
}
TAC_API tac_input tac_world_input(const tac_world *world, tac_id body);
typedef enum tac_joint_type {
    TAC_JOINT_FIXED = 1,
    TAC_JOINT_BALL = 2,
    TAC_JOINT_HINGE = 3,
    TAC_JOINT_SLIDER = 4,
    TAC_JOINT_WHEEL = 5,
    TAC_JOINT_DISTANCE = 6,
    TAC_JOINT_ROPE = 7,
    TAC_JOINT_SPRING = 8,
    TAC_JOINT_PATH = 9,
    TAC_JOINT_TARGET = 10,
    TAC_JOINT_GENERIC = 11
} tac_joint_type;
typedef enum tac_freedom {
    TAC_MAIN_AXIS = 0,
    TAC_ALONG_X = 1,
    TAC_ALONG_Y = 2,
    TAC_ALONG_Z = 3,
    TAC_TWIST = 4,
    TAC_SWING_Y = 5,
    TAC_SWING_Z = 6
} tac_freedom;
enum { TAC_FREEDOMS = 6 };
typedef enum tac_motion_type { TAC_SAME_MOTION = 0, TAC_FREE = 1, TAC_LOCKED = 2 } tac_motion_type;
typedef struct tac_drive {
    tac_motion_type motion;
    tac_fixed limits[2];
    tac_fixed motor_speed, max_motor_force;
    tac_fixed spring_hertz, spring_damping, spring_target, max_spring_force;
    uint32_t motor_input, spring_input;
} tac_drive;
typedef struct tac_joint_axis {
    uint32_t size;
    tac_freedom axis;
    tac_drive drive;
} tac_joint_axis;
static inline tac_joint_axis tac_joint_axis_default(tac_freedom freedom)
{
    tac_joint_axis axis;
    tac_schema_init(tac_joint_axis_schema(), 0, &axis, sizeof axis);
    axis.axis = freedom;
    return axis;
}
typedef struct tac_joint_tuning {
    tac_drive drive;
    const tac_joint_axis *axes;
    uint32_t axis_count;
    tac_switch collide;
    tac_fixed cone, length;
    tac_fixed break_force, break_torque;
    tac_ref input_body;
} tac_joint_tuning;
typedef struct tac_add_joint {
    tac_id id;
    const char *name;
    tac_joint_type type;
    bool closed;
    tac_ref body_a, body_b;
    tac_vec3 anchor, anchor_b;
    tac_vec3 axis, up;
    const tac_vec3 *path;
    uint32_t path_count;
    tac_joint_tuning tuning;
} tac_add_joint;
typedef struct tac_set_joint {
    tac_ref joint;
    tac_vec3 anchor;
    tac_joint_tuning tuning;
} tac_set_joint;
typedef struct tac_remove_joint {
    tac_ref joint;
} tac_remove_joint;
typedef struct tac_joint_info {
    uint32_t size;
    tac_joint_type type;
    tac_id id;
    const char *name;
    tac_id body_a, body_b;
    tac_vec3 anchor_a, anchor_b, axis;
    tac_fixed position;
    tac_fixed positions[TAC_FREEDOMS];
    tac_vec3 force, torque;
} tac_joint_info;
static inline tac_joint_info tac_joint_info_default(void)
{
    tac_joint_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API uint32_t tac_world_joint_count(const tac_world *world);
TAC_API bool tac_world_joint_at(const tac_world *world, uint32_t index, tac_joint_info *info);
TAC_API bool tac_world_find_joint(const tac_world *world, tac_ref joint, tac_joint_info *info);
typedef struct tac_emission {
    tac_ref carrier;
    tac_vec3 half_extents;
    tac_vec3 velocity;
    tac_fixed spread;
    tac_fixed speed_spread;
    tac_fixed rate;
    tac_fixed lifetime;
    tac_fixed lifetime_spread;
    uint32_t burst;
} tac_emission;
typedef struct tac_spawn_particles {
    tac_medium_head head;
    tac_emission emission;
    uint32_t capacity, seed, substeps;
    tac_fixed radius, density, friction, self_friction, restitution, gravity_scale, linear_damping;
    bool self_collision;
    bool recycle;
} tac_spawn_particles;
typedef struct tac_set_emitter {
    tac_ref medium;
    tac_vec3 position;
    tac_emission emission;
    bool detach;
} tac_set_emitter;
typedef struct tac_bone {
    uint32_t size;
    const char *name;
    const char *parent;
    tac_vec3 from, to;
    tac_vec3 pivot;
    tac_fixed radius;
    tac_vec3 hinge;
    tac_fixed cone;
    tac_fixed limits[2];
} tac_bone;
typedef struct tac_spawn_ragdoll {
    tac_id id;
    const char *name;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 velocity;
    tac_ref space;
    tac_fixed mass;
    tac_fixed height;
    const tac_bone *bones;
    uint32_t bone_count;
} tac_spawn_ragdoll;
typedef struct tac_bone_pose {
    uint32_t size;
    const char *name;
    tac_quat rotation;
    tac_fixed weight;
} tac_bone_pose;
typedef struct tac_pose_ragdoll {
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed weight;
    const tac_bone_pose *bones;
    uint32_t bone_count;
    uint32_t ticks;
} tac_pose_ragdoll;
static inline tac_bone tac_bone_default(void)
{
    tac_bone bone;
    tac_schema_init(tac_bone_schema(), 0, &bone, sizeof bone);
    return bone;
}
static inline tac_bone_pose tac_bone_pose_default(void)
{
    tac_bone_pose pose;
    tac_schema_init(tac_bone_pose_schema(), 0, &pose, sizeof pose);
    return pose;
}
enum { TAC_MAX_BONES = 64 };
typedef struct tac_bone_info {
    uint32_t size;
    uint32_t parent;
    const char *name;
    tac_id body, joint;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed weight;
} tac_bone_info;
static inline tac_bone_info tac_bone_info_default(void)
{
    tac_bone_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API uint32_t tac_world_bones(const tac_world *world, tac_id root, tac_bone_info *bones,
                                 uint32_t capacity);
typedef enum tac_integrator {
    TAC_SAME_INTEGRATOR = 0,
    TAC_SYMPLECTIC = 1,
    TAC_EXPLICIT = 2,
    TAC_AVERAGED = 3
} tac_integrator;
typedef enum tac_plane { TAC_SAME_PLANE = 0, TAC_NO_PLANE = 1, TAC_SIDE_ON = 2, TAC_TOP_DOWN = 3 } tac_plane;
typedef struct tac_settings {
    uint32_t size;
    uint32_t tick_rate;
    uint32_t substeps;
    bool sleep;
    tac_vec3 gravity;
    tac_fixed sleep_speed;
    tac_fixed bounce_speed;
    tac_fixed max_speed;
    tac_fixed max_position;
    uint32_t max_bodies;
    uint32_t max_shapes_per_body;
    uint32_t max_crowding;
    uint32_t max_contacts;
    uint32_t max_forces_per_body;
    uint32_t max_keys_per_owner;
    uint32_t max_hull_points;
    uint32_t max_mesh_triangles;
    uint32_t max_heights;
    uint32_t max_named_geometries;
    uint32_t max_enters_per_tick;
    tac_fixed hit_speed;
    tac_integrator integrator;
    tac_plane plane;
    uint32_t max_joints, max_fields;
    tac_fixed hard_mass_ratio, hard_speed, mass_decay;
    uint32_t max_hard_contacts, hard_iterations;
    uint32_t max_media, max_points, max_cells;
} tac_settings;
typedef struct tac_set_world {
    tac_vec3 gravity;
    tac_fixed sleep_speed, bounce_speed, hit_speed, max_speed;
    tac_fixed hard_mass_ratio, hard_speed, mass_decay;
    uint32_t substeps, max_hard_contacts, hard_iterations;
    tac_switch sleep;
    tac_integrator integrator;
    tac_plane plane;
} tac_set_world;
static inline tac_settings tac_settings_default(void)
{
    tac_settings settings;
    tac_schema_init(tac_settings_schema(), 0, &settings, sizeof settings);
    return settings;
}
TAC_API tac_status tac_settings_check(const tac_settings *settings, tac_error *error);
typedef struct tac_portal {
    uint32_t size;
    tac_vec3 position;
    tac_vec3 facing;
    tac_fixed half_size[2];
} tac_portal;
static inline tac_portal tac_portal_default(void)
{
    tac_portal portal;
    tac_schema_init(tac_portal_schema(), 0, &portal, sizeof portal);
    return portal;
}
typedef struct tac_set_space {
    tac_vec3 gravity;
    const tac_portal *portals;
    uint32_t portal_count;
} tac_set_space;
enum { TAC_THROTTLE_AXIS = 0, TAC_STEERING_AXIS = 1, TAC_BRAKE_AXIS = 2, TAC_HANDBRAKE_BUTTON = 1 };
typedef struct tac_wheel {
    uint32_t size;
    tac_vec3 position;
    tac_fixed radius, mass;
    tac_fixed travel, spring_hertz, spring_damping;
    tac_fixed max_steering, drive_torque, brake_torque, handbrake_torque;
    tac_fixed grip, sliding_grip, peak_slip, rolling_resistance;
} tac_wheel;
static inline tac_wheel tac_wheel_default(void)
{
    tac_wheel wheel;
    tac_schema_init(tac_wheel_schema(), 0, &wheel, sizeof wheel);
    return wheel;
}
typedef struct tac_set_vehicle {
    const tac_wheel *wheels;
    uint32_t wheel_count;
    tac_fixed top_speed, steering_speed;
} tac_set_vehicle;
typedef struct tac_wheel_info {
    uint32_t size;
    bool sliding;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed radius;
    tac_fixed rim_speed;
    tac_fixed load;
    tac_id ground;
} tac_wheel_info;
static inline tac_wheel_info tac_wheel_info_default(void)
{
    tac_wheel_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API bool tac_world_wheel_at(const tac_world *world, tac_id body, uint32_t index, tac_wheel_info *info);
typedef enum tac_wave_edges { TAC_EDGES_REFLECT = 0, TAC_EDGES_ABSORB = 1 } tac_wave_edges;
typedef struct tac_spawn_waves {
    tac_medium_head head;
    tac_fixed size[2];
    tac_fixed spacing, depth;
    tac_wave_edges edges;
    tac_fixed damping, smoothing;
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed swell, swell_period;
} tac_spawn_waves;
typedef enum tac_value_type {
    TAC_VALUE_NONE = 0,
    TAC_VALUE_BOOLEAN = 1,
    TAC_VALUE_NUMBER = 2,
    TAC_VALUE_TEXT = 3
} tac_value_type;
typedef struct tac_value {
    tac_value_type type;
    bool boolean;
    tac_fixed number;
    const char *text;
} tac_value;
typedef enum tac_op {
    TAC_SPAWN = 1,
    TAC_DESPAWN = 2,
    TAC_APPLY_FORCE = 3,
    TAC_APPLY_TORQUE = 4,
    TAC_APPLY_IMPULSE = 5,
    TAC_SET_VELOCITY = 6,
    TAC_SET_POSE = 7,
    TAC_SET_DATA = 8,
    TAC_BATCH = 9,
    TAC_DEFINE_GEOMETRY = 10,
    TAC_REMOVE_GEOMETRY = 11,
    TAC_DEFINE_MATERIAL = 12,
    TAC_DEFINE_CHANNEL = 13,
    TAC_DEFINE_PROFILE = 14,
    TAC_SET_INPUT = 15,
    TAC_ADD_JOINT = 16,
    TAC_SET_JOINT = 17,
    TAC_REMOVE_JOINT = 18,
    TAC_SET_BODY = 19,
    TAC_ADD_SHAPES = 20,
    TAC_REMOVE_SHAPE = 21,
    TAC_MOVE_TO = 22,
    TAC_SET_WORLD = 23,
    TAC_CANCEL_FORCE = 24,
    TAC_SET_FIELD = 25,
    TAC_REMOVE_FIELD = 26,
    TAC_EXPLODE = 27,
    TAC_SET_SPACE = 28,
    TAC_REMOVE_SPACE = 29,
    TAC_FRACTURE = 30,
    TAC_SET_BREAKABLE = 31,
    TAC_SPAWN_CHARACTER = 32,
    TAC_SET_CHARACTER = 33,
    TAC_SET_VEHICLE = 34,
    TAC_SPAWN_RAGDOLL = 35,
    TAC_POSE_RAGDOLL = 36,
    TAC_DESPAWN_RAGDOLL = 37,
    TAC_DESPAWN_MEDIUM = 38,
    TAC_PUSH_MEDIUM = 39,
    TAC_SPAWN_PARTICLES = 40,
    TAC_SET_EMITTER = 41,
    TAC_SPAWN_WAVES = 42,
    TAC_SPAWN_SMOKE = 43,
    TAC_SPAWN_LIQUID = 44,
    TAC_SET_INFLOW = 45,
    TAC_SPAWN_ROPE = 46,
    TAC_SPAWN_CLOTH = 47,
    TAC_SPAWN_SOFT_BODY = 48,
    TAC_PIN = 49,
    TAC_UNPIN = 50,
    TAC_REMOVE_INFLOW = 51
} tac_op;
typedef struct tac_command tac_command;
typedef struct tac_set_data {
    const char *key;
    tac_value value;
} tac_set_data;
typedef struct tac_batch {
    const tac_command *commands;
    uint32_t command_count;
} tac_batch;
typedef struct tac_define_geometry {
    const char *name;
    const tac_shape *shape;
} tac_define_geometry;
typedef struct tac_remove_geometry {
    const char *name;
} tac_remove_geometry;
typedef struct tac_define_material {
    const char *name;
    tac_fixed density, friction, restitution, rolling_resistance;
    tac_vec3 surface_velocity;
    tac_combine friction_combine, restitution_combine;
} tac_define_material;
typedef struct tac_define_channel {
    const char *name;
    tac_response response;
} tac_define_channel;
typedef struct tac_define_profile {
    const char *name;
    tac_filtering filtering;
} tac_define_profile;
struct tac_command {
    uint32_t size;
    tac_op op;
    tac_ref body;
    union {
        tac_spawn spawn;
        tac_apply_force apply_force;
        tac_apply_torque apply_torque;
        tac_apply_impulse apply_impulse;
        tac_set_velocity set_velocity;
        tac_set_pose set_pose;
        tac_set_data set_data;
        tac_batch batch;
        tac_define_geometry define_geometry;
        tac_remove_geometry remove_geometry;
        tac_define_material define_material;
        tac_define_channel define_channel;
        tac_define_profile define_profile;
        tac_set_input set_input;
        tac_add_joint add_joint;
        tac_set_joint set_joint;
        tac_remove_joint remove_joint;
        tac_set_body set_body;
        tac_add_shapes add_shapes;
        tac_remove_shape remove_shape;
        tac_move_to move_to;
        tac_set_world set_world;
        tac_cancel_force cancel_force;
        tac_set_field set_field;
        tac_remove_field remove_field;
        tac_explode explode;
        tac_set_space set_space;
        tac_fracture fracture;
        tac_set_breakable set_breakable;
        tac_spawn_character spawn_character;
        tac_set_character set_character;
        tac_set_vehicle set_vehicle;
        tac_spawn_ragdoll spawn_ragdoll;
        tac_pose_ragdoll pose_ragdoll;
        tac_despawn_medium despawn_medium;
        tac_push_medium push_medium;
        tac_spawn_particles spawn_particles;
        tac_set_emitter set_emitter;
        tac_spawn_waves spawn_waves;
        tac_spawn_smoke spawn_smoke;
        tac_spawn_liquid spawn_liquid;
        tac_set_inflow set_inflow;
        tac_remove_inflow remove_inflow;
        tac_spawn_deformable spawn_rope, spawn_cloth, spawn_soft_body;
        tac_pin pin;
        tac_unpin unpin;
    };
};
static inline tac_command tac_command_default(tac_op op)
{
    tac_command command;
    tac_schema_init(tac_command_schema(), op, &command, sizeof command);
    return command;
}
TAC_API tac_status tac_command_check(const tac_command *command, tac_error *error);
static inline bool tac_fixed_from_double(double value, tac_fixed *result)
{
    if (!(value > -2147483648.0 && value < 2147483648.0))
        return false;
    double scaled = value * 4294967296.0;
    tac_fixed whole = (tac_fixed)scaled;
    double rest = scaled - (double)whole;
    *result = whole + (rest >= 0.5) - (rest <= -0.5);
    return true;
}
static inline tac_fixed tac_number(double value)
{
    tac_fixed result = INT64_MAX;
    tac_fixed_from_double(value, &result);
    return result;
}
static inline tac_vec3 tac_vector(double x, double y, double z)
{
    tac_vec3 result = {tac_number(x), tac_number(y), tac_number(z)};
    return result;
}
static inline double tac_to_double(tac_fixed value)
{
    return (double)value / 4294967296.0;
}
typedef enum tac_event_type {
    TAC_EVENT_LEFT_WORLD = 1,
    TAC_EVENT_TRIGGER_ENTER = 2,
    TAC_EVENT_TRIGGER_EXIT = 3,
    TAC_EVENT_CONTACT_BEGIN = 4,
    TAC_EVENT_CONTACT_HIT = 5,
    TAC_EVENT_CONTACT_END = 6,
    TAC_EVENT_SLEEP = 7,
    TAC_EVENT_WAKE = 8,
    TAC_EVENT_TOO_MANY_ENTERS = 9,
    TAC_EVENT_JOINT_BROKEN = 10,
    TAC_EVENT_JOINT_REMOVED = 11,
    TAC_EVENT_SPACE_ENTER = 12,
    TAC_EVENT_SPACE_EXIT = 13,
    TAC_EVENT_FRACTURED = 14
} tac_event_type;
typedef struct tac_event {
    uint32_t size;
    tac_event_type type;
    tac_id body;
    const char *name;
    tac_id trigger;
    const char *trigger_name;
    tac_id other;
    const char *other_name;
    uint32_t shape, other_shape;
    tac_vec3 point;
    tac_vec3 normal;
    tac_fixed impulse;
    tac_fixed speed;
    tac_id joint;
    const char *joint_name;
} tac_event;
static inline tac_event tac_event_default(void)
{
    tac_event event;
    memset(&event, 0, sizeof event);
    event.size = sizeof event;
    return event;
}
TAC_API const char *tac_event_type_name(tac_event_type type);
TAC_API uint32_t tac_world_event_count(const tac_world *world);
TAC_API bool tac_world_event_at(const tac_world *world, uint32_t index, tac_event *event);
typedef void tac_task(void *job, uint32_t begin, uint32_t end);
typedef void tac_parallel_for(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain);
typedef enum tac_stage {
    TAC_STAGE_NONE = -1,
    TAC_STAGE_PAIRS = 0,
    TAC_STAGE_COLLIDE = 1,
    TAC_STAGE_FORCES = 2,
    TAC_STAGE_ISLANDS = 3,
    TAC_STAGE_SOLVE = 4,
    TAC_STAGE_SWEEP = 5,
    TAC_STAGE_SLEEP = 6,
    TAC_STAGE_EVENTS = 7,
    TAC_STAGE_BOUNDS = 8,
    TAC_STAGE_CHECKSUM = 9,
    TAC_STAGE_MEDIA = 10
} tac_stage;
TAC_API const char *tac_stage_name(tac_stage stage);
typedef struct tac_host {
    uint32_t size;
    bool portable;
    bool no_avx512;
    tac_parallel_for *parallel_for;
    void *parallel_context;
    void (*on_stage)(void *context, tac_stage stage);
    void *stage_context;
    void *(*reallocate)(void *context, void *memory, size_t size);
    void *memory_context;
} tac_host;
static inline tac_host tac_host_default(void)
{
    tac_host host = {sizeof host, false, false, NULL, NULL, NULL, NULL, NULL, NULL};
    return host;
}
TAC_API tac_status tac_world_create(const tac_settings *settings, const tac_host *host, tac_world **world,
                                    tac_error *error);
TAC_API void tac_world_destroy(tac_world *world);
TAC_API tac_status tac_world_apply(tac_world *world, const tac_command *command, tac_id *spawned,
                                   tac_error *error);
TAC_API tac_status tac_shape_build(tac_shape *shape, const tac_settings *limits, const tac_host *host,
                                   tac_error *error);
TAC_API void tac_shape_release(tac_shape *shape);
TAC_API tac_status tac_world_step(tac_world *world, tac_error *error);
TAC_API uint64_t tac_world_tick(const tac_world *world);
TAC_API uint64_t tac_world_checksum(const tac_world *world);
TAC_API uint64_t tac_world_recompute_checksum(const tac_world *world);
TAC_API void tac_world_settings(const tac_world *world, tac_settings *settings);
TAC_API const char *tac_world_kernel_name(const tac_world *world);
typedef struct tac_body_info {
    uint32_t size;
    tac_body_type type;
    tac_id id;
    const char *name;
    tac_vec3 position;
    tac_quat rotation;
    tac_vec3 velocity;
    tac_vec3 angular_velocity;
    tac_vec3 centre_of_mass;
    tac_fixed mass;
    uint32_t shape_count;
    bool asleep;
    uint32_t revision;
    tac_id space;
} tac_body_info;
static inline tac_body_info tac_body_info_default(void)
{
    tac_body_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}
TAC_API uint32_t tac_world_body_count(const tac_world *world);
TAC_API bool tac_world_body_at(const tac_world *world, uint32_t index, tac_body_info *info);
TAC_API bool tac_world_find_body(const tac_world *world, tac_ref body, tac_body_info *info);
TAC_API tac_id tac_world_resolve(const tac_world *world, tac_object_kind kind, tac_ref ref);
TAC_API bool tac_world_shape_at(const tac_world *world, tac_id body, uint32_t index, tac_shape *shape);
TAC_API const char *tac_world_shape_material(const tac_world *world, tac_id body, uint32_t index,
                                             uint32_t place);
TAC_API tac_response tac_world_shape_response(const tac_world *world, tac_id body, uint32_t index,
                                              const char *channel);
TAC_API uint64_t tac_shape_geometry_hash(const tac_shape *shape);
TAC_API const char *tac_world_defined_name(const tac_world *world, tac_op definer, uint32_t index);
typedef struct tac_datum {
    tac_id owner;
    const char *key;
    tac_value value;
} tac_datum;
TAC_API uint32_t tac_world_datum_count(const tac_world *world);
TAC_API bool tac_world_datum_at(const tac_world *world, uint32_t index, tac_datum *datum);
TAC_API tac_value tac_world_data(const tac_world *world, tac_id owner, const char *key);
TAC_API size_t tac_world_save(const tac_world *world, void *bytes, size_t capacity);
TAC_API tac_status tac_world_load(const void *bytes, size_t size, const tac_host *host, tac_world **world,
                                  tac_error *error);
TAC_API tac_status tac_world_copy(tac_world *to, const tac_world *from, tac_error *error);
TAC_API tac_status tac_world_diff(const tac_world *a, const tac_world *b, tac_error *difference);
typedef struct tac_contact_info {
    tac_id body_a, body_b;
    tac_vec3 point, normal;
    tac_fixed gap;
} tac_contact_info;
typedef struct tac_portal_info {
    tac_id host;
    tac_vec3 position;
    tac_quat rotation;
    tac_fixed half_size[2];
} tac_portal_info;
typedef struct tac_inspector {
    uint32_t size;
    void *context;
    void (*contact)(void *context, const tac_contact_info *contact);
    void (*bounds)(void *context, tac_id body, tac_vec3 low, tac_vec3 high);
    void (*portal)(void *context, const tac_portal_info *portal);
    void (*field)(void *context, const tac_command *field);
} tac_inspector;
static inline tac_inspector tac_inspector_default(void)
{
    tac_inspector inspector = {sizeof inspector, NULL, NULL, NULL, NULL, NULL};
    return inspector;
}
TAC_API void tac_world_inspect(const tac_world *world, const tac_inspector *inspector);
typedef enum tac_query_type {
    TAC_QUERY_RAY = 1,
    TAC_QUERY_SWEEP = 2,
    TAC_QUERY_OVERLAP = 3,
    TAC_QUERY_CLOSEST_POINT = 4
} tac_query_type;
typedef enum tac_find {
    TAC_FIND_CLOSEST = 0,
    TAC_FIND_ANY = 1,
    TAC_FIND_ALL = 2
} tac_find;
typedef struct tac_query {
    uint32_t size;
    tac_query_type type;
    tac_vec3 origin;
    tac_vec3 direction;
    tac_fixed max_distance;
    tac_quat rotation;
    const tac_shape *shapes;
    uint32_t shape_count;
    tac_find find;
    tac_filtering filtering;
    tac_ref ignore_body;
    bool triggers;
} tac_query;
static inline tac_query tac_query_default(tac_query_type type)
{
    tac_query query;
    tac_schema_init(tac_query_schema(), type, &query, sizeof query);
    return query;
}
TAC_API tac_status tac_query_check(const tac_query *query, tac_error *error);
#define TAC_NO_TRIANGLE UINT32_MAX
typedef struct tac_hit {
    tac_id body;
    const char *name;
    const char *material;
    uint32_t shape;
    uint32_t triangle;
    tac_fixed distance;
    tac_fixed depth;
    tac_vec3 point;
    tac_vec3 normal;
    bool inside;
} tac_hit;
typedef struct tac_answer {
    uint32_t size, hit_size;
    tac_hit *hits;
    uint32_t capacity;
    uint32_t count;
    uint32_t found;
    uint64_t work_left;
} tac_answer;
static inline tac_answer tac_answer_into(tac_hit *hits, uint32_t capacity)
{
    tac_answer answer = {sizeof answer, sizeof *hits, hits, capacity, 0, 0, UINT64_MAX};
    return answer;
}
TAC_API tac_status tac_world_query(const tac_world *world, const tac_query *query, tac_answer *answer,
                                   tac_error *error);
enum { TAC_CERTAIN = 1000000, TAC_PERCENT = TAC_CERTAIN / 100 };
typedef struct tac_impairment_config {
    uint32_t size;
    uint32_t loss;
    uint32_t burst;
    uint32_t duplicates;
    uint32_t reordering;
    uint64_t delay;
    uint64_t jitter;
    uint64_t rate;
    uint64_t queue;
    bool stream;
} tac_impairment_config;
static inline tac_impairment_config tac_impairment_config_default(void)
{
    tac_impairment_config config = {sizeof config, 0, 0, 0, 0, 0, 0, 0, 65536, false};
    return config;
}
typedef struct tac_interest {
    uint32_t size;
    uint32_t issuer;
    tac_id follow;
    bool has_centre;
    tac_vec3 centre;
    tac_fixed radius;
    bool has_box;
    tac_vec3 low, high;
} tac_interest;
static inline tac_interest tac_interest_default(void)
{
    tac_interest interest;
    memset(&interest, 0, sizeof interest);
    interest.size = sizeof interest;
    return interest;
}
#define TAC_REPLAY_BLOCK_LIMIT (UINT64_C(1) << 30)
typedef struct tac_replay_source {
    size_t (*read)(void *context, void *bytes, size_t size);
    void *context;
    uint64_t block_limit;
} tac_replay_source;
enum { TAC_CHAIN_SIZE = 32 };
typedef struct tac_replay_position {
    uint64_t offset;
    bool sealed;
    bool torn;
    uint8_t chain[TAC_CHAIN_SIZE];
    bool continues;
} tac_replay_position;
typedef enum tac_verdict {
    TAC_VERDICT_VERIFIED,
    TAC_VERDICT_DIVERGED,
    TAC_VERDICT_DAMAGED,
    TAC_VERDICT_OTHER_REVISION,
    TAC_VERDICT_UNREADABLE
} tac_verdict;
typedef struct tac_replay_report {
    uint32_t size;
    uint32_t physics_revision;
    bool has_ticks;
    uint64_t first_tick, last_tick;
    uint64_t checksum;
    uint64_t differing_tick;
    uint64_t keyframes, applied, refused, joins;
    tac_replay_position position;
    tac_error cause;
    uint64_t compared_tick;
    tac_error difference;
    tac_error later_damage;
} tac_replay_report;
static inline tac_replay_report tac_replay_report_default(void)
{
    tac_replay_report report;
    memset(&report, 0, sizeof report);
    report.size = sizeof report;
    return report;
}
TAC_API tac_verdict tac_replay_verify(const tac_replay_source *source, const tac_host *host,
                                      tac_replay_report *report);
#define TAC_DEFAULT_PORT 7777
#define TAC_DEFAULT_ROOM "default"
typedef enum tac_mode { TAC_MODE_SNAPSHOTS = 0, TAC_MODE_LOCKSTEP = 1 } tac_mode;
typedef enum tac_role { TAC_ROLE_PLAYER = 0, TAC_ROLE_BACKEND = 1, TAC_ROLE_SPECTATOR = 2 } tac_role;
typedef enum tac_access { TAC_ACCESS_NONE = 0, TAC_ACCESS_INPUT = 1, TAC_ACCESS_COMMANDS = 2 } tac_access;
typedef enum tac_presence_state {
    TAC_MEMBER_HERE = 0,
    TAC_MEMBER_AWAY = 1,
    TAC_MEMBER_LEFT = 2
} tac_presence_state;
typedef enum tac_room_state {
    TAC_ROOM_RUNNING = 0,
    TAC_ROOM_SLOW = 1,
    TAC_ROOM_PAUSED = 2,
    TAC_ROOM_HALTED = 3
} tac_room_state;
typedef enum tac_reason {
    TAC_REASON_NONE = 0,
    TAC_REASON_LEFT = 1,
    TAC_REASON_STOPPING = 2,
    TAC_REASON_BAD_FRAME = 3,
    TAC_REASON_TOO_LARGE = 4,
    TAC_REASON_VERSION = 5,
    TAC_REASON_FORBIDDEN = 6,
    TAC_REASON_NO_ROOM = 7,
    TAC_REASON_FULL = 8,
    TAC_REASON_UNREADY = 9,
    TAC_REASON_TIMEOUT = 10,
    TAC_REASON_TOO_SLOW = 11,
    TAC_REASON_REPLACED = 12,
    TAC_REASON_NO_SESSION = 13,
    TAC_REASON_RESTARTING = 14,
    TAC_REASON_KICKED = 15,
    TAC_REASON_CLOSED = 16
} tac_reason;
TAC_API const char *tac_mode_name(tac_mode mode);
TAC_API const char *tac_role_name(tac_role role);
TAC_API const char *tac_room_state_name(tac_room_state state);
TAC_API const char *tac_reason_name(tac_reason reason);
typedef struct tac_bytes {
    const uint8_t *bytes;
    size_t size;
} tac_bytes;
#define TAC_SAY_TO_BACKENDS UINT32_C(0)
#define TAC_SAY_TO_ALL UINT32_MAX
enum { TAC_SECRET_LENGTH = 32 };
#define TAC_SERVER_ISSUER UINT32_C(1)
typedef struct tac_rules tac_rules;
typedef struct tac_hooks {
    uint32_t size;
    void *context;
    void (*before_step)(void *context, const tac_world *world, tac_rules *rules);
    void (*after_step)(void *context, const tac_world *world, tac_rules *rules);
    void (*joined)(void *context, uint32_t issuer, tac_role role, const char *name, tac_rules *rules);
    void (*left)(void *context, uint32_t issuer, tac_rules *rules);
    void (*refused)(void *context, const tac_command *command, const tac_error *error);
    void (*message)(void *context, uint32_t issuer, tac_bytes payload, tac_rules *rules);
} tac_hooks;
static inline tac_hooks tac_hooks_default(void)
{
    tac_hooks hooks = {sizeof hooks, NULL, NULL, NULL, NULL, NULL, NULL, NULL};
    return hooks;
}
TAC_API tac_status tac_rules_submit(tac_rules *rules, const tac_command *command, tac_id *spawned,
                                    tac_error *error);
TAC_API tac_status tac_rules_say(tac_rules *rules, uint32_t to, tac_bytes payload, tac_error *error);
TAC_API tac_status tac_rules_lend(tac_rules *rules, tac_id body, uint32_t to, tac_access access,
                                  tac_error *error);
typedef struct tac_scene tac_scene;
TAC_API tac_status tac_scene_create(const void *bytes, size_t size, tac_scene **scene, tac_error *error);
TAC_API void tac_scene_destroy(tac_scene *scene);
typedef struct tac_scene_command {
    uint64_t tick;
    uint32_t index;
    tac_command command;
} tac_scene_command;
typedef struct tac_scene_listener {
    void (*played)(void *context, const tac_scene_command *command, const tac_error *refusal);
    void *context;
} tac_scene_listener;
TAC_API tac_status tac_scene_build(const tac_scene *scene, const tac_host *host,
                                   const tac_scene_listener *listener, tac_world **world, tac_error *error);
TAC_API tac_status tac_scene_apply_due(const tac_scene *scene, tac_world *world,
                                       const tac_scene_listener *listener, tac_error *error);
typedef struct tac_session tac_session;
typedef struct tac_prediction {
    uint32_t size;
    uint32_t min_delay, max_delay, usual_ticks;
    uint32_t max_ticks;
    uint32_t smoothing;
    tac_fixed snap_distance;
    uint32_t event_tolerance;
    const struct tac_hooks *hooks;
} tac_prediction;
static inline tac_prediction tac_prediction_default(void)
{
    tac_prediction prediction = {sizeof prediction, 0, 3, 8, 32, 50, TAC_WHOLE(3), 3, NULL};
    return prediction;
}
typedef struct tac_join {
    uint32_t size;
    tac_mode mode;
    tac_role role;
    uint32_t snapshot_rate;
    uint32_t timeout;
    bool fall_back;
    bool probe;
    const char *room;
    const char *key;
    const char *name;
    const tac_host *host;
    const char *token;
    const char *server_key;
    const tac_prediction *prediction;
    bool resume;
    bool resynchronise;
    bool history;
    const char *secret;
    bool (*decompress)(const void *bytes, size_t size, void *out, size_t out_size);
    uint32_t position_bits, rotation_bits;
    uint32_t budget;
    const tac_interest *interest;
    const char *nonce;
    const char *authorities;
    uint32_t media_rate;
} tac_join;
static inline tac_join tac_join_default(void)
{
    tac_join join;
    memset(&join, 0, sizeof join);
    join.size = sizeof join;
    join.timeout = 15000;
    join.resume = true;
    join.resynchronise = true;
    join.media_rate = 20;
    return join;
}
typedef struct tac_timing {
    uint32_t size;
    uint64_t tick, expires;
} tac_timing;
static inline tac_timing tac_timing_default(void)
{
    tac_timing timing = {sizeof timing, 0, 0};
    return timing;
}
typedef enum tac_notice_type {
    TAC_NOTICE_JOINED = 1,
    TAC_NOTICE_TICK,
    TAC_NOTICE_ANSWER,
    TAC_NOTICE_EVENT,
    TAC_NOTICE_STATUS,
    TAC_NOTICE_PONG,
    TAC_NOTICE_CLOSED,
    TAC_NOTICE_RESULTS,
    TAC_NOTICE_MESSAGE,
    TAC_NOTICE_INTERRUPTED,
    TAC_NOTICE_RESUMED,
    TAC_NOTICE_DESYNC,
    TAC_NOTICE_INPUT_REFUSED,
    TAC_NOTICE_LENT,
    TAC_NOTICE_MEMBER,
    TAC_NOTICE_MISSED,
    TAC_NOTICE_RECEIPT
} tac_notice_type;
typedef enum tac_certainty {
    TAC_CONFIRMED = 0,
    TAC_PREDICTED = 1,
    TAC_WITHDRAWN = 2,
    TAC_UNVERIFIED = 3
} tac_certainty;
typedef struct tac_notice {
    uint32_t size;
    tac_notice_type type;
    uint64_t tick, checksum;
    uint64_t sequence;
    tac_id id;
    tac_room_state state;
    tac_reason reason;
    uint64_t retry_after;
    uint64_t round_trip;
    tac_error error;
    const tac_event *event;
    uint64_t echo;
    const void *results;
    uint32_t result_count;
    uint32_t issuer;
    tac_bytes bytes;
    tac_certainty certainty;
    uint64_t prediction;
    tac_access access;
    tac_role role;
    tac_presence_state presence;
    uint64_t first_tick;
} tac_notice;
static inline tac_notice tac_notice_default(void)
{
    tac_notice notice;
    memset(&notice, 0, sizeof notice);
    notice.size = sizeof notice;
    return notice;
}
TAC_API tac_status tac_notice_result(const tac_notice *notice, uint32_t index, tac_answer *answer,
                                     tac_error *error);
TAC_API tac_status tac_session_create(const tac_join *join, uint64_t now, tac_session **session,
                                      tac_error *error);
TAC_API void tac_session_destroy(tac_session *session);
TAC_API bool tac_session_receive(tac_session *session, tac_bytes *input, uint64_t now, tac_notice *notice);
TAC_API uint64_t tac_session_advance(tac_session *session, uint64_t now);
TAC_API tac_bytes tac_session_output(const tac_session *session);
TAC_API void tac_session_sent(tac_session *session, size_t size);
TAC_API void tac_session_fail(tac_session *session, const tac_error *cause);
enum {
    TAC_TRANSPORT_LATEST_LANE = 1,
    TAC_TRANSPORT_REDIALS = 2
};
TAC_API void tac_session_set_transport(tac_session *session, uint32_t features);
TAC_API uint32_t tac_session_link_number(const tac_session *session);
TAC_API bool tac_session_take_latest(tac_session *session, tac_bytes *message);
TAC_API void tac_session_receive_latest(tac_session *session, tac_bytes message, uint64_t now);
TAC_API tac_status tac_session_send(tac_session *session, const tac_command *command,
                                    const tac_timing *timing, uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_session_query(tac_session *session, uint64_t tick, const tac_query *queries,
                                     uint32_t count, uint64_t *echo, tac_error *error);
TAC_API tac_status tac_session_set_input(tac_session *session, tac_id body, const int16_t *axes,
                                         uint32_t axis_count, uint32_t buttons, tac_error *error);
TAC_API tac_status tac_session_say(tac_session *session, uint32_t to, const void *bytes, size_t size,
                                   uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_session_lend(tac_session *session, tac_ref body, uint32_t to, tac_access access,
                                    uint64_t *sequence, tac_error *error);
TAC_API void tac_session_leave(tac_session *session);
TAC_API tac_status tac_session_set_interest(tac_session *session, const tac_interest *interest,
                                            tac_error *error);
TAC_API tac_status tac_session_frame(tac_session *session, double now, tac_error *error);
TAC_API uint32_t tac_session_read_frame(const tac_session *session, tac_id *ids, float *poses,
                                        uint32_t capacity);
TAC_API uint64_t tac_session_shown_tick(const tac_session *session);
typedef struct tac_session_stats {
    uint32_t size;
    uint32_t round_trip;
    uint32_t input_delay;
    uint32_t predicted_ticks;
    uint64_t rollbacks, predicted_steps;
    uint64_t resumes, desyncs;
    uint64_t unanswered;
} tac_session_stats;
static inline tac_session_stats tac_session_stats_default(void)
{
    tac_session_stats stats = {sizeof stats, 0, 0, 0, 0, 0, 0, 0, 0};
    return stats;
}
TAC_API void tac_session_read_stats(const tac_session *session, tac_session_stats *stats);
TAC_API bool tac_session_is_joined(const tac_session *session);
TAC_API bool tac_session_is_closed(const tac_session *session);
TAC_API tac_mode tac_session_mode(const tac_session *session);
TAC_API uint32_t tac_session_tick_rate(const tac_session *session);
TAC_API uint32_t tac_session_issuer(const tac_session *session);
TAC_API const char *tac_session_secret(const tac_session *session);
TAC_API const char *tac_session_receipt(const tac_session *session);
TAC_API tac_id tac_session_next_id(const tac_session *session);
TAC_API uint64_t tac_session_tick(const tac_session *session);
TAC_API uint64_t tac_session_bytes_received(const tac_session *session);
TAC_API const tac_world *tac_session_world(const tac_session *session);
TAC_API const tac_world *tac_session_predicted_world(const tac_session *session);
TAC_API uint32_t tac_session_body_count(const tac_session *session);
TAC_API bool tac_session_body_at(const tac_session *session, uint32_t index, tac_body_info *info);
TAC_API bool tac_session_find_body(const tac_session *session, tac_ref body, tac_body_info *info);
TAC_API bool tac_session_shape_at(const tac_session *session, tac_id body, uint32_t index, tac_shape *shape);
TAC_API bool tac_session_datum_at(const tac_session *session, uint32_t index, tac_datum *datum);
TAC_API tac_value tac_session_data(const tac_session *session, tac_id owner, const char *key);
TAC_API uint32_t tac_session_joint_count(const tac_session *session);
TAC_API bool tac_session_joint_at(const tac_session *session, uint32_t index, tac_joint_info *info);
TAC_API uint32_t tac_session_medium_count(const tac_session *session);
TAC_API bool tac_session_medium_at(const tac_session *session, uint32_t index, tac_medium_info *info);
TAC_API bool tac_session_find_medium(const tac_session *session, tac_ref medium, tac_medium_info *info);
TAC_API uint32_t tac_session_medium_points(const tac_session *session, tac_id medium, uint32_t first,
                                           uint32_t count, tac_vec3 *points);
TAC_API uint32_t tac_session_medium_faces(const tac_session *session, tac_id medium, uint32_t first,
                                          uint32_t count, uint32_t *indices);
TAC_API uint32_t tac_session_medium_cells(const tac_session *session, tac_id medium, uint32_t first,
                                          uint32_t count, tac_fixed *values);
TAC_API uint64_t tac_session_medium_tick(const tac_session *session, tac_id medium);
enum { TAC_FLOATS_PER_POSE = 7 };
TAC_API void tac_pose_to_floats(const tac_body_info *body, float pose[TAC_FLOATS_PER_POSE]);
TAC_API uint32_t tac_session_read_poses(const tac_session *session, tac_id *ids, float *poses,
                                        uint32_t capacity);
typedef struct tac_client tac_client;
TAC_API tac_status tac_client_connect(const char *url, const tac_join *join, tac_client **client,
                                      tac_error *error);
TAC_API tac_status tac_client_open(const char *url, const tac_join *join, tac_client **client,
                                   tac_error *error);
TAC_API tac_status tac_client_await_join(tac_client *client, tac_error *error);
TAC_API void tac_client_leave(tac_client *client);
TAC_API void tac_client_close(tac_client *client);
TAC_API tac_status tac_client_send(tac_client *client, const tac_command *command, const tac_timing *timing,
                                   uint64_t *sequence, tac_error *error);
TAC_API tac_id tac_client_next_id(const tac_client *client);
TAC_API tac_status tac_client_query(tac_client *client, uint64_t tick, const tac_query *queries,
                                    uint32_t count, uint64_t *echo, tac_error *error);
TAC_API tac_status tac_client_set_input(tac_client *client, tac_id body, const int16_t *axes,
                                        uint32_t axis_count, uint32_t buttons, tac_error *error);
TAC_API tac_status tac_client_say(tac_client *client, uint32_t to, const void *bytes, size_t size,
                                  uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_client_lend(tac_client *client, tac_ref body, uint32_t to, tac_access access,
                                   uint64_t *sequence, tac_error *error);
TAC_API tac_status tac_client_set_interest(tac_client *client, const tac_interest *interest,
                                           tac_error *error);
TAC_API tac_status tac_client_frame(tac_client *client, tac_error *error);
TAC_API void tac_client_flush(tac_client *client);
TAC_API tac_status tac_client_impair(tac_client *client, const tac_impairment_config *config, uint64_t seed,
                                     tac_error *error);
TAC_API bool tac_client_poll(tac_client *client, uint32_t timeout, tac_notice *notice);
TAC_API const tac_session *tac_client_session(const tac_client *client);
TAC_API intptr_t tac_client_descriptor(const tac_client *client);
TAC_API bool tac_client_wants_to_write(const tac_client *client);
TAC_API uint32_t tac_client_patience(const tac_client *client);
#ifdef __cplusplus
extern "C" {
#endif
#if defined(_WIN32) && defined(TACTUS_BUILDING)
#define TACTUS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_API __attribute__((visibility("default")))
#else
#define TACTUS_API
#endif
#define TACTUS_ABI 1
TACTUS_API int32_t tactus_abi(void);
typedef struct tactus tactus;
TACTUS_API tactus *tactus_create(void);
TACTUS_API void tactus_destroy(tactus *handle);
TACTUS_API const char *tactus_error(const tactus *handle);
TACTUS_API int32_t tactus_open(tactus *handle, const char *url, const void *options, int32_t size);
TACTUS_API int32_t tactus_poll(tactus *handle, int32_t timeout, const uint8_t **notice);
TACTUS_API int32_t tactus_leave(tactus *handle);
TACTUS_API const char *tactus_receipt(const tactus *handle);
TACTUS_API int64_t tactus_send(tactus *handle, const void *command, int32_t size, uint64_t tick,
                               uint64_t expires);
TACTUS_API int64_t tactus_query(tactus *handle, const void *query, int32_t size, uint64_t tick);
TACTUS_API int64_t tactus_say(tactus *handle, int32_t to, const void *bytes, int32_t size);
TACTUS_API int64_t tactus_lend(tactus *handle, uint64_t body, int32_t to, const char *access);
TACTUS_API int32_t tactus_set_input(tactus *handle, uint64_t body, const float *axes, int32_t axis_count,
                                    uint32_t buttons);
TACTUS_API int32_t tactus_set_interest(tactus *handle, const void *message, int32_t size);
TACTUS_API uint64_t tactus_next_id(const tactus *handle);
TACTUS_API int32_t tactus_frame(tactus *handle);
TACTUS_API int32_t tactus_read_poses(tactus *handle, uint64_t *ids, float *poses, int32_t capacity);
TACTUS_API int32_t tactus_read_points(tactus *handle, uint64_t medium, float *points, int32_t capacity);
TACTUS_API int32_t tactus_read_faces(tactus *handle, uint64_t medium, uint32_t *indices, int32_t capacity);
TACTUS_API int32_t tactus_read_cells(tactus *handle, uint64_t medium, float *values, int32_t capacity);
TACTUS_API uint64_t tactus_shown_tick(const tactus *handle);
TACTUS_API uint64_t tactus_find_body(const tactus *handle, const char *name);
TACTUS_API int32_t tactus_read_body(tactus *handle, uint64_t body, const uint8_t **bytes);
TACTUS_API int32_t tactus_read_data(tactus *handle, uint64_t owner, const char *key, const uint8_t **bytes);
TACTUS_API int32_t tactus_read_media(tactus *handle, const uint8_t **bytes);
TACTUS_API int32_t tactus_read_stats(tactus *handle, const uint8_t **bytes);
#ifdef __cplusplus
}
#endif
enum {
    TAC_GRANT_LOCKSTEP = 1,
    TAC_GRANT_TELEPORT = 2,
    TAC_GRANT_SCENERY = 4,
    TAC_GRANT_MESHES = 8,
    TAC_GRANT_DEFINITIONS = 16,
    TAC_GRANT_WORLD = 32,
    TAC_GRANT_MESSAGES = 64,
    TAC_GRANT_MEDIA = 128,
    TAC_GRANT_ALL = 255
};
#define TAC_LIMITS(X) \
    X(command_rate, "--command-rate", COUNT, 1000, 1, 1000000, \
      "Commands and queries a second from a player; a large one counts once for each item or KiB.") \
    X(command_burst, "--command-burst", COUNT, 2000, 1, 1000000, "Commands from a player at once.") \
    X(max_ahead, "--max-ahead", MILLISECONDS, 10000, 0, 86400000, \
      "How far ahead a player may ask for a tick.") \
    X(max_player_bodies, "--max-player-bodies", COUNT, 1024, 0, 1 << 24, "Living bodies of one player.") \
    X(max_player_queue, "--max-player-queue", BYTES, 16 << 20, 1024, INT64_C(1) << 40, \
      "Memory held by a player's waiting commands and unread answers.") \
    X(max_backend_queue, "--max-backend-queue", BYTES, 1 << 30, 1024, INT64_C(1) << 40, \
      "Memory held by a backend's waiting commands and unread answers.") \
    X(max_join_frame, "--max-join-frame", BYTES, 4 << 10, 64, 1 << 30, "A frame before the join.") \
    X(max_player_frame, "--max-player-frame", BYTES, 1 << 20, 64, 1 << 30, "A frame from a player.") \
    X(max_backend_frame, "--max-backend-frame", BYTES, 256 << 20, 64, 1 << 30, "A frame from a backend.") \
    X(max_depth, "--max-depth", COUNT, 32, 1, 32, "Lists and maps inside one another in a frame.") \
    X(max_send_queue, "--max-send-queue", BYTES, 8 << 20, 1024, INT64_C(1) << 40, \
      "Unsent bytes for a client, apart from answers, its state or snapshot and one large message.") \
    X(max_send_delay, "--max-send-delay", MILLISECONDS, 10000, 1, 86400000, \
      "How long a message may wait for a client to read.") \
    X(handshake_timeout, "--handshake-timeout", MILLISECONDS, 5000, 1, 86400000, "Time to join.") \
    X(silence_timeout, "--silence-timeout", MILLISECONDS, 15000, 1, 86400000, \
      "How long a client may send nothing.") \
    X(max_connections, "--max-connections", COUNT, 10000, 1, 1000000, "Connections to the process.") \
    X(max_room_clients, "--max-room-clients", COUNT, 1024, 1, 1000000, "Clients in a room.") \
    X(max_catch_up, "--max-catch-up", COUNT, 4, 0, 1000000, "Overdue ticks that run in a row.") \
    X(max_debt, "--max-debt", MILLISECONDS, 250, 1, 86400000, \
      "How late a tick may be before the lost time is written off.") \
    X(log_rate, "--log-rate", COUNT, 20, 1, 100000, \
      "Log lines a second that clients and scenes can cause, in bursts of ten seconds' worth.") \
    X(max_player_query_work, "--max-player-query-work", COUNT, 1000000, 1, 1000000000, \
      "Boxes and triangles that a player's queries of one tick may look at.") \
    X(max_backend_query_work, "--max-backend-query-work", COUNT, 16000000, 1, 1000000000, \
      "The same for a backend.") \
    X(max_query_hits, "--max-query-hits", COUNT, 8192, 1, 1000000, \
      "Hits sent to a client for its queries of one tick; past it, each query gets only its first.") \
    X(resume_timeout, "--resume-timeout", MILLISECONDS, 120000, 0, 86400000, \
      "How long a session waits for its client to resume; 0 lets none resume.") \
    X(max_backlog, "--max-backlog", BYTES, 8 << 20, 1024, INT64_C(1) << 40, \
      "Unconfirmed messages kept for a client that may resume, apart from its state.") \
    X(input_timeout, "--input-timeout", MILLISECONDS, 500, 1, 86400000, \
      "How long inputs are held after their sender's last input message.") \
    X(max_player_inputs, "--max-player-inputs", COUNT, 16, 0, 1024, \
      "Bodies for which a player holds input at once; a backend may have 1,024.") \
    X(message_rate, "--message-rate", COUNT, 100, 1, 500000, \
      "Game messages a second from a player, in bursts of twice that; each KiB counts as one.") \
    X(max_rewind, "--max-rewind", MILLISECONDS, 1000, 0, 60000, "How old a tick a query may ask of.") \
    X(max_history_bodies, "--max-history-bodies", COUNT, 131072, 1, 1 << 30, \
      "Bodies in all the recent ticks that a room keeps; a larger world keeps fewer ticks.") \
    X(udp_handshake_rate, "--udp-handshake-rate", COUNT, 200, 1, 200000, \
      "UDP handshakes a second from one host, in bursts of five seconds' worth.") \
    X(max_api_connections, "--max-api-connections", COUNT, 256, 1, 100000, \
      "Connections to the HTTP API, event streams included.") \
    X(max_api_body, "--max-api-body", BYTES, 64 << 20, 1024, 1 << 30, \
      "A scene, saved world, command or query that is sent to the HTTP API.") \
    X(api_timeout, "--api-timeout", MILLISECONDS, 30000, 1, 300000, "How long a request waits for its room.") \
    X(max_idempotency_keys, "--max-idempotency-keys", COUNT, 4096, 1, 100000, \
      "Commands of the HTTP API whose outcome a room remembers; as many more may wait for their ticks.") \
    X(max_event_backlog, "--max-event-backlog", BYTES, 1 << 20, 1024, 1 << 30, \
      "A room's recent events, kept for streams that fall behind or reconnect.") \
    X(max_rooms, "--max-rooms", COUNT, 1024, 1, 1000000, "Rooms in the process, loaded or not.") \
    X(drain_timeout, "--drain-timeout", MILLISECONDS, 0, 0, 86400000, \
      "How long SIGTERM waits for the players to leave.")
typedef struct tac_limits {
    uint32_t size;
#define TAC_LIMIT_MEMBER(member, flag, unit, initial, least, most, help) uint64_t member;
    TAC_LIMITS(TAC_LIMIT_MEMBER)
#undef TAC_LIMIT_MEMBER
} tac_limits;
static inline tac_limits tac_limits_default(void)
{
#define TAC_LIMIT_INITIAL(member, flag, unit, initial, least, most, help) (initial),
    tac_limits limits = {sizeof limits, TAC_LIMITS(TAC_LIMIT_INITIAL)};
#undef TAC_LIMIT_INITIAL
    return limits;
}
enum { TAC_LONGEST_ROOM_NAME = 64 };
typedef struct tac_room_config {
    uint32_t size;
    const char *name;
    const tac_scene *scene;
    const tac_host *host;
    const tac_hooks *hooks;
    uint64_t last_tick;
    const char *record_directory;
    uint32_t keyframe_seconds;
    bool sync_every_tick;
    bool record_if_able;
    bool keep_bodies;
    bool durable;
    bool paused;
    bool stops_server;
    uint32_t idle_seconds;
    uint32_t rotate_seconds;
    tac_bytes saved_world;
} tac_room_config;
static inline tac_room_config tac_room_config_default(void)
{
    tac_room_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.name = TAC_DEFAULT_ROOM;
    config.keyframe_seconds = 60;
    config.rotate_seconds = 3600;
    return config;
}
typedef enum tac_log_level { TAC_LOG_INFO = 0, TAC_LOG_WARNING = 1 } tac_log_level;
typedef enum tac_agones_when_empty {
    TAC_AGONES_EMPTY_SHUTDOWN,
    TAC_AGONES_EMPTY_READY,
    TAC_AGONES_EMPTY_STAY
} tac_agones_when_empty;
typedef struct tac_server_config {
    uint32_t size;
    const char *address;
    uint16_t port;
    const char *key, *backend_key;
    uint32_t grants;
    bool insecure;
    bool stop_on_signals;
    const tac_limits *limits;
    void (*log)(void *context, tac_log_level level, const char *line);
    void *log_context;
    const char *token_keys;
    const char *token_audience;
    const char *spent_tokens_file;
    const char *identity_file;
    uint64_t max_spent_tokens;
    bool websocket;
    int32_t web_port;
    const char *tls_certificate_file, *tls_key_file;
    const char *allowed_hosts, *allowed_origins;
    const char *web_folder;
    const tac_room_config *rooms;
    bool stays_open;
    const char *key_file, *backend_key_file;
    const char *signing_key_file;
    uint64_t receipt_seconds;
    bool api;
    bool api_tls;
    int32_t api_port;
    const char *api_address;
    uint16_t agones_port;
    tac_agones_when_empty agones_when_empty;
    uint64_t agones_wait;
} tac_server_config;
enum { TAC_NEXT_PORT = -1 };
static inline tac_server_config tac_server_config_default(void)
{
    tac_server_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.address = "127.0.0.1";
    config.port = TAC_DEFAULT_PORT;
    config.max_spent_tokens = 1000000;
    config.receipt_seconds = 10;
    config.agones_wait = 30000;
    config.websocket = true;
    config.web_port = config.api_port = TAC_NEXT_PORT;
    config.grants = TAC_GRANT_LOCKSTEP;
    return config;
}
typedef struct tac_server tac_server;
TAC_API tac_status tac_server_create(const tac_server_config *config, tac_server **server, tac_error *error);
TAC_API void tac_server_destroy(tac_server *server);
TAC_API tac_status tac_server_add_room(tac_server *server, const tac_room_config *config, tac_error *error);
TAC_API const char *tac_server_url(const tac_server *server, uint32_t index);
TAC_API const char *tac_server_api_url(const tac_server *server);
TAC_API const char *tac_server_page_url(const tac_server *server);
enum { TAC_SERVER_KEY_TEXT_SIZE = 44 };
TAC_API void tac_server_key(const tac_server *server, char text[TAC_SERVER_KEY_TEXT_SIZE]);
TAC_API tac_status tac_server_run(tac_server *server, tac_error *error);
TAC_API void tac_server_stop(tac_server *server);
TAC_API void tac_server_drain(tac_server *server);
enum { TAC_MAX_THREADS = 256 };
typedef struct tac_thread_pool tac_thread_pool;
TAC_API tac_status tac_thread_pool_create(uint32_t threads, tac_thread_pool **pool, tac_error *error);
TAC_API void tac_thread_pool_destroy(tac_thread_pool *pool);
TAC_API void tac_thread_pool_run(void *pool, tac_task *task, void *job, uint32_t count, uint32_t grain);
TAC_API void tac_thread_pool_lend(tac_thread_pool *pool, tac_host *host);

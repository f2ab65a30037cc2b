/* The state of a world, kind by kind. These structs are saved, hashed and compared.
 * The kinds that are kept as rows are beside the code that uses them. state/table.c lists the fields. They
 * have no padding, and their texts come last. */
#pragma once

#include <tactus/world.h>

/* A place in the world's text heap. The place is private; the text is state. */
typedef struct tac_text {
    uint32_t offset, length;
} tac_text;

/* X(member): the settings that tac_settings and tac_world_state hold in the same type. */
#define TAC_PLAIN_SETTINGS(X) \
    X(gravity)                \
    X(sleep_speed)            \
    X(bounce_speed)           \
    X(hit_speed)              \
    X(max_speed)              \
    X(max_position)           \
    X(tick_rate)              \
    X(substeps)               \
    X(max_bodies)             \
    X(max_shapes_per_body)    \
    X(max_crowding)           \
    X(max_contacts)           \
    X(max_forces_per_body)    \
    X(max_hull_points)        \
    X(max_mesh_triangles)     \
    X(max_heights)            \
    X(max_named_geometries)   \
    X(max_keys_per_owner)     \
    X(integrator)             \
    X(plane)                  \
    X(max_joints)             \
    X(max_fields)             \
    X(hard_mass_ratio)        \
    X(hard_speed)             \
    X(mass_decay)             \
    X(max_hard_contacts)      \
    X(hard_iterations)

typedef struct tac_world_state {
    uint64_t tick;
    tac_vec3 gravity;
    tac_fixed sleep_speed, bounce_speed, max_speed, max_position;
    uint32_t tick_rate, substeps, sleep;
    uint32_t max_bodies, max_shapes_per_body, max_crowding, max_contacts;
    uint32_t max_forces_per_body, max_keys_per_owner;
    uint32_t max_hull_points, max_mesh_triangles, max_heights, max_named_geometries;
    uint32_t issued; /* the last counter that issuer 0 has used */
    tac_fixed hit_speed;
    uint64_t max_enters_per_tick;
    uint32_t integrator, plane, max_joints, max_fields;
    tac_fixed hard_mass_ratio, hard_speed, mass_decay;
    uint32_t max_hard_contacts, hard_iterations;
    uint64_t fragments; /* the last counter that TAC_MAX_ISSUER has used */
} tac_world_state;

enum { TAC_NAME_SIZE = 128, TAC_MAX_MATERIALS = 255, TAC_MAX_PROFILES = 255, TAC_MAX_SHAPE_MATERIALS = 32 };

/* Of a definition. Zeros fill it. */
typedef char tac_name[TAC_NAME_SIZE];

/* `name` is all zeros, and the text fits. */
static inline void set_name(tac_name name, const char *text)
{
    memcpy(name, text, strlen(text) + 1);
}

/* A saved world has the geometry's source after this. */
typedef struct tac_geometry_state {
    uint64_t hash;
} tac_geometry_state;

typedef struct tac_geometry_name_state {
    tac_name name;
    uint64_t geometry; /* its hash */
} tac_geometry_name_state;

typedef struct tac_surface {
    tac_fixed density, friction, restitution, rolling_resistance;
    tac_vec3 velocity;
    uint32_t friction_combine, restitution_combine;
} tac_surface;

/* Materials, channels and profiles are numbered in the order defined, and last as long as their world. */
typedef struct tac_material_state {
    uint64_t number; /* from 1 */
    tac_name name;
    tac_surface surface;
} tac_material_state;

enum { TAC_MOST_CHANNELS = 32 };

typedef struct tac_channel_state {
    uint32_t number; /* its bit; the built-in channels come first */
    uint32_t response;
    tac_name name;
} tac_channel_state;

/* As stated. Towards a channel that is not `named`, that channel's own response may weaken them. */
typedef struct tac_responses {
    uint32_t channel;                /* its own, by number */
    uint32_t notices, blocks, named; /* sets of channels */
} tac_responses;

typedef struct tac_profile_state {
    uint64_t number; /* from 1 */
    tac_name name;
    tac_responses responses;
} tac_profile_state;

/* What a command has set, in place of what a body would have by itself. */
typedef enum tac_stated_part {
    TAC_STATED_MASS = 1,
    TAC_STATED_CENTRE = 2,
    TAC_STAYS_AWAKE = 4
} tac_stated_part;

#define TAC_DOORWAY_SPEED TAC_WHOLE(2)

typedef struct tac_body_state {
    tac_id id;
    tac_vec3 centre; /* of mass, in the world; the origin unless dynamic */
    tac_quat rotation;
    tac_vec3 velocity, angular_velocity;
    tac_vec3 local_centre; /* the centre of mass in the body */
    tac_fixed mass, gravity_scale, linear_damping, angular_damping;
    uint32_t type, shape_count;
    uint32_t asleep, still_ticks;
    uint32_t sleep_events, reported_asleep;
    tac_id space;   /* the host of the one that it is in; its velocities are then against that host */
    tac_id doorway; /* the host of the space in one of whose portals it stands */
    uint32_t revision;
    uint8_t locks;  /* the world's axes that it may not move along, and above them those not to turn about */
    uint8_t stated; /* as tac_stated_part */
    uint8_t has_legs;
    uint8_t doorway_speed; /* of that host where the body is, rounded up, in units of TAC_DOORWAY_SPEED */
    tac_text name;
} tac_body_state;

typedef struct tac_shape_state {
    tac_id body;
    uint32_t index, type;
    /* Every solid is a box grown by a radius: a sphere's box is a point, a capsule's a segment along Y.
     * A cylinder has only the box around it, and a geometry has neither. */
    tac_vec3 half_extents;
    tac_fixed radius;
    tac_vec3 position;
    tac_quat rotation;
    uint64_t geometry;   /* its hash, or 0 */
    tac_surface surface; /* its material's, with what the shape states in place */
    tac_responses responses;
    uint32_t trigger, events, use;
    uint32_t stated;   /* the parts of `surface` that the shape states, as tac_surface_part */
    uint32_t material; /* a number, or 0 */
    uint32_t material_count;
    uint8_t materials[TAC_MAX_SHAPE_MATERIALS]; /* a number for each material index of its geometry */
} tac_shape_state;

typedef struct tac_datum_state {
    tac_id owner;
    uint64_t type;
    tac_fixed number; /* 0 or 1 for a boolean */
    tac_text key, text;
} tac_datum_state;

/* Orders contacts. Body A has the lower id. */
typedef struct tac_pair_key {
    tac_id body_a, body_b;
    uint32_t shape_a, shape_b; /* indices in the bodies */
} tac_pair_key;

/* Fraction bits of the solver's 32-bit formats. */
enum {
    TAC_SPEED_BITS = 20,  /* speeds and impulses, to ±2,048 m/s */
    TAC_LENGTH_BITS = 24, /* lengths, directions and arms, to ±128 */
    TAC_UNIT_BITS = 30    /* shares, gains and quaternions, to ±2 */
};

/* From one of those formats to Q32.32. */
static inline tac_fixed widened(int32_t value, int bits)
{
    return value * (INT64_C(1) << (32 - bits));
}

static inline tac_vec3 widened_vector(const int32_t parts[3], int bits)
{
    return (tac_vec3){widened(parts[0], bits), widened(parts[1], bits), widened(parts[2], bits)};
}

enum { TAC_MAX_POINTS = 4 };

/* A mesh or height field can touch a shape in several patches, each with its own normal. */
enum { TAC_MAX_PATCHES = 6 };

/* An anchor runs from a body's centre of mass to its surface, in world axes and in units of the body's
 * reach. A body that is not dynamic borrows its partner's. An impulse is the change that it makes to the
 * pair's closing speed in one substep. */
typedef struct tac_contact_point {
    int32_t anchor_a[3], anchor_b[3];
    int32_t gap; /* when the manifold was built; below 0 is overlap */
    int32_t impulse;
} tac_contact_point;

/* The solver loads `normal`, `centre_a` and each point as the start of eight consecutive numbers. */
typedef struct tac_contact_state {
    tac_pair_key key;
    uint32_t patch;        /* its place among the pair's */
    uint32_t material;     /* of the triangles that it lies on */
    tac_vec3 built_offset; /* from centre A to centre B, when the manifold was built */
    int32_t built_rotation_a[4], built_rotation_b[4];
    int32_t normal[3];        /* from A to B, held still in the world */
    int32_t slide_impulse[3]; /* in the world */
    int32_t twist_impulse;
    int32_t twist_lever;              /* the patch's radius over the smaller reach */
    int32_t centre_a[3], centre_b[3]; /* the anchors at which friction acts */
    int32_t point_count;              /* 0: the pair does not touch, and has no state */
    int32_t roll_impulse[3];          /* in the world */
    tac_contact_point points[TAC_MAX_POINTS];
} tac_contact_state;

typedef enum tac_meeting_type { TAC_MEETING_OVERLAP = 1, TAC_MEETING_TOUCH = 2 } tac_meeting_type;

/* Something that an event has said to have begun: body B is in a trigger of body A, or two shapes touch. */
typedef struct tac_meeting_state {
    tac_pair_key key; /* an overlap has shapes 0, and its bodies in either order of id */
    uint32_t type;
    uint32_t ended;                   /* by a despawn, which the next step reports */
    tac_vec3 point, normal;           /* of a touch, when it was last awake */
    tac_fixed hit_speed, hit_impulse; /* of a blow that has not run its course; else 0 */
    tac_text name_a, name_b;          /* once it has ended */
} tac_meeting_state;

/* The inside of a world. Each object is its state followed by what is derived from it. Derived data is
 * either an exact function of the state, or a cache that can only change how fast a result is found. */
#pragma once

#include <tactus/internal/world.h>

#include "base/chain.h"
#include "base/scratch.h"
#include "base/try.h"
#include "collision/broad/pair_set.h"
#include "collision/broad/tree.h"
#include "collision/filter.h"
#include "events/records.h"
#include "geometry/mass.h"
#include "joints/records.h"
#include "media/records.h"
#include "state/kinds.h"

typedef struct tac_body {
    tac_body_state state;
    uint64_t hash;
    tac_inertia inertia;       /* only the reach, unless dynamic */
    tac_vec3 inverse_gyration; /* 1/100 to 12,800 per metre */
    tac_fixed inverse_reach;
    int64_t quickening; /* how much the square of a still body's speed rose in this step, in m²/s² */
    uint32_t first_shape;
    uint32_t awake_index; /* in `awake`, or TAC_NONE */
    uint32_t first_meeting, first_joint;
    uint32_t changed_index; /* in `changed`, or TAC_NONE */
} tac_body;

/* A shape as it stands in the world. What the collision stages read comes first. */
typedef struct tac_collider {
    tac_bounds swept;         /* holds it for the coming tick; contacts exist only where these overlap */
    tac_fixed odometer, stir; /* caches; see clearance.h */
    tac_bounds fat;           /* holds `swept` with room to move; a cache */
    tac_solid solid;
    tac_pose pose;
    tac_vec3 travel;      /* of its body's centre in the coming tick, at its present velocity */
    tac_fixed swing;      /* the most that spin adds to that for any point of its surface */
    tac_vec3 offset;      /* from the body's centre to the solid's, in the body */
    tac_fixed core_reach; /* from the body's centre */
    tac_fixed slop;
    tac_fixed plain_friction;  /* its friction if that is all there is to its surface, and otherwise -1 */
    tac_fixed inner_radius;    /* of the largest ball about its centre; 0 for planes and meshes */
    tac_fixed outer_radius;    /* of a ball about its centre that holds it, if it is convex */
    uint32_t body, next_shape; /* slots */
    uint32_t first_pair;
    uint32_t leaf;
    uint32_t sensor_leaf; /* or TAC_NONE */
    uint32_t moved_index; /* in `moved`, or TAC_NONE */
    tac_body_type body_type;
    bool turned;             /* in its body */
    bool aligned;            /* its axes are the world's, as those of most floors and walls are */
    tac_filter filter;       /* in the simulation: a trigger blocks nothing */
    tac_filter query_filter; /* all 0 if queries pass it by */
    tac_shape_state state;
} tac_collider;

/* What the solver needs of a contact beyond its state: two runs of eight numbers. */
typedef struct tac_contact_terms {
    int32_t drift;   /* the parting speed that comes of the two being in different spaces */
    int32_t borne;   /* left by the solver: the tick's whole normal impulse over the reduced mass, Q11.20 */
    int32_t share_b; /* of an impulse, mA / (mA + mB); A takes the rest */
    int32_t friction, restitution;
    int32_t twist_scale_a, twist_scale_b; /* the smaller reach over each body's own */
    int32_t grounded;                     /* -1 if one body is not dynamic, else 0 */
    int32_t gaps[TAC_MAX_POINTS];         /* of the points, as the bodies stand now */
    int32_t surface_velocity[3];          /* A's less B's */
    int32_t rolling_resistance;
} tac_contact_terms;

/* One patch of a pair that touches. Slots are handed out as threads ask, so their order means nothing. */
typedef struct tac_manifold {
    uint32_t next_patch; /* a slot, or TAC_NONE */
    bool has_terms;      /* the part of `terms` that follows from the masses is filled in */
    uint64_t hash;
    tac_contact_state contact; /* with no points while the slot is vacant */
    tac_contact_terms terms;
    uint32_t ground; /* the slot of the body that is not dynamic, if there is one */
} tac_manifold;

/* Two shapes whose fat bounds have overlapped, one of them on a dynamic body. Most never touch. */
typedef struct tac_pair {
    uint32_t shapes[2];            /* slots; the first is TAC_NONE while the pair's own is vacant */
    uint32_t next[2], previous[2]; /* in each shape's list of pairs */
    uint32_t first_patch;          /* in `manifolds`, or TAC_NONE */
    bool listed;                   /* in `active` or `waiting` */
} tac_pair;

/* A pair with an awake body. Holds what the stages scan, so that they seldom visit the pair itself. */
typedef struct tac_active_pair {
    tac_pair_key key;
    tac_fixed clear_until;                            /* a cache; see clearance.h */
    uint32_t pair, first_patch, shapes[2], bodies[2]; /* slots */
    uint8_t patch_count, point_count;                 /* patches that touch, and the points of the first */
    bool grounded;                                    /* one body is not dynamic */
    bool rebuilt;                                     /* in this tick */
    bool searched; /* by the narrow phase in this tick, whatever it found */
    bool wakes;    /* it touches, and a dynamic body of it was asleep */
    bool at_risk;  /* its contacts may not be enough to keep the dynamic body out */
    bool apart;    /* even its fat bounds: it can be forgotten */
} tac_active_pair;

/* A geometry, with how many shapes and names of this world use it. The world holds one reference. */
typedef struct tac_held_geometry {
    tac_geometry_state state;
    const tac_geometry *geometry;
    uint64_t users;
} tac_held_geometry;

/* What fields, wheels and legs do to a body through one tick. */
typedef struct tac_push {
    tac_vec3 acceleration;
    tac_vec3 moment;    /* torque over mass, in the world */
    tac_fixed drags[2]; /* per second, against its velocity and its spin */
    bool supports;      /* the body may rest on it, as on a contact */
    bool keeps_awake;
    bool overloaded; /* a vehicle of `hard_mass_ratio` times its mass stands on it */
} tac_push;

/* X(member): the arrays that a copy of a world takes along. It takes what has changed of the first, the
 * second if an object has come or gone, and the third whole. */
#define TAC_STAMPED_ARRAYS(X) \
    X(bodies)                 \
    X(shapes)                 \
    X(pairs)                  \
    X(manifolds)              \
    X(joints)                 \
    X(static_tree.nodes)      \
    X(moving_tree.nodes)      \
    X(sensor_tree.nodes)      \
    X(known_pairs.table)

#define TAC_DIRECTORIES(X) X(by_id) X(by_name) X(joints_by_id) X(joints_by_name)

#define TAC_PLAIN_ARRAYS(X) \
    X(geometries)           \
    X(geometry_names)       \
    X(materials)            \
    X(channels)             \
    X(profiles)             \
    X(vacant_bodies)        \
    X(passengers)           \
    X(awake)                \
    X(vacant_shapes)        \
    X(moved)                \
    X(static_tree.vacant)   \
    X(moving_tree.vacant)   \
    X(vacant_pairs)         \
    X(vacant_manifolds)     \
    X(active)               \
    X(vacant_joints)        \
    X(active_joints)        \
    X(meetings)             \
    X(vacant_meetings)      \
    X(ended_meetings)       \
    X(changed)              \
    X(sensor_tree.vacant)   \
    X(waiting)              \
    X(data)                 \
    X(text)

#define TAC_WORLD_ARRAYS(X) TAC_STAMPED_ARRAYS(X) TAC_DIRECTORIES(X) TAC_PLAIN_ARRAYS(X)

typedef TAC_ARRAY(char) tac_bytes;

/* Counted in objects of its kind. */
typedef TAC_ARRAY(char) tac_rows;

struct tac_world {
    tac_world_state state;
    uint64_t hash_sum; /* of every object, modulo 2^64 */

    TAC_ARRAY(tac_held_geometry) geometries;           /* sorted by hash */
    TAC_ARRAY(tac_geometry_name_state) geometry_names; /* sorted by name */
    /* These get all their room at once, so that a name that has been handed out stays where it is. */
    TAC_ARRAY(tac_material_state) materials;
    TAC_ARRAY(tac_channel_state) channels;
    TAC_ARRAY(tac_profile_state) profiles;

    TAC_STAMPED_ARRAY(tac_body) bodies;
    tac_slots vacant_bodies;
    tac_slots by_id, by_name; /* sorted */
    uint64_t directory_stamp; /* of the last change to those, or to the joints' */
    tac_slots passengers;     /* the bodies that are in a space, in no order; has room for every body */
    tac_slots awake;          /* in no order; has room for every body */

    TAC_STAMPED_ARRAY(tac_collider) shapes;
    tac_slots vacant_shapes;
    tac_slots moved; /* shapes with new fat bounds; has room for every shape */
    tac_tree static_tree, moving_tree;

    TAC_STAMPED_ARRAY(tac_pair) pairs;
    tac_slots vacant_pairs;
    TAC_STAMPED_ARRAY(tac_manifold) manifolds; /* has room for `most_patches` */
    tac_slots vacant_manifolds;
    uint64_t most_patches; /* that the pairs could have */
    tac_pair_set known_pairs;
    TAC_ARRAY(tac_active_pair) active; /* sorted by key; has room for every pair */
    tac_slots waiting;                 /* to join `active`; has room for every pair */
    bool lists_are_stale;              /* they may hold pairs that have gone or fallen asleep */

    TAC_STAMPED_ARRAY(tac_joint) joints;
    tac_slots vacant_joints;
    tac_slots joints_by_id, joints_by_name; /* sorted */
    tac_slots active_joints;                /* those of awake dynamic bodies, by id; has room for all */
    uint32_t breakable_joints;
    bool joints_are_stale; /* that list must be made again */

    TAC_ARRAY(tac_meeting) meetings;
    tac_slots vacant_meetings, ended_meetings; /* each has room for every meeting */
    tac_slots changed; /* bodies to look at for overlaps, awake or not; has room for every body */
    tac_tree sensor_tree;
    tac_watch_counts watched;

    tac_rows rows[TAC_ROW_KINDS];
    TAC_ARRAY(tac_datum_state) data; /* sorted by owner and key */
    tac_bytes text;
    TAC_ARRAY(tac_store) stores; /* one for each row of a medium */

    /* The rest belongs to this instance and is not copied. */
    tac_host host;
    const struct tac_kernel *kernel;
    struct tac_family *family; /* see changes.h */
    uint64_t now, next_stamp;  /* the stamps of this change, and of the next */
    uint32_t parted_pairs;     /* about how many in `active` could be forgotten */
    TAC_ARRAY(tac_kept_event) events;
    TAC_ARRAY(tac_start) starts; /* for each awake body, if a meeting is watched for or a body can break */
    TAC_ARRAY(tac_push) pushes;  /* for each awake body, if anything may push in this tick */
    TAC_ARRAY(tac_departure) departures; /* for each slot of a body, if there are media */
    uint64_t departure_round;
    TAC_ARRAY(uint64_t) new_pairs;
    tac_bytes old_text;
    tac_scratch scratch; /* one stage's or one command's working memory */
    tac_world *spare;    /* for trying batches on; NULL until one needs it */
};

/* Runs a job through the host's parallel_for, if it has one and the job is worth it. */
static inline void run_parallel(const tac_world *world, tac_task *task, void *job, uint32_t count,
                                uint32_t grain)
{
    if (world->host.parallel_for && count > grain)
        world->host.parallel_for(world->host.parallel_context, task, job, count, grain);
    else if (count > 0)
        task(job, 0, count);
}

static inline bool is_dynamic(const tac_body *body)
{
    return body->state.type == TAC_DYNAMIC;
}

static inline uint32_t joint_count(const tac_world *world)
{
    return world->joints_by_id.count;
}

static inline uint32_t substep_rate(const tac_world *world)
{
    return world->state.tick_rate * world->state.substeps;
}

#define TAC_EACH_SHAPE(slot, world, body)                         \
    for (uint32_t slot = (body)->first_shape; (slot) != TAC_NONE; \
         (slot) = (world)->shapes.items[slot].next_shape)

#define TAC_EACH_PAIR(slot, world, shape)                                             \
    for (uint32_t slot = (world)->shapes.items[shape].first_pair; (slot) != TAC_NONE; \
         (slot) = (world)->pairs.items[slot].next[(world)->pairs.items[slot].shapes[1] == (shape)])

#define TAC_EACH_PATCH(slot, world, first) \
    for (uint32_t slot = (first); (slot) != TAC_NONE; (slot) = (world)->manifolds.items[slot].next_patch)

#include "collision/broad/colliders.h"

#include "collision/broad/pairs.h"
#include "collision/contacts/clearance.h"
#include "collision/contacts/surface.h"
#include "state/changes.h"
#include "state/channels.h"
#include "state/checksum.h"
#include "state/geometries.h"

/* Slop is a sixteenth of a shape's size, between these. */
#define LEAST_SLOP TAC_FRACTION(1, 2000)
#define MOST_SLOP TAC_FRACTION(1, 200)

/* A moving shape's fat bounds have this much room all round, and ahead of it. */
enum { ROOM_IN_SLOPS = 12, ROOM_IN_TICKS = 4 };

/* A bullet's would otherwise pair it with everything for tens of metres. */
#define MOST_ROOM_AHEAD TAC_ONE

/* Fat bounds are made again once they have about this many times the room that they would be given. */
enum { TOO_ROOMY = 3 };

enum { GRAIN = 256 };

/* How many bodies ahead memory is asked for. */
enum { AHEAD = 3 };

tac_tick_scale tac_tick_scale_of(const tac_world *world)
{
    tac_fixed duration = TAC_ONE / world->state.tick_rate;
    return (tac_tick_scale){duration, mul(mul(rough_length(world->state.gravity), duration), duration)};
}

static tac_tree *tree_of(tac_world *world, const tac_collider *collider)
{
    return collider->body_type == TAC_STATIC ? &world->static_tree : &world->moving_tree;
}

/* A plane has no bounds, but a level or upright one that stays has one side. */
static tac_bounds bounds_of_plane(const tac_collider *plane, tac_fixed padding)
{
    tac_vec3 low = all_axes(-TAC_HUGE);
    tac_vec3 high = all_axes(TAC_HUGE);
    tac_vec3 normal = plane->pose.axes.axis[1];
    for (int axis = 0; axis < 3 && plane->body_type == TAC_STATIC; axis++) {
        if (part(normal, (axis + 1) % 3) != 0 || part(normal, (axis + 2) % 3) != 0)
            continue;
        tac_fixed side = part(plane->pose.position, axis) + with_sign_of(padding, part(normal, axis));
        *part_of(part(normal, axis) > 0 ? &high : &low, axis) = side;
    }
    return bounds_between(low, high);
}

static tac_vec3 at_least_zero(tac_vec3 a)
{
    return (tac_vec3){most(a.x, 0), most(a.y, 0), most(a.z, 0)};
}

/* Works out where the shape stands and what it may sweep in the coming tick. */
static void pose_collider(tac_collider *collider, const tac_body_state *body, tac_tick_scale tick)
{
    tac_vec3 offset = collider->offset;
    tac_quat rotation = collider->turned ? compose(body->rotation, collider->state.rotation) : body->rotation;
    tac_pose pose = {is_zero(offset) ? body->centre : add(body->centre, rotate(body->rotation, offset)),
                     tac_axes_of(rotation)};
    note_move(collider, &pose);
    collider->pose = pose;
    collider->aligned = is_unturned(rotation);

    tac_fixed turn = least(mul(rough_length(body->angular_velocity), tick.duration), 2 * TAC_ONE);
    collider->travel = scale(body->velocity, tick.duration);
    collider->swing = mul(turn, collider->core_reach);
    collider->stir = stir_of(collider);

    /* Each of a pair brings half of the margin. */
    tac_fixed padding = collider->swing + (TAC_MARGIN_IN_SLOPS * collider->slop + tick.fall) / 2 + 1 +
                        doorway_travel(body, tick);
    if (collider->solid.type == TAC_PLANE) {
        collider->swept = bounds_of_plane(collider, padding);
        return;
    }
    tac_vec3 extents = add(turned_extents(&collider->solid, &collider->pose.axes), all_axes(padding));
    tac_vec3 centre = collider->pose.position;
    collider->swept = bounds_between(subtract(centre, add(extents, at_least_zero(negate(collider->travel)))),
                                     add(centre, add(extents, at_least_zero(collider->travel))));
}

/* Room all round and ahead, on the grid. A shape that stays needs none. */
static int64_t room_around(const tac_collider *collider)
{
    return collider->body_type == TAC_STATIC ? 0 : ROOM_IN_SLOPS * collider->slop >> TAC_GRID_SHIFT;
}

static int64_t room_ahead(tac_fixed travel)
{
    return within(ROOM_IN_TICKS * travel, MOST_ROOM_AHEAD) >> TAC_GRID_SHIFT;
}

static void fatten(tac_world *world, uint32_t slot)
{
    tac_collider *collider = &world->shapes.items[slot];
    TAC_STAMP(world->shapes, slot);
    int64_t room = room_around(collider);
    for (int axis = 0; axis < 3; axis++) {
        int64_t ahead = room_ahead(part(collider->travel, axis));
        collider->fat.low[axis] =
            (int32_t)most(collider->swept.low[axis] - room + least(ahead, 0), -INT32_MAX);
        collider->fat.high[axis] =
            (int32_t)least(collider->swept.high[axis] + room + most(ahead, 0), INT32_MAX);
    }
    if (collider->moved_index == TAC_NONE) {
        collider->moved_index = world->moved.count;
        TAC_PUSH(world->moved, slot);
    }
}

static inline bool needs_new_leaf(const tac_collider *collider)
{
    int64_t spare = 0, signs = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t under = (int64_t)collider->swept.low[axis] - collider->fat.low[axis];
        int64_t over = (int64_t)collider->fat.high[axis] - collider->swept.high[axis];
        spare += under + over;
        signs |= under | over;
    }
    return signs < 0 ||
           spare > TOO_ROOMY * (6 * room_around(collider) + room_ahead(largest_part(collider->travel)));
}

/* Returns whether any of the body's shapes needs a new leaf. */
static bool pose_colliders(tac_world *world, const tac_body *body, tac_tick_scale tick)
{
    bool outgrown = false;
    TAC_EACH_SHAPE (slot, world, body) {
        pose_collider(&world->shapes.items[slot], &body->state, tick);
        outgrown |= needs_new_leaf(&world->shapes.items[slot]);
    }
    return outgrown;
}

static void renew_leaves(tac_world *world, const tac_body *body)
{
    TAC_EACH_SHAPE (slot, world, body) {
        tac_collider *collider = &world->shapes.items[slot];
        if (needs_new_leaf(collider)) {
            fatten(world, slot);
            collider->leaf = tac_tree_move(tree_of(world, collider), collider->leaf, collider->fat);
        }
    }
}

void tac_place_colliders(tac_world *world, const tac_body *body)
{
    stamp_body(world, (uint32_t)(body - world->bodies.items));
    if (pose_colliders(world, body, tac_tick_scale_of(world)))
        renew_leaves(world, body);
}

typedef struct placing_job {
    tac_world *world;
    bool *outgrown; /* for each awake body */
} placing_job;

static void pose_range(void *context, uint32_t begin, uint32_t end)
{
    const placing_job *job = context;
    tac_world *world = job->world;
    tac_tick_scale tick = tac_tick_scale_of(world);
    const uint32_t *awake = world->awake.items;
    for (uint32_t i = begin; i < end; i++) {
        if (i + 2 * AHEAD < end) {
            prefetch(&world->bodies.items[awake[i + 2 * AHEAD]], sizeof(tac_body));
            uint32_t shape = world->bodies.items[awake[i + AHEAD]].first_shape;
            if (shape != TAC_NONE)
                prefetch(&world->shapes.items[shape], offsetof(tac_collider, state));
        }
        job->outgrown[i] = pose_colliders(world, &world->bodies.items[awake[i]], tick);
    }
}

uint64_t tac_placing_scratch_size(uint64_t bodies)
{
    return bodies * sizeof(bool);
}

void tac_place_awake_colliders(tac_world *world)
{
    tac_carver carver = carver_of(&world->scratch);
    placing_job job = {world, carve(&carver, world->awake.count, sizeof(bool))};
    run_parallel(world, pose_range, &job, world->awake.count, GRAIN);
    for (uint32_t i = 0; i < world->awake.count; i++)
        if (job.outgrown[i])
            renew_leaves(world, &world->bodies.items[world->awake.items[i]]);
}

bool tac_reserve_colliders(tac_world *world, uint32_t more)
{
    const tac_host *host = &world->host;
    return TAC_RESERVE_POOL(host, world->shapes, world->vacant_shapes, more) &&
           TAC_RESERVE(host, world->moved, (uint64_t)world->shapes.count + more) &&
           tac_tree_reserve(&world->static_tree, host, more) &&
           tac_tree_reserve(&world->moving_tree, host, more);
}

static void set_filters(const tac_world *world, tac_collider *collider)
{
    tac_filter filter = tac_filter_of(world, &collider->state.responses);
    if (collider->state.trigger)
        filter.blocks = 0;
    collider->filter = collider->state.use == TAC_USE_QUERIES ? (tac_filter){0} : filter;
    collider->query_filter = collider->state.use == TAC_USE_SIMULATION ? (tac_filter){0} : filter;
}

void tac_refilter_colliders(tac_world *world)
{
    tac_forget_stamps(world);
    for (uint32_t i = 0; i < world->by_id.count; i++)
        TAC_EACH_SHAPE (slot, world, &world->bodies.items[world->by_id.items[i]])
            set_filters(world, &world->shapes.items[slot]);
}

void tac_add_collider(tac_world *world, uint32_t body, const tac_part *shape)
{
    tac_body *owner = &world->bodies.items[body];
    tac_solid solid = solid_of_part(shape);
    bool plane = solid.type == TAC_PLANE;
    tac_fixed size = plane ? TAC_ONE : length(solid.core) + solid.radius;
    uint32_t slot = TAC_TAKE_SLOT(world->shapes, world->vacant_shapes);
    tac_collider *collider = &world->shapes.items[slot];
    *collider =
        (tac_collider){.solid = solid,
                       .offset = subtract(centre_of_part(shape), owner->state.local_centre),
                       .core_reach = plane ? TAC_ONE : tac_core_reach(shape, owner->state.local_centre),
                       .slop = most(LEAST_SLOP, least(size / 16, MOST_SLOP)),
                       .plain_friction = tac_plain_friction(&shape->state),
                       .inner_radius = tac_inner_radius(&solid),
                       .outer_radius = outer_radius_of(&solid),
                       .body = body,
                       .next_shape = owner->first_shape,
                       .first_pair = TAC_NONE,
                       .moved_index = TAC_NONE,
                       .body_type = (tac_body_type)owner->state.type,
                       .turned = !is_unturned(shape->state.rotation),
                       .state = shape->state};
    set_filters(world, collider);
    tac_use_geometry(world, shape->geometry);
    owner->first_shape = slot;
    pose_collider(collider, &owner->state, tac_tick_scale_of(world));
    fatten(world, slot);
    collider->leaf = tac_tree_insert(tree_of(world, collider), collider->fat, slot);
    world->hash_sum += tac_hash_object(world, TAC_KIND_SHAPE, &shape->state);
}

void tac_remove_colliders(tac_world *world, tac_body *body)
{
    TAC_EACH_SHAPE (slot, world, body) {
        tac_collider *collider = &world->shapes.items[slot];
        while (collider->first_pair != TAC_NONE)
            tac_remove_pair(world, collider->first_pair);
        tac_tree_remove(tree_of(world, collider), collider->leaf);
        if (collider->moved_index != TAC_NONE) {
            uint32_t last = world->moved.items[--world->moved.count];
            world->moved.items[collider->moved_index] = last;
            TAC_STAMP(world->shapes, last);
            world->shapes.items[last].moved_index = collider->moved_index;
        }
        world->hash_sum -= tac_hash_object(world, TAC_KIND_SHAPE, &collider->state);
        tac_drop_geometry(world, collider->solid.geometry);
        TAC_PUSH(world->vacant_shapes, slot);
    }
    body->first_shape = TAC_NONE;
}

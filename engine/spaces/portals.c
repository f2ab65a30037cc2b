/* Bodies that are joined cross together, when the heaviest of them does. While any of them stands in a
 * portal, all of them meet both sides. */
#include "spaces/portals.h"

#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "joints/store.h"
#include "state/directory.h"

/* How a body stands to the portals that it may use. */
typedef struct passage {
    tac_id doorway;
    bool is_through; /* its centre is on the side that is not its own */
} passage;

/* A portal as it stands in the world. */
static tac_pose pose_of(const tac_world *world, const tac_portal_state *portal)
{
    return (tac_pose){tac_point_from_space(world, portal->host, portal->position),
                      tac_axes_of(compose(tac_space_rotation(world, portal->host), portal->rotation))};
}

static passage passage_at(const tac_world *world, const tac_body *body, const tac_portal_state *portal,
                          const tac_pose *pose)
{
    const tac_body_state *state = &body->state;
    bool inside = state->space == portal->host;
    if (!inside && (state->space != TAC_NO_ID || state->id == portal->host))
        return (passage){0};
    tac_vec3 place = into_frame(&pose->axes, subtract(state->centre, pose->position));
    if (magnitude(place.z) > body->inertia.reach + 4 * TAC_MAX_SPEED / world->state.tick_rate)
        return (passage){0};
    tac_vec3 velocity =
        inside ? state->velocity
               : subtract(state->velocity, tac_frame_velocity(world, portal->host, state->centre));
    tac_vec3 travel = into_frame(&pose->axes, scale(velocity, TAC_ONE / world->state.tick_rate));
    if (magnitude(place.z) > body->inertia.reach + magnitude(travel.z))
        return (passage){0};
    /* A body that has flown right through in one tick is judged by where it met the portal. */
    if (magnitude(place.z) > body->inertia.reach)
        place =
            add_scaled(place, (tac_vec3){travel.x, travel.y, 0}, -within(divide(place.z, travel.z), TAC_ONE));
    if (magnitude(place.x) > portal->half_size[0] || magnitude(place.y) > portal->half_size[1])
        return (passage){0};
    /* The margin keeps a body that rests on the threshold from crossing back and forth. */
    return (passage){portal->host, (inside ? place.z : -place.z) > body->inertia.reach / 16};
}

typedef struct crossing {
    tac_world *world;
    tac_pose *poses;    /* of the portals */
    uint32_t *assembly; /* slots */
    uint32_t count;
    bool *seen; /* by place in `awake` */
} crossing;

static void carve_crossing(crossing *job, tac_carver *carver, const tac_world *world)
{
    job->poses = carve(carver, row_count(world, TAC_KIND_PORTAL), sizeof *job->poses);
    job->assembly = carve(carver, world->by_id.count, sizeof *job->assembly);
    job->seen = carve(carver, world->by_id.count, sizeof *job->seen);
}

uint64_t tac_portals_scratch_size(const tac_world *world)
{
    crossing job;
    tac_carver carver = {0};
    carve_crossing(&job, &carver, world);
    return carver.used;
}

static passage passage_of(const crossing *job, const tac_body *body)
{
    passage found = {0};
    for (uint32_t i = 0; i < row_count(job->world, TAC_KIND_PORTAL) && !found.is_through; i++) {
        passage here =
            passage_at(job->world, body, tac_row_at(job->world, TAC_KIND_PORTAL, i), &job->poses[i]);
        if (here.is_through || found.doorway == TAC_NO_ID)
            found = here;
    }
    return found;
}

/* Lists the dynamic bodies that are joined to one. Returns false if they are tied down, or one is a host. */
static bool gather_assembly(crossing *job, uint32_t first)
{
    const tac_world *world = job->world;
    bool is_free = true;
    job->assembly[0] = first;
    job->count = 1;
    job->seen[world->bodies.items[first].awake_index] = true;
    for (uint32_t i = 0; i < job->count; i++) {
        uint32_t slot = job->assembly[i];
        is_free &= !tac_row_of(world, TAC_KIND_SPACE, world->bodies.items[slot].state.id);
        TAC_EACH_JOINT (each, world, slot) {
            const tac_joint *joint = &world->joints.items[each];
            const tac_body *other = end_of(world, joint, joint->bodies[0] == slot);
            if (!is_dynamic_end(other)) {
                is_free &= !other && joint->state.type == TAC_JOINT_TARGET;
            } else if (!job->seen[other->awake_index]) {
                job->seen[other->awake_index] = true;
                job->assembly[job->count++] = partner_of(joint, slot);
            }
        }
    }
    return is_free;
}

static void report_crossing(tac_world *world, const tac_body_state *body, tac_id host)
{
    const tac_kept_event event = {.type = body->space == host ? TAC_EVENT_SPACE_EXIT : TAC_EVENT_SPACE_ENTER,
                                  .key = {body->id, host, 0, 0},
                                  .name_a = body->name,
                                  .name_b = living_body(world, host)->state.name};
    TAC_PUSH(world->events, event);
}

static void pass(tac_world *world, uint32_t slot, passage way)
{
    tac_body_state *body = &world->bodies.items[slot].state;
    if (way.doorway == TAC_NO_ID && body->doorway == TAC_NO_ID)
        return;
    if (way.is_through) {
        report_crossing(world, body, way.doorway);
        tac_change_space(world, slot, body->space == TAC_NO_ID ? way.doorway : TAC_NO_ID);
    }
    tac_fixed speed = rough_length(tac_frame_velocity(world, way.doorway, body->centre));
    body->doorway = way.doorway;
    body->doorway_speed = (uint8_t)least((speed + TAC_DOORWAY_SPEED - 1) / TAC_DOORWAY_SPEED, UINT8_MAX);
    tac_refresh_body(world, slot);
}

static bool outweighs(const tac_body_state *a, const tac_body_state *b)
{
    return a->mass != b->mass ? a->mass > b->mass : a->id < b->id;
}

static void pass_assembly(crossing *job, uint32_t first)
{
    tac_body *bodies = job->world->bodies.items;
    bool is_free = gather_assembly(job, first);
    const tac_body *leader = &bodies[first];
    passage led = {0};
    tac_id doorway = TAC_NO_ID;
    for (uint32_t i = 0; i < job->count; i++) {
        const tac_body *body = &bodies[job->assembly[i]];
        passage own = passage_of(job, body);
        doorway = own.doorway > doorway ? own.doorway : doorway;
        if (i == 0 || outweighs(&body->state, &leader->state)) {
            leader = body;
            led = own;
        }
    }
    for (uint32_t i = 0; i < job->count; i++)
        pass(job->world, job->assembly[i], is_free && led.is_through ? led : (passage){doorway, false});
}

typedef struct sleeper_search {
    tac_world *world;
    const tac_portal_state *portal;
    const tac_pose *pose;
    tac_bounds bounds;
} sleeper_search;

static void wake_if_in_portal(void *context, uint32_t shape)
{
    const sleeper_search *search = context;
    const tac_collider *collider = &search->world->shapes.items[shape];
    const tac_body *body = &search->world->bodies.items[collider->body];
    if (is_dynamic(body) && body->state.asleep && bounds_overlap(&collider->swept, &search->bounds) &&
        (body->state.doorway == search->portal->host ||
         passage_at(search->world, body, search->portal, search->pose).doorway))
        tac_wake_island(search->world, collider->body);
}

/* A moving portal comes to bodies that sleep, and leaves those that have fallen asleep in it. */
static void wake_sleepers_at(tac_world *world, const tac_portal_state *portal, const tac_pose *pose)
{
    if (living_body(world, portal->host)->state.asleep)
        return;
    tac_fixed travel =
        rough_length(tac_frame_velocity(world, portal->host, pose->position)) / world->state.tick_rate;
    const tac_solid opening = {.core = {portal->half_size[0], portal->half_size[1], 0}, .radius = 2 * travel};
    tac_vec3 extents = turned_extents(&opening, &pose->axes);
    const tac_bounds bounds = bounds_between(subtract(pose->position, extents), add(pose->position, extents));
    tac_tree_query(&world->moving_tree, &bounds, wake_if_in_portal,
                   &(sleeper_search){world, portal, pose, bounds});
}

void tac_cross_portals(tac_world *world)
{
    if (row_count(world, TAC_KIND_PORTAL) == 0)
        return;
    crossing job = {.world = world};
    tac_carver carver = carver_of(&world->scratch);
    carve_crossing(&job, &carver, world);
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_PORTAL); i++) {
        job.poses[i] = pose_of(world, tac_row_at(world, TAC_KIND_PORTAL, i));
        wake_sleepers_at(world, tac_row_at(world, TAC_KIND_PORTAL, i), &job.poses[i]);
    }
    memset(job.seen, 0, world->awake.count * sizeof *job.seen);
    for (uint32_t i = 0; i < world->awake.count; i++)
        if (!job.seen[i] && is_dynamic(&world->bodies.items[world->awake.items[i]]))
            pass_assembly(&job, world->awake.items[i]);
}

void tac_clear_doorways(tac_world *world, tac_id host)
{
    for (uint32_t i = 0; i < world->by_id.count; i++)
        if (world->bodies.items[world->by_id.items[i]].state.doorway == host) {
            tac_wake_around(world, world->by_id.items[i]);
            pass(world, world->by_id.items[i], (passage){0});
        }
}

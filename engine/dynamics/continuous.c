#include "dynamics/continuous.h"

#include <stdatomic.h>

#include "collision/broad/pairs.h"
#include "collision/contacts/touches.h"
#include "collision/kept_apart.h"
#include "collision/narrow/impact.h"
#include "dynamics/spin.h"

enum { GRAIN = 128 };

/* One body's flight against the obstacles of one tree. */
typedef struct sweep {
    const tac_world *world;
    const tac_flight *flights;
    const tac_collider *shape;
    tac_flying_solid flying;
    tac_bounds bounds;
    tac_fixed share;
    const tac_collider *obstacle; /* the first that it meets */
} sweep;

static const tac_flight *flight_of(const tac_world *world, const tac_flight *flights, uint32_t body)
{
    uint32_t index = world->bodies.items[body].awake_index;
    return index == TAC_NONE ? NULL : &flights[index];
}

static tac_fixed swing_of(const tac_collider *shape, tac_vec3 turn)
{
    return mul(least(rough_length(turn), 2 * TAC_ONE), shape->core_reach);
}

/* Contacts took care of the travel that was foreseen, as far as other moving bodies go. */
static inline bool may_pass_through(const tac_collider *shape, const tac_flight *flight, bool foreseen)
{
    tac_vec3 move = foreseen ? subtract(flight->move, shape->travel) : flight->move;
    return shape->filter.blocks != 0 &&
           (flight->at_risk || rough_length(move) + swing_of(shape, flight->turn) > shape->inner_radius / 2);
}

static tac_bounds bounds_of(const tac_collider *shape, const tac_flying_solid *flying)
{
    tac_vec3 extents =
        add(turned_extents(&shape->solid, &shape->pose.axes), all_axes(swing_of(shape, flying->turn)));
    tac_vec3 end = add(shape->pose.position, flying->move);
    tac_bounds first =
        bounds_between(subtract(shape->pose.position, extents), add(shape->pose.position, extents));
    tac_bounds last = bounds_between(subtract(end, extents), add(end, extents));
    return bounds_union(&first, &last);
}

/* Whether the balls that hold two flying solids ever meet. */
static bool come_near(const tac_flying_solid *a, const tac_flying_solid *b)
{
    tac_fixed reach = a->core_reach + a->solid->radius + b->core_reach + b->solid->radius;
    tac_vec3 start = subtract(b->centre, a->centre);
    tac_vec3 move = subtract(b->move, a->move);
    tac_fixed square = dot(move, move);
    tac_fixed share = square > 0 ? most(0, least(divide_wide(-wide_dot(start, move), square), TAC_ONE)) : 0;
    return a->solid->type == TAC_PLANE || is_shorter(add_scaled(start, move, share), reach);
}

static bool comes_before(const tac_collider *a, const tac_collider *b)
{
    return a->body == b->body ? a->state.index < b->state.index : a->state.body < b->state.body;
}

static void try_obstacle(void *context, uint32_t slot)
{
    sweep *run = context;
    const tac_collider *obstacle = &run->world->shapes.items[slot];
    if (!may_pair(run->shape, obstacle) || !bounds_overlap(&obstacle->swept, &run->bounds) ||
        are_kept_apart(run->world, run->shape, obstacle) ||
        run->world->bodies.items[run->shape->body].state.space !=
            run->world->bodies.items[obstacle->body].state.space)
        return;
    const tac_flight *flight = flight_of(run->world, run->flights, obstacle->body);
    tac_flying_solid other = {&obstacle->solid,
                              obstacle->pose,
                              flight ? flight->centre : run->world->bodies.items[obstacle->body].state.centre,
                              flight ? flight->move : TAC_ZERO,
                              flight ? flight->turn : TAC_ZERO,
                              obstacle->core_reach};
    if (!come_near(&other, &run->flying))
        return;

    tac_fixed depth = least(run->shape->inner_radius / 2, margin_between(run->shape, obstacle));
    tac_fixed share = tac_share_before_impact(&other, &run->flying, depth, run->shape->inner_radius);
    if (share < run->share ||
        (share == run->share && run->obstacle && comes_before(obstacle, run->obstacle))) {
        run->share = share;
        run->obstacle = obstacle;
    }
}

static void sweep_shapes(sweep *run, const tac_body *body, const tac_flight *flight, bool against_moving)
{
    const tac_world *world = run->world;
    run->share = TAC_ONE;
    run->obstacle = NULL;
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = run->shape = &world->shapes.items[slot];
        if (!flight->shortened && !may_pass_through(shape, flight, against_moving))
            continue;
        run->flying = (tac_flying_solid){&shape->solid,     shape->pose,       flight->centre,
                                         flight->safe_move, flight->safe_turn, shape->core_reach};
        run->bounds = bounds_of(shape, &run->flying);
        tac_tree_query(against_moving ? &world->moving_tree : &world->static_tree, &run->bounds, try_obstacle,
                       run);
    }
}

/* Where the rest of the tick takes a body that has been stopped against a moving one. Two bodies that stop
 * each other go on together, as their centre of mass does. */
static tac_vec3 carried_by(const sweep *run, const tac_body *body, const tac_flight *own)
{
    const tac_flight *flight = flight_of(run->world, run->flights, run->obstacle->body);
    if (!flight)
        return TAC_ZERO;
    const tac_body *other = &run->world->bodies.items[run->obstacle->body];
    tac_fixed rest = TAC_ONE - run->share;
    if (!is_dynamic(other)) {
        tac_vec3 lever =
            add_scaled(subtract(own->centre, flight->centre), subtract(own->move, flight->move), run->share);
        tac_vec3 circling = subtract(rotate(tac_rotation_by(scale(flight->turn, rest)), lever), lever);
        return add(scale(flight->move, rest),
                   limit_length(circling, run->world->state.max_speed / run->world->state.tick_rate));
    }
    tac_fixed weight = may_pass_through(run->obstacle, flight, true)
                           ? divide(body->state.mass / 2, body->state.mass / 2 + other->state.mass / 2)
                           : 0;
    return scale(add_scaled(flight->move, subtract(own->move, flight->move), weight), rest);
}

/* A quick look that settles most bodies. */
static bool is_slow(const tac_world *world, const tac_body *body, const tac_flight *flight)
{
    tac_fixed move = rough_length(flight->move);
    TAC_EACH_SHAPE (slot, world, body) {
        const tac_collider *shape = &world->shapes.items[slot];
        if (move + rough_length(shape->travel) + swing_of(shape, flight->turn) > shape->inner_radius / 2)
            return false;
    }
    return !flight->at_risk;
}

typedef struct sweep_job {
    const tac_world *world;
    tac_flight *flights;
    _Atomic uint32_t shortened;
} sweep_job;

/* Each body is swept against the others' whole flights, so the order of bodies does not matter. Static
 * shapes come last, so that nothing can carry a body through one. */
static void sweep_range(void *context, uint32_t begin, uint32_t end)
{
    sweep_job *job = context;
    sweep run = {.world = job->world, .flights = job->flights};
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = &job->world->bodies.items[job->world->awake.items[i]];
        tac_flight *flight = &job->flights[i];
        flight->shortened = false;
        if (!is_dynamic(body) || is_slow(job->world, body, flight))
            continue;
        flight->safe_move = flight->move;
        flight->safe_turn = flight->turn;
        for (int moving = 1; moving >= 0; moving--) {
            sweep_shapes(&run, body, flight, moving);
            if (!run.obstacle)
                continue;
            flight->safe_move = add(scale(flight->safe_move, run.share), carried_by(&run, body, flight));
            flight->safe_turn = scale(flight->safe_turn, run.share);
            flight->shortened = true;
            atomic_fetch_add_explicit(&job->shortened, 1, memory_order_relaxed);
        }
    }
}

void tac_sweep_fast_bodies(tac_world *world, tac_flight *flights)
{
    sweep_job job = {world, flights, 0};
    run_parallel(world, sweep_range, &job, world->awake.count, GRAIN);
    for (uint32_t i = 0; i < world->awake.count && job.shortened > 0; i++) {
        const tac_flight *flight = &flights[i];
        if (!flight->shortened)
            continue;
        /* The spin turns back with the body, or a thin one would gain energy from the change of axes. */
        tac_body_state *body = &world->bodies.items[world->awake.items[i]].state;
        tac_vec3 spin = rotate(inverse(body->rotation), body->angular_velocity);
        body->centre = add(flight->centre, flight->safe_move);
        body->rotation = tac_turned(flight->rotation, flight->safe_turn);
        body->angular_velocity = rotate(body->rotation, spin);
    }
}

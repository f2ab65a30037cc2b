#include "particles/touches.h"

#include "collision/contacts/surface.h"
#include "math/angle.h"
#include "math/narrow.h"
#include "media/touch.h"

enum {
    /* A particle gets a plane for what comes within a margin of its foreseen way: its radius over this. */
    MARGIN_DIVISOR = 4,

    /* The triangles that it meets are merged into one plane, which a wide margin would tilt. */
    MESH_MARGIN_DIVISOR = 32,

    CATCHING_ROUNDS = 3,
    FLOCK_GRAIN = 8
};

/* A particle counts as at most so many times a body's mass. */
#define HEAVIEST_PARTICLE TAC_WHOLE(1000)

tac_grain_touches tac_carve_grain_touches(const tac_world *world, uint32_t capacity, tac_carver *carver)
{
    tac_grain_touches touches = {.obstacles = tac_carve_obstacles(world, carver)};
    touches.hurdles = carve(carver, world->shapes.count, sizeof *touches.hurdles);
    touches.items = carve(carver, (uint64_t)capacity * TAC_TOUCHES_PER_GRAIN, sizeof *touches.items);
    touches.counts = carve(carver, capacity, sizeof *touches.counts);
    touches.doubtful = carve(carver, capacity, sizeof *touches.doubtful);
    touches.foreseen = carve(carver, capacity, sizeof *touches.foreseen);
    touches.firsts = carve(carver, capacity + 1, sizeof *touches.firsts);
    touches.pushing = carve(carver, (uint64_t)capacity * TAC_TOUCHES_PER_GRAIN, sizeof *touches.pushing);
    return touches;
}

/* ---- Hurdles ---- */

static int32_t fence_post(tac_fixed place)
{
    return (int32_t)within(place >> (32 - TAC_GRAIN_BITS), INT32_MAX);
}

/* `stir` is the farthest that it may move at any particle. */
static tac_fence fence_about(const tac_obstacle *obstacle, tac_vec3 origin, tac_fixed stir)
{
    const tac_solid *solid = &obstacle->shape->solid;
    const tac_pose *pose = &obstacle->pose;
    tac_vec3 centre = subtract(pose->position, origin);
    tac_vec3 spans = turned_extents(solid, &pose->axes);
    bool is_plane = solid->type == TAC_PLANE;
    tac_fence fence;
    for (int k = 0; k < 3; k++) {
        tac_fixed middle = dot(pose->axes.axis[k], centre);
        tac_fixed half = part(solid->core, k) + solid->radius + stir;
        fence.low[k] = is_plane ? INT32_MIN : fence_post(part(centre, k) - part(spans, k) - stir);
        fence.high[k] = is_plane ? INT32_MAX : fence_post(part(centre, k) + part(spans, k) + stir);
        fence.from[k] = is_plane ? INT32_MIN : fence_post(middle - half);
        fence.to[k] = is_plane && k != 1 ? INT32_MAX : fence_post(middle + half);
        store_within(fence.axes[k], rounded_off(pose->axes.axis[k], 32 - TAC_UNIT_BITS), INT32_MAX);
    }
    return fence;
}

static tac_fixed mass_ratio_to(const tac_emitter_state *emitter, const tac_body *body)
{
    tac_fixed radius = emitter->radius;
    tac_wide mass = wide_product(mul(mul(4 * TAC_PI / 3, radius), radius), mul(radius, emitter->density));
    return least(divide_wide(mass, body->state.mass), HEAVIEST_PARTICLE);
}

static tac_hurdle hurdle_of(const tac_swarm *swarm, const tac_obstacle *obstacle)
{
    const tac_stand_in *body = obstacle->body;
    const tac_surface own = {.friction = swarm->emitter->friction,
                             .restitution = swarm->emitter->restitution};
    const tac_pair_surface both = tac_combine_surfaces(&own, &obstacle->shape->state.surface);
    tac_hurdle made = {.still = *obstacle,
                       .centre = body->centre,
                       .speed = body->speed,
                       .friction = both.friction,
                       .restitution = both.restitution,
                       .mass_ratio = body->yields ? mass_ratio_to(swarm->emitter, body->body) : 0};
    made.still.before = made.still.pose;
    tac_fixed lever = obstacle->shape->solid.type == TAC_PLANE ? TAC_MAX_POSITION : body->body->inertia.reach;
    tac_fixed circling = to_fixed_saturated(wide_product(rough_length(body->speed.angular), lever));
    tac_fixed fastest = rough_length(body->speed.linear) + least(circling, 2 * TAC_MAX_SPEED);
    made.fence = fence_about(obstacle, swarm->medium->state.origin, fastest / swarm->substep_rate);
    return made;
}

static tac_vec3 hurdle_velocity(const tac_hurdle *hurdle, tac_vec3 point)
{
    if (is_zero(hurdle->speed.angular))
        return hurdle->speed.linear;
    tac_vec3 circling = cross_saturated(hurdle->speed.angular, subtract(point, hurdle->centre));
    return add(hurdle->speed.linear, within_each(circling, all_axes(TAC_MAX_SPEED)));
}

/* A particle's way through the substep, as a hurdle sees it. */
typedef struct passage {
    tac_vec3 from, travel;
    tac_vec3 carried; /* the hurdle's velocity there */
    tac_depth met;
} passage;

static bool meets(const tac_swarm *swarm, const tac_hurdle *hurdle, uint32_t index, const tac_quad *shift,
                  tac_fixed radius, passage *way)
{
    way->from = add(swarm->medium->state.origin, widened_vector(swarm->places[index].parts, TAC_GRAIN_BITS));
    way->carried = hurdle_velocity(hurdle, way->from);
    way->travel = widened_vector(shift->parts, TAC_GRAIN_BITS);
    if (!is_zero(way->carried))
        way->travel = add_scaled(way->travel, way->carried, -TAC_ONE / swarm->substep_rate);
    return tac_meet_obstacle(&hurdle->still, way->from, add(way->from, way->travel), radius, &way->met);
}

/* ---- Flocks ---- */

typedef struct flock_run {
    tac_flock flock;
    uint32_t first, count;
    tac_vec3 low, high;
} flock_run;

static void start_flock(flock_run *run, const tac_swarm *swarm, uint32_t number)
{
    *run = (flock_run){
        .first = number * TAC_FLOCK_SIZE, .low = all_axes(INT32_MAX), .high = all_axes(INT32_MIN)};
    run->count = (uint32_t)least(TAC_FLOCK_SIZE, swarm->count - run->first);
}

static void join_flock(flock_run *run, const tac_swarm *swarm, uint32_t index, const tac_quad *shift)
{
    const int32_t *place = swarm->places[index].parts;
    int64_t reach =
        rough_length(vector_of(shift->parts)) + swarm->radius + swarm->radius / MARGIN_DIVISOR + 8;
    for (int axis = 0; axis < 3; axis++)
        run->flock.places[axis][index - run->first] = place[axis];
    run->flock.reaches[index - run->first] = (int32_t)reach;
    run->low = least_each(run->low, subtract(vector_of(place), all_axes(reach)));
    run->high = most_each(run->high, add(vector_of(place), all_axes(reach)));
}

/* Returns whether it moved the particle. */
typedef bool hurdle_visitor(tac_grain_touches *touches, uint32_t index, uint32_t hurdle);

static bool visit_near(tac_grain_touches *touches, const flock_run *run, hurdle_visitor *visit)
{
    bool moved = false;
    for (uint32_t each = 0; each < touches->obstacles.count; each++) {
        const tac_fence *fence = &touches->hurdles[each].fence;
        tac_vec3 over = subtract(vector_of(fence->high), run->low);
        tac_vec3 under = subtract(run->high, vector_of(fence->low));
        if ((over.x | over.y | over.z | under.x | under.y | under.z) < 0)
            continue;
        for (uint64_t inside = touches->swarm->kernel->fence_in(&run->flock, fence); inside;
             inside &= inside - 1)
            moved |= visit(touches, run->first + (uint32_t)__builtin_ctzll(inside), each);
    }
    return moved;
}

static void run_flocks(tac_grain_touches *touches, tac_task *task)
{
    uint32_t count = (touches->swarm->count + TAC_FLOCK_SIZE - 1) / TAC_FLOCK_SIZE;
    run_parallel(touches->swarm->world, task, touches, count, FLOCK_GRAIN);
}

/* ---- Planes ---- */

static int32_t grain_number(tac_fixed value)
{
    return (int32_t)within(round_off(value, 32 - TAC_GRAIN_BITS), 2 * (int64_t)TAC_GRAIN_TOP_SPEED);
}

/* It will strike at the speed that it has once it has fallen across the gap. */
static tac_fixed bounce_of(const tac_swarm *swarm, const tac_hurdle *hurdle, uint32_t index,
                           const passage *way, tac_fixed gap)
{
    if (hurdle->restitution == 0)
        return 0;
    tac_vec3 velocity = widened_vector(swarm->velocities[index].parts, TAC_GRAIN_BITS);
    tac_fixed closing = dot(subtract(way->carried, velocity), way->met.normal);
    if (closing <= swarm->world->state.bounce_speed)
        return 0;
    tac_fixed gain = -dot(widened_vector(swarm->gains[index].parts, TAC_GRAIN_BITS), way->met.normal);
    tac_fixed now = closing + gain / 2; /* a velocity is half a sweep behind its place */
    tac_fixed striking =
        square_root(wide_product(now, now) + wide_product(2 * gain * swarm->sweep_rate, most(gap, 0)));
    return most(0, mul(hurdle->restitution, striking) + gain / 2);
}

/* Across the normal it takes the sum of two responses, which is no less than that in any direction. */
static void share_with_body(tac_grain_touch *touch, const tac_hurdle *hurdle, const passage *way,
                            tac_fixed radius)
{
    const tac_stand_in *body = hurdle->still.body;
    tac_vec3 normal = way->met.normal;
    tac_vec3 point = add_scaled(way->from, normal, -radius);
    tac_vec3 across = tac_any_perpendicular(normal);
    const tac_fixed responses[] = {tac_stand_in_response(body, point, normal),
                                   tac_stand_in_response(body, point, across) +
                                       tac_stand_in_response(body, point, cross(normal, across))};
    for (int k = 0; k < 2; k++)
        touch->shares[k] =
            (int32_t)divide(1 << TAC_UNIT_BITS, TAC_ONE + mul(hurdle->mass_ratio, responses[k]));
}

/* A particle keeps its nearest planes. NULL if this is not among them. */
static tac_grain_touch *room_for_touch(tac_grain_touches *touches, uint32_t index, int32_t gap)
{
    tac_grain_touch *own = touches->items + (size_t)TAC_TOUCHES_PER_GRAIN * index;
    if (touches->counts[index] < TAC_TOUCHES_PER_GRAIN)
        return &own[touches->counts[index]++];
    touches->doubtful[index] = true;
    tac_grain_touch *farthest = own;
    for (tac_grain_touch *each = own + 1; each < own + TAC_TOUCHES_PER_GRAIN; each++)
        farthest = each->gap > farthest->gap ? each : farthest;
    return gap < farthest->gap ? farthest : NULL;
}

static bool offer_plane(tac_grain_touches *touches, uint32_t index, uint32_t number)
{
    const tac_swarm *swarm = touches->swarm;
    const tac_hurdle *hurdle = &touches->hurdles[number];
    bool is_mesh = is_triangulated(&hurdle->still.shape->solid);
    tac_fixed radius = swarm->emitter->radius;
    tac_fixed margin = radius / (is_mesh ? MESH_MARGIN_DIVISOR : MARGIN_DIVISOR);
    passage way;
    if (!meets(swarm, hurdle, index, &touches->foreseen[index], radius + margin, &way))
        return false;
    tac_fixed gap = margin - way.met.depth - dot(way.travel, way.met.normal);
    tac_grain_touch *touch = room_for_touch(touches, index, grain_number(gap));
    if (!touch)
        return false;
    touches->doubtful[index] |= is_mesh;
    *touch = (tac_grain_touch){.gap = grain_number(gap),
                               .friction = grain_number(hurdle->friction),
                               .bounce = grain_number(bounce_of(swarm, hurdle, index, &way, gap)),
                               .shares = {1 << TAC_UNIT_BITS, 1 << TAC_UNIT_BITS},
                               .particle = index,
                               .obstacle = number,
                               .yields = hurdle->still.body->yields,
                               .carries = hurdle->still.body->moves ||
                                          !is_zero(hurdle->still.shape->state.surface.velocity)};
    store_within(touch->normal, rounded_off(way.met.normal, 32 - TAC_UNIT_BITS), INT32_MAX);
    if (touch->yields)
        share_with_body(touch, hurdle, &way, radius + gap);
    return false;
}

static void find_planes(void *context, uint32_t begin, uint32_t end)
{
    tac_grain_touches *touches = context;
    const tac_swarm *swarm = touches->swarm;
    int64_t time = (int64_t)swarm->sweep_time * swarm->sweeps;
    for (uint32_t number = begin; number < end; number++) {
        flock_run run;
        start_flock(&run, swarm, number);
        for (uint32_t i = run.first; i < run.first + run.count; i++) {
            tac_vec3 gained = shortened(exact_scale(vector_of(swarm->gains[i].parts), swarm->sweeps + 1), 1);
            tac_vec3 mean = add(vector_of(swarm->velocities[i].parts), gained);
            store_within(touches->foreseen[i].parts, rounded_off(exact_scale(mean, time), TAC_UNIT_BITS),
                         INT32_MAX);
            touches->counts[i] = 0;
            touches->doubtful[i] = false;
            join_flock(&run, swarm, i, &touches->foreseen[i]);
        }
        visit_near(touches, &run, offer_plane);
    }
}

static void close_ranks(tac_grain_touches *touches)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < touches->swarm->count; i++) {
        touches->firsts[touches->touching_count] = kept;
        touches->touching_count += touches->counts[i] > 0;
        for (uint32_t k = 0; k < touches->counts[i]; k++, kept++) {
            touches->items[kept] = touches->items[TAC_TOUCHES_PER_GRAIN * i + k];
            if (touches->items[kept].yields)
                touches->pushing[touches->pushing_count++] = kept;
        }
    }
    touches->firsts[touches->touching_count] = kept;
}

void tac_find_grain_touches(tac_grain_touches *touches)
{
    touches->touching_count = touches->pushing_count = 0;
    if (touches->obstacles.count == 0)
        return;
    for (uint32_t i = 0; i < touches->obstacles.count; i++)
        touches->hurdles[i] = hurdle_of(touches->swarm, &touches->obstacles.items[i]);
    run_flocks(touches, find_planes);
    close_ranks(touches);
}

/* ---- Strays ---- */

/* It lets a particle sink in by the margin, so that it leaves alone those that their planes have held. */
static bool catch_stray(tac_grain_touches *touches, uint32_t index, uint32_t number)
{
    const tac_swarm *swarm = touches->swarm;
    const tac_hurdle *hurdle = &touches->hurdles[number];
    tac_fixed radius = swarm->emitter->radius - swarm->emitter->radius / MARGIN_DIVISOR;
    passage way;
    if (hurdle->still.body->yields || !meets(swarm, hurdle, index, &swarm->shifts[index], radius, &way))
        return false;
    int32_t *shift = swarm->shifts[index].parts;
    int32_t *velocity = swarm->velocities[index].parts;
    tac_vec3 normal = way.met.normal;
    store_within(shift, add(vector_of(shift), to_grain_units(scale(normal, way.met.depth))),
                 TAC_GRAIN_RANGE / 16);
    tac_fixed closing = dot(subtract(to_grain_units(way.carried), vector_of(velocity)), normal);
    store_within(velocity, add_scaled(vector_of(velocity), normal, most(closing, 0)), TAC_GRAIN_TOP_SPEED);
    return true;
}

static void catch_flocks(void *context, uint32_t begin, uint32_t end)
{
    tac_grain_touches *touches = context;
    const tac_swarm *swarm = touches->swarm;
    for (uint32_t number = begin; number < end; number++) {
        bool moved = true;
        for (int round = 0; moved && round < CATCHING_ROUNDS; round++) {
            flock_run run;
            start_flock(&run, swarm, number);
            for (uint32_t i = run.first; i < run.first + run.count; i++) {
                tac_vec3 astray =
                    subtract(vector_of(swarm->shifts[i].parts), vector_of(touches->foreseen[i].parts));
                if (touches->doubtful[i] || rough_length(astray) > swarm->radius / MARGIN_DIVISOR)
                    join_flock(&run, swarm, i, &swarm->shifts[i]);
            }
            moved = run.low.x <= run.high.x && visit_near(touches, &run, catch_stray);
        }
    }
}

void tac_catch_strays(tac_grain_touches *touches)
{
    if (touches->obstacles.count > 0)
        run_flocks(touches, catch_flocks);
}

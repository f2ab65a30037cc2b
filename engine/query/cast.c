#include "query/cast.h"

#include "collision/contacts/surface.h"
#include "collision/kept_apart.h"
#include "commands/limits.h"
#include "query/nearest_first.h"
#include "spaces/spaces.h"

typedef struct casting {
    const tac_world *world;
    const tac_cast *cast;
    tac_search search;
    tac_footing found;
} casting;

static bool admits(const casting *job, const tac_collider *shape)
{
    const tac_world *world = job->world;
    const tac_body *caster = job->cast->caster;
    const tac_collider *own = &world->shapes.items[caster->first_shape];
    const tac_body *body = &world->bodies.items[shape->body];
    return body != caster && filters_block(&own->filter, &shape->filter) &&
           share_a_space(&caster->state, &body->state) &&
           !(is_dynamic(body) && body->state.mass < job->cast->lightest) &&
           !tac_joint_parts(world, own->body, shape->body);
}

static bool comes_first(const tac_collider *shape, tac_fixed distance, const tac_footing *found)
{
    if (!found->body || distance != found->distance)
        return !found->body || distance < found->distance;
    return shape->body == found->shape->body ? shape->state.index < found->shape->state.index
                                             : shape->state.body < found->shape->state.body;
}

static void try_shape(void *context, uint32_t slot)
{
    casting *job = context;
    const tac_collider *shape = &job->world->shapes.items[slot];
    if (!admits(job, shape))
        return;
    tac_touch touch = TAC_NO_TOUCH;
    (job->cast->radius > 0 ? tac_test_sweep : tac_test_ray)(&job->search, shape, &touch);
    if (touch.inside || touch.distance > job->search.horizon ||
        !comes_first(shape, touch.distance, &job->found))
        return;
    job->search.horizon = touch.distance;
    tac_vec3 normal = out_of_frame(&shape->pose.axes, touch.normal);
    job->found =
        (tac_footing){&job->world->bodies.items[shape->body],
                      shape,
                      touch.distance,
                      add_scaled(point_along(&job->search.line, touch.distance), normal, -job->cast->radius),
                      normal,
                      touch.material};
}

tac_footing tac_cast_down(const tac_world *world, const tac_cast *cast)
{
    const tac_probe ball = {{.type = TAC_SPHERE, .radius = cast->radius},
                            {cast->origin, tac_axes_of(TAC_UNTURNED)}};
    casting job = {.world = world,
                   .cast = cast,
                   .search = {.line = {cast->origin, tac_heading_of(cast->direction)},
                              .low = all_axes(-cast->radius),
                              .high = all_axes(cast->radius),
                              .reach = cast->distance,
                              .horizon = cast->distance,
                              .work_left = UINT64_MAX,
                              .probes = &ball,
                              .probe_count = cast->radius > 0}};
    tac_visit_nearest_first(&world->static_tree, &job.search, try_shape, &job);
    tac_visit_nearest_first(&world->moving_tree, &job.search, try_shape, &job);
    return job.found;
}

tac_vec3 tac_footing_velocity(const tac_world *world, const tac_body *caster, const tac_footing *footing)
{
    const tac_body_state *ground = &footing->body->state;
    tac_surface room;
    tac_vec3 belt = tac_surface_at(world, &footing->shape->state, footing->material, &room)->velocity;
    tac_vec3 velocity = add(ground->velocity, out_of_frame(&footing->shape->pose.axes, belt));
    if (!is_zero(ground->angular_velocity)) {
        /* Along the chord of this tick's arc: the tangent would carry a rider off a turntable. */
        tac_vec3 lever = subtract(footing->point, ground->centre);
        tac_quat turn = tac_rotation_by(scale(ground->angular_velocity, TAC_ONE / world->state.tick_rate));
        velocity = add_scaled(velocity, limit_length(subtract(rotate(turn, lever), lever), TAC_MAX_SPEED),
                              TAC_WHOLE(world->state.tick_rate));
    }
    return limit_length(add(velocity, tac_drift_between(world, &caster->state, ground, footing->point)),
                        TAC_MAX_SPEED);
}

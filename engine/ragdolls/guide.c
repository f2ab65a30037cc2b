/* The root has no joint to pull it by, and alone is too light to drag the rest. So its weight pulls the whole
 * ragdoll, as one rigid body, by what would bring the root to its animated pose. */
#include "base/invariant.h"
#include "dynamics/body.h"
#include "dynamics/pushes.h"
#include "math/angle.h"
#include "ragdolls/ragdoll.h"
#include "spaces/spaces.h"
#include "state/directory.h"

/* The pull is that of the joints' springs over this, since here no other mass hangs on it. */
enum { SOFTER = 4 };

#define STRONGEST TAC_WHOLE(1000)

/* Of a critically damped spring, stepped implicitly over a tick. */
static tac_vec3 pull_of(const tac_world *world, tac_fixed weight, tac_vec3 error, tac_vec3 velocity)
{
    tac_fixed frequency =
        least(mul(2 * TAC_PI, tac_hertz_of_weight(weight)) / SOFTER, TAC_WHOLE(world->state.tick_rate) / 2);
    tac_fixed lag = TAC_ONE + frequency / world->state.tick_rate;
    tac_fixed gain = divide(frequency, mul(lag, lag));
    tac_vec3 wanted = add_scaled(scale(limit_length(error, STRONGEST), frequency),
                                 limit_length(velocity, STRONGEST), -(TAC_ONE + lag));
    return limit_length(scale(wanted, gain), STRONGEST);
}

/* Over the body's mass, in the world. */
static tac_vec3 moment_for(const tac_body *body, tac_vec3 angular_acceleration)
{
    const tac_axes principal = principal_axes_of(body);
    tac_vec3 gyration = body->inertia.gyration;
    return out_of_frame(
        &principal, scale_each(scale_each(into_frame(&principal, angular_acceleration), gyration), gyration));
}

static void guide(tac_world *world, tac_skeleton skeleton)
{
    const tac_bone_state *bones = skeleton.bones;
    INVARIANT(bones);
    const tac_body *root = living_body(world, bones->root);
    tac_vec3 position;
    tac_quat rotation;
    if (bones->weight == 0 || !is_dynamic(root) || root->state.asleep ||
        !tac_animated_root(world, bones, &position, &rotation))
        return;
    tac_vec3 pivot = origin_of(&root->state);
    tac_vec3 linear =
        pull_of(world, bones->weight, subtract(position, pivot), velocity_of_point(&root->state, pivot));
    tac_vec3 angular =
        pull_of(world, bones->weight, tac_turn_of(compose(rotation, inverse(root->state.rotation))),
                root->state.angular_velocity);
    bool attached[TAC_MAX_BONES] = {true};
    for (uint32_t i = 0; i < skeleton.run.count; i++) {
        const tac_body *body = body_with(world, bones[i].body);
        if (i > 0)
            attached[i] = attached[bones[i].parent] &&
                          tac_world_resolve(world, TAC_OBJECT_JOINT, (tac_ref){bones[i].joint, NULL});
        if (!attached[i] || !body || !is_dynamic(body) || body->state.asleep)
            continue;
        tac_vec3 circling = cross(angular, limit_length(subtract(body->state.centre, pivot), STRONGEST));
        tac_push_at(world, body,
                    add_scaled(add(linear, circling), tac_gravity_on(world, &body->state), -bones->weight),
                    TAC_ZERO);
        tac_push *push = push_on(world, body);
        push->moment = add(push->moment, moment_for(body, angular));
    }
}

void tac_guide_ragdolls(tac_world *world)
{
    for (uint32_t first = 0; first < row_count(world, TAC_KIND_BONE);) {
        const tac_skeleton skeleton =
            skeleton_of(world, ((const tac_bone_state *)tac_row_at(world, TAC_KIND_BONE, first))->root);
        guide(world, skeleton);
        first += skeleton.run.count;
    }
}

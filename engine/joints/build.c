#include "joints/build.h"

#include "base/invariant.h"
#include "dynamics/body.h"
#include "joints/limits.h"
#include "joints/path.h"
#include "joints/tuning.h"
#include "math/angle.h"
#include "state/directory.h"
#include "state/text_heap.h"

/* A grab is quick, and can throw a body but not force it through a wall. */
#define GRAB_HERTZ TAC_WHOLE(5)
#define GRAB_ACCELERATION 500

#define SPRING_HERTZ TAC_WHOLE(2)

enum { ALONG_X = 1, ALONG_Y = 2, TWIST = 1 << TAC_AXIS_TWIST };

static const uint16_t locked_axes[] = {
    [TAC_JOINT_FIXED] = TAC_ALL_AXES,
    [TAC_JOINT_BALL] = TAC_LINEAR_AXES,
    [TAC_JOINT_HINGE] = TAC_ALL_AXES & ~TWIST,
    [TAC_JOINT_SLIDER] = TAC_ALL_AXES & ~ALONG_X,
    [TAC_JOINT_WHEEL] = TAC_ALL_AXES & ~TWIST & ~ALONG_Y,
    [TAC_JOINT_DISTANCE] = ALONG_X,
    [TAC_JOINT_PATH] = TAC_LINEAR_AXES & ~ALONG_X,
    [TAC_JOINT_GENERIC] = TAC_ALL_AXES,
};

tac_vec3 tac_point_in_body(const tac_body *body, tac_vec3 point)
{
    return body ? rotate(inverse(body->state.rotation), subtract(point, origin_of(&body->state))) : point;
}

static void place_ends(tac_joint_state *joint, const tac_body *const ends[2], const tac_add_joint *join)
{
    INVARIANT(ends[1]);
    tac_vec3 centre_b = ends[1]->state.centre;
    tac_vec3 anchor =
        given_or(join->anchor, keeps_distance(joint) && ends[0] ? ends[0]->state.centre : centre_b);
    tac_vec3 anchor_b = given_or(join->anchor_b, keeps_distance(joint) ? centre_b : anchor);
    /* A ball joint's cone opens towards the body that it holds. */
    tac_vec3 outward = subtract(centre_b, anchor_b);
    bool opens = join->type == TAC_JOINT_BALL && !is_shorter(outward, TAC_MIN_DIMENSION);
    tac_quat frame = tac_frame_along(given_or(join->axis, opens ? outward : along_axis(0, TAC_ONE)),
                                     given_or(join->up, along_axis(1, TAC_ONE)));
    for (int side = 0; side < 2; side++) {
        joint->anchors[side] = tac_point_in_body(ends[side], side ? anchor_b : anchor);
        joint->frames[side] =
            tac_normalise_rotation(ends[side] ? compose(inverse(ends[side]->state.rotation), frame) : frame);
    }
    joint->length = keeps_distance(joint) ? length(subtract(anchor_b, anchor)) : 0;
}

static void lay_path(tac_world *world, tac_joint_state *joint, const tac_body *a, const tac_add_joint *join)
{
    tac_store_path(world, joint->id, join, a ? origin_of(&a->state) : TAC_ZERO,
                   a ? a->state.rotation : TAC_UNTURNED);
    joint->travel = tac_search_path(world, joint, joint->anchors[0]);
    joint->anchors[0] = TAC_ZERO;
}

/* What the type implies, before the command's own fields. */
static void tune_by_type(tac_world *world, tac_joint_state *joint, const tac_body *b)
{
    tac_drive drive = no_drive();
    if (joint->type == TAC_JOINT_SPRING || joint->type == TAC_JOINT_WHEEL) {
        drive.spring_hertz = joint->type == TAC_JOINT_SPRING ? SPRING_HERTZ : 4 * SPRING_HERTZ;
        drive.spring_damping = TAC_HALF;
        tac_tune_axis(world, joint, joint->type == TAC_JOINT_WHEEL, &drive);
    } else if (joint->type == TAC_JOINT_TARGET) {
        drive.spring_hertz = GRAB_HERTZ;
        drive.max_spring_force = saturate((tac_wide)b->state.mass * GRAB_ACCELERATION);
        for (uint32_t axis = 0; axis < 3; axis++)
            tac_tune_axis(world, joint, axis, &drive);
    } else if (joint->type == TAC_JOINT_PATH && !joint->closed) {
        drive.limits[0] = 0;
        drive.limits[1] = tac_path_length(world, joint->id);
        tac_tune_axis(world, joint, 0, &drive);
    }
}

void tac_build_joint(tac_world *world, tac_id id, const tac_id bodies[3], const tac_add_joint *join)
{
    const tac_body *const ends[2] = {body_with(world, bodies[0]), body_with(world, bodies[1])};
    tac_joint_state joint = {.id = id,
                             .bodies = {bodies[0], bodies[1]},
                             .input_body = bodies[2] != TAC_NO_ID ? bodies[2] : bodies[1],
                             .type = join->type,
                             .locked = locked_axes[join->type],
                             .closed = join->closed,
                             .name = keep_string(world, join->name)};
    place_ends(&joint, ends, join);
    if (join->type == TAC_JOINT_PATH)
        lay_path(world, &joint, ends[0], join);
    tune_by_type(world, &joint, ends[1]);
    tac_joint_tuning tuning = join->tuning;
    if (keeps_distance(&joint) && tuning.length == TAC_ABSENT)
        tuning.length = joint.length;
    uint32_t slot = tac_add_joint_state(world, &joint);
    tac_tune_joint(world, slot, &tuning);
    tac_wake_joint(world, &world->joints.items[slot]);
}

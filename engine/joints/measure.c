/* B's rotation in the joint's frame is a twist about x and then a swing, whose axis lies across x. The two
 * swing angles are the parts of that swing's rotation vector. */
#include "joints/measure.h"

#include "joints/limits.h"
#include "joints/path.h"
#include "math/angle.h"

#define LONGEST_DIRECTION TAC_WHOLE(4)

tac_stance tac_stance_of(const tac_body *body)
{
    return body ? (tac_stance){body->state.centre, body->state.rotation}
                : (tac_stance){TAC_ZERO, TAC_UNTURNED};
}

/* From -pi to pi. */
static tac_fixed twist_of(tac_quat rotation)
{
    return 2 * tac_angle_of(with_sign_of(rotation.x, rotation.w), magnitude(rotation.w));
}

static inline tac_vec3 x_axis_of(tac_quat q)
{
    return (tac_vec3){TAC_ONE - 2 * to_fixed(wide_product(q.y, q.y) + wide_product(q.z, q.z)),
                      2 * to_fixed(wide_product(q.x, q.y) + wide_product(q.z, q.w)),
                      2 * to_fixed(wide_product(q.x, q.z) - wide_product(q.y, q.w))};
}

/* B's x axis in the joint's frame, and the swing that takes x there. */
typedef struct swing {
    tac_vec3 tip;
    tac_vec3 about; /* of unit length, or zero while the swing is slight */
    tac_fixed angle;
    tac_fixed stretch; /* the angle over its sine, up to 4 */
    tac_vec3 vector;
} swing;

static swing swing_of(tac_quat rotation, bool wants_angle)
{
    swing made = {.tip = x_axis_of(rotation)};
    tac_vec3 across = {0, -made.tip.z, made.tip.y};
    tac_wide square = wide_dot(across, across);
    /* Under a sixteenth of a radian, one term of the series is good to a millionth. */
    if (made.tip.x > 0 && square < widen(TAC_ONE) / 256 && (!wants_angle || square == 0)) {
        made.stretch = TAC_ONE + to_fixed(square) / 6;
        made.vector = scale(across, made.stretch);
        return made;
    }
    tac_root root = square > 0 ? tac_root_of(square) : (tac_root){0};
    tac_fixed sine = root.value;
    made.about = square > 0 ? vector_over_root(across, root) : along_axis(1, TAC_ONE);
    made.angle = tac_angle_of(sine, made.tip.x);
    made.stretch = square > 0 && sine > made.angle / 4 ? over_root(made.angle, root) : LONGEST_DIRECTION;
    made.vector = scale(made.about, made.angle);
    return made;
}

tac_vec3 tac_angles_of(tac_quat rotation)
{
    tac_vec3 angles = swing_of(rotation, false).vector;
    angles.x = twist_of(rotation);
    return angles;
}

/* The angle that differs from `angle` by whole turns and is nearest to `last`. */
static tac_fixed unwound(tac_fixed angle, tac_fixed last)
{
    const tac_fixed turn = 2 * TAC_PI;
    if (magnitude(last) > TAC_LONGEST_TRAVEL)
        return angle;
    tac_fixed change = angle - last;
    if (magnitude(change) > TAC_PI)
        change -= (change + with_sign_of(TAC_PI, change)) / turn * turn;
    return last + change;
}

static void measure_angles(const tac_joint_state *joint, tac_quat frame_a, const tac_axes *axes,
                           const tac_stance *b, unsigned wanted, tac_fixed *travel, tac_joint_pose *pose)
{
    tac_quat rotation = compose(inverse(frame_a), compose(b->rotation, joint->frames[1]));
    const swing swung = swing_of(rotation, wanted >> TAC_AXIS_CONE);
    tac_vec3 tip = swung.tip;
    if (wanted >> TAC_AXIS_TWIST & 1) {
        tac_fixed twist = twist_of(rotation);
        if (winds(joint))
            twist = *travel = unwound(twist, *travel);
        tac_fixed factor = divide(TAC_ONE, most(TAC_ONE + tip.x, TAC_ONE / 8));
        pose->values[TAC_AXIS_TWIST] = twist;
        pose->directions[TAC_AXIS_TWIST] =
            out_of_frame(axes, scale((tac_vec3){TAC_ONE + tip.x, tip.y, tip.z}, factor));
    }
    const tac_vec3 tilts[2] = {{-tip.y, tip.x, 0}, {-tip.z, 0, tip.x}};
    tac_fixed excess = TAC_ONE - mul(swung.stretch, tip.x);
    for (int k = 0; k < 2 && (wanted >> TAC_AXIS_SWING_Y & 3) != 0; k++) {
        tac_vec3 direction =
            add_scaled(scale(tilts[k], swung.stretch), swung.about, mul(excess, part(swung.about, 1 + k)));
        pose->values[TAC_AXIS_SWING_Y + k] = part(swung.vector, 1 + k);
        pose->directions[TAC_AXIS_SWING_Y + k] = out_of_frame(axes, direction);
    }
    pose->values[TAC_AXIS_CONE] = swung.angle;
    pose->directions[TAC_AXIS_CONE] = out_of_frame(axes, swung.about);
}

static void measure_along(const tac_axes *axes, tac_vec3 offset, tac_joint_pose *pose)
{
    for (int axis = 0; axis < 3; axis++) {
        pose->directions[axis] = axes->axis[axis];
        pose->values[axis] = dot(axes->axis[axis], offset);
    }
}

static void measure_distance(const tac_stance *a, tac_vec3 offset, tac_joint_pose *pose)
{
    tac_root distance = is_zero(offset) ? (tac_root){0} : tac_root_of(wide_dot(offset, offset));
    pose->values[0] = distance.value;
    pose->directions[0] =
        is_zero(offset) ? rotate(a->rotation, along_axis(1, TAC_ONE)) : vector_over_root(offset, distance);
}

static void measure_path(const tac_world *world, const tac_joint_state *joint, const tac_stance *a,
                         tac_vec3 offset, tac_fixed *travel, tac_joint_pose *pose)
{
    tac_vec3 bead = rotate(inverse(a->rotation), offset);
    tac_path_place place = tac_follow_path(world, joint, bead, *travel);
    tac_axes axes = {{rotate(a->rotation, place.tangent)}};
    axes.axis[1] = tac_any_perpendicular(axes.axis[0]);
    axes.axis[2] = cross(axes.axis[0], axes.axis[1]);
    measure_along(&axes, rotate(a->rotation, subtract(bead, place.position)), pose);
    pose->values[0] += place.distance;
    *travel = place.distance;
}

void tac_pose_joint(const tac_world *world, const tac_joint_state *joint, const tac_stance *const ends[2],
                    const tac_vec3 local_levers[2], unsigned wanted, tac_fixed *travel, tac_joint_pose *pose)
{
    bool pinned = is_pinned(joint);
    tac_axes axes = {{{TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE}}};
    if (wanted > TAC_LINEAR_AXES || !pinned) {
        tac_quat frame = compose(ends[0]->rotation, joint->frames[0]);
        tac_axes turned = tac_axes_of(frame);
        if (wanted > TAC_LINEAR_AXES)
            measure_angles(joint, frame, &turned, ends[1], wanted, travel, pose);
        if (!pinned)
            axes = turned;
    }
    if (pinned && !(wanted & TAC_LINEAR_AXES))
        return;
    for (int side = 0; side < 2; side++)
        pose->levers[side] = rotate(ends[side]->rotation, local_levers[side]);
    tac_vec3 offset = subtract(add(ends[1]->centre, pose->levers[1]), add(ends[0]->centre, pose->levers[0]));
    if (keeps_distance(joint))
        measure_distance(ends[0], offset, pose);
    else if (joint->type == TAC_JOINT_PATH)
        measure_path(world, joint, ends[0], offset, travel, pose);
    else
        measure_along(&axes, offset, pose);
    /* Where the axes turn with A, A is pushed where B's anchor now is. */
    if (!pinned && !keeps_distance(joint))
        pose->levers[0] = add(pose->levers[0], offset);
}

tac_fixed tac_pose_joint_now(const tac_world *world, const tac_joint *joint, tac_joint_pose *pose)
{
    const tac_body *a = end_of(world, joint, 0);
    const tac_body *b = end_of(world, joint, 1);
    const tac_stance stances[2] = {tac_stance_of(a), tac_stance_of(b)};
    const tac_vec3 levers[2] = {local_lever(&joint->state, a, 0), local_lever(&joint->state, b, 1)};
    tac_joint_state unlocked = joint->state;
    unlocked.locked = 0;
    *pose = (tac_joint_pose){0};
    tac_pose_joint(world, &unlocked, (const tac_stance *const[]){&stances[0], &stances[1]}, levers,
                   TAC_ALL_AXES, &unlocked.travel, pose);
    return unlocked.travel;
}

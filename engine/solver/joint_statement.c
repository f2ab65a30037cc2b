/* A joint's rows in one substep. */
#include "dynamics/spin.h"
#include "solver/joint_terms.h"
#include "solver/stance.h"

enum { TO_SPEED = 32 - TAC_SPEED_BITS, TO_LENGTH = 32 - TAC_LENGTH_BITS };

/* A lever of more reaches than 2 to this power is cut short: a linear row would be lost in its arms. */
enum { MOST_HALVINGS = 12 };

#define OPEN TAC_WHOLE(TAC_ROW_OPEN >> TAC_SPEED_BITS)

/* Larger errors are past every cap, and this keeps their products in range. */
#define LARGEST_ERROR TAC_WHOLE(1000)

/* What all of a joint's rows are made from. */
typedef struct joint_view {
    const tac_joint_terms *terms;
    tac_joint_pose pose;
    int halvings;
    tac_vec3 drift[2]; /* B's velocity less A's, linear and angular, as far as kinematic bodies give it */
    int32_t keep;      /* of a locked axis or a limit, like the next */
    tac_fixed stiffness;
    int64_t substep_rate;
} joint_view;

/* In metres or radians. */
typedef struct row_law {
    tac_fixed low, high, push, bound;
    int32_t keep;
} row_law;

static inline int32_t lane_speed(const joint_view *view, bool angular, tac_fixed speed)
{
    if (angular)
        return (int32_t)round_off(within(mul(within(speed, TAC_WHOLE(10000000)), view->terms->gauge), OPEN),
                                  TO_SPEED);
    return (int32_t)round_off(within(speed, OPEN), TO_SPEED + view->halvings);
}

static int32_t lane_bound(const joint_view *view, bool angular, tac_fixed bound)
{
    if (bound == TAC_HUGE)
        return TAC_ROW_OPEN;
    tac_fixed scaled = angular ? divide(bound, view->terms->gauge) : least(bound, OPEN) << view->halvings;
    return (int32_t)round_off(least(scaled, OPEN), TO_SPEED);
}

static inline void state_row(const joint_view *view, int axis, row_law law, tac_stated_row *row)
{
    bool angular = axis >= TAC_AXIS_TWIST;
    tac_vec3 direction = view->pose.directions[axis];
    for (int i = 0; i < 3; i++)
        row->direction[i] = (int32_t)round_off(part(direction, i), angular ? TO_LENGTH + 2 : TO_LENGTH);
    tac_fixed drift = view->terms->guided ? dot(direction, view->drift[angular]) : 0;
    row->low = law.low == drift ? 0 : lane_speed(view, angular, law.low - drift);
    row->high = law.high == law.low ? row->low : lane_speed(view, angular, law.high - drift);
    row->push = lane_speed(view, angular, law.push);
    row->bound = lane_bound(view, angular, law.bound);
    row->keep = law.keep | (angular ? TAC_ROW_ANGULAR : 0);
}

/* How far an error takes a point of the bodies from where it should be. */
static inline tac_fixed reach_of_error(const joint_view *view, int axis, tac_fixed error)
{
    return axis >= TAC_AXIS_TWIST ? mul(least(magnitude(error), LARGEST_ERROR), view->terms->span)
                                  : magnitude(error);
}

/* Lowered so that an error of this reach closes no faster than it may. */
static inline tac_fixed stiffness_against(const joint_view *view, tac_fixed reach)
{
    tac_fixed fastest = view->terms->fastest_push;
    return wide_product(view->stiffness, reach) > widen(fastest) ? divide(fastest, reach) : view->stiffness;
}

/* A limit that is still apart may be reached in this substep, and no more. */
static row_law limit_law(const joint_view *view, const tac_drive_terms *limit)
{
    tac_fixed value = view->pose.values[limit->axis];
    tac_fixed error = value - most(limit->low, least(value, limit->high));
    return (row_law){-least(most(value - limit->low, 0), LARGEST_ERROR) * view->substep_rate,
                     least(most(limit->high - value, 0), LARGEST_ERROR) * view->substep_rate,
                     mul(stiffness_against(view, reach_of_error(view, limit->axis, error)), error), TAC_HUGE,
                     error != 0 ? view->keep : 1 << TAC_UNIT_BITS};
}

static row_law law_of_drive(const joint_view *view, const tac_drive_terms *drive)
{
    if (drive->role == TAC_DRIVE_SPRING) {
        tac_fixed error = within(view->pose.values[drive->axis] - drive->low, LARGEST_ERROR);
        return (row_law){0, 0, mul(drive->stiffness, error), drive->bound,
                         (drive->keep & ~TAC_ROW_FLAGS) | (drive->is_stiff ? 0 : TAC_ROW_SPRING)};
    }
    if (drive->role == TAC_DRIVE_LIMIT) {
        row_law law = limit_law(view, drive);
        /* With no room between its ends, it holds both ways whichever side it is off on. */
        if (drive->low == drive->high)
            law.low = law.high = 0;
        return law;
    }
    /* A motor stops at its limit. Were it to press on, the two impulses would grow without end. */
    tac_fixed speed = drive->low;
    if (drive->limited) {
        row_law limit = limit_law(view, drive + 1);
        speed = most(limit.low, least(speed, limit.high));
    }
    return (row_law){speed, speed, 0, drive->bound, 1 << TAC_UNIT_BITS};
}

static tac_stance stance_of_ground(const tac_joint_job *job, const tac_body *body)
{
    if (!body || body->state.asleep)
        return tac_stance_of(body);
    tac_fixed time = TAC_WHOLE(job->substeps_taken) / substep_rate(job->world);
    tac_quat rotation = tac_turned(body->state.rotation, scale(body->state.angular_velocity, time));
    return (tac_stance){add_scaled(body->state.centre, body->state.velocity, time), rotation};
}

static void find_drift(joint_view *view)
{
    int side = view->terms->records[1] == TAC_GROUND;
    const tac_body_state *guide = &view->terms->ends[side]->state;
    tac_vec3 circling = limit_length(cross_saturated(guide->angular_velocity, view->pose.levers[side]), OPEN);
    view->drift[0] = scale(add(guide->velocity, circling), side ? TAC_ONE : -TAC_ONE);
    view->drift[1] = side ? guide->angular_velocity : negate(guide->angular_velocity);
}

static void state_levers(joint_view *view, tac_stated_joint *stated)
{
    const tac_fixed longest = TAC_WHOLE(1 << MOST_HALVINGS);
    tac_vec3 levers[2];
    for (int side = 0; side < 2; side++) {
        tac_vec3 lever = view->pose.levers[side];
        if (largest_part(lever) > TAC_WHOLE(1000000))
            lever = limit_length(lever, TAC_WHOLE(1000000));
        levers[side] = scale(lever, view->terms->inverse_reaches[side]);
        if (rough_length(levers[side]) >= longest)
            levers[side] = limit_length(levers[side], longest / 2);
    }
    view->halvings = halvings_for(levers);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 3; i++)
            stated->levers[side][i] = (int32_t)round_off(part(levers[side], i), TO_LENGTH + view->halvings);
    stated->scale = (1 << TAC_LENGTH_BITS) >> view->halvings;
    stated->unused = 0;
}

/* Returns the next row. All the errors close at one rate: were the large ones slowed alone, the pushes would
 * not lead towards any one pose, and joints that cannot all hold would wander off. */
static tac_stated_row *state_locked_rows(joint_view *view, tac_stated_row *row)
{
    const tac_joint_state *joint = &view->terms->joint->state;
    tac_fixed *errors = view->pose.values;
    tac_fixed reach = 0;
    unsigned locked = joint->locked & view->terms->measured;
    if (locked & 1)
        errors[0] -= joint->length;
    for (int axis = 0; axis < TAC_FREEDOMS; axis++)
        if (locked >> axis & 1)
            reach = most(reach, reach_of_error(view, axis, errors[axis]));
    tac_fixed stiffness = stiffness_against(view, reach);

    /* Angular rows come first: what they take from the arms of the linear ones is then taken exactly. */
    for (int place = 0; place < TAC_FREEDOMS; place++) {
        int axis = place < 3 ? TAC_AXIS_TWIST + place : place - 3;
        if (locked >> axis & 1)
            state_row(view, axis,
                      (row_law){0, 0, mul(stiffness, errors[axis]), TAC_HUGE, view->keep | TAC_ROW_LOCKED},
                      row++);
    }
    return view->terms->pin.first_row == TAC_NOT_PINNED ? row : row + 3;
}

void tac_state_joint(const tac_joint_job *job, const tac_joint_terms *terms, tac_stated_joint *stated)
{
    tac_joint_state *joint = &terms->joint->state;
    tac_stance stances[2];
    const tac_stance *const ends[2] = {&stances[0], &stances[1]};
    for (int side = 0; side < 2; side++) {
        uint32_t record = (uint32_t)terms->records[side];
        if (record == TAC_GROUND)
            stances[side] = stance_of_ground(job, terms->ends[side]);
        else
            stances[side] = (tac_stance){
                terms->pin.first_row == TAC_NOT_PINNED ? tac_centre_so_far(job->movers, record) : TAC_ZERO,
                rotation_so_far(job->movers, record)};
    }
    joint_view view;
    view.terms = terms;
    view.keep = keep_of(job->spring);
    view.stiffness = stiffness_of(job->spring);
    view.substep_rate = substep_rate(job->world);
    tac_pose_joint(job->world, joint, ends, terms->local_levers, terms->measured, &joint->travel, &view.pose);
    view.halvings = 0;
    if (terms->pin.first_row == TAC_NOT_PINNED)
        state_levers(&view, stated);
    if (terms->guided)
        find_drift(&view);

    tac_stated_row *row = state_locked_rows(&view, stated->rows);
    for (const tac_drive_terms *drive = terms->drives; row < stated->rows + terms->row_count; drive++)
        state_row(&view, drive->axis, law_of_drive(&view, drive), row++);
}

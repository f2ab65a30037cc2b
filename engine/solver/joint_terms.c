/* What stays the same for a joint through a tick. */
#include "solver/joint_terms.h"

#include "control/input.h"
#include "joints/loads.h"

/* Errors close no faster than this, and by no more than half a reach in a substep. */
#define FASTEST_PUSH TAC_WHOLE(12)

/* Arms are weighed by the roots of the shares, which a lesser share would take out of their format. */
#define LEAST_SHARE (TAC_ONE / 4096)

/* Two such levers and a tick's move stay within the lanes' 128 m. */
#define LONGEST_PIN_LEVER TAC_WHOLE(8)

/* A lever over the least radius of gyration, for solver/ball_kernel.h. */
#define LONGEST_BALL_ARM TAC_WHOLE(11)

static int32_t narrowed(tac_fixed value, int bits)
{
    return (int32_t)round_off(value, 32 - bits);
}

static tac_fixed share_of_b(const tac_joint_terms *terms)
{
    if (terms->records[0] == TAC_GROUND || terms->records[1] == TAC_GROUND)
        return terms->records[0] == TAC_GROUND ? TAC_ONE : 0;
    tac_fixed a = terms->ends[0]->state.mass;
    tac_fixed b = terms->ends[1]->state.mass;
    return a == b ? TAC_HALF : divide(a / 2, a / 2 + b / 2);
}

static void weigh_sides(tac_joint_terms *terms, tac_fixed smaller_reach)
{
    tac_fixed share_b = (tac_fixed)terms->share_b << (32 - TAC_UNIT_BITS);
    for (int side = 0; side < 2; side++) {
        if (terms->records[side] == TAC_GROUND)
            continue;
        tac_root root = tac_root_of(widen(most(side ? share_b : TAC_ONE - share_b, LEAST_SHARE)));
        terms->roots[side] = narrowed(root.value, TAC_UNIT_BITS);
        terms->inverse_roots[side] = narrowed(over_root(TAC_ONE, root), TAC_LENGTH_BITS);
        terms->pin.twist_scales[side] =
            narrowed(mul(root.value, mul(smaller_reach, terms->inverse_reaches[side])), TAC_LENGTH_BITS);
    }
}

static tac_fixed bound_of(const tac_world *world, const tac_joint_terms *terms, tac_fixed force)
{
    if (force == TAC_HUGE)
        return TAC_HUGE;
    return divide(force / substep_rate(world), tac_reduced_mass(terms->ends[0], terms->ends[1]));
}

/* A spring that the substeps can follow is stepped explicitly, and so keeps its energy. A stiffer one gets
 * as much of an implicit step's damping as holds it stable, and the stiffest are solved as locks are. */
static tac_drive_terms spring_terms(const tac_world *world, const tac_joint_terms *terms,
                                    const tac_joint_axis_state *axis)
{
    tac_fixed stiffest = TAC_WHOLE(substep_rate(world)) / 4;
    tac_fixed frequency = mul(2 * TAC_PI, least(axis->spring_hertz, stiffest));
    tac_fixed per_substep = frequency / substep_rate(world);
    tac_fixed damping = mul(per_substep, 2 * axis->spring_damping + most(0, per_substep - TAC_ONE / 4));
    tac_fixed softness = divide(TAC_ONE, TAC_ONE + damping);
    return (tac_drive_terms){
        .role = TAC_DRIVE_SPRING,
        .is_stiff = axis->spring_hertz >= stiffest / 2,
        .axis = (uint8_t)axis->axis,
        .keep = narrowed(TAC_ONE - softness, TAC_UNIT_BITS),
        .low = mul(axis->spring_target,
                   tac_input_axis(world, terms->joint->state.input_body, axis->spring_input)),
        .stiffness = mul(mul(per_substep, frequency), softness),
        .bound = bound_of(world, terms, axis->max_spring_force)};
}

static tac_drive_terms limit_terms(uint32_t axis, tac_fixed low, tac_fixed high)
{
    return (tac_drive_terms){
        .role = TAC_DRIVE_LIMIT, .axis = (uint8_t)axis, .low = low, .high = high, .bound = TAC_HUGE};
}

static void list_drives(const tac_world *world, tac_joint_terms *terms, tac_drive_terms *drive)
{
    const tac_joint_state *joint = &terms->joint->state;
    TAC_EACH_ROW (tac_joint_axis_state, axis, world, TAC_KIND_JOINT_AXIS, joint->id) {
        terms->measured |= 1U << axis->axis;
        if (axis->spring_hertz > 0)
            *drive++ = spring_terms(world, terms, axis);
        if (axis->max_motor_force > 0)
            *drive++ = (tac_drive_terms){
                .role = TAC_DRIVE_MOTOR,
                .axis = (uint8_t)axis->axis,
                .limited = axis->limited,
                .low = mul(axis->motor_speed, tac_input_axis(world, joint->input_body, axis->motor_input)),
                .bound = bound_of(world, terms, axis->max_motor_force)};
        /* The ends of a rope may pass each other. */
        bool slack = axis->axis == 0 && keeps_distance(joint) && axis->limits[0] <= 0 && axis->limits[1] > 0;
        if (axis->limited)
            *drive++ = limit_terms(axis->axis, slack ? -TAC_HUGE / 2 : axis->limits[0], axis->limits[1]);
    }
    if (joint->cone > 0) {
        terms->measured |= 1U << TAC_AXIS_CONE;
        *drive = limit_terms(TAC_AXIS_CONE, -TAC_HUGE / 2, joint->cone);
    }
}

static tac_vec3 anchor_of(const tac_joint *joint, const tac_body *end, int side)
{
    const tac_stance stance = tac_stance_of(end);
    return add(stance.centre, rotate(stance.rotation, local_lever(&joint->state, end, side)));
}

/* From centre to centre, but for the anchor of an end that cannot move. Returns false if that is out of the
 * lanes' range. */
static inline bool set_error(tac_anchoring *anchoring, const tac_world *world, const tac_joint *joint,
                             const tac_link *link)
{
    tac_vec3 places[2];
    for (int side = 0; side < 2; side++) {
        const tac_body *end = end_of(world, joint, side);
        places[side] = link->records[side] == TAC_GROUND ? anchor_of(joint, end, side) : end->state.centre;
    }
    tac_vec3 error = subtract(places[1], places[0]);
    for (int i = 0; i < 3; i++)
        anchoring->error[i] = narrowed(part(error, i), TAC_LENGTH_BITS);
    return largest_part(error) <= 3 * LONGEST_PIN_LEVER;
}

/* Likewise for the rest. */
static bool set_levers(tac_anchoring *anchoring, const tac_joint_terms *terms, const tac_vec3 levers[2],
                       int halvings)
{
    for (int side = 0; side < 2; side++) {
        tac_fixed metres =
            terms->records[side] == TAC_GROUND ? 0 : terms->ends[side]->inertia.reach << halvings;
        if (metres > 4 * LONGEST_PIN_LEVER)
            return false;
        anchoring->metres[side] = narrowed(metres, TAC_LENGTH_BITS);
        for (int i = 0; i < 3; i++)
            anchoring->levers[side][i] = narrowed(part(levers[side], i), TAC_LENGTH_BITS - halvings);
    }
    anchoring->fastest_push = narrowed(terms->fastest_push, TAC_SPEED_BITS);
    return true;
}

static bool has_short_arms(const tac_joint_terms *terms)
{
    for (int side = 0; side < 2; side++)
        if (terms->records[side] != TAC_GROUND &&
            wide_product(rough_length(terms->local_levers[side]),
                         largest_part(terms->ends[side]->inverse_gyration)) > widen(LONGEST_BALL_ARM))
            return false;
    return true;
}

static bool may_be_pin(const tac_joint_terms *terms)
{
    return is_pinned(&terms->joint->state) && terms->span <= LONGEST_PIN_LEVER;
}

static inline void find_levers(tac_vec3 levers[2], const tac_joint_terms *terms)
{
    for (int side = 0; side < 2; side++)
        levers[side] = scale(terms->local_levers[side], terms->inverse_reaches[side]);
}

/* A pin with other rows too must have all its errors close at one rate, so a wide gap rules the lanes out. */
static void try_as_pin(const tac_joint_job *job, tac_joint_terms *terms, const tac_link *link)
{
    tac_pin_terms pin = {.first_row = terms->joint->locked_count - 3};
    terms->pin.first_row = TAC_NOT_PINNED;
    if (terms->guided || !may_be_pin(terms))
        return;
    tac_vec3 levers[2];
    find_levers(levers, terms);
    int halvings = halvings_for(levers);
    tac_fixed gap = largest_part(
        subtract(anchor_of(terms->joint, terms->ends[1], 1), anchor_of(terms->joint, terms->ends[0], 0)));
    if (wide_product(gap, 2 * stiffness_of(job->spring)) > widen(terms->fastest_push) ||
        !set_error(&pin.anchoring, job->world, terms->joint, link) ||
        !set_levers(&pin.anchoring, terms, levers, halvings))
        return;
    pin.scale = (1 << TAC_LENGTH_BITS) >> halvings;
    terms->pin = pin;
    terms->measured &= ~(unsigned)TAC_LINEAR_AXES;
}

static inline bool is_guided(const tac_world *world, const tac_joint *joint, const tac_link *link)
{
    int side = link->records[1] == TAC_GROUND;
    const tac_body *end = link->records[side] == TAC_GROUND ? end_of(world, joint, side) : NULL;
    return end && !end->state.asleep;
}

/* Fills in what every joint needs, and returns the smaller reach of its dynamic bodies. */
static tac_fixed size_up(const tac_world *world, tac_joint *joint, const tac_link *link,
                         tac_joint_terms *terms)
{
    *terms = (tac_joint_terms){.joint = joint,
                               .row_count = (int32_t)joint_row_count(joint),
                               .guided = is_guided(world, joint, link)};
    terms->measured = joint->state.locked | (unsigned)winds(&joint->state) << TAC_AXIS_TWIST;
    tac_fixed smaller_reach = TAC_HUGE;
    for (int side = 0; side < 2; side++) {
        const tac_body *body = terms->ends[side] = end_of(world, joint, side);
        terms->records[side] = (int32_t)link->records[side];
        terms->local_levers[side] = local_lever(&joint->state, body, side);
        terms->inverse_reaches[side] = body ? body->inverse_reach : 0;
        if (is_dynamic_end(body)) {
            terms->span =
                most(terms->span, most(body->inertia.reach,
                                       least(rough_length(terms->local_levers[side]), TAC_WHOLE(1000))));
            smaller_reach = least(smaller_reach, body->inertia.reach);
        }
    }
    terms->fastest_push = least(FASTEST_PUSH, smaller_reach / 2 * substep_rate(world));
    terms->share_b = narrowed(share_of_b(terms), TAC_UNIT_BITS);
    return smaller_reach;
}

static void find_fit(const tac_world *world, tac_joint *joint, const tac_link *link)
{
    tac_joint_terms terms;
    size_up(world, joint, link, &terms);
    tac_vec3 levers[2];
    bool fits = terms.row_count == 3 && terms.measured == TAC_LINEAR_AXES && may_be_pin(&terms) &&
                has_short_arms(&terms);
    if (fits)
        find_levers(levers, &terms);
    joint->fit = fits && set_levers(&joint->anchoring, &terms, levers, 0) ? TAC_FITS_BALL : TAC_NEEDS_ROWS;
    joint->share_b = terms.share_b;
}

/* Returns false unless the joint can be solved as a plain ball joint in this tick. */
static bool start_ball(tac_ball_terms *ball, const tac_world *world, tac_joint *joint, const tac_link *link)
{
    if (joint->fit == TAC_FIT_UNKNOWN)
        find_fit(world, joint, link);
    if (joint->fit != TAC_FITS_BALL || is_guided(world, joint, link))
        return false;
    ball->anchoring = joint->anchoring;
    ball->share_b = joint->share_b;
    memcpy(ball->impulse, joint->impulse.held.linear, sizeof ball->impulse);
    return set_error(&ball->anchoring, world, joint, link);
}

static void start_rows(const tac_joint_job *job, uint32_t index, tac_joint *joint)
{
    tac_joint_terms *terms = &job->terms[index];
    tac_drive_terms *drives = job->drives + (size_t)index * job->group->joint_rows;
    tac_fixed smaller_reach = size_up(job->world, joint, &job->group->joints[index], terms);
    terms->held = joint->impulse.held;
    terms->drive_count = joint->drive_count;
    terms->drives = drives;
    terms->gauge = smaller_reach / 4;
    try_as_pin(job, terms, &job->group->joints[index]);
    weigh_sides(terms, smaller_reach);
    if (joint->drive_count > 0)
        list_drives(job->world, terms, drives);
}

void tac_start_joints(void *context, uint32_t begin, uint32_t end)
{
    enum { AHEAD = 12 };
    const tac_joint_job *job = context;
    const tac_world *world = job->world;
    const tac_group *group = job->group;
    for (uint32_t i = begin; i < end; i++) {
        if (i + AHEAD < end)
            prefetch(world->joints.items[group->joint_slots[i + AHEAD]].bodies,
                     offsetof(tac_joint, impulse.borne) - offsetof(tac_joint, bodies) + TAC_CACHE_LINE / 2);
        tac_joint *joint = &world->joints.items[group->joint_slots[i]];
        if (!group->hard && start_ball(&job->balls[i], world, joint, &group->joints[i]))
            group->joints[i].size = 0;
        else
            start_rows(job, i, joint);
    }
}

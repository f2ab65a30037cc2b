/* What stays the same for a joint through a tick. */
#include "solver/joint_terms.h"

#include "control/input.h"
#include "joints/loads.h"

/* Errors close no faster than this, and by no more than half a reach in a substep. */
#define FASTEST_PUSH TAC_WHOLE(12)

/* Arms are weighed by the roots of the shares, which a lesser share would take out of their format. */
#define LEAST_SHARE (TAC_ONE / 4096)

static int32_t narrowed(tac_fixed value, int bits)
{
    return (int32_t)round_off(value, 32 - bits);
}

static void share_out(tac_joint_terms *terms, tac_fixed smaller_reach)
{
    tac_fixed masses[2];
    for (int side = 0; side < 2; side++)
        masses[side] = is_dynamic_end(terms->ends[side]) ? terms->ends[side]->state.mass : 0;
    tac_fixed share_b = masses[0] == 0 ? TAC_ONE : 0;
    if (masses[0] != 0 && masses[1] != 0)
        share_b = masses[0] == masses[1] ? TAC_HALF : divide(masses[0] / 2, masses[0] / 2 + masses[1] / 2);
    terms->share_b = narrowed(share_b, TAC_UNIT_BITS);
    tac_root root = {0};
    for (int side = 0; side < 2; side++) {
        if (masses[side] == 0)
            continue;
        if (root.value == 0 || share_b != TAC_HALF)
            root = tac_root_of(widen(most(side ? share_b : TAC_ONE - share_b, LEAST_SHARE)));
        terms->roots[side] = narrowed(root.value, TAC_UNIT_BITS);
        terms->inverse_roots[side] = narrowed(over_root(TAC_ONE, root), TAC_LENGTH_BITS);
        terms->twist_scales[side] =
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

void tac_start_joints(void *context, uint32_t begin, uint32_t end)
{
    const tac_joint_job *job = context;
    const tac_world *world = job->world;
    for (uint32_t i = begin; i < end; i++) {
        tac_joint *joint = &world->joints.items[job->group->joint_slots[i]];
        tac_drive_terms *drives = job->drives + (size_t)i * job->group->joint_rows;
        tac_joint_terms *terms = &job->terms[i];
        *terms = (tac_joint_terms){.row_count = (int32_t)joint_row_count(joint),
                                   .joint = joint,
                                   .drives = drives,
                                   .measured = joint->state.locked | (unsigned)winds(&joint->state)
                                                                         << TAC_AXIS_TWIST};
        tac_fixed smaller_reach = TAC_HUGE;
        for (int side = 0; side < 2; side++) {
            const tac_body *body = terms->ends[side] = end_of(world, joint, side);
            terms->records[side] = (int32_t)job->group->joints[i].records[side];
            terms->local_levers[side] = local_lever(&joint->state, body, side);
            if (is_dynamic_end(body)) {
                terms->inverse_reaches[side] = body->inverse_reach;
                terms->span =
                    most(terms->span, most(body->inertia.reach,
                                           least(rough_length(terms->local_levers[side]), TAC_WHOLE(1000))));
                smaller_reach = least(smaller_reach, body->inertia.reach);
            } else {
                terms->guided |= body && !body->state.asleep;
            }
        }
        terms->gauge = smaller_reach / 4;
        terms->fastest_push = least(FASTEST_PUSH, smaller_reach / 2 * substep_rate(world));
        share_out(terms, smaller_reach);
        if (joint->drive_count > 0)
            list_drives(world, terms, drives);
    }
}

#include "joints/tuning.h"

#include "joints/limits.h"

static tac_joint_axis axis_in(const tac_joint_tuning *tuning, uint32_t index)
{
    tac_joint_axis axis;
    tac_schema_read(tac_joint_axis_schema(), tuning->axes, index, &axis, NULL);
    return axis;
}

static uint32_t axis_number(const tac_joint_state *joint, tac_freedom freedom)
{
    return freedom == TAC_MAIN_AXIS ? main_axis_of(joint) : (uint32_t)freedom - TAC_ALONG_X;
}

/* Whether it asks for a limit, a motor or a spring. */
static bool drives(const tac_drive *drive)
{
    return drive->limits[0] != TAC_ABSENT || drive->motor_speed != TAC_ABSENT || drive->max_motor_force > 0 ||
           drive->spring_hertz > 0;
}

static tac_status check_drive(const tac_joint_state *joint, uint32_t axis, const tac_drive *drive,
                              tac_error *error)
{
    const tac_fixed *limits = drive->limits;
    if (drive->motion == TAC_LOCKED && drives(drive))
        return tac_fail(error, TAC_ERROR_INVALID, "motion",
                        "is locked, so it can have no limits, motor or spring");
    if (limits[0] == TAC_ABSENT)
        return TAC_OK;
    if (limits[0] > limits[1])
        return tac_fail(error, TAC_ERROR_INVALID, "limits", "are crossed: the low %f is above the high %f",
                        limits[0], limits[1]);
    tac_fixed widest = axis == TAC_AXIS_TWIST ? TAC_PI + TAC_ONE / 1000 : TAC_WIDEST_SWING;
    if (axis >= TAC_AXIS_TWIST && !(axis == TAC_AXIS_TWIST && winds(joint)) &&
        most(-limits[0], limits[1]) > widest)
        return tac_fail(error, TAC_ERROR_INVALID, "limits", "must be within ±%f rad on this axis",
                        axis == TAC_AXIS_TWIST ? TAC_PI : widest);
    return TAC_OK;
}

static tac_status check_axis(const tac_joint_state *joint, const tac_joint_axis *axis, tac_error *error)
{
    uint32_t number = axis_number(joint, axis->axis);
    if (!(usable_axes(joint) >> number & 1))
        return tac_fail(error, TAC_ERROR_INVALID, "axis",
                        "does not exist on a joint that keeps a distance or a path");
    return check_drive(joint, number, &axis->drive, error);
}

tac_status tac_check_tuning(const tac_joint_state *joint, const tac_joint_tuning *tuning, tac_error *error)
{
    if (tuning->length != TAC_ABSENT && !keeps_distance(joint))
        return tac_fail(error, TAC_ERROR_INVALID, "length", "is only for a distance, rope or spring joint");
    if (joint->type == TAC_JOINT_FIXED && drives(&tuning->drive))
        return tac_fail(error, TAC_ERROR_INVALID, "type", "a fixed joint has no axis to limit or drive");
    for (uint32_t i = 0; i < tuning->axis_count; i++) {
        const tac_joint_axis axis = axis_in(tuning, i);
        if (check_axis(joint, &axis, error) != TAC_OK) {
            tac_error_within_item(error, "axes", i);
            return TAC_ERROR_INVALID;
        }
    }
    return check_drive(joint, main_axis_of(joint), &tuning->drive, error);
}

static void change_motor(tac_joint_axis_state *row, const tac_drive *drive)
{
    if (drive->motor_speed != TAC_ABSENT && row->max_motor_force == 0)
        row->max_motor_force = TAC_HUGE;
    if (drive->motor_speed != TAC_ABSENT || drive->motor_input > 0)
        row->motor_input = drive->motor_input;
    take_if_given(&row->motor_speed, drive->motor_speed);
    take_if_given(&row->max_motor_force, drive->max_motor_force);
}

static void change_spring(tac_joint_axis_state *row, const tac_drive *drive)
{
    if (drive->spring_target != TAC_ABSENT || drive->spring_input > 0)
        row->spring_input = drive->spring_input;
    take_if_given(&row->spring_hertz, drive->spring_hertz);
    take_if_given(&row->spring_damping, drive->spring_damping);
    take_if_given(&row->spring_target, drive->spring_target);
    take_if_given(&row->max_spring_force, drive->max_spring_force);
}

void tac_tune_axis(tac_world *world, tac_joint_state *joint, uint32_t axis, const tac_drive *drive)
{
    const tac_joint_axis_state plain = {
        .joint = joint->id, .axis = axis, .spring_damping = TAC_ONE, .max_spring_force = TAC_HUGE};
    tac_run run = tac_find_row(world, TAC_KIND_JOINT_AXIS, &plain);
    tac_joint_axis_state row =
        run.count > 0 ? *(const tac_joint_axis_state *)tac_row_at(world, TAC_KIND_JOINT_AXIS, run.first)
                      : plain;
    if (drive->motion == TAC_LOCKED)
        joint->locked |= 1U << axis;
    else if (drive->motion == TAC_FREE || drives(drive))
        joint->locked &= ~(1U << axis);
    if (drive->motion == TAC_FREE || drive->limits[0] != TAC_ABSENT) {
        row.limited = drive->limits[0] != TAC_ABSENT;
        for (int end = 0; end < 2; end++)
            row.limits[end] = row.limited ? drive->limits[end] : 0;
    }
    change_motor(&row, drive);
    change_spring(&row, drive);
    if (joint->locked >> axis & 1 || memcmp(&row, &plain, sizeof row) == 0)
        tac_erase_rows(world, TAC_KIND_JOINT_AXIS, run);
    else
        tac_put_row(world, TAC_KIND_JOINT_AXIS, &row);
}

static void set_length(tac_world *world, tac_joint_state *joint, tac_fixed length)
{
    tac_drive drive = no_drive();
    joint->length = length;
    if (joint->type == TAC_JOINT_ROPE) {
        drive.limits[0] = 0;
        drive.limits[1] = length;
    } else if (joint->type == TAC_JOINT_SPRING) {
        drive.spring_target = length;
    }
    tac_tune_axis(world, joint, 0, &drive);
}

/* A target joint's three springs are one spring to its user. */
static void tune(tac_world *world, tac_joint_state *joint, tac_freedom freedom, const tac_drive *drive)
{
    uint32_t count = freedom == TAC_MAIN_AXIS && joint->type == TAC_JOINT_TARGET ? 3 : 1;
    for (uint32_t i = 0; i < count; i++)
        tac_tune_axis(world, joint, axis_number(joint, freedom) + i, drive);
}

void tac_tune_joint(tac_world *world, uint32_t slot, const tac_joint_tuning *tuning)
{
    tac_joint *joint = &world->joints.items[slot];
    tac_joint_state *state = &joint->state;
    state->collide = switched(tuning->collide, state->collide);
    take_if_given(&state->cone, tuning->cone);
    take_if_given(&state->break_force, tuning->break_force);
    take_if_given(&state->break_torque, tuning->break_torque);
    if (tuning->length != TAC_ABSENT)
        set_length(world, state, tuning->length);
    tune(world, state, TAC_MAIN_AXIS, &tuning->drive);
    for (uint32_t i = 0; i < tuning->axis_count; i++) {
        const tac_joint_axis axis = axis_in(tuning, i);
        tune(world, state, axis.axis, &axis.drive);
    }
    /* Impulses are kept by their rows' places, which shift when a row comes or goes. */
    uint32_t drive_count = joint->drive_count;
    tac_refresh_joint(world, slot);
    if (joint->drive_count != drive_count) {
        memset(joint->impulse.drives, 0, sizeof joint->impulse.drives);
        world->hash_sum += tac_rehash_joint_impulse(world, joint);
    }
}

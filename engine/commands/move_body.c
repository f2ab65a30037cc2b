/* The ops that set a body's pose and velocity outright. */
#include "collision/broad/broad_phase.h"
#include "commands/core_rules.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "spaces/spaces.h"
#include "state/directory.h"

/* Wakes what rests on it, and ends any move_to. Returns its slot. */
static uint32_t seize(tac_world *world, tac_id body)
{
    uint32_t slot = find_id(world, body);
    tac_wake_around(world, slot);
    tac_erase_rows_of(world, TAC_KIND_DESTINATION, body);
    return slot;
}

static tac_status plan_set_velocity(tac_plan *plan, tac_planned *step, tac_error *error)
{
    (void)plan;
    if (step->type != TAC_STATIC)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "is static; a kinematic body can have a velocity");
}

/* The command's velocities are in the world, and a passenger's are against its space. */
static void set_velocity(tac_world *world, const tac_planned *step)
{
    const tac_set_velocity *set = &step->command.set_velocity;
    uint32_t slot = seize(world, step->body);
    tac_body_state *body = &world->bodies.items[slot].state;
    if (is_given(set->velocity))
        body->velocity = subtract(set->velocity, tac_frame_velocity(world, body->space, body->centre));
    if (is_given(set->angular_velocity))
        body->angular_velocity = subtract(set->angular_velocity, tac_frame_spin(world, body->space));
    tac_refresh_body(world, slot);
}

static tac_status plan_set_pose(tac_plan *plan, tac_planned *step, tac_error *error)
{
    return tac_check_position(plan, step->command.set_pose.position, error);
}

static void set_pose(tac_world *world, const tac_planned *step)
{
    const tac_set_pose *set = &step->command.set_pose;
    uint32_t slot = seize(world, step->body);
    tac_body_state *body = &world->bodies.items[slot].state;
    tac_vec3 origin = is_given(set->position) ? set->position : origin_of(body);
    if (set->rotation.x != TAC_ABSENT)
        body->rotation = tac_normalise_rotation(set->rotation);
    set_origin(body, origin);
    tac_refresh_body(world, slot);
    if (body->type != TAC_DYNAMIC)
        tac_wake_overlapping(world, slot);
    if (tac_row_of(world, TAC_KIND_SPACE, body->id))
        tac_carry_passengers(world);
}

const tac_op_rules tac_set_velocity_rules = {
    .plan = plan_set_velocity, .apply = set_velocity, .foresees = true};
const tac_op_rules tac_set_pose_rules = {.plan = plan_set_pose, .apply = set_pose, .foresees = true};

/* Giving a body wheels, and reading them. */
#include "commands/record.h"
#include "control/vehicle.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "state/columns.h"
#include "state/directory.h"

/* clang-format off */
#define WHEEL(...) COLUMN(tac_wheel_state, __VA_ARGS__)
#define TERM(number, member, low, high) WHEEL(number, member, FIXED, low, high),
static const tac_state_field wheel[] = {
    WHEEL(1, body, UINT64, AN_ID),
    WHEEL(2, index, UINT64, 0, TAC_MAX_WHEELS - 1),
    WHEEL(3, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    TAC_WHEEL_TERMS(TERM)
    WHEEL(17, top_speed, FIXED, TAC_ONE / 100, TAC_MAX_SPEED),
    WHEEL(18, steering_speed, FIXED, 0, TAC_WHOLE(1000)),
    WHEEL(19, steering, FIXED, EITHER_WAY(TAC_MAX_STEERING)),
    WHEEL(20, compression, FIXED, EITHER_WAY(TAC_MAX_WHEEL_SIZE)),
    WHEEL(21, rim_speed, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
    WHEEL(22, angle, FIXED, EITHER_WAY(TAC_WHOLE(7))),
    WHEEL(23, impulse, FIXED, EITHER_WAY(2 * TAC_MAX_WHEEL_IMPULSE)),
    WHEEL(24, ground, UINT64, AN_ID_OR_NONE),
    WHEEL(25, sliding, UINT64, 0, 1),
};
/* clang-format on */

const tac_kind tac_wheel_kind = {KIND(wheel, true, 0, 2), .of_body = true};

static tac_wheel wheel_in(const tac_set_vehicle *set, uint32_t index)
{
    tac_wheel given;
    tac_schema_read(tac_wheel_schema(), set->wheels, index, &given, NULL);
    return given;
}

static tac_status plan_set_vehicle(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_set_vehicle *set = &step->command.set_vehicle;
    plan->rows[TAC_KIND_WHEEL] += set->wheel_count;
    return set->wheel_count > 0 ? tac_require_type(step, TAC_DYNAMIC, "have wheels", error) : TAC_OK;
}

/* A wheel that replaces another goes on as that one was, so a vehicle can be tuned while it drives. */
static void set_vehicle(tac_world *world, const tac_planned *step)
{
    const tac_set_vehicle *set = &step->command.set_vehicle;
    for (uint32_t i = 0; i < set->wheel_count; i++) {
        const tac_wheel given = wheel_in(set, i);
        tac_wheel_state row = {.body = step->body, .index = i};
        tac_run known = tac_find_row(world, TAC_KIND_WHEEL, &row);
        if (known.count > 0)
            row = *(const tac_wheel_state *)tac_row_at(world, TAC_KIND_WHEEL, known.first);
#define TAKE_TERM(number, member, low, high) row.member = given.member;
        TAC_WHEEL_TERMS(TAKE_TERM)
        row.position = given.position;
        row.top_speed = set->top_speed;
        row.steering_speed = set->steering_speed;
        tac_put_row(world, TAC_KIND_WHEEL, &row);
    }
    tac_run all = tac_rows_of(world, TAC_KIND_WHEEL, step->body);
    tac_erase_rows(world, TAC_KIND_WHEEL,
                   (tac_run){all.first + set->wheel_count, all.count - set->wheel_count});
    tac_rouse(world, find_id(world, step->body));
}

const tac_op_rules tac_set_vehicle_rules = {.plan = plan_set_vehicle, .apply = set_vehicle, .foresees = true};

void tac_wake_vehicles_on(tac_world *world, tac_id ground)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_WHEEL); i++) {
        const tac_wheel_state *row = tac_row_at(world, TAC_KIND_WHEEL, i);
        if (row->ground == ground)
            tac_wake_island(world, find_id(world, row->body));
    }
}

void tac_wake_under_wheels(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_WHEEL); i++) {
        const tac_wheel_state *row = tac_row_at(world, TAC_KIND_WHEEL, i);
        if (body_with(world, row->ground))
            tac_wake_island(world, find_id(world, row->ground));
    }
}

bool tac_world_wheel_at(const tac_world *world, tac_id body, uint32_t index, tac_wheel_info *info)
{
    tac_run run = body <= TAC_MAX_ID ? tac_rows_of(world, TAC_KIND_WHEEL, body) : (tac_run){0, 0};
    if (index >= run.count)
        return false;
    const tac_wheel_state *row = tac_row_at(world, TAC_KIND_WHEEL, run.first + index);
    const tac_body_state *chassis = &living_body(world, body)->state;
    tac_quat turn =
        compose(tac_rotation_by(along_axis(1, -row->steering)), tac_rotation_by(along_axis(0, row->angle)));
    const tac_wheel_info own = {
        .sliding = row->sliding,
        .position = add(origin_of(chassis),
                        rotate(chassis->rotation, add(row->position, along_axis(1, row->compression)))),
        .rotation = compose(chassis->rotation, turn),
        .radius = row->radius,
        .rim_speed = row->rim_speed,
        .load = to_fixed_saturated(wide_product(row->impulse.y * world->state.tick_rate, chassis->mass)),
        .ground = row->ground};
    tac_hand_out(info, &own, sizeof own);
    return true;
}

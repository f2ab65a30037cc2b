#include "dynamics/destinations.h"

#include "collision/broad/pairs.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "math/angle.h"
#include "spaces/spaces.h"
#include "state/columns.h"
#include "state/directory.h"

/* What is left of the way after the last tick is rounding if it is under this, in metres or radians. */
#define ARRIVED (TAC_ONE >> 12)

#define DESTINATION(...) COLUMN(tac_destination_state, __VA_ARGS__)
static const tac_state_field destination[] = {
    DESTINATION(1, body, UINT64, AN_ID),
    DESTINATION(2, last_tick, UINT64, 0, INT64_MAX),
    DESTINATION(3, reached, UINT64, 0, 1),
    DESTINATION(4, position, FIXED, EITHER_WAY(32 * TAC_MAX_POSITION)),
    DESTINATION(5, rotation, FIXED, A_ROTATION),
};

static const char *fault_of_destination(const tac_world *world, const void *row)
{
    const tac_destination_state *goal = row;
    if (goal->last_tick > world->state.tick + UINT32_MAX)
        return "last_tick";
    return is_unit(goal->rotation) ? NULL : "rotation";
}

const tac_kind tac_destination_kind = {KIND(destination, true, 0, 1), ONLY_OF(TAC_KINEMATIC),
                                       .fault_of = fault_of_destination};

static tac_vec3 rate_to_cover(const tac_world *world, tac_vec3 way, int64_t ticks)
{
    way = limit_length(way, TAC_MAX_POSITION);
    return (tac_vec3){way.x * world->state.tick_rate / ticks, way.y * world->state.tick_rate / ticks,
                      way.z * world->state.tick_rate / ticks};
}

/* Returns whether it is there. */
static bool steer(tac_world *world, uint32_t slot, const tac_destination_state *goal)
{
    tac_body_state *body = &world->bodies.items[slot].state;
    tac_vec3 position = tac_point_from_space(world, body->space, goal->position);
    tac_quat rotation =
        tac_normalise_rotation(compose(tac_space_rotation(world, body->space), goal->rotation));
    tac_vec3 way = subtract(position, body->centre);
    tac_vec3 turn = tac_turn_of(compose(rotation, inverse(body->rotation)));
    int64_t ticks = (int64_t)goal->last_tick - (int64_t)world->state.tick;
    bool reached = ticks <= 0 && is_shorter(way, ARRIVED) && is_shorter(turn, ARRIVED);
    tac_wake_around(world, slot);
    if (reached) {
        body->centre = position;
        body->rotation = rotation;
    } else {
        body->velocity = rate_to_cover(world, way, most(ticks, 1));
        body->angular_velocity = rate_to_cover(world, turn, most(ticks, 1));
    }
    tac_refresh_body(world, slot);
    return reached;
}

void tac_send_body(tac_world *world, uint32_t slot, tac_vec3 position, tac_quat rotation, uint32_t ticks)
{
    const tac_body_state *body = &world->bodies.items[slot].state;
    const tac_destination_state goal = {
        body->id, world->state.tick + ticks, false, tac_point_into_space(world, body->space, position),
        tac_normalise_rotation(compose(inverse(tac_space_rotation(world, body->space)), rotation))};
    tac_put_row(world, TAC_KIND_DESTINATION, &goal);
    steer(world, slot, &goal);
}

static bool is_reached(const tac_world *world, const void *row)
{
    (void)world;
    return ((const tac_destination_state *)row)->reached;
}

void tac_stop_at_destinations(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_DESTINATION); i++) {
        const tac_destination_state *goal = tac_row_at(world, TAC_KIND_DESTINATION, i);
        if (!goal->reached)
            continue;
        uint32_t slot = find_id(world, goal->body);
        world->bodies.items[slot].state.velocity = world->bodies.items[slot].state.angular_velocity =
            TAC_ZERO;
        tac_refresh_body(world, slot);
    }
    tac_erase_rows_if(world, TAC_KIND_DESTINATION, is_reached);
    if (world->lists_are_stale)
        tac_freshen_lists(world);
}

void tac_steer_to_destinations(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_DESTINATION); i++) {
        tac_destination_state goal =
            *(const tac_destination_state *)tac_row_at(world, TAC_KIND_DESTINATION, i);
        goal.reached = steer(world, find_id(world, goal.body), &goal);
        tac_replace_row(world, TAC_KIND_DESTINATION, i, &goal);
    }
}

static tac_status plan_move_to(tac_plan *plan, tac_planned *step, tac_error *error)
{
    TRY(tac_require_type(step, TAC_KINEMATIC, "be moved to a pose", error));
    plan->rows[TAC_KIND_DESTINATION]++;
    return tac_check_position(plan, step->command.move_to.position, error);
}

static void move_to(tac_world *world, const tac_planned *step)
{
    const tac_move_to *move = &step->command.move_to;
    const tac_body_state *body = &living_body(world, step->body)->state;
    tac_send_body(world, find_id(world, step->body), given_or(move->position, body->centre),
                  move->rotation.x != TAC_ABSENT ? tac_normalise_rotation(move->rotation) : body->rotation,
                  move->ticks);
}

const tac_op_rules tac_move_to_rules = {.plan = plan_move_to, .apply = move_to, .foresees = true};

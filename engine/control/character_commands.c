/* Making, tuning and reading characters. */
#include "commands/record.h"
#include "control/character.h"
#include "dynamics/sleep.h"
#include "math/angle.h"
#include "state/checksum.h"
#include "state/columns.h"
#include "state/directory.h"

/* clang-format off */
#define CHARACTER(...) COLUMN(tac_character_state, __VA_ARGS__)
static const tac_state_field character[] = {
    CHARACTER(1, body, UINT64, AN_ID),
    CHARACTER(2, radius, FIXED, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_CHARACTER_SIZE),
    CHARACTER(3, step_height, FIXED, 0, TAC_MAX_CHARACTER_SIZE),
    CHARACTER(4, legs, FIXED, 0, 2 * TAC_MAX_CHARACTER_SIZE),
    CHARACTER(5, least_up, FIXED, TAC_ONE / 16, TAC_ONE),
    CHARACTER(6, speed, FIXED, 0, TAC_MAX_WALKING_SPEED),
    CHARACTER(7, acceleration, FIXED, 0, TAC_MAX_GRAVITY),
    CHARACTER(8, air_acceleration, FIXED, 0, TAC_MAX_GRAVITY),
    CHARACTER(9, jump_speed, FIXED, 0, TAC_MAX_WALKING_SPEED),
    CHARACTER(10, ground, UINT64, AN_ID_OR_NONE),
    CHARACTER(11, ground_normal, FIXED, EITHER_WAY(2 * TAC_ONE)),
    CHARACTER(12, carried, FIXED, EITHER_WAY(2 * TAC_MAX_SPEED)),
    CHARACTER(13, climb, FIXED, EITHER_WAY(2 * TAC_MAX_SPEED)),
    CHARACTER(14, rise, FIXED, EITHER_WAY(2 * TAC_MAX_SPEED)),
    CHARACTER(15, grace, UINT32, 0, TAC_MAX_TICK_RATE),
    CHARACTER(16, jump_held, UINT32, 0, 1),
    CHARACTER(17, seated, UINT64, 0, 1),
};
/* clang-format on */

const tac_kind tac_character_kind = {KIND(character, true, 0, 1), ONLY_OF(TAC_DYNAMIC)};

static void change_gait(tac_character_state *walker, const tac_set_character *gait)
{
    take_if_given(&walker->speed, gait->speed);
    take_if_given(&walker->acceleration, gait->acceleration);
    take_if_given(&walker->air_acceleration, gait->air_acceleration);
    take_if_given(&walker->jump_speed, gait->jump_speed);
    walker->seated = switched(gait->seated, walker->seated);
}

/* The trunk's round end clears the edge of a step just where that edge would be gentle enough to stand on. */
static tac_character_state character_of(const tac_spawn_character *spawn)
{
    tac_character_state walker = {.radius = spawn->radius, .step_height = spawn->step_height};
    tac_fixed sine = 0;
    tac_sine_cosine(spawn->max_slope, &sine, &walker.least_up);
    walker.least_up = least(walker.least_up, TAC_ONE) - TAC_ONE / 4096;
    walker.legs = most(spawn->step_height - mul(spawn->radius, TAC_ONE - walker.least_up), 0) +
                  2 * skin_of(spawn->radius);
    change_gait(&walker, &spawn->gait);
    return walker;
}

static tac_status check_spawn(const tac_command *command, tac_error *error)
{
    const tac_spawn_character *spawn = &command->spawn_character;
    tac_fixed lowest = 2 * spawn->radius + character_of(spawn).legs + 2 * TAC_MIN_DIMENSION;
    if (spawn->height >= lowest)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "height",
                    "must be at least %f m for this radius and step_height", lowest);
}

static tac_shape capsule_above(const tac_spawn_character *spawn, tac_fixed bottom)
{
    tac_shape shape = tac_shape_default(TAC_CAPSULE);
    shape.radius = spawn->radius;
    shape.half_height = (spawn->height - bottom) / 2 - spawn->radius;
    shape.position.y = (spawn->height + bottom) / 2;
    shape.density = spawn->density;
    shape.friction = 0;
    shape.friction_combine = TAC_COMBINE_PRODUCT;
    shape.restitution_combine = TAC_COMBINE_PRODUCT;
    shape.events = spawn->events;
    shape.filtering = spawn->filtering;
    if (!shape.filtering.channel && !shape.filtering.profile)
        shape.filtering.channel = "character";
    shape.use = bottom > 0 ? TAC_USE_SIMULATION : TAC_USE_BOTH;
    return shape;
}

static tac_status spawn_character(tac_world *world, const tac_command *command, tac_id *made,
                                  tac_error *error)
{
    const tac_spawn_character *spawn = &command->spawn_character;
    tac_character_state walker = character_of(spawn);
    const tac_shape shapes[] = {capsule_above(spawn, 0), capsule_above(spawn, walker.legs)};
    tac_command body = tac_command_default(TAC_SPAWN);
    body.spawn.id = spawn->id;
    body.spawn.name = spawn->name;
    body.spawn.position = spawn->position;
    body.spawn.rotation = spawn->rotation;
    body.spawn.space = spawn->space;
    body.spawn.mass = spawn->mass;
    body.spawn.shapes = shapes;
    body.spawn.shape_count = TAC_COUNT_OF(shapes);
    body.spawn.lock_rotation = TAC_LOCK_XYZ;
    if (!tac_reserve_rows(world, TAC_KIND_CHARACTER, 1))
        return tac_out_of_memory(error);
    tac_status status = tac_world_apply(world, &body, made, error);
    if (status != TAC_OK) {
        tac_error_out_of_item(error);
        return status;
    }
    walker.body = *made;
    tac_put_row(world, TAC_KIND_CHARACTER, &walker);
    living_body(world, *made)->state.has_legs = true;
    tac_rehash_body(world, living_body(world, *made));
    return TAC_OK;
}

static tac_status plan_set(tac_plan *plan, tac_planned *step, tac_error *error)
{
    if (tac_row_of(plan->world, TAC_KIND_CHARACTER, step->body))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_WRONG_TYPE, "body", "is not a character; spawn_character makes one");
}

static void set_character(tac_world *world, const tac_planned *step)
{
    tac_character_state walker =
        *(const tac_character_state *)tac_row_of(world, TAC_KIND_CHARACTER, step->body);
    change_gait(&walker, &step->command.set_character);
    tac_put_row(world, TAC_KIND_CHARACTER, &walker);
    tac_rouse(world, find_id(world, step->body));
}

const tac_op_rules tac_spawn_character_rules = {.check = check_spawn, .perform = spawn_character};
const tac_op_rules tac_set_character_rules = {.plan = plan_set, .apply = set_character};

bool tac_world_character(const tac_world *world, tac_id body, tac_character_info *info)
{
    const tac_character_state *walker = tac_row_of(world, TAC_KIND_CHARACTER, body);
    if (!walker)
        return false;
    const tac_body_state *state = &living_body(world, body)->state;
    const tac_character_info own = {.ground = walker->ground,
                                    .ground_normal = rotate(state->rotation, walker->ground_normal),
                                    .walking_velocity =
                                        subtract(state->velocity, rotate(state->rotation, walker->carried))};
    tac_hand_out(info, &own, sizeof own);
    return true;
}

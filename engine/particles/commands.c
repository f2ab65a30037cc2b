#include "particles/commands.h"

#include "commands/optional.h"
#include "media/commands.h"
#include "media/limits.h"
#include "particles/births.h"
#include "state/directory.h"

enum { USUAL_CAPACITY = 4096 };

static tac_status take_emission(const tac_world *world, const tac_emission *given, tac_emitter_state *emitter,
                                tac_error *error)
{
    if (is_named(given->carrier)) {
        uint32_t slot = tac_find_body(world, given->carrier);
        if (slot == TAC_NONE && given->carrier.name)
            return tac_fail(error, TAC_ERROR_NOT_FOUND, "carrier", "no body is named %q",
                            given->carrier.name);
        if (slot == TAC_NONE)
            return tac_fail(error, TAC_ERROR_NOT_FOUND, "carrier", "no body has the id %U",
                            given->carrier.id);
        emitter->carrier = world->bodies.items[slot].state.id;
    }
    emitter->half_extents = given_or(given->half_extents, emitter->half_extents);
    emitter->velocity = given_or(given->velocity, emitter->velocity);
    take_if_given(&emitter->spread, given->spread);
    take_if_given(&emitter->speed_spread, given->speed_spread);
    take_if_given(&emitter->rate, given->rate);
    take_if_given(&emitter->lifetime, given->lifetime);
    take_if_given(&emitter->lifetime_spread, given->lifetime_spread);
    return TAC_OK;
}

static void burst(tac_world *world, tac_medium *medium, tac_emitter_state *emitter, uint32_t count)
{
    const tac_nozzle nozzle = tac_aim_nozzle(world, medium, emitter);
    tac_bear_particles(world, medium, emitter, &nozzle, count);
    tac_bound_particles(medium, emitter);
    tac_put_row(world, TAC_KIND_EMITTER, emitter);
}

static tac_status build(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error)
{
    const tac_spawn_particles *given = &command->spawn_particles;
    tac_emitter_state emitter = {.medium = medium->state.id,
                                 .position = given->head.position,
                                 .radius = given->radius,
                                 .density = given->density,
                                 .friction = given->friction,
                                 .self_friction = given->self_friction,
                                 .restitution = given->restitution,
                                 .gravity_scale = given->gravity_scale,
                                 .linear_damping = given->linear_damping,
                                 .seed = given->seed,
                                 .substeps = given->substeps,
                                 .self_collision = given->self_collision,
                                 .recycle = given->recycle};
    TRY(take_emission(world, &given->emission, &emitter, error));
    if (!tac_reserve_particles(world, medium, &emitter))
        return tac_out_of_memory(error);
    burst(world, medium, &emitter, given->emission.burst);
    return TAC_OK;
}

/* A lifetime is rounded up to whole ticks, and a tick's births come before its deaths. */
static uint64_t capacity_of(const tac_spawn_particles *given)
{
    const tac_emission *emission = &given->emission;
    if (given->capacity > 0)
        return given->capacity;
    if (emission->rate == 0 || emission->lifetime == 0)
        return emission->burst + (emission->rate > 0 || emission->burst == 0 ? USUAL_CAPACITY : 0);
    tac_fixed longest =
        mul(emission->lifetime, TAC_ONE + emission->lifetime_spread) + 2 * TAC_ONE / TAC_MIN_TICK_RATE;
    return emission->burst + (uint64_t)(wide_product(emission->rate, longest) >> 64) + 1;
}

static tac_status check_spawn(const tac_command *command, tac_error *error)
{
    const tac_spawn_particles *given = &command->spawn_particles;
    uint64_t capacity = capacity_of(given);
    if (capacity > TAC_MAX_MEDIUM_POINTS)
        return tac_fail(error, TAC_ERROR_LIMIT, "capacity",
                        "is missing, and would have to be %U, past the limit of %u; state it, or lower the "
                        "rate or the lifetime",
                        capacity, (uint32_t)TAC_MAX_MEDIUM_POINTS);
    if (given->emission.burst > capacity)
        return tac_fail(error, TAC_ERROR_LIMIT, "burst", "is more than the capacity of %U", capacity);
    return TAC_OK;
}

static tac_status spawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_spawn_particles *given = &command->spawn_particles;
    const tac_medium_order order = {TAC_MEDIUM_PARTICLES, &given->head, capacity_of(given), 0, build};
    return tac_spawn_medium(world, command, &order, made, error);
}

static tac_status check_change(const tac_command *command, tac_error *error)
{
    if (command->set_emitter.detach && is_named(command->set_emitter.emission.carrier))
        return tac_fail(error, TAC_ERROR_INVALID, "detach",
                        "cannot go with a carrier; give one or the other");
    return TAC_OK;
}

static tac_status change(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_set_emitter *given = &command->set_emitter;
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, given->medium, 1 << TAC_MEDIUM_PARTICLES, &medium, error));
    tac_emitter_state emitter = *(const tac_emitter_state *)own_row_of(world, &medium);
    tac_check_carrier(world, &medium, &emitter);
    if (given->detach)
        tac_detach_emitter(world, &emitter);
    emitter.position = given_or(given->position, emitter.position);
    TRY(take_emission(world, &given->emission, &emitter, error));
    burst(world, &medium, &emitter, given->emission.burst);
    tac_commit_medium(world, &medium, false);
    return TAC_OK;
}

const tac_op_rules tac_spawn_particles_rules = {.check = check_spawn, .perform = spawn};
const tac_op_rules tac_set_emitter_rules = {.check = check_change, .perform = change};

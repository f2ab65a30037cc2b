#include "dynamics/forces.h"

#include "commands/limits.h"
#include "control/input.h"
#include "dynamics/body.h"
#include "dynamics/locks.h"
#include "spaces/spaces.h"
#include "state/columns.h"
#include "state/directory.h"

/* A kick is cut to this, which is far past any speed that it could leave, and small enough that all of a
 * body's kicks sum in range. */
#define LARGEST_KICK (16 * TAC_MAX_SPEED)

/* clang-format off */
#define FORCE(...) COLUMN(tac_force_state, __VA_ARGS__)
static const tac_state_field force[] = {
    FORCE(1, body, UINT64, AN_ID),
    FORCE(2, serial, UINT64, A_TICK),
    FORCE(3, last_tick, UINT64, 0, INT64_MAX),
    FORCE(4, force, FIXED, EITHER_WAY(TAC_MAX_FORCE)),
    FORCE(5, torque, FIXED, EITHER_WAY(TAC_MAX_FORCE)),
    FORCE(6, point, FIXED, EITHER_WAY(16 * TAC_MAX_POSITION)),
    FORCE(7, input, UINT64, 0, TAC_AXES),
    FORCE(8, frame, UINT32, TAC_WORLD_FRAME, TAC_BODY_FRAME),
    FORCE(9, per_mass, UINT32, 0, 1),
    FORCE(10, key, TEXT, 0, TAC_MAX_KEY_BYTES),
};
/* clang-format on */

static const char *fault_of_force(const tac_world *world, const void *row)
{
    const tac_force_state *held = row;
    if (living_body(world, held->body)->state.asleep && held->input == 0)
        return "body";
    if (tac_rows_of(world, TAC_KIND_FORCE, held->body).count >= world->state.max_forces_per_body)
        return "serial";
    return held->last_tick <= world->state.tick ? "last_tick" : NULL;
}

const tac_kind tac_force_kind = {KIND(force, true, 1, 2), ONLY_OF(TAC_DYNAMIC), .fault_of = fault_of_force};

static bool is_spent(const tac_world *world, const void *row)
{
    return ((const tac_force_state *)row)->last_tick <= world->state.tick;
}

void tac_release_spent_forces(tac_world *world)
{
    tac_erase_rows_if(world, TAC_KIND_FORCE, is_spent);
}

/* `vector` / (mass * rate), divided once so that a feather and a ship keep the same precision. */
static tac_vec3 per_mass(tac_vec3 vector, tac_fixed mass, uint32_t rate, tac_fixed limit)
{
    if (mass <= TAC_HUGE / rate)
        return divide_limited(vector, mass * rate, limit);
    return divide_each(divide_limited(vector, mass, TAC_HUGE), all_axes(TAC_WHOLE(rate)));
}

/* From angular momentum per unit of mass, in the world. */
static tac_vec3 spin_from(const tac_body *body, const tac_axes *principal, tac_vec3 momentum)
{
    tac_vec3 local = into_frame(principal, limit_length(momentum, mul(LARGEST_KICK, body->inertia.reach)));
    return limit_length(divide_each(local, body->inertia.gyration), LARGEST_KICK);
}

static void add_held_force(tac_kick *kick, const tac_world *world, const tac_body *body,
                           const tac_axes *principal, const tac_force_state *held)
{
    tac_fixed share = tac_input_axis(world, held->body, (uint32_t)held->input);
    if (share == 0)
        return;
    tac_fixed mass = held->per_mass ? TAC_ONE : body->state.mass;
    tac_vec3 linear = per_mass(scale(held->force, share), mass, substep_rate(world), LARGEST_KICK);
    tac_vec3 momentum = per_mass(scale(held->torque, share), mass, substep_rate(world),
                                 mul(LARGEST_KICK, body->inertia.reach));
    if (held->frame == TAC_BODY_FRAME) {
        linear = rotate(body->state.rotation, linear);
        momentum = rotate(body->state.rotation, momentum);
    }
    momentum = add(momentum, cross_saturated(rotate(body->state.rotation, held->point), linear));
    kick->linear = add(kick->linear, linear);
    kick->spin = add(kick->spin, spin_from(body, principal, momentum));
    kick->forced = true;
}

static tac_vec3 per_substep(const tac_world *world, tac_vec3 rate_of_change)
{
    int64_t rate = substep_rate(world);
    return (tac_vec3){rate_of_change.x / rate, rate_of_change.y / rate, rate_of_change.z / rate};
}

/* Drag is stepped implicitly, along with all else that acts: any drag is stable, and a terminal speed exact.
 */
static void add_push(tac_kick *kick, const tac_world *world, const tac_body *body, const tac_axes *principal)
{
    const tac_push *push = &world->pushes.items[body->awake_index];
    kick->forced |= push->keeps_awake;
    kick->supports = push->supports;
    kick->linear = add(kick->linear, per_substep(world, push->acceleration));
    if (!is_zero(push->moment))
        kick->spin = add(kick->spin, spin_from(body, principal, per_substep(world, push->moment)));
    for (int half = 0; half < 2; half++)
        if (push->drags[half] > 0)
            kick->kept[half] = divide(TAC_ONE, TAC_ONE + push->drags[half] / substep_rate(world));
    kick->linear = scale(kick->linear, kick->kept[0]);
    kick->spin = scale(kick->spin, kick->kept[1]);
}

tac_vec3 tac_fall_per_substep(const tac_world *world)
{
    return per_substep(world, world->state.gravity);
}

void tac_add_forces(tac_kick *kick, const tac_world *world, const tac_body *body, const tac_axes *principal)
{
    if (body->state.gravity_scale != TAC_ONE || body->state.space != TAC_NO_ID)
        kick->linear = per_substep(world, tac_gravity_on(world, &body->state));
    TAC_EACH_ROW (tac_force_state, held, world, TAC_KIND_FORCE, body->state.id)
        add_held_force(kick, world, body, principal, held);
    if (world->pushes.count > 0)
        add_push(kick, world, body, principal);
}

tac_vec3 tac_velocity_from(const tac_body *body, tac_vec3 impulse)
{
    return per_mass(impulse, body->state.mass, 1, LARGEST_KICK);
}

void tac_strike(const tac_world *world, tac_body *body, tac_vec3 velocity, tac_vec3 point)
{
    tac_body_state *state = &body->state;
    tac_axes principal = principal_axes_of(body);
    tac_vec3 linear = per_mass(velocity, TAC_ONE, 1, LARGEST_KICK);
    tac_vec3 spin = spin_from(body, &principal, cross_saturated(subtract(point, state->centre), linear));
    spin = tac_unlocked_spin(body, &principal, locks_of(world, state), spin);
    state->velocity = add(state->velocity, linear);
    state->angular_velocity =
        add(state->angular_velocity, out_of_frame(&principal, divide_each(spin, body->inertia.gyration)));
}

#include "dynamics/forces.h"

#include "commands/limits.h"
#include "dynamics/body.h"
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
};
/* clang-format on */

static const char *fault_of_force(const tac_world *world, const void *row)
{
    const tac_force_state *held = row;
    const tac_body *body = &world->bodies.items[find_id(world, held->body)];
    if (!is_dynamic(body) || body->state.asleep)
        return "body";
    if (tac_rows_of(world, TAC_KIND_FORCE, held->body).count >= world->state.max_forces_per_body)
        return "serial";
    return held->last_tick <= world->state.tick ? "last_tick" : NULL;
}

const tac_kind tac_force_kind = {KIND(force, true, 0, 2), .of_body = true, .fault_of = fault_of_force};

void tac_hold_force(tac_world *world, tac_force_state held)
{
    tac_run run = tac_rows_of(world, TAC_KIND_FORCE, held.body);
    const tac_force_state *last =
        run.count > 0 ? tac_row_at(world, TAC_KIND_FORCE, run.first + run.count - 1) : NULL;
    held.serial = last ? last->serial + 1 : 0;
    tac_put_row(world, TAC_KIND_FORCE, &held);
}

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

tac_kick tac_kick_per_substep(const tac_world *world, const tac_body *body, const tac_axes *principal)
{
    uint32_t rate = substep_rate(world);
    tac_vec3 gravity = scale(world->state.gravity, body->state.gravity_scale);
    tac_kick kick = {{gravity.x / rate, gravity.y / rate, gravity.z / rate}, TAC_ZERO, false};
    TAC_EACH_ROW (tac_force_state, held, world, TAC_KIND_FORCE, body->state.id) {
        kick.forced = true;
        tac_fixed limit = mul(LARGEST_KICK, body->inertia.reach);
        tac_vec3 linear = per_mass(held->force, body->state.mass, rate, LARGEST_KICK);
        tac_vec3 momentum = add(cross_saturated(rotate(body->state.rotation, held->point), linear),
                                per_mass(held->torque, body->state.mass, rate, limit));
        kick.linear = add(kick.linear, linear);
        kick.spin = add(kick.spin, spin_from(body, principal, momentum));
    }
    return kick;
}

void tac_strike(tac_body *body, tac_vec3 impulse, tac_vec3 point)
{
    tac_body_state *state = &body->state;
    tac_axes principal = principal_axes_of(body);
    tac_vec3 linear = per_mass(impulse, state->mass, 1, LARGEST_KICK);
    tac_vec3 spin = spin_from(body, &principal, cross_saturated(subtract(point, state->centre), linear));
    state->velocity = add(state->velocity, linear);
    state->angular_velocity =
        add(state->angular_velocity, out_of_frame(&principal, divide_each(spin, body->inertia.gyration)));
}

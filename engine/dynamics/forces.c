#include "dynamics/forces.h"

#include "commands/limits.h"
#include "dynamics/body.h"
#include "state/checksum.h"

/* A kick is cut to this, which is far past any speed that it could leave, and small enough that all of a
 * body's kicks sum in range. */
#define LARGEST_KICK (16 * TAC_MAX_SPEED)

static uint32_t first_force_from(const tac_world *world, tac_id body)
{
    uint32_t low = 0;
    for (uint32_t high = world->forces.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (world->forces.items[middle].body < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

tac_force_run tac_forces_on(const tac_world *world, tac_id body)
{
    uint32_t first = first_force_from(world, body);
    bool none = first == world->forces.count || world->forces.items[first].body != body;
    return (tac_force_run){first, none ? 0 : first_force_from(world, body + 1) - first};
}

void tac_hold_force(tac_world *world, tac_force_state force)
{
    tac_force_run run = tac_forces_on(world, force.body);
    uint32_t place = run.first + run.count;
    force.serial = run.count > 0 ? world->forces.items[place - 1].serial + 1 : 0;
    TAC_INSERT(world->forces, place, force);
    world->hash_sum += tac_hash_object(world, TAC_KIND_FORCE, &force);
}

void tac_release_forces_on(tac_world *world, tac_id body)
{
    tac_force_run run = tac_forces_on(world, body);
    for (uint32_t i = 0; i < run.count; i++)
        world->hash_sum -= tac_hash_object(world, TAC_KIND_FORCE, &world->forces.items[run.first + i]);
    if (run.count > 0)
        TAC_ERASE(world->forces, run.first, run.count);
}

void tac_release_spent_forces(tac_world *world)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->forces.count; i++) {
        const tac_force_state *force = &world->forces.items[i];
        if (force->last_tick > world->state.tick)
            world->forces.items[kept++] = *force;
        else
            world->hash_sum -= tac_hash_object(world, TAC_KIND_FORCE, force);
    }
    world->forces.count = kept;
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

tac_kick tac_kick_per_substep(const tac_world *world, const tac_body *body, const tac_axes *principal,
                              tac_force_run forces)
{
    uint32_t rate = world->state.tick_rate * world->state.substeps;
    tac_vec3 gravity = scale(world->state.gravity, body->state.gravity_scale);
    tac_kick kick = {{gravity.x / rate, gravity.y / rate, gravity.z / rate}, TAC_ZERO};
    for (uint32_t i = 0; i < forces.count; i++) {
        const tac_force_state *force = &world->forces.items[forces.first + i];
        tac_fixed limit = mul(LARGEST_KICK, body->inertia.reach);
        tac_vec3 linear = per_mass(force->force, body->state.mass, rate, LARGEST_KICK);
        tac_vec3 momentum = add(cross_saturated(rotate(body->state.rotation, force->point), linear),
                                per_mass(force->torque, body->state.mass, rate, limit));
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

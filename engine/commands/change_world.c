#include "commands/core_rules.h"
#include "dynamics/body.h"
#include "dynamics/sleep.h"
#include "state/changes.h"

static tac_status plan_set_world(tac_plan *plan, tac_planned *step, tac_error *error)
{
    tac_settings settings = tac_settings_default();
    tac_world_settings(plan->world, &settings);
    settings.substeps = step->command.set_world.substeps;
    return tac_settings_check(&settings, error);
}

static uint32_t count_or(uint32_t optional, uint32_t otherwise)
{
    return optional != 0 ? optional : otherwise;
}

static void set_world(tac_world *world, const tac_planned *step)
{
    const tac_set_world *set = &step->command.set_world;
    tac_world_state *state = &world->state;
    state->gravity = given_or(set->gravity, state->gravity);
    take_if_given(&state->sleep_speed, set->sleep_speed);
    take_if_given(&state->bounce_speed, set->bounce_speed);
    take_if_given(&state->hit_speed, set->hit_speed);
    take_if_given(&state->max_speed, set->max_speed);
    take_if_given(&state->hard_mass_ratio, set->hard_mass_ratio);
    take_if_given(&state->hard_speed, set->hard_speed);
    take_if_given(&state->mass_decay, set->mass_decay);
    state->substeps = count_or(set->substeps, state->substeps);
    state->max_hard_contacts = count_or(set->max_hard_contacts, state->max_hard_contacts);
    state->hard_iterations = count_or(set->hard_iterations, state->hard_iterations);
    state->integrator = count_or(set->integrator, state->integrator);
    state->plane = count_or(set->plane, state->plane);
    state->sleep = switched(set->sleep, state->sleep);

    /* Bounds follow from gravity, speeds from the limit and the plane, and shares from the decay. */
    tac_forget_stamps(world);
    tac_wake_all(world);
    for (uint32_t i = 0; i < world->by_id.count; i++)
        tac_refresh_body(world, world->by_id.items[i]);
    for (uint32_t i = 0; i < world->manifolds.count; i++)
        world->manifolds.items[i].has_terms = false;
}

const tac_op_rules tac_set_world_rules = {.plan = plan_set_world, .apply = set_world};

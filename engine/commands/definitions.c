/* The ops that give names. Materials, channels and profiles join the world as they are planned: see
 * tac_make_plan. */
#include "collision/broad/colliders.h"
#include "commands/check.h"
#include "commands/core_rules.h"
#include "commands/plan_shapes.h"
#include "commands/resolve.h"
#include "commands/stated.h"
#include "events/watch.h"
#include "state/channels.h"
#include "state/geometries.h"
#include "state/materials.h"

static tac_status check_geometry(const tac_command *command, tac_error *error)
{
    tac_shape shape = shape_in(command->define_geometry.shape, 0);
    tac_status status = tac_check_stated(&shape, error);
    if (status != TAC_OK)
        tac_error_within(error, "shape");
    return status;
}

static tac_status plan_geometry(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_define_geometry *define = &step->command.define_geometry;
    const tac_geometry *known = tac_plan_find_geometry(plan, define->name);
    uint32_t limit = plan->world->state.max_named_geometries;
    if (!known && plan->geometry_names >= limit)
        return tac_past_limit(error, "op", "the number of named geometries", limit, "max_named_geometries");
    tac_shape shape = shape_in(define->shape, 0);
    tac_status status = tac_plan_hold_geometry(plan, &shape, &step->geometry, error);
    if (status != TAC_OK) {
        tac_error_within(error, "shape");
        return status;
    }
    if (!known) {
        plan->geometry_names++;
        plan->new_geometry_names++;
        return TAC_OK;
    }
    if (known != step->geometry)
        return tac_fail(error, TAC_ERROR_TAKEN, "name",
                        "another geometry is named %q; choose a new name, or remove_geometry first",
                        define->name);
    tac_drop_geometry(plan->world, known);
    step->geometry = NULL;
    return TAC_OK;
}

static void name_geometry(tac_world *world, const tac_planned *step)
{
    if (step->geometry)
        tac_name_geometry(world, step->command.define_geometry.name, step->geometry);
}

static tac_status plan_removal(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const char *name = step->command.remove_geometry.name;
    if (!tac_plan_find_geometry(plan, name))
        return tac_refuse_geometry_name("name", name, error);
    plan->geometry_names--;
    return TAC_OK;
}

static void unname_geometry(tac_world *world, const tac_planned *step)
{
    tac_unname_geometry(world, step->command.remove_geometry.name);
}

static tac_status plan_material(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_define_material *define = &step->command.define_material;
    const tac_surface stated = TAC_STATED_SURFACE(define);
    tac_surface surface =
        tac_override_surface(material_surface(plan->world, 0), &stated, tac_stated_parts(&stated));
    return tac_add_material(plan->world, define->name, &surface, error);
}

static tac_status plan_channel(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_define_channel *define = &step->command.define_channel;
    return tac_add_channel(plan->world, define->name, define->response, error);
}

/* Older shapes respond to the new channel too. */
static void refilter(tac_world *world, const tac_planned *step)
{
    (void)step;
    tac_refilter_colliders(world);
    tac_note_change_of_all(world);
}

static tac_status plan_profile(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_define_profile *define = &step->command.define_profile;
    if (!define->filtering.profile && !define->filtering.channel)
        return tac_fail(error, TAC_ERROR_INVALID, "channel",
                        "is missing; give one, or a profile to start from");
    tac_responses responses;
    TRY(tac_resolve_responses(plan->world, &define->filtering, 0, &responses, error));
    return tac_add_profile(plan->world, define->name, &responses, error);
}

const tac_op_rules tac_define_geometry_rules = {
    .check_early = check_geometry, .plan = plan_geometry, .apply = name_geometry, .foresees = true};
const tac_op_rules tac_remove_geometry_rules = {
    .plan = plan_removal, .apply = unname_geometry, .foresees = true};
const tac_op_rules tac_define_material_rules = {.plan = plan_material, .foresees = true};
const tac_op_rules tac_define_channel_rules = {.plan = plan_channel, .apply = refilter, .foresees = true};
const tac_op_rules tac_define_profile_rules = {.plan = plan_profile, .foresees = true};

#include "commands/plan_shapes.h"

#include "commands/check.h"
#include "commands/resolve.h"
#include "geometry/stated.h"
#include "state/channels.h"
#include "state/geometries.h"
#include "state/materials.h"

/* What the name stands for after the steps so far, or NULL. */
static const tac_geometry *geometry_named(const tac_plan *plan, const char *name)
{
    for (uint32_t i = plan->count; i-- > 0;) {
        const tac_planned *step = &plan->steps[i];
        if (step->geometry && strcmp(step->command.define_geometry.name, name) == 0)
            return step->geometry;
        if (step->command.op == TAC_REMOVE_GEOMETRY && strcmp(step->command.remove_geometry.name, name) == 0)
            return NULL;
    }
    return tac_find_named_geometry(plan->world, name);
}

/* Makes the plan a user of the shape's geometry, which the world then holds. NULL if it needs none. */
static tac_status hold_geometry(const tac_plan *plan, const tac_shape *shape, const tac_geometry **held,
                                tac_error *error)
{
    const tac_geometry *geometry = NULL;
    if (shape->type == TAC_GEOMETRY) {
        geometry = geometry_named(plan, shape->geometry);
        if (!geometry)
            return tac_refuse_geometry_name("geometry", shape->geometry, error);
    } else if (holds_geometry(shape)) {
        tac_status status = tac_resolve_geometry(plan->world, shape, &geometry, error);
        if (status != TAC_OK)
            return status;
        if (tac_find_geometry(plan->world, geometry->hash))
            tac_release_geometry(geometry);
        else if (!tac_admit_geometry(plan->world, geometry))
            return tac_out_of_memory(error);
    }
    tac_use_geometry(plan->world, geometry);
    *held = geometry;
    return TAC_OK;
}

tac_status tac_plan_parts(tac_plan *plan, const tac_shape *shapes, uint32_t count, tac_body_type type,
                          tac_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        tac_shape shape = shape_in(shapes, i);
        const tac_geometry *geometry = NULL;
        tac_status status = hold_geometry(plan, &shape, &geometry, error);
        if (status == TAC_OK)
            status = tac_resolve_part(plan->world, &shape, geometry, type, &plan->parts[plan->part_count++],
                                      error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status plan_geometry(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_define_geometry *define = &step->command.define_geometry;
    const tac_geometry *known = geometry_named(plan, define->name);
    uint32_t limit = plan->world->state.max_named_geometries;
    if (!known && plan->geometry_names >= limit)
        return tac_fail(error, TAC_ERROR_LIMIT, "op",
                        "the number of named geometries is limited to %u by the world's max_named_geometries",
                        limit);
    tac_shape shape = shape_in(define->shape, 0);
    tac_status status = hold_geometry(plan, &shape, &step->geometry, error);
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

static tac_status plan_removal(tac_plan *plan, const char *name, tac_error *error)
{
    if (!geometry_named(plan, name))
        return tac_refuse_geometry_name("name", name, error);
    plan->geometry_names--;
    return TAC_OK;
}

static tac_status define_material(tac_world *world, const tac_define_material *define, tac_error *error)
{
    const tac_surface stated = TAC_STATED_SURFACE(define);
    tac_surface surface =
        tac_override_surface(material_surface(world, 0), &stated, tac_stated_parts(&stated));
    return tac_add_material(world, define->name, &surface, error);
}

static tac_status define_profile(tac_world *world, const tac_define_profile *define, tac_error *error)
{
    if (!define->filtering.profile && !define->filtering.channel)
        return tac_fail(error, TAC_ERROR_INVALID, "channel",
                        "is missing; give one, or a profile to start from");
    tac_responses responses;
    tac_status status = tac_resolve_responses(world, &define->filtering, 0, &responses, error);
    return status == TAC_OK ? tac_add_profile(world, define->name, &responses, error) : status;
}

tac_status tac_plan_definition(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_command *command = &step->command;
    switch (command->op) {
    case TAC_DEFINE_GEOMETRY:
        return plan_geometry(plan, step, error);
    case TAC_REMOVE_GEOMETRY:
        return plan_removal(plan, command->remove_geometry.name, error);
    case TAC_DEFINE_MATERIAL:
        return define_material(plan->world, &command->define_material, error);
    case TAC_DEFINE_CHANNEL:
        return tac_add_channel(plan->world, command->define_channel.name, command->define_channel.response,
                               error);
    default:
        return define_profile(plan->world, &command->define_profile, error);
    }
}

void tac_close_plan(const tac_plan *plan, bool carried_out)
{
    tac_world *world = plan->world;
    for (uint32_t i = 0; i < plan->part_count; i++)
        tac_drop_geometry(world, plan->parts[i].geometry);
    for (uint32_t i = 0; i < plan->count; i++)
        tac_drop_geometry(world, plan->steps[i].geometry);
    if (carried_out)
        return;
    world->materials.count = plan->materials;
    world->channels.count = plan->channels;
    world->profiles.count = plan->profiles;
    world->hash_sum = plan->hash_sum;
}

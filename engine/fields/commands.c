#include "fields/commands.h"

#include "dynamics/sleep.h"
#include "fields/fields.h"

#define AIR_DENSITY TAC_FRACTION(12, 10)
#define WATER_DENSITY TAC_WHOLE(1000)

/* It stands for the waves that a bobbing body makes, and calms a floating crate in a few seconds. */
#define WATER_LINEAR_DRAG TAC_WHOLE(1500)

static tac_status refuse_if_given(bool given, const char *field, const char *types, tac_error *error)
{
    return given ? tac_fail(error, TAC_ERROR_INVALID, field, "is only for %s", types) : TAC_OK;
}

static tac_status require(bool given, const char *field, tac_error *error)
{
    return given ? TAC_OK
                 : tac_fail(error, TAC_ERROR_INVALID, field, "is missing, and this type of field needs it");
}

static tac_status check_set_field(const tac_command *command, tac_error *error)
{
    static const char fluids[] = "drag, wind and water";
    static const char pulls[] = "point_gravity and attraction";
    const tac_set_field *set = &command->set_field;
    bool is_fluid = set->type <= TAC_WATER;
    if (is_given(set->half_extents) && set->radius != TAC_ABSENT)
        return tac_fail(error, TAC_ERROR_INVALID, "radius",
                        "cannot be given with half_extents: a region is a ball or a box");
    TRY(refuse_if_given(!is_fluid && is_given(set->velocity), "velocity", fluids, error));
    TRY(refuse_if_given(!is_fluid && set->density != TAC_ABSENT, "density", fluids, error));
    TRY(refuse_if_given(!is_fluid && set->linear_drag != TAC_ABSENT, "linear_drag", fluids, error));
    TRY(refuse_if_given(is_fluid && set->acceleration != TAC_ABSENT, "acceleration", pulls, error));
    TRY(refuse_if_given(is_fluid && set->at_distance != TAC_ABSENT, "at_distance", pulls, error));
    TRY(refuse_if_given(set->type != TAC_ATTRACTION && set->mass != TAC_ABSENT, "mass", "attraction", error));
    TRY(require(set->type != TAC_WIND || is_given(set->velocity), "velocity", error));
    TRY(require(is_fluid || set->acceleration != TAC_ABSENT, "acceleration", error));
    TRY(require(is_fluid || set->at_distance != TAC_ABSENT, "at_distance", error));
    return require(set->type != TAC_ATTRACTION || set->mass != TAC_ABSENT, "mass", error);
}

static tac_run find_field(const tac_world *world, const char *name)
{
    tac_field_state key = {0};
    set_name(key.name, name);
    return tac_find_row(world, TAC_KIND_FIELD, &key);
}

static tac_status plan_set_field(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const tac_world *world = plan->world;
    if (row_count(world, TAC_KIND_FIELD) >= world->state.max_fields &&
        find_field(world, step->command.set_field.name).count == 0)
        return tac_past_limit(error, "name", "the number of fields", world->state.max_fields, "max_fields");
    plan->rows[TAC_KIND_FIELD]++;
    return TAC_OK;
}

static void wake_region(tac_world *world, const tac_field_state *field)
{
    tac_fixed radius = length(field->half_extents);
    for (uint32_t i = 0; i < world->by_id.count; i++) {
        const tac_body *body = &world->bodies.items[world->by_id.items[i]];
        if (is_dynamic(body) && body->state.space == TAC_NO_ID &&
            (field->region == TAC_EVERYWHERE ||
             is_shorter(subtract(body->state.centre, field->position), radius + body->inertia.reach)))
            tac_rouse(world, world->by_id.items[i]);
    }
}

static void erase_field(tac_world *world, const char *name)
{
    tac_run run = find_field(world, name);
    if (run.count > 0)
        wake_region(world, tac_row_at(world, TAC_KIND_FIELD, run.first));
    tac_erase_rows(world, TAC_KIND_FIELD, run);
}

static void set_field(tac_world *world, const tac_planned *step)
{
    const tac_set_field *set = &step->command.set_field;
    bool is_water = set->type == TAC_WATER;
    tac_field_state field = {.type = set->type,
                             .region = is_given(set->half_extents) ? TAC_IN_BOX : TAC_EVERYWHERE,
                             .position = set->position,
                             .rotation = tac_normalise_rotation(set->rotation),
                             .half_extents = given_or(set->half_extents, all_axes(number_or(set->radius, 0))),
                             .velocity = given_or(set->velocity, TAC_ZERO),
                             .density = number_or(set->density, is_water ? WATER_DENSITY : AIR_DENSITY),
                             .drag_coefficient = set->drag_coefficient,
                             .linear_drag = number_or(set->linear_drag, is_water ? WATER_LINEAR_DRAG : 0),
                             .acceleration = number_or(set->acceleration, 0),
                             .at_distance = number_or(set->at_distance, TAC_ONE),
                             .mass = number_or(set->mass, TAC_ONE),
                             .min_mass = set->min_mass};
    if (set->radius != TAC_ABSENT)
        field.region = TAC_IN_BALL;
    set_name(field.name, set->name);
    erase_field(world, field.name);
    tac_put_row(world, TAC_KIND_FIELD, &field);
    wake_region(world, &field);
}

static tac_status plan_remove_field(tac_plan *plan, tac_planned *step, tac_error *error)
{
    const char *name = step->command.remove_field.name;
    return find_field(plan->world, name).count > 0
               ? TAC_OK
               : tac_fail(error, TAC_ERROR_NOT_FOUND, "name", "no field is named %q", name);
}

static void remove_field(tac_world *world, const tac_planned *step)
{
    erase_field(world, step->command.remove_field.name);
}

const tac_op_rules tac_set_field_rules = {
    .check = check_set_field, .plan = plan_set_field, .apply = set_field};
const tac_op_rules tac_remove_field_rules = {.plan = plan_remove_field, .apply = remove_field};

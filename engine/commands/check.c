#include "commands/check.h"

#include "commands/limits.h"
#include "commands/rules.h"
#include "commands/stated.h"

static tac_status refuse_shape(uint32_t index, const char *field, const char *cause, tac_error *error)
{
    tac_fail(error, TAC_ERROR_INVALID, field, "%s", cause);
    tac_error_within_item(error, "shapes", index);
    return TAC_ERROR_INVALID;
}

/* A size that is at a limit as the user wrote it may be a few steps past it once rounded. */
static bool in_range(tac_fixed value, tac_fixed low, tac_fixed high)
{
    return value >= low - (low >> 18) && value <= high + (high >> 24);
}

/* The field to blame. A type's first in the table is its size. */
static const char *sizing_field(const tac_shape_state *shape)
{
    bool has_height = shape->type == TAC_CAPSULE || shape->type == TAC_CYLINDER;
    if (has_height && shape->half_extents.y > most(shape->radius, shape->half_extents.x))
        return "half_height";
    return tac_schema_variant(tac_shape_schema(), shape->type)->fields[0].name;
}

static tac_status check_size(tac_parts shapes, tac_error *error)
{
    tac_fixed size = tac_size_across(shapes);
    if (in_range(size, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_DYNAMIC_SIZE))
        return TAC_OK;

    tac_fail(
        error, TAC_ERROR_INVALID, "shapes",
        "the body is %f m across, and a dynamic body must be from %f to %f m; resize it or make it static",
        size, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_DYNAMIC_SIZE);
    if (error && shapes.count == 1)
        return refuse_shape(0, sizing_field(&shapes.items->state), error->message, error);
    return TAC_ERROR_INVALID;
}

static tac_status check_dynamic_shape(uint32_t index, uint32_t type, uint32_t use, tac_error *error)
{
    if (type == TAC_PLANE)
        return refuse_shape(index, "type", "a plane has no end, so its body must be static or kinematic",
                            error);
    if ((type == TAC_MESH || type == TAC_HEIGHT_FIELD) && use != TAC_USE_QUERIES)
        return refuse_shape(
            index, "type",
            "a mesh or height_field has no inside, so it cannot be dynamic; make the body static or "
            "kinematic, give it hulls instead, or keep this beside them with \"use\": \"queries\"",
            error);
    return TAC_OK;
}

tac_status tac_measure_body(tac_body_type type, tac_parts shapes, tac_mass *mass, tac_error *error)
{
    if (type != TAC_DYNAMIC) {
        *mass = (tac_mass){.inertia = {TAC_UNTURNED, TAC_ZERO, tac_reach_from(shapes, TAC_ZERO)}};
        return TAC_OK;
    }
    for (uint32_t i = 0; i < shapes.count; i++)
        if (check_dynamic_shape(i, shapes.items[i].state.type, shapes.items[i].state.use, error) != TAC_OK)
            return TAC_ERROR_INVALID;
    if (tac_first_measured(shapes)->state.use == TAC_USE_QUERIES)
        return tac_fail(error, TAC_ERROR_INVALID, "shapes",
                        "all are for queries alone, which leaves a dynamic body no mass; add a simple shape");
    tac_status status = check_size(shapes, error);
    if (status == TAC_OK)
        *mass = tac_mass_of(shapes);
    return status;
}

static tac_status settle_mass(tac_fixed stated, tac_mass *mass, tac_error *error)
{
    take_if_given(&mass->mass, stated);
    if (!in_range(mass->mass, TAC_MIN_MASS, TAC_MAX_MASS))
        return tac_fail(error, TAC_ERROR_INVALID, "mass",
                        "its density gives the body %s%f kg, and a mass must be from %f to %f kg; "
                        "change the density or state a mass",
                        mass->mass == TAC_HUGE ? "over " : "", mass->mass, TAC_MIN_MASS, TAC_MAX_MASS);
    mass->mass = most(TAC_MIN_MASS, least(mass->mass, TAC_MAX_MASS));
    return TAC_OK;
}

tac_status tac_check_given_id(tac_id id, tac_error *error)
{
    if (id == TAC_NO_ID || (tac_id_issuer(id) != 0 && tac_id_counter(id) != 0))
        return TAC_OK;
    return tac_fail(
        error, TAC_ERROR_INVALID, "id",
        "%U cannot be given: the world counts issuer 0's ids, and counters start at 1; leave it out", id);
}

tac_status tac_move_centre(tac_parts shapes, tac_vec3 centre, tac_mass *mass, tac_error *error)
{
    tac_inertia *inertia = &mass->inertia;
    if (!is_shorter(subtract(centre, mass->centre), inertia->reach))
        return tac_fail(error, TAC_ERROR_INVALID, "centre_of_mass",
                        "must be within %f m of where the shapes would put it, which is as far as they reach",
                        inertia->reach);
    mass->centre = centre;
    inertia->reach = tac_reach_from(shapes, centre);
    for (int k = 0; k < 3; k++)
        *part_of(&inertia->gyration, k) = most(part(inertia->gyration, k), inertia->reach / 64);
    return TAC_OK;
}

tac_status tac_weigh(tac_body_type type, tac_parts shapes, tac_fixed stated_mass, tac_vec3 stated_centre,
                     tac_mass *mass, tac_error *error)
{
    TRY(tac_measure_body(type, shapes, mass, error));
    if (type != TAC_DYNAMIC)
        return TAC_OK;
    if (is_given(stated_centre))
        TRY(tac_move_centre(shapes, stated_centre, mass, error));
    return settle_mass(stated_mass, mass, error);
}

tac_status tac_each_command(const tac_command *command, tac_command_visitor *visit, void *context,
                            tac_error *error)
{
    tac_command outer;
    tac_schema_read(tac_command_schema(), command, 0, &outer, NULL);
    if (outer.op != TAC_BATCH)
        return visit(context, &outer, error);

    for (uint32_t i = 0; i < outer.batch.command_count; i++) {
        tac_command inner;
        tac_schema_read(tac_command_schema(), outer.batch.commands, i, &inner, NULL);
        tac_status status = visit(context, &inner, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "commands", i);
            return status;
        }
    }
    return TAC_OK;
}

tac_status tac_check_shapes(tac_body_type type, const tac_shape *shapes, uint32_t count, bool *weighable,
                            tac_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        tac_shape shape = shape_in(shapes, i);
        if (type == TAC_DYNAMIC && check_dynamic_shape(i, shape.type, shape.use, error) != TAC_OK)
            return TAC_ERROR_INVALID;
        tac_status status = holds_geometry(&shape) ? tac_check_stated(&shape, error) : TAC_OK;
        if (status != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return status;
        }
        *weighable &= !shape.material && shape.type != TAC_GEOMETRY &&
                      (!holds_geometry(&shape) || tac_built_geometry(&shape));
    }
    return TAC_OK;
}

static tac_status check_one(void *context, const tac_command *command, tac_error *error)
{
    (void)context;
    const tac_op_rules *rules = rules_of(command);
    TRY(tac_check_given_id(tac_command_id(command), error));
    if (rules->check)
        TRY(rules->check(command, error));
    return rules->check_early ? rules->check_early(command, error) : TAC_OK;
}

tac_status tac_command_check(const tac_command *command, tac_error *error)
{
    tac_status status = tac_schema_check(tac_command_schema(), command, error);
    return status == TAC_OK ? tac_each_command(command, check_one, NULL, error) : status;
}

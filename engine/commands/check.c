#include "commands/check.h"

#include "commands/limits.h"

static tac_shape shape_in(const void *items, uint32_t index)
{
    tac_shape shape;
    tac_schema_read(tac_shape_schema(), items, index, &shape, NULL);
    return shape;
}

static tac_shape_state stated_shape(const void *items, uint32_t index)
{
    tac_shape shape = shape_in(items, index);
    return tac_shape_to_state(&shape);
}

tac_shape_list tac_shapes_of(const tac_spawn *spawn)
{
    return (tac_shape_list){spawn->shapes, spawn->shape_count, stated_shape};
}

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

static tac_status check_size(tac_shape_list shapes, tac_error *error)
{
    tac_fixed size = tac_size_across(shapes);
    if (in_range(size, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_DYNAMIC_SIZE))
        return TAC_OK;

    tac_fail(
        error, TAC_ERROR_INVALID, "shapes",
        "the body is %f m across, and a dynamic body must be from %f to %f m; resize it or make it static",
        size, TAC_MIN_DYNAMIC_SIZE, TAC_MAX_DYNAMIC_SIZE);
    if (error && shapes.count == 1) {
        tac_shape_state shape = shapes.at(shapes.items, 0);
        const char *field = shape.half_extents.y > shape.radius ? "half_height" : "radius";
        return refuse_shape(0, shape.type == TAC_BOX ? "half_extents" : field, error->message, error);
    }
    return TAC_ERROR_INVALID;
}

tac_status tac_measure_body(tac_body_type type, tac_shape_list shapes, tac_mass *mass, tac_error *error)
{
    if (type != TAC_DYNAMIC) {
        *mass = (tac_mass){.inertia = {TAC_UNTURNED, TAC_ZERO, tac_reach_from(shapes, TAC_ZERO)}};
        return TAC_OK;
    }
    for (uint32_t i = 0; i < shapes.count; i++)
        if (shapes.at(shapes.items, i).type == TAC_PLANE)
            return refuse_shape(i, "type", "a plane has no end, so its body must be static or kinematic",
                                error);
    tac_status status = check_size(shapes, error);
    if (status == TAC_OK)
        *mass = tac_mass_of(shapes);
    return status;
}

static tac_status settle_mass(const tac_spawn *spawn, tac_mass *mass, tac_error *error)
{
    if (spawn->mass != TAC_ABSENT)
        mass->mass = spawn->mass;
    if (!in_range(mass->mass, TAC_MIN_MASS, TAC_MAX_MASS))
        return tac_fail(error, TAC_ERROR_INVALID, "mass",
                        "its density gives the body %s%f kg, and a mass must be from %f to %f kg; "
                        "change the density or state a mass",
                        mass->mass == TAC_HUGE ? "over " : "", mass->mass, TAC_MIN_MASS, TAC_MAX_MASS);
    mass->mass = most(TAC_MIN_MASS, least(mass->mass, TAC_MAX_MASS));
    return TAC_OK;
}

tac_status tac_check_spawn(const tac_spawn *spawn, tac_mass *mass, tac_error *error)
{
    if (spawn->id != TAC_NO_ID && (tac_id_issuer(spawn->id) == 0 || tac_id_counter(spawn->id) == 0))
        return tac_fail(
            error, TAC_ERROR_INVALID, "id",
            "%U cannot be given: the world counts issuer 0's ids, and counters start at 1; leave it out",
            spawn->id);
    if (spawn->type == TAC_STATIC && !(is_zero(spawn->velocity) && is_zero(spawn->angular_velocity)))
        return tac_fail(error, TAC_ERROR_INVALID, is_zero(spawn->velocity) ? "angular_velocity" : "velocity",
                        "a static body cannot move; make it kinematic");

    tac_status status = tac_measure_body(spawn->type, tac_shapes_of(spawn), mass, error);
    return status == TAC_OK && spawn->type == TAC_DYNAMIC ? settle_mass(spawn, mass, error) : status;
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

static tac_status check_one(void *context, const tac_command *command, tac_error *error)
{
    (void)context;
    tac_mass mass;
    return command->op == TAC_SPAWN ? tac_check_spawn(&command->spawn, &mass, error) : TAC_OK;
}

tac_status tac_command_check(const tac_command *command, tac_error *error)
{
    tac_status status = tac_schema_check(tac_command_schema(), command, error);
    return status == TAC_OK ? tac_each_command(command, check_one, NULL, error) : status;
}

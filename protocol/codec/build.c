/* Building the geometry of a command ahead of its tick. */
#include "codec/record.h"

typedef tac_status shape_visitor(const void *context, tac_shape *shape, tac_error *error);

/* Visits the shapes at any depth. Those of a decoded or copied command are the caller's own, in its arena. */
static tac_status each_shape(const tac_schema *schema, const void *record, shape_visitor *visit,
                             const void *context, tac_error *error)
{
    if (tac_is_shape_schema(schema))
        return visit(context, (tac_shape *)record, error);
    const tac_variant *variant = tac_record_variant(schema, record);
    if (!variant)
        return TAC_OK;
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        uint32_t count = 0;
        const char *items = field->items ? tac_field_list(field, record, &count) : NULL;
        for (uint32_t i = 0; i < count; i++) {
            tac_status status =
                each_shape(field->items, items + (size_t)i * field->items->size, visit, context, error);
            if (status == TAC_OK)
                continue;
            if (field->type == TAC_FIELD_LIST)
                tac_error_within_item(error, field->name, i);
            else
                tac_error_within(error, field->name);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status stop_if_unbuilt(const void *context, tac_shape *shape, tac_error *error)
{
    (void)context;
    (void)error;
    return tac_shape_needs_building(shape) ? TAC_ERROR_INVALID : TAC_OK;
}

bool tac_command_needs_building(const tac_command *command)
{
    return each_shape(tac_command_schema(), command, stop_if_unbuilt, NULL, NULL) != TAC_OK;
}

static tac_status build(const void *limits, tac_shape *shape, tac_error *error)
{
    return tac_shape_needs_building(shape) ? tac_shape_build(shape, limits, NULL, error) : TAC_OK;
}

tac_status tac_command_build(tac_command *command, const tac_settings *limits, tac_error *error)
{
    tac_status status = each_shape(tac_command_schema(), command, build, limits, error);
    return status == TAC_OK ? tac_command_check(command, error) : status;
}

static tac_status release(const void *context, tac_shape *shape, tac_error *error)
{
    (void)context;
    (void)error;
    tac_shape_release(shape);
    return TAC_OK;
}

void tac_command_release(const tac_command *command)
{
    each_shape(tac_command_schema(), command, release, NULL, NULL);
}

static tac_status retain(const void *context, tac_shape *shape, tac_error *error)
{
    (void)context;
    (void)error;
    tac_shape_retain(shape);
    return TAC_OK;
}

void tac_command_retain(const tac_command *command)
{
    each_shape(tac_command_schema(), command, retain, NULL, NULL);
}

/* Keeping a command, and giving out ids for it. */
#include "codec/record.h"

typedef struct copier {
    tac_arena *arena;
    bool shares; /* built geometry, in place of copying its tables */
    tac_error *error;
} copier;

static tac_status copy_item(const copier *copy, const tac_schema *schema, const void *items, size_t index,
                            void *record);

static tac_status keep_list(const copier *copy, const tac_field *field, void *record)
{
    uint32_t count = 0;
    const void *items = tac_field_list(field, record, &count);
    size_t size = field->items->size;
    char *copies = tac_arena_take(copy->arena, count, size);
    if (!copies)
        return tac_out_of_memory(copy->error);
    tac_field_set_list(field, record, copies, count);
    tac_status status = TAC_OK;
    for (uint32_t i = 0; i < count && status == TAC_OK; i++)
        status = copy_item(copy, field->items, items, i, copies + i * size);
    return status;
}

static tac_status keep_cells(const tac_field *field, tac_arena *arena, void *record, tac_error *error)
{
    uint32_t rows = 0;
    const void *cells = tac_field_list(field, record, &rows);
    size_t size = (size_t)tac_table_size(field, rows, tac_field_columns(field, record));
    void *copy = cells ? tac_arena_take(arena, size, 1) : NULL;
    if (cells && !copy)
        return tac_out_of_memory(error);
    tac_field_set_list(field, record, cells ? memcpy(copy, cells, size) : NULL, rows);
    return TAC_OK;
}

static tac_status keep_names(tac_names *names, tac_arena *arena, tac_error *error)
{
    if (names->count == 0)
        return TAC_OK;
    const char **copies = tac_arena_take(arena, names->count, sizeof *copies);
    tac_status status = copies ? TAC_OK : tac_out_of_memory(error);
    for (uint32_t i = 0; copies && i < names->count && status == TAC_OK; i++) {
        copies[i] = names->items[i];
        status = tac_own_text(arena, &copies[i], error);
    }
    names->items = copies;
    return status;
}

static tac_status keep_field(const copier *copy, const tac_field *field, void *record)
{
    void *at = (char *)record + field->offset;
    if (field->type == TAC_FIELD_TEXT)
        return tac_own_text(copy->arena, at, copy->error);
    if (field->type == TAC_FIELD_REF)
        return tac_own_text(copy->arena, &((tac_ref *)at)->name, copy->error);
    if (field->type == TAC_FIELD_VALUE && ((tac_value *)at)->type == TAC_VALUE_TEXT)
        return tac_own_text(copy->arena, &((tac_value *)at)->text, copy->error);
    if (field->type == TAC_FIELD_NAMES)
        return keep_names(at, copy->arena, copy->error);
    if (field->type == TAC_FIELD_TABLE)
        return keep_cells(field, copy->arena, record, copy->error);
    return field->items ? keep_list(copy, field, record) : TAC_OK;
}

/* Returns whether the shape keeps what it has built. */
static bool share_or_forget(const copier *copy, tac_shape *shape)
{
    if (!copy->shares || tac_shape_needs_building(shape))
        shape->built = NULL;
    return shape->built != NULL;
}

static tac_status copy_item(const copier *copy, const tac_schema *schema, const void *items, size_t index,
                            void *record)
{
    tac_status status = tac_schema_read(schema, items, index, record, copy->error);
    if (status != TAC_OK)
        return status;
    bool shared = tac_is_shape_schema(schema) && share_or_forget(copy, record);
    const tac_variant *variant = tac_record_variant(schema, record);
    for (uint32_t i = 0; i < variant->field_count && status == TAC_OK; i++)
        if (!shared || variant->fields[i].type != TAC_FIELD_TABLE)
            status = keep_field(copy, &variant->fields[i], record);
    return status;
}

static tac_status copy_command(const copier *copy, const tac_command *command, tac_command *result)
{
    tac_command kept;
    tac_status status = tac_schema_check(tac_command_schema(), command, copy->error);
    if (status == TAC_OK)
        status = copy_item(copy, tac_command_schema(), command, 0, &kept);
    if (status == TAC_OK)
        *result = kept;
    return status;
}

tac_status tac_command_copy(const tac_command *command, tac_arena *arena, tac_command *copy, tac_error *error)
{
    return copy_command(&(copier){arena, false, error}, command, copy);
}

tac_status tac_command_share(const tac_command *command, tac_arena *arena, tac_command *copy,
                             tac_error *error)
{
    tac_status status = copy_command(&(copier){arena, true, error}, command, copy);
    if (status == TAC_OK)
        tac_command_retain(copy);
    return status;
}

const tac_command *tac_command_parts(const tac_command *command, uint32_t *count)
{
    *count = command->op == TAC_BATCH ? command->batch.command_count : 1;
    return command->op == TAC_BATCH ? command->batch.commands : command;
}

uint32_t tac_command_spawn_count(const tac_command *command)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    uint32_t spawns = 0;
    for (uint32_t i = 0; i < count; i++)
        spawns += tac_command_id_count(&parts[i]);
    return spawns;
}

void tac_command_stamp_ids(tac_command *command, tac_id first)
{
    /* The parts of a decoded or copied batch are the caller's own, in its arena. */
    uint32_t count = 0;
    tac_command *parts = (tac_command *)tac_command_parts(command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_command_set_id(&parts[i], first);
        first += tac_command_id_count(&parts[i]);
    }
}

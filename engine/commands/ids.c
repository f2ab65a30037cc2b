/* The ids that a command takes for what it makes. */
#include "commands/rules.h"

static const tac_field *id_field(const tac_command *command)
{
    const tac_variant *op = tac_record_variant(tac_command_schema(), command);
    for (uint32_t i = 0; op->makes != TAC_MAKES_NOTHING && i < op->field_count; i++)
        if (op->fields[i].type == TAC_FIELD_ID)
            return &op->fields[i];
    return NULL;
}

uint32_t tac_command_id_count(const tac_command *command)
{
    const tac_variant *op = tac_record_variant(tac_command_schema(), command);
    return op->rules && op->rules->id_count ? op->rules->id_count(command) : op->makes != TAC_MAKES_NOTHING;
}

tac_id tac_command_id(const tac_command *command)
{
    const tac_field *field = id_field(command);
    return field ? *(const tac_id *)((const char *)command + field->offset) : TAC_NO_ID;
}

void tac_command_set_id(tac_command *command, tac_id id)
{
    const tac_field *field = id_field(command);
    if (field)
        *(tac_id *)((char *)command + field->offset) = id;
}

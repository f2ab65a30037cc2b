#include "room/command_draft.h"

#include <string.h>

/* In the compact spelling, a record's tag is key 0 and a batch's commands are key 1. */
enum { COMPACT_OP = 0, COMPACT_COMMANDS = 1 };

static bool has_op(const tac_node *command, tac_op op)
{
    const tac_node *name = tac_node_find(command, "op");
    const tac_node *number = tac_node_find_number(command, COMPACT_OP);
    if (name && name->type == TAC_NODE_TEXT)
        return strcmp(name->text, tac_schema_variant(tac_command_schema(), op)->name) == 0;
    return number && number->type == TAC_NODE_WHOLE && number->whole == op;
}

/* An assembly takes more, which is known only once it is read. */
static bool takes_id(const tac_node *command)
{
    const tac_schema *schema = tac_command_schema();
    for (const tac_variant *op = schema->variants; op < schema->variants + schema->variant_count; op++)
        if (op->makes != TAC_MAKES_NOTHING && has_op(command, (tac_op)op->number))
            return true;
    return false;
}

void tac_outline_command(tac_command_draft *draft, const tac_message *message)
{
    if (draft->parts > 0)
        return;
    const tac_node *command = tac_message_find(message, TAC_KEY_COMMAND);
    const tac_node *list = tac_node_find(command, "commands");
    if (!list)
        list = tac_node_find_number(command, COMPACT_COMMANDS);
    bool has_parts = has_op(command, TAC_BATCH) && list && list->type == TAC_NODE_LIST && list->count > 0;
    draft->parts = has_parts ? list->count : 1;
    for (uint32_t i = 0; i < draft->parts; i++)
        draft->spawns += takes_id(has_parts ? &list->items[i] : command);
}

void tac_draft_command(tac_command_draft *draft, const tac_message *message)
{
    static const tac_key keys[] = {TAC_KEY_TYPE, TAC_KEY_COMMAND, TAC_KEY_SEQUENCE, TAC_KEY_TICK,
                                   TAC_KEY_EXPIRES};
    if (draft->is_decoded)
        return;
    tac_outline_command(draft, message);
    const tac_node *node = tac_message_find(message, TAC_KEY_COMMAND);
    tac_error *error = &draft->fault;
    tac_status status = tac_message_check_keys(message, keys, sizeof keys / sizeof *keys, error);
    if (status == TAC_OK)
        status = tac_node_expect(node, TAC_NODE_MAP, "command", error);
    if (status == TAC_OK)
        status = tac_command_decode(node, &draft->arena, &draft->command, error);
    draft->is_decoded = true;
    draft->has_command = status == TAC_OK;
}

void tac_command_draft_free(tac_command_draft *draft)
{
    if (draft->has_command)
        tac_command_release(&draft->command);
    tac_arena_free(&draft->arena);
}

#include "base/tuple.h"

tac_tuple tac_tuple_of(const tac_node *list, bool *damaged)
{
    if (list && list->type == TAC_NODE_LIST)
        return (tac_tuple){list->items, list->count, damaged};
    *damaged = true;
    return (tac_tuple){.damaged = damaged};
}

const tac_node *tac_tuple_take(tac_tuple *tuple)
{
    static const tac_node nil;
    *tuple->damaged |= tuple->left == 0;
    if (*tuple->damaged) {
        tuple->left = 0;
        return &nil;
    }
    tuple->left--;
    return tuple->items++;
}

tac_tuple tac_tuple_take_tuple(tac_tuple *tuple)
{
    return tac_tuple_of(tac_tuple_take(tuple), tuple->damaged);
}

uint64_t tac_tuple_take_whole(tac_tuple *tuple, uint64_t most)
{
    uint64_t number = 0;
    *tuple->damaged |= tac_node_whole(tac_tuple_take(tuple), NULL, 0, most, &number, NULL) != TAC_OK;
    return number;
}

int64_t tac_tuple_take_integer(tac_tuple *tuple)
{
    int64_t number = 0;
    *tuple->damaged |= tac_node_integer(tac_tuple_take(tuple), NULL, &number, NULL) != TAC_OK;
    return number;
}

const char *tac_tuple_take_text(tac_tuple *tuple)
{
    const tac_node *node = tac_tuple_take(tuple);
    const char *text = NULL;
    *tuple->damaged |= node->type != TAC_NODE_NIL && tac_node_text(node, NULL, &text, NULL) != TAC_OK;
    return text;
}

tac_bytes tac_tuple_take_bytes(tac_tuple *tuple)
{
    const tac_node *node = tac_tuple_take(tuple);
    *tuple->damaged |= node->type != TAC_NODE_BYTES;
    return node->type == TAC_NODE_BYTES ? (tac_bytes){node->bytes, node->count} : (tac_bytes){0};
}

void tac_pack_tuple(tac_buffer *out, const uint64_t *numbers, size_t count, uint32_t more)
{
    tac_pack_list(out, (uint32_t)count + more);
    for (size_t i = 0; i < count; i++)
        tac_pack_whole(out, numbers[i]);
}

#include <tactus/internal/results.h>

static tac_status check_count(uint32_t count, tac_error *error)
{
    if (count >= 1 && count <= TAC_MAX_QUERIES)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "queries", "has %u items; it must have from 1 to %u", count,
                    (uint32_t)TAC_MAX_QUERIES);
}

void tac_error_within_query(tac_error *error, bool listed, uint32_t index)
{
    if (listed)
        tac_error_within_item(error, "queries", index);
    else
        tac_error_within(error, "query");
}

static tac_status write_query(tac_buffer *out, const tac_query *queries, uint32_t index, tac_error *error)
{
    tac_query query;
    tac_status status = tac_schema_read(tac_query_schema(), queries, index, &query, error);
    if (status == TAC_OK)
        status = tac_query_check(&query, error);
    if (status == TAC_OK)
        status = tac_record_encode(out, tac_query_schema(), &query, TAC_COMPACT, error);
    if (status != TAC_OK)
        tac_error_within_query(error, true, index);
    return status;
}

tac_status tac_queries_write(tac_buffer *out, uint64_t echo, uint64_t tick, const tac_query *queries,
                             uint32_t count, tac_error *error)
{
    tac_status status = check_count(count, error);
    if (status != TAC_OK)
        return status;
    const tac_message head = {.type = TAC_MESSAGE_QUERY, .spelling = TAC_COMPACT, .echo = echo, .tick = tick};
    size_t begun = tac_message_begin(out, &head, 1);
    tac_key_pack(out, TAC_COMPACT, TAC_KEY_QUERIES);
    tac_pack_list(out, count);
    for (uint32_t i = 0; i < count && status == TAC_OK; i++)
        status = write_query(out, queries, i, error);
    tac_message_end(out, begun);
    if (status != TAC_OK)
        out->size = begun;
    return status;
}

uint32_t tac_queries_claimed(const tac_message *message)
{
    const tac_node *list = tac_message_find(message, TAC_KEY_QUERIES);
    return list && list->type == TAC_NODE_LIST && list->count > 0 ? list->count : 1;
}

static tac_status check_form(const tac_node *single, const tac_node *list, tac_error *error)
{
    if (!single == !list)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "give either one \"query\" or a list of \"queries\"");
    if (single)
        return TAC_OK;
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "queries", error);
    return status == TAC_OK ? check_count(list->count, error) : status;
}

tac_status tac_queries_read(const tac_message *message, tac_arena *arena, const tac_query **queries,
                            uint32_t *count, tac_error *error)
{
    const tac_node *single = tac_message_find(message, TAC_KEY_QUERY);
    const tac_node *list = tac_message_find(message, TAC_KEY_QUERIES);
    static const tac_key keys[] = {TAC_KEY_TYPE, TAC_KEY_ECHO, TAC_KEY_TICK, TAC_KEY_QUERY, TAC_KEY_QUERIES};
    tac_status status = tac_message_check_keys(message, keys, sizeof keys / sizeof *keys, error);
    if (status == TAC_OK)
        status = check_form(single, list, error);
    if (status != TAC_OK)
        return status;
    *count = tac_queries_claimed(message);
    tac_query *read = tac_arena_take(arena, *count, sizeof *read);
    if (!read)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < *count && status == TAC_OK; i++) {
        status = tac_query_decode(list ? &list->items[i] : single, arena, &read[i], error);
        if (status != TAC_OK)
            tac_error_within_query(error, list != NULL, i);
    }
    *queries = read;
    return status;
}

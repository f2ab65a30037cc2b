#include "agones/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_at(const tac_node *map, const char *key)
{
    const tac_node *node = tac_node_find(map, key);
    return node && node->type == TAC_NODE_TEXT ? node->text : "";
}

tac_status tac_agones_parse_reply(const void *bytes, size_t size, tac_arena *arena, tac_node *body,
                                  tac_error *error)
{
    enum { CODE_AT = sizeof "HTTP/1.0 " - 1, GAP = 4 };
    const char *text = bytes;
    size_t head = CODE_AT + 3;
    while (head + GAP <= size && memcmp(text + head, "\r\n\r\n", GAP) != 0)
        head++;
    if (head + GAP > size || memcmp(text, "HTTP/1.", strlen("HTTP/1.")) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the reply is not HTTP, or was cut short");
    *body = (tac_node){0};
    tac_status status = tac_parse_json(text + head + GAP, size - head - GAP, arena, body, error);
    char code[4] = "";
    memcpy(code, text + CODE_AT, 3);
    if (strcmp(code, "200") != 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the reply is %s: %s", code,
                        status == TAC_OK ? text_at(body, "message") : "");
    return status == TAC_OK ? tac_node_expect(body, TAC_NODE_MAP, NULL, error) : status;
}

/* Protocol Buffers spells a 64-bit integer as text, and may leave a zero out. */
static tac_status read_count(const tac_node *map, const char *key, uint64_t *count, tac_error *error)
{
    const tac_node *node = tac_node_find(map, key);
    *count = 0;
    if (!node)
        return TAC_OK;
    if (node->type != TAC_NODE_TEXT)
        return tac_node_whole(node, key, 0, INT64_MAX, count, error);
    *count = strtoull(node->text, NULL, 10);
    if (node->count == 0 || strspn(node->text, "0123456789") != node->count || *count > INT64_MAX)
        return tac_node_mismatch(node, key, "a count", error);
    return TAC_OK;
}

static tac_agones_state state_by_name(const char *name)
{
    /* The local SDK server has no state until it is told one. */
    static const struct {
        const char *name;
        tac_agones_state state;
    } states[] = {{"", TAC_AGONES_STARTING},           {"PortAllocation", TAC_AGONES_STARTING},
                  {"Creating", TAC_AGONES_STARTING},   {"Starting", TAC_AGONES_STARTING},
                  {"Scheduled", TAC_AGONES_STARTING},  {"Ready", TAC_AGONES_READY},
                  {"Allocated", TAC_AGONES_ALLOCATED}, {"Shutdown", TAC_AGONES_SHUTDOWN}};
    for (size_t i = 0; i < sizeof states / sizeof *states; i++)
        if (strcmp(name, states[i].name) == 0)
            return states[i].state;
    return TAC_AGONES_OTHER;
}

tac_status tac_agones_read_server(const tac_node *body, tac_agones_record *record, tac_error *error)
{
    const tac_node *status = tac_node_find(body, "status");
    if (tac_node_expect(status, TAC_NODE_MAP, "status", error) != TAC_OK)
        return TAC_ERROR_INVALID;
    const tac_node *annotations = tac_node_find(tac_node_find(body, "object_meta"), "annotations");
    const tac_node *counter = tac_node_find(tac_node_find(status, "counters"), "rooms");
    *record = (tac_agones_record){.state = state_by_name(text_at(status, "state")), .has_counter = counter};
    (void)snprintf(record->state_name, sizeof record->state_name, "%s", text_at(status, "state"));
    (void)snprintf(record->last_allocated, sizeof record->last_allocated, "%s",
                   text_at(annotations, "agones.dev/last-allocated"));
    return read_count(counter, "capacity", &record->stored_capacity, error);
}

tac_status tac_agones_read_counter(const tac_node *body, tac_agones_record *record, tac_error *error)
{
    tac_status status = read_count(body, "count", &record->count, error);
    return status == TAC_OK ? read_count(body, "capacity", &record->capacity, error) : status;
}

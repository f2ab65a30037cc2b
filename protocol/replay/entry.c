#include "replay/entry.h"

#include <tactus/internal/codec.h>

/* The keys of an entry's map. All but the command, text and payload hold whole numbers, and are left out at
 * zero. */
enum {
    KIND,
    SENDER,
    SEQUENCE,
    ASKED,
    ARRIVED,
    STATUS,
    ROLE,
    COMMAND,
    TEXT,
    PAYLOAD,
    TO,
    BODY,
    ACCESS,
    LAST_NUMBER = ACCESS
};

/* A refusal is stored as the engine's only if a replay can repeat it: memory runs out on one machine
 * and not on another, and a command that breaks the table has no spelling. */
static tac_replay_entry as_stored(const tac_replay_entry *entry)
{
    tac_replay_entry stored = *entry;
    bool applied = stored.kind == TAC_ENTRY_APPLIED;
    if (!applied && stored.command && tac_schema_check(tac_command_schema(), stored.command, NULL) != TAC_OK)
        stored.command = NULL;
    if (stored.kind == TAC_ENTRY_REFUSED && (!stored.command || stored.status == TAC_ERROR_MEMORY))
        stored.kind = TAC_ENTRY_REJECTED;
    if (stored.text && !tac_is_text(stored.text, strlen(stored.text)))
        stored.text = NULL;
    return stored;
}

static tac_status check_entry(const tac_replay_entry *entry, tac_error *error)
{
    bool reached_world = entry->kind == TAC_ENTRY_APPLIED || entry->kind == TAC_ENTRY_REFUSED;
    if (reached_world && !entry->command)
        return tac_fail(error, TAC_ERROR_INVALID, "command", "is missing");
    if (reached_world && (entry->kind == TAC_ENTRY_APPLIED) != (entry->status == TAC_OK))
        return tac_fail(error, TAC_ERROR_INVALID, "status", "must be set if and only if it was refused");
    return TAC_OK;
}

tac_status tac_entry_encode(tac_buffer *out, const tac_replay_entry *entry, tac_error *error)
{
    const tac_replay_entry stored = as_stored(entry);
    tac_status status = check_entry(&stored, error);
    if (status != TAC_OK)
        return status;
    const uint64_t numbers[] = {
        [KIND] = stored.kind,     [SENDER] = stored.sender,   [SEQUENCE] = stored.sequence,
        [ASKED] = stored.asked,   [ARRIVED] = stored.arrived, [STATUS] = stored.status,
        [ROLE] = stored.role,     [TO] = stored.to,           [BODY] = stored.body,
        [ACCESS] = stored.access,
    };
    uint32_t pairs = (uint32_t)(stored.command != NULL) + (uint32_t)(stored.text != NULL) +
                     (uint32_t)(stored.payload_size > 0);
    for (uint32_t key = 0; key <= LAST_NUMBER; key++)
        pairs += numbers[key] != 0;
    tac_pack_map(out, pairs);
    for (uint32_t key = 0; key <= LAST_NUMBER; key++) {
        if (numbers[key] != 0) {
            tac_pack_whole(out, key);
            tac_pack_whole(out, numbers[key]);
        }
    }
    if (stored.text) {
        tac_pack_whole(out, TEXT);
        tac_pack_text(out, stored.text);
    }
    if (stored.payload_size > 0) {
        tac_pack_whole(out, PAYLOAD);
        tac_pack_bytes(out, stored.payload, stored.payload_size);
    }
    if (!stored.command)
        return tac_buffer_status(out, error);
    tac_pack_whole(out, COMMAND);
    return tac_command_encode(out, stored.command, error);
}

static tac_status decode_numbers(const tac_node *map, tac_replay_entry *entry, tac_error *error)
{
    static const struct {
        const char *name;
        uint64_t max;
    } keys[] = {
        [KIND] = {"kind", INT32_MAX},          [SENDER] = {"sender", UINT32_MAX},
        [SEQUENCE] = {"sequence", UINT64_MAX}, [ASKED] = {"asked", UINT64_MAX},
        [ARRIVED] = {"arrived", UINT64_MAX},   [STATUS] = {"status", INT32_MAX},
        [ROLE] = {"role", UINT32_MAX},         [TO] = {"to", UINT32_MAX},
        [BODY] = {"body", TAC_MAX_ID},         [ACCESS] = {"access", UINT32_MAX},
    };
    uint64_t numbers[LAST_NUMBER + 1] = {0};
    tac_status status = tac_node_expect(map, TAC_NODE_MAP, NULL, error);
    for (uint32_t key = 0; key <= LAST_NUMBER && status == TAC_OK; key++) {
        const tac_node *node = tac_node_find_number(map, key);
        if (node && keys[key].name)
            status = tac_node_whole(node, keys[key].name, 0, keys[key].max, &numbers[key], error);
    }
    *entry = (tac_replay_entry){.kind = (tac_entry_kind)numbers[KIND],
                                .sender = (uint32_t)numbers[SENDER],
                                .sequence = numbers[SEQUENCE],
                                .asked = numbers[ASKED],
                                .arrived = numbers[ARRIVED],
                                .status = (tac_status)numbers[STATUS],
                                .role = (uint32_t)numbers[ROLE],
                                .to = (uint32_t)numbers[TO],
                                .body = numbers[BODY],
                                .access = (uint32_t)numbers[ACCESS]};
    return status;
}

static tac_status decode_command(const tac_node *node, tac_arena *arena, tac_replay_entry *entry,
                                 tac_error *error)
{
    tac_command *command = tac_arena_take(arena, 1, sizeof *command);
    if (!command)
        return tac_out_of_memory(error);
    entry->command = command;

    /* Not tac_command_decode: a refused command may well fail the checks that go beyond the table. */
    tac_status status = tac_record_decode(tac_command_schema(), node, arena, command, error);
    if (status != TAC_OK)
        tac_error_within(error, "command");
    return status;
}

tac_status tac_entry_decode(const tac_node *node, tac_arena *arena, tac_replay_entry *entry, tac_error *error)
{
    const tac_node *text = tac_node_find_number(node, TEXT);
    const tac_node *command = tac_node_find_number(node, COMMAND);
    tac_status status = decode_numbers(node, entry, error);
    if (status == TAC_OK && text)
        status = tac_node_text(text, "text", &entry->text, error);
    const tac_node *payload = tac_node_find_number(node, PAYLOAD);
    if (status == TAC_OK && payload)
        status = tac_node_expect(payload, TAC_NODE_BYTES, "payload", error);
    if (status == TAC_OK && payload) {
        entry->payload = payload->bytes;
        entry->payload_size = payload->count;
    }
    if (status == TAC_OK && command)
        status = decode_command(command, arena, entry, error);
    return status == TAC_OK ? check_entry(entry, error) : status;
}

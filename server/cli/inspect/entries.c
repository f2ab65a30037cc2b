/* What `tactus inspect` can list without simulating. */
#include <tactus/internal/wire.h>
#include <tactus/rules.h>

#include "inspect/inspection.h"
#include "terminal/json_object.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static void cell_unless_zero(cli_table *table, uint64_t value)
{
    if (value == 0)
        cli_cell_empty(table);
    else
        cli_cell_whole(table, value);
}

static const char *role_of(const cli_player *player)
{
    if (player->issuer <= TAC_SERVER_ISSUER)
        return player->issuer == 0 ? "scene" : "server";
    return player->joined > 0 ? tac_role_name((tac_role)player->role) : NULL;
}

static void print_player(cli_table *table, const cli_player *player)
{
    cli_cell_whole(table, player->issuer);
    cli_cell_text(table, player->name);
    cli_cell_text(table, role_of(player));
    cell_unless_zero(table, player->joined);
    cell_unless_zero(table, player->left);
    cli_cell_whole(table, player->applied);
    cli_cell_whole(table, player->refused);
    cli_cell_whole(table, player->messages);
    cli_cell_text(table, player->farewell);
}

void cli_list_players(cli_inspection *look, cli_format format)
{
    static const cli_column columns[] = {{"issuer", 6},  {"player", 16},  {"role", 9},
                                         {"joined", 7},  {"left", 7},     {"applied", 7},
                                         {"refused", 7}, {"messages", 8}, {"why_left", 0}};
    tac_replay_item item;
    while (cli_inspection_next(look, &item))
        continue;
    cli_table table = cli_table_start(format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < look->players.count; i++) {
        const cli_player *player = &look->players.items[i];
        bool had_gone = player->left > 0 && player->left < look->filter.from;
        if (!had_gone && cli_inspection_wants(look, player->issuer))
            print_player(&table, player);
    }
    cli_inspection_end_table(look, &table);
}

static bool is_listed(cli_listing listing, const tac_replay_entry *entry)
{
    bool refused = entry->kind == TAC_ENTRY_REFUSED || entry->kind == TAC_ENTRY_REJECTED;
    if (listing == CLI_LIST_COMMANDS)
        return refused || entry->kind == TAC_ENTRY_APPLIED;
    return refused || (listing == CLI_LIST_ENTRIES && cli_is_of_the_game(entry));
}

static const char *kind_name(tac_entry_kind kind)
{
    static const char *const names[] = {"unknown", "applied", "refused", "rejected",
                                        "joined",  "left",    "message", "lent"};
    return names[(size_t)kind < COUNT_OF(names) ? kind : 0];
}

/* A join's payload is the hash of a secret, and stays in the file. */
static void describe(tac_buffer *json, const tac_replay_entry *entry)
{
    if (entry->command) {
        json->failed |= cli_append_json_record(json, tac_command_schema(), entry->command, NULL) != TAC_OK;
    } else if (entry->kind == TAC_ENTRY_JOINED) {
        cli_append(json, "{");
        cli_json_text(json, "role", tac_role_name((tac_role)entry->role));
        cli_append(json, "}");
    } else if (entry->kind == TAC_ENTRY_MESSAGE) {
        cli_append(json, "{");
        cli_json_whole(json, "to", entry->to);
        cli_json_hex(json, "payload", entry->payload, entry->payload_size);
        cli_append(json, "}");
    } else if (entry->kind == TAC_ENTRY_LENT) {
        cli_append(json, "{");
        cli_json_whole(json, "to", entry->to);
        cli_json_whole(json, "body", entry->body);
        cli_json_whole(json, "access", entry->access);
        cli_append(json, "}");
    }
}

static void print_entry(cli_table *table, const cli_inspection *look, uint64_t tick,
                        const tac_replay_entry *entry, tac_buffer *json)
{
    const tac_command *command = entry->command;
    cli_cell_whole(table, tick);
    cli_cell_text(table, kind_name(entry->kind));
    cli_cell_whole(table, entry->sender);
    cli_cell_text(table, cli_inspection_name_of(look, entry->sender));
    cli_cell_whole(table, entry->sequence);
    cell_unless_zero(table, entry->asked);
    cli_cell_whole(table, entry->arrived);
    cli_cell_text(table, command ? tac_record_variant(tac_command_schema(), command)->name : NULL);
    cli_cell_text(table, tac_status_name(entry->status));
    cli_cell_text(table, entry->text);
    tac_buffer_clear(json);
    describe(json, entry);
    cli_cell_json(table, json);
}

void cli_list_entries(cli_inspection *look, cli_listing listing, cli_format format)
{
    static const cli_column columns[] = {{"tick", 7},     {"kind", 8},  {"issuer", 6},  {"player", 12},
                                         {"sequence", 8}, {"asked", 7}, {"arrived", 7}, {"op", 14},
                                         {"status", 9},   {"text", 4},  {"detail", 0}};
    cli_table table = cli_table_start(format, columns, COUNT_OF(columns));
    tac_buffer json = {0};
    tac_replay_item item;
    while (cli_inspection_next(look, &item)) {
        for (uint32_t i = 0; item.tick >= look->filter.from && i < item.entry_count; i++) {
            const tac_replay_entry *entry = &item.entries[i];
            if (is_listed(listing, entry) && cli_inspection_wants(look, entry->sender))
                print_entry(&table, look, item.tick, entry, &json);
        }
    }
    tac_buffer_free(&json);
    cli_inspection_end_table(look, &table);
}

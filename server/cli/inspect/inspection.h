/* One reading of a replay for `tactus inspect`, with the filters that apply to it. */
#pragma once

#include <tactus/internal/arena.h>
#include <tactus/internal/list.h>
#include <tactus/internal/replay.h>

#include "terminal/flags.h"
#include "terminal/table.h"

typedef enum cli_listing {
    CLI_LIST_PLAYERS,
    CLI_LIST_COMMANDS,
    CLI_LIST_REFUSALS,
    CLI_LIST_ENTRIES,
    CLI_LIST_BODIES
} cli_listing;

typedef struct cli_filter {
    const char *player; /* may be NULL */
    uint64_t issuer;    /* CLI_UNSET for any */
    uint64_t from, to;
} cli_filter;

/* A tick of 0 means that the replay does not show it. The counts are over the filter's ticks. */
typedef struct cli_player {
    uint32_t issuer, role;
    const char *name, *farewell;
    uint64_t joined, left;
    uint64_t applied, refused, messages;
} cli_player;

typedef struct cli_inspected_part {
    const char *path;
    uint64_t first_tick, started;
} cli_inspected_part;

/* Starts zeroed, but for the first two. */
typedef struct cli_inspection {
    cli_filter filter;
    uint64_t block_limit;

    cli_inspected_part *parts; /* of one match, in order */
    size_t part_count, next_part;

    /* Of the part being read. */
    const char *name;
    FILE *file;
    tac_replay_reader *reader;
    tac_replay_header header;
    uint64_t last_tick; /* read so far */
    bool has_ticks;

    /* For a reading that is to simulate: the last keyframe at or before `filter.from`, if that could be found
     * beforehand, and otherwise 0. */
    uint64_t start_tick;

    TAC_LIST(cli_player) players; /* by issuer */
    tac_arena texts;
    bool found_player;
    cli_exit status; /* why cli_inspection_next stopped; it has been explained */
} cli_inspection;

/* It must be closed even after a failure. */
cli_exit cli_inspection_open(cli_inspection *look, char *const *paths, size_t count, bool will_simulate);
void cli_inspection_close(cli_inspection *look);

/* Reads an item and notes its players. False at the end, past `filter.to`, or after a failure. */
bool cli_inspection_next(cli_inspection *look, tac_replay_item *item);

/* Leaves out the server's notes, which hold hashes of secrets, and the kinds of a later release. */
static inline bool cli_is_of_the_game(const tac_replay_entry *entry)
{
    return entry->kind >= TAC_ENTRY_APPLIED && entry->kind <= TAC_ENTRY_LENT;
}

/* Prints the error and sets `status`. Returns false. */
bool cli_inspection_fail(cli_inspection *look, const tac_error *error, cli_exit status);

/* Frees it, and fails if it lost any cell. */
void cli_inspection_end_table(cli_inspection *look, cli_table *table);

/* NULL for one who has not been seen. */
const char *cli_inspection_name_of(const cli_inspection *look, uint32_t issuer);
bool cli_inspection_wants(const cli_inspection *look, uint32_t issuer);

/* Each of these reads the replay and prints what was asked for. */
void cli_list_players(cli_inspection *look, cli_format format);
void cli_list_entries(cli_inspection *look, cli_listing listing, cli_format format);
void cli_list_bodies(cli_inspection *look, cli_format format);
void cli_export_scene(cli_inspection *look);
void cli_export_world(cli_inspection *look);

#include "inspect/inspection.h"

#include <stdlib.h>
#include <sys/stat.h>

#include <tactus/internal/search.h>

#include "common/input.h"

static size_t read_file(void *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file);
}

bool cli_inspection_fail(cli_inspection *look, const tac_error *error, cli_exit status)
{
    fflush(stdout);
    cli_fail(look->name, error);
    look->status = status;
    return false;
}

void cli_inspection_end_table(cli_inspection *look, cli_table *table)
{
    tac_error error;
    tac_out_of_memory(&error);
    if (table->failed)
        cli_inspection_fail(look, &error, CLI_BAD_INPUT);
    cli_table_free(table);
}

static bool fail_reading(cli_inspection *look, const tac_error *cause)
{
    if (ferror(look->file)) {
        look->status = cli_fail_errno(look->name, "cannot read");
        return false;
    }
    if (cause->status != TAC_ERROR_DAMAGED && cause->status != TAC_ERROR_LIMIT)
        return cli_inspection_fail(look, cause, CLI_BAD_INPUT);
    tac_replay_position position = tac_replay_reader_position(look->reader);
    tac_error error;
    if (cause->status == TAC_ERROR_LIMIT) {
        tac_fail(&error, cause->status, NULL, "at byte %U, %s; --max-block-size raises it", position.offset,
                 cause->message);
        return cli_inspection_fail(look, &error, CLI_BAD_INPUT);
    }
    tac_fail(&error, cause->status, NULL, "%s at byte %U: %s", position.torn ? "torn" : "damaged",
             position.offset, cause->message);
    return cli_inspection_fail(look, &error, CLI_CHECK_FAILED);
}

static bool fail_for_memory(cli_inspection *look)
{
    tac_error error;
    tac_out_of_memory(&error);
    return cli_inspection_fail(look, &error, CLI_BAD_INPUT);
}

static void close_part(cli_inspection *look)
{
    tac_replay_reader_destroy(look->reader);
    if (look->file)
        cli_close_input(look->file);
    look->reader = NULL;
    look->file = NULL;
}

static bool open_part(cli_inspection *look, const cli_inspected_part *part)
{
    close_part(look);
    look->name = cli_input_name(part->path);
    look->file = cli_open_input(part->path);
    if (!look->file) {
        look->status = CLI_BAD_INPUT;
        return false;
    }
    const tac_replay_source source = {read_file, look->file, look->block_limit};
    tac_error error;
    tac_status status = tac_replay_reader_create(&source, &look->reader, &error);
    if (status == TAC_OK)
        status = tac_replay_read_header(look->reader, &look->header, &error);
    return status == TAC_OK || fail_reading(look, &error);
}

static bool can_be_read_twice(const char *path)
{
    struct stat facts;
    return strcmp(path, "-") != 0 && (stat(path, &facts) != 0 || S_ISREG(facts.st_mode));
}

static int compare_parts(const void *first, const void *second)
{
    const cli_inspected_part *a = first, *b = second;
    if (a->first_tick != b->first_tick)
        return a->first_tick < b->first_tick ? -1 : 1;
    return (a->started > b->started) - (a->started < b->started);
}

/* A shell's order of their names depends on its locale. */
static bool sort_parts(cli_inspection *look)
{
    tac_error error;
    for (cli_inspected_part *part = look->parts; part < look->parts + look->part_count; part++) {
        if (!can_be_read_twice(part->path)) {
            look->name = cli_input_name(part->path);
            tac_fail(&error, TAC_ERROR_INVALID, NULL, "each of several parts must be a plain file");
            return cli_inspection_fail(look, &error, CLI_BAD_INPUT);
        }
        tac_replay_item item;
        if (!open_part(look, part))
            return false;
        if (tac_replay_read(look->reader, &item, &error) != TAC_OK)
            return fail_reading(look, &error);
        part->first_tick = item.tick;
        part->started = look->header.started;
    }
    qsort(look->parts, look->part_count, sizeof *look->parts, compare_parts);
    return true;
}

/* Reading twice costs far less than simulating from the start. Damage shows in the second reading. */
static bool find_start(cli_inspection *look)
{
    const cli_inspected_part *part = &look->parts[look->part_count - 1];
    while (part > look->parts && part->first_tick > look->filter.from)
        part--;
    if (!can_be_read_twice(part->path))
        return true;
    if (!open_part(look, part))
        return false;
    tac_error error;
    tac_replay_item item;
    while (tac_replay_read(look->reader, &item, &error) == TAC_OK && item.kind != TAC_ITEM_END &&
           item.tick <= look->filter.from)
        if (item.kind == TAC_ITEM_KEYFRAME)
            look->start_tick = item.tick;
    return true;
}

cli_exit cli_inspection_open(cli_inspection *look, char *const *paths, size_t count, bool will_simulate)
{
    look->name = cli_input_name(paths[0]);
    look->parts = calloc(count, sizeof *look->parts);
    if (!look->parts) {
        fail_for_memory(look);
        return look->status;
    }
    look->part_count = count;
    for (size_t i = 0; i < count; i++)
        look->parts[i].path = paths[i];
    if ((count == 1 || sort_parts(look)) && (!will_simulate || find_start(look)))
        open_part(look, &look->parts[look->next_part++]);
    return look->status;
}

void cli_inspection_close(cli_inspection *look)
{
    close_part(look);
    free(look->parts);
    free(look->players.items);
    tac_arena_free(&look->texts);
}

static bool go_on_to_next_part(cli_inspection *look)
{
    const tac_replay_position end = tac_replay_reader_position(look->reader);
    const char *before = look->name;
    if (!open_part(look, &look->parts[look->next_part++]))
        return false;
    if (look->header.follows && memcmp(look->header.follows, end.chain, TAC_CHAIN_SIZE) == 0)
        return true;
    tac_error error;
    tac_fail(&error, TAC_ERROR_INVALID, NULL,
             "give the parts of one match, each once: this does not follow %s", before);
    return cli_inspection_fail(look, &error, CLI_BAD_INPUT);
}

static bool read_item(cli_inspection *look, tac_replay_item *item)
{
    do {
        tac_error error;
        if (tac_replay_read(look->reader, item, &error) != TAC_OK || ferror(look->file))
            return fail_reading(look, &error);
        if (item->kind != TAC_ITEM_END)
            return true;
    } while (look->next_part < look->part_count && go_on_to_next_part(look));
    return false;
}

/* Where it is, or would go. */
static size_t place_of(const cli_inspection *look, uint32_t issuer)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, look->players.count, look->players.items[middle].issuer < issuer);
    return low;
}

static cli_player *find_player(const cli_inspection *look, uint32_t issuer)
{
    size_t place = place_of(look, issuer);
    bool found = place < look->players.count && look->players.items[place].issuer == issuer;
    return found ? &look->players.items[place] : NULL;
}

const char *cli_inspection_name_of(const cli_inspection *look, uint32_t issuer)
{
    const cli_player *player = find_player(look, issuer);
    return player ? player->name : NULL;
}

bool cli_inspection_wants(const cli_inspection *look, uint32_t issuer)
{
    const cli_filter *filter = &look->filter;
    if (filter->issuer != CLI_UNSET && filter->issuer != issuer)
        return false;
    const char *name = filter->player ? cli_inspection_name_of(look, issuer) : NULL;
    return !filter->player || (name && strcmp(name, filter->player) == 0);
}

/* NULL if memory ran out. */
static cli_player *meet(cli_inspection *look, uint32_t issuer)
{
    cli_player *player = find_player(look, issuer);
    if (player || !TAC_LIST_RESERVE(look->players, 1))
        return player;
    size_t place = place_of(look, issuer);
    player = &look->players.items[place];
    memmove(player + 1, player, (look->players.count++ - place) * sizeof *player);
    *player = (cli_player){.issuer = issuer};
    return player;
}

static bool keep_text(cli_inspection *look, const char *text, const char **kept)
{
    *kept = text ? tac_arena_text(&look->texts, text, strlen(text)) : NULL;
    return *kept || !text;
}

/* False if memory ran out. */
static bool note_entry(cli_inspection *look, uint64_t tick, const tac_replay_entry *entry)
{
    cli_player *player = meet(look, entry->sender);
    if (!player)
        return false;
    if (entry->kind == TAC_ENTRY_JOINED) {
        player->joined = tick;
        player->role = entry->role;
        look->found_player |= look->filter.player && entry->text && !strcmp(entry->text, look->filter.player);
        return keep_text(look, entry->text, &player->name);
    }
    if (entry->kind == TAC_ENTRY_LEFT) {
        player->left = tick;
        return keep_text(look, entry->text, &player->farewell);
    }
    if (tick >= look->filter.from) {
        player->applied += entry->kind == TAC_ENTRY_APPLIED;
        player->refused += entry->kind == TAC_ENTRY_REFUSED || entry->kind == TAC_ENTRY_REJECTED;
        player->messages += entry->kind == TAC_ENTRY_MESSAGE;
    }
    return true;
}

bool cli_inspection_next(cli_inspection *look, tac_replay_item *item)
{
    if (look->status != CLI_SUCCESS || ferror(stdout) || !read_item(look, item) ||
        item->tick > look->filter.to)
        return false;
    look->has_ticks = true;
    look->last_tick = item->tick;
    for (uint32_t i = 0; i < item->entry_count; i++)
        if (cli_is_of_the_game(&item->entries[i]) && !note_entry(look, item->tick, &item->entries[i]))
            return fail_for_memory(look);
    return true;
}

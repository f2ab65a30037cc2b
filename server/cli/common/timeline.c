#include "common/timeline.h"

#include <tactus/internal/desync.h>

#include "common/input.h"

/* Standard input cannot be rewound, so what is read while the file may yet be of another kind is kept. */
static size_t read_replay(void *context, void *bytes, size_t size)
{
    cli_timeline *line = context;
    size_t got = fread(bytes, 1, size, line->file);
    if (!line->world)
        tac_buffer_append(&line->bytes, bytes, got);
    return got;
}

static cli_exit fail(const cli_timeline *line, const tac_error *error)
{
    return ferror(line->file) ? cli_fail_errno(line->name, "cannot read") : cli_fail(line->name, error);
}

static cli_exit open_whole_file(cli_timeline *line, uint64_t size_limit)
{
    cli_exit status = cli_read_rest(line->file, line->name, size_limit, "--max-size", &line->bytes);
    if (status != CLI_SUCCESS || tac_is_desync_report(line->bytes.bytes, line->bytes.size))
        return status;
    tac_error cause, error;
    if (tac_world_load(line->bytes.bytes, line->bytes.size, NULL, &line->world, &cause) != TAC_OK) {
        tac_fail(&error, cause.status, cause.field, "is no replay, and does not load as a saved world: %s",
                 cause.message);
        return fail(line, &error);
    }
    line->checksum = tac_world_checksum(line->world);
    return CLI_SUCCESS;
}

static cli_exit start_replay(cli_timeline *line, const tac_replay_header *header)
{
    tac_error error;
    if (header->physics_revision != tac_physics_revision()) {
        tac_fail(&error, TAC_ERROR_VERSION, NULL,
                 "it was recorded under physics revision %u, and this build simulates %u",
                 header->physics_revision, tac_physics_revision());
        fail(line, &error);
        return CLI_OTHER_REVISION;
    }
    tac_replay_item first;
    if (tac_replay_read(line->reader, &first, &error) != TAC_OK)
        return fail(line, &error);
    if (first.kind == TAC_ITEM_END) {
        tac_fail(&error, TAC_ERROR_DAMAGED, NULL, "the replay holds no tick");
        return fail(line, &error);
    }
    if (tac_world_load(first.world, first.world_size, NULL, &line->world, &error) != TAC_OK)
        return fail(line, &error);
    line->checksum = first.checksum;
    tac_buffer_free(&line->bytes);
    return CLI_SUCCESS;
}

cli_exit cli_timeline_open(cli_timeline *line, const char *path, uint64_t size_limit)
{
    line->name = cli_input_name(path);
    line->file = cli_open_input(path);
    if (!line->file)
        return CLI_BAD_INPUT;
    const tac_replay_source source = {read_replay, line, size_limit};
    tac_replay_header header;
    tac_error error;
    tac_status status = tac_replay_reader_create(&source, &line->reader, &error);
    if (status == TAC_OK)
        status = tac_replay_read_header(line->reader, &header, &error);
    if (status != TAC_ERROR_INVALID)
        return status == TAC_OK ? start_replay(line, &header) : fail(line, &error);
    tac_replay_reader_destroy(line->reader);
    line->reader = NULL;
    return open_whole_file(line, size_limit);
}

tac_status cli_simulate_tick(tac_world *world, const tac_replay_item *tick, tac_error *error)
{
    for (uint32_t i = 0; i < tick->entry_count; i++) {
        const tac_replay_entry *entry = &tick->entries[i];
        bool reached_world = entry->kind == TAC_ENTRY_APPLIED || entry->kind == TAC_ENTRY_REFUSED;
        if (reached_world && tac_world_apply(world, entry->command, NULL, error) == TAC_ERROR_MEMORY)
            return TAC_ERROR_MEMORY;
    }
    return tac_world_step(world, error);
}

cli_exit cli_timeline_advance(cli_timeline *line)
{
    line->ended = !line->reader;
    if (line->ended)
        return CLI_SUCCESS;
    tac_replay_item item = {.kind = TAC_ITEM_KEYFRAME};
    tac_error error;
    while (item.kind == TAC_ITEM_KEYFRAME)
        if (tac_replay_read(line->reader, &item, &error) != TAC_OK)
            return fail(line, &error);
    line->ended = item.kind == TAC_ITEM_END;
    if (line->ended)
        return ferror(line->file) ? cli_fail_errno(line->name, "cannot read") : CLI_SUCCESS;
    line->checksum = item.checksum;
    return cli_simulate_tick(line->world, &item, &error) == TAC_OK ? CLI_SUCCESS : fail(line, &error);
}

void cli_timeline_close(cli_timeline *line)
{
    tac_world_destroy(line->world);
    tac_replay_reader_destroy(line->reader);
    tac_buffer_free(&line->bytes);
    if (line->file)
        cli_close_input(line->file);
}

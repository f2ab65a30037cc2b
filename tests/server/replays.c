#include "server/replays.h"

#include <dirent.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/program.h"

void make_folder(char folder[PATH_SIZE])
{
    snprintf(folder, PATH_SIZE, "%s", SERVER_SCRATCH "/scratch-XXXXXX");
    assert_non_null(mkdtemp(folder));
}

void remove_folder(const char *folder)
{
    DIR *listing = *folder ? opendir(folder) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(folder);
}

void limit_file_size(rlim_t size)
{
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

size_t find_replays(const char *folder, char path[PATH_SIZE])
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    size_t count = 0;
    path[0] = '\0';
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (!strstr(entry->d_name, ".replay"))
            continue;
        char found[PATH_SIZE];
        snprintf(found, sizeof found, "%s/%s", folder, entry->d_name);
        if (strcmp(found, path) > 0)
            memcpy(path, found, sizeof found);
        count++;
    }
    closedir(listing);
    return count;
}

static memory_file load(tac_arena *arena, const char *folder)
{
    char path[PATH_SIZE];
    assert_true(find_replays(folder, path) > 0);
    memory_file file;
    file.bytes = (const uint8_t *)read_file(arena, path, &file.left);
    return file;
}

tac_replay_report verify_recording(const char *folder)
{
    tac_arena arena = {0};
    memory_file file = load(&arena, folder);
    tac_replay_source source = memory_source(&file);
    tac_replay_report report = tac_replay_report_default();
    if (tac_replay_verify(&source, NULL, &report) != TAC_VERDICT_VERIFIED)
        fail_msg("the replay does not verify: %s", report.cause.message);
    tac_arena_free(&arena);
    return report;
}

typedef void entry_visitor(void *context, uint64_t tick, const tac_replay_entry *entry);

static void visit_entries(tac_arena *arena, const char *folder, entry_visitor *visit, void *context)
{
    memory_file file = load(arena, folder);
    tac_replay_source source = memory_source(&file);
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    tac_error error;
    assert_ok(tac_replay_reader_create(&source, &reader, &error), &error);
    assert_ok(tac_replay_read_header(reader, &header, &error), &error);
    tac_replay_item item;
    do {
        assert_ok(tac_replay_read(reader, &item, &error), &error);
        for (uint32_t i = 0; item.kind == TAC_ITEM_TICK && i < item.entry_count; i++)
            visit(context, item.tick, &item.entries[i]);
    } while (item.kind != TAC_ITEM_END);
    tac_replay_reader_destroy(reader);
}

static void add_line(void *lines, uint64_t tick, const tac_replay_entry *entry)
{
    static const char *const kinds[] = {"",       "applied", "refused", "rejected",
                                        "joined", "left",    "message", "lent"};
    if (entry->kind == TAC_ENTRY_NOTES)
        return;
    char line[96];
    int length = snprintf(line, sizeof line, "%" PRIu64 " %s %" PRIu32 ".%" PRIu64 "\n", tick,
                          kinds[entry->kind], entry->sender, entry->sequence);
    tac_buffer_append(lines, line, (size_t)length);
}

const char *list_entries(tac_arena *arena, const char *folder)
{
    tac_buffer lines = {0};
    visit_entries(arena, folder, add_line, &lines);
    const char *text = tac_arena_text(arena, (const char *)lines.bytes, lines.size);
    tac_buffer_free(&lines);
    return text;
}

typedef struct search {
    const void *bytes;
    size_t size;
    bool found;
} search;

static void match_payload(void *context, uint64_t tick, const tac_replay_entry *entry)
{
    (void)tick;
    search *wanted = context;
    wanted->found |=
        entry->payload_size == wanted->size && memcmp(entry->payload, wanted->bytes, wanted->size) == 0;
}

bool replay_has_payload(tac_arena *arena, const char *folder, const void *bytes, size_t size)
{
    search wanted = {bytes, size, false};
    visit_entries(arena, folder, match_payload, &wanted);
    return wanted.found;
}

/* Sorting the files of `tactus verify` into matches, by their hashes and not by their names. */
#include <inttypes.h>

#include "verify/findings.h"

static void object_to_gap(cli_finding *file, const cli_finding *before, const char *why)
{
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_DAMAGED, NULL, "%s: it does not follow %s", why, before->subject);
    cli_object(file, "unlinked", &cause);
}

static void link_to(cli_finding *before, cli_finding *file)
{
    tac_error error;
    const cli_finding *rival = before->after;
    file->before = before;
    before->after = file;
    if (tac_replay_check_succession(&before->part, &file->part, &error) != TAC_OK) {
        object_to_gap(file, before, error.message);
    } else if (rival && memcmp(rival->part.first_link, file->part.first_link, TAC_CHAIN_SIZE) != 0) {
        tac_fail(&error, TAC_ERROR_DAMAGED, NULL, "the match forks: the same part is followed by %s",
                 rival->subject);
        cli_object(file, "unlinked", &error);
    }
}

/* Of several copies, it takes a sealed one. */
static cli_finding *find_named(const cli_findings *all, const cli_finding *file)
{
    cli_finding *found = NULL;
    for (cli_finding *other = all->files; other < all->files + all->file_count; other++)
        if (tac_replay_part_names(&file->part, &other->part) &&
            (!found || !found->part.report.position.sealed))
            found = other;
    return found;
}

static bool is_older(const cli_finding *a, const cli_finding *b)
{
    return a->part.started != b->part.started ? a->part.started < b->part.started
                                              : a->part.report.first_tick < b->part.report.first_tick;
}

static bool ends_another_match(const cli_finding *before, const cli_finding *file)
{
    const tac_replay_report *end = &before->part.report;
    return end->position.sealed && !end->position.continues && end->last_tick != file->part.report.first_tick;
}

/* A match's first parts may have been moved away. An older part of the room that is left hanging shows a hole
 * or a replacement instead. */
static void check_orphan(const cli_findings *all, cli_finding *file)
{
    const cli_finding *before = NULL;
    for (const cli_finding *other = all->files; other < all->files + all->file_count; other++)
        if (other->part.report.has_ticks && strcmp(other->part.room, file->part.room) == 0 &&
            is_older(other, file) && (!before || is_older(before, other)))
            before = other;
    if (before && before->part.verdict != TAC_VERDICT_UNREADABLE && !ends_another_match(before, file))
        object_to_gap(file, before, "a part is missing, cut short or replaced");
}

void cli_judge_parts(cli_findings *all)
{
    cli_finding *end = all->files + all->file_count;
    for (cli_finding *file = all->files; file < end; file++) {
        if (!file->part.has_follows || !file->part.report.has_ticks)
            continue;
        cli_finding *before = find_named(all, file);
        if (before)
            link_to(before, file);
        else
            check_orphan(all, file);
    }
}

/* Each names the hash of the one before, so they form no ring. */
static void print_match(const cli_finding *first)
{
    const cli_finding *last = first;
    size_t count = 1;
    for (; last->after && last->status == CLI_SUCCESS; count++)
        last = last->after;
    if (last->status != CLI_SUCCESS)
        return;
    const tac_replay_position *end = &last->part.report.position;
    fputs("room ", stdout);
    cli_print_text(stdout, first->part.room);
    printf(": %zu parts follow one another, from tick %" PRIu64 "%s to %" PRIu64 "%s\n", count,
           first->part.report.first_tick, first->part.has_follows ? ", after a part that was not given," : "",
           last->part.report.last_tick, end->sealed && !end->continues ? ", where the match ends" : "");
}

static void print_orphan(const cli_finding *file)
{
    cli_print_text(stdout, file->subject);
    puts(": follows a part that was not given");
}

void cli_print_matches(const cli_findings *all)
{
    for (const cli_finding *file = all->files; file < all->files + all->file_count; file++)
        if (!file->before && file->after)
            print_match(file);
        else if (!file->before && file->part.has_follows && file->status == CLI_SUCCESS)
            print_orphan(file);
}

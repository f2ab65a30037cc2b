/* What `tactus verify` found, as lines of JSON. */

#include "terminal/json_object.h"
#include "verify/findings.h"

static void append_error(tac_buffer *out, const char *key, const tac_error *error)
{
    char text[sizeof error->field + sizeof error->message + 2];
    snprintf(text, sizeof text, "%s%s%s", error->field, error->field[0] ? ": " : "", error->message);
    cli_json_text(out, key, text);
}

static void append_good_ticks(tac_buffer *out, const tac_replay_report *report)
{
    if (report->has_ticks) {
        cli_json_whole(out, "first_tick", report->first_tick);
        cli_json_whole(out, "last_tick", report->last_tick);
        cli_json_checksum(out, "checksum", report->checksum);
        cli_json_whole(out, "physics_revision", report->physics_revision);
        cli_json_hex(out, "chain", report->position.chain, TAC_CHAIN_SIZE);
    } else {
        cli_json_null(out, "first_tick");
        cli_json_null(out, "last_tick");
        cli_json_null(out, "checksum");
    }
    cli_json_boolean(out, "sealed", report->position.sealed);
    cli_json_whole(out, "commands_applied", report->applied);
    cli_json_whole(out, "commands_refused", report->refused);
    cli_json_whole(out, "joins", report->joins);
    cli_json_whole(out, "keyframes", report->keyframes);
}

static void append_failure(tac_buffer *out, tac_verdict verdict, const tac_replay_report *report)
{
    append_error(out, "cause", &report->cause);
    if (verdict == TAC_VERDICT_DIVERGED)
        cli_json_whole(out, "differing_tick", report->differing_tick);
    if (report->difference.status != TAC_OK) {
        cli_json_whole(out, "compared_tick", report->compared_tick);
        append_error(out, "difference", &report->difference);
    }
    if (report->later_damage.status != TAC_OK)
        append_error(out, "later_damage", &report->later_damage);
    if (verdict == TAC_VERDICT_DAMAGED || report->later_damage.status != TAC_OK)
        cli_json_whole(out, "offset", report->position.offset);
}

static const char *verdict_name(const cli_finding *finding)
{
    static const char *const names[] = {
        [TAC_VERDICT_VERIFIED] = "verified",     [TAC_VERDICT_DIVERGED] = "diverged",
        [TAC_VERDICT_DAMAGED] = "damaged",       [TAC_VERDICT_OTHER_REVISION] = "other_revision",
        [TAC_VERDICT_UNREADABLE] = "unreadable",
    };
    const tac_replay_part *part = &finding->part;
    if (finding->objection)
        return finding->objection;
    return part->verdict == TAC_VERDICT_DAMAGED && part->report.position.torn ? "torn" : names[part->verdict];
}

static void append_ties(tac_buffer *out, const cli_finding *file)
{
    const tac_replay_part *part = &file->part;
    cli_json_text(out, "room", part->room[0] ? part->room : NULL);
    cli_json_hex(out, "follows", part->has_follows ? part->follows : NULL, TAC_CHAIN_SIZE);
    cli_json_boolean(out, "continues", part->report.position.continues);
    cli_json_text(out, "previous_file", file->before ? file->before->subject : NULL);
    cli_json_text(out, "next_file", file->after ? file->after->subject : NULL);
    cli_json_hex(out, "signer", part->signature == TAC_SIGNATURE_HOLDS ? part->signer.bytes : NULL,
                 TAC_PUBLIC_KEY_SIZE);
    cli_json_whole(out, "receipts", file->receipts);
    if (cli_is_intact(file) && (file->is_trusted || file->receipts > 0))
        cli_json_whole(out, "proved_tick", file->is_trusted ? part->report.last_tick : file->receipted_tick);
    else
        cli_json_null(out, "proved_tick");
}

static void append_file(tac_buffer *out, const cli_finding *file)
{
    cli_json_text(out, "file", file->subject);
    cli_json_text(out, "verdict", verdict_name(file));
    cli_json_whole(out, "status", file->status);
    append_good_ticks(out, &file->part.report);
    append_ties(out, file);
    if (file->objection)
        append_error(out, "cause", &file->cause);
    else if (file->part.verdict != TAC_VERDICT_VERIFIED)
        append_failure(out, file->part.verdict, &file->part.report);
}

static void append_receipt(tac_buffer *out, const tac_receipt *receipt, const cli_receipt_finding *finding)
{
    cli_json_whole(out, "receipt", finding->line);
    cli_json_text(out, "verdict", finding->verdict);
    cli_json_whole(out, "status", finding->status);
    cli_json_text(out, "room", receipt->room);
    cli_json_whole(out, "tick", receipt->tick);
    cli_json_text(out, "held_by", finding->holder ? finding->holder->subject : NULL);
    if (!finding->holder)
        append_error(out, "cause", &finding->cause);
}

cli_exit cli_print_findings(const cli_findings *all)
{
    tac_buffer line = {0};
    bool written = true;
    for (size_t i = 0; written && i < all->file_count + all->receipts.count; i++) {
        tac_buffer_clear(&line);
        cli_append(&line, "{");
        if (i < all->file_count)
            append_file(&line, &all->files[i]);
        else
            append_receipt(&line, &all->receipts.items[i - all->file_count],
                           &all->of_receipts.items[i - all->file_count]);
        cli_append(&line, "}\n");
        written = !line.failed && fwrite(line.bytes, line.size, 1, stdout) == 1;
    }
    tac_buffer_free(&line);
    return written && fflush(stdout) == 0 ? CLI_SUCCESS : cli_fail_errno("standard output", "cannot write");
}

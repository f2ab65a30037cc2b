/* What `tactus verify` found, as lines of JSON. */
#include <inttypes.h>

#include "terminal/json_text.h"
#include "verify/findings.h"

static void append_key(tac_buffer *out, const char *key)
{
    cli_append(out, out->size > 0 ? ", \"" : "{\"");
    cli_append(out, key);
    cli_append(out, "\": ");
}

static void append_count(tac_buffer *out, const char *key, uint64_t count)
{
    append_key(out, key);
    cli_append_whole(out, count);
}

static void append_text(tac_buffer *out, const char *key, const char *text)
{
    append_key(out, key);
    cli_append_json_string(out, text);
}

static void append_text_or_null(tac_buffer *out, const char *key, const char *text)
{
    append_key(out, key);
    if (text)
        cli_append_json_string(out, text);
    else
        cli_append(out, "null");
}

static void append_hex_or_null(tac_buffer *out, const char *key, const uint8_t *bytes, size_t size)
{
    append_key(out, key);
    if (bytes)
        cli_append_json_hex(out, bytes, size);
    else
        cli_append(out, "null");
}

static void append_boolean(tac_buffer *out, const char *key, bool value)
{
    append_key(out, key);
    cli_append(out, value ? "true" : "false");
}

static void append_error(tac_buffer *out, const char *key, const tac_error *error)
{
    char text[sizeof error->field + sizeof error->message + 2];
    snprintf(text, sizeof text, "%s%s%s", error->field, error->field[0] ? ": " : "", error->message);
    append_text(out, key, text);
}

static void append_good_ticks(tac_buffer *out, const tac_replay_report *report)
{
    if (report->has_ticks) {
        char checksum[17];
        snprintf(checksum, sizeof checksum, "%016" PRIx64, report->checksum);
        append_count(out, "first_tick", report->first_tick);
        append_count(out, "last_tick", report->last_tick);
        append_text(out, "checksum", checksum);
        append_count(out, "physics_revision", report->physics_revision);
        append_key(out, "chain");
        cli_append_json_hex(out, report->position.chain, TAC_CHAIN_SIZE);
    } else {
        cli_append(out, ", \"first_tick\": null, \"last_tick\": null, \"checksum\": null");
    }
    append_boolean(out, "sealed", report->position.sealed);
    append_count(out, "commands_applied", report->applied);
    append_count(out, "commands_refused", report->refused);
    append_count(out, "joins", report->joins);
    append_count(out, "keyframes", report->keyframes);
}

static void append_failure(tac_buffer *out, tac_verdict verdict, const tac_replay_report *report)
{
    append_error(out, "cause", &report->cause);
    if (verdict == TAC_VERDICT_DIVERGED)
        append_count(out, "differing_tick", report->differing_tick);
    if (report->difference.status != TAC_OK) {
        append_count(out, "compared_tick", report->compared_tick);
        append_error(out, "difference", &report->difference);
    }
    if (report->later_damage.status != TAC_OK)
        append_error(out, "later_damage", &report->later_damage);
    if (verdict == TAC_VERDICT_DAMAGED || report->later_damage.status != TAC_OK)
        append_count(out, "offset", report->position.offset);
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
    append_text_or_null(out, "room", part->room[0] ? part->room : NULL);
    append_hex_or_null(out, "follows", part->has_follows ? part->follows : NULL, TAC_CHAIN_SIZE);
    append_boolean(out, "continues", part->report.position.continues);
    append_text_or_null(out, "previous_file", file->before ? file->before->subject : NULL);
    append_text_or_null(out, "next_file", file->after ? file->after->subject : NULL);
    append_hex_or_null(out, "signer", part->signature == TAC_SIGNATURE_HOLDS ? part->signer.bytes : NULL,
                       TAC_PUBLIC_KEY_SIZE);
    append_count(out, "receipts", file->receipts);
    append_key(out, "proved_tick");
    if (cli_is_intact(file) && (file->is_trusted || file->receipts > 0))
        cli_append_whole(out, file->is_trusted ? part->report.last_tick : file->receipted_tick);
    else
        cli_append(out, "null");
}

static void append_file(tac_buffer *out, const cli_finding *file)
{
    append_text(out, "file", file->subject);
    append_text(out, "verdict", verdict_name(file));
    append_count(out, "status", file->status);
    append_good_ticks(out, &file->part.report);
    append_ties(out, file);
    if (file->objection)
        append_error(out, "cause", &file->cause);
    else if (file->part.verdict != TAC_VERDICT_VERIFIED)
        append_failure(out, file->part.verdict, &file->part.report);
}

static void append_receipt(tac_buffer *out, const tac_receipt *receipt, const cli_receipt_finding *finding)
{
    append_count(out, "receipt", finding->line);
    append_text(out, "verdict", finding->verdict);
    append_count(out, "status", finding->status);
    append_text(out, "room", receipt->room);
    append_count(out, "tick", receipt->tick);
    append_text_or_null(out, "held_by", finding->holder ? finding->holder->subject : NULL);
    if (!finding->holder)
        append_error(out, "cause", &finding->cause);
}

cli_exit cli_print_findings(const cli_findings *all)
{
    tac_buffer line = {0};
    bool written = true;
    for (size_t i = 0; written && i < all->file_count + all->receipts.count; i++) {
        tac_buffer_clear(&line);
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

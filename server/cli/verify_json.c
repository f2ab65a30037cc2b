#include "verify_json.h"

#include <inttypes.h>

#include "json_text.h"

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
    append_key(out, "sealed");
    cli_append(out, report->position.sealed ? "true" : "false");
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
    bool torn = finding->verdict == TAC_VERDICT_DAMAGED && finding->report.position.torn;
    return torn ? "torn" : names[finding->verdict];
}

cli_exit cli_print_finding(const cli_finding *finding, cli_exit status)
{
    tac_buffer line = {0};
    append_text(&line, "file", finding->subject);
    append_text(&line, "verdict", verdict_name(finding));
    append_count(&line, "status", status);
    append_good_ticks(&line, &finding->report);
    if (finding->verdict != TAC_VERDICT_VERIFIED)
        append_failure(&line, finding->verdict, &finding->report);
    cli_append(&line, "}\n");
    bool written = !line.failed && fwrite(line.bytes, line.size, 1, stdout) == 1 && fflush(stdout) == 0;
    tac_buffer_free(&line);
    return written ? CLI_SUCCESS : cli_fail_errno("standard output", "cannot write");
}

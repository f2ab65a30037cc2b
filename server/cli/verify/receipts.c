/* Finding each receipt of `tactus verify --receipt` in a replay. */
#include <stdlib.h>

#include <tactus/internal/json.h>

#include "common/input.h"
#include "verify/findings.h"

enum { LARGEST_FILE = 1 << 24 };

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r';
}

static tac_status add_line(cli_findings *all, tac_text_span line, uint64_t number, tac_error *error)
{
    for (; line.size > 0 && is_blank(*line.bytes); line.size--)
        line.bytes++;
    while (line.size > 0 && is_blank(line.bytes[line.size - 1]))
        line.size--;
    if (line.size == 0)
        return TAC_OK;
    tac_receipt receipt;
    tac_error cause;
    if (tac_receipt_read(line.bytes, line.size, &receipt, &cause) != TAC_OK)
        return tac_fail(error, cause.status, NULL, "line %U: %s%s%s", number, cause.field,
                        cause.field[0] ? ": " : "", cause.message);
    const cli_receipt_finding finding = {.line = number, .is_genuine = cli_is_signed_by_a_key(all, &receipt)};
    return TAC_LIST_ADD(all->receipts, receipt) && TAC_LIST_ADD(all->of_receipts, finding)
               ? TAC_OK
               : tac_out_of_memory(error);
}

static tac_status add_lines(cli_findings *all, const tac_buffer *file, tac_error *error)
{
    tac_buffer storage = {0};
    tac_text_span text = {0};
    tac_status status = tac_decode_file_text(file->bytes, file->size, &storage, &text, error);
    for (size_t at = 0, number = 1; status == TAC_OK && at < text.size; number++) {
        const char *start = text.bytes + at, *end = memchr(start, '\n', text.size - at);
        const tac_text_span line = {start, end ? (size_t)(end - start) : text.size - at};
        status = add_line(all, line, number, error);
        at += line.size + 1;
    }
    tac_buffer_free(&storage);
    if (status != TAC_OK)
        return status;
    if (all->receipts.count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "holds no receipt");
    all->held = calloc(all->receipts.count, sizeof *all->held);
    return all->held ? TAC_OK : tac_out_of_memory(error);
}

cli_exit cli_load_receipts(cli_findings *all, const char *path)
{
    all->receipts_name = cli_input_name(path);
    tac_buffer bytes = {0};
    tac_error error;
    cli_exit status = cli_read_file(path, LARGEST_FILE, NULL, &bytes);
    if (status == CLI_SUCCESS && add_lines(all, &bytes, &error) != TAC_OK)
        status = cli_fail(all->receipts_name, &error);
    tac_buffer_free(&bytes);
    return status;
}

void cli_count_receipts(cli_findings *all, cli_finding *file)
{
    for (size_t i = 0; i < all->receipts.count; i++) {
        cli_receipt_finding *finding = &all->of_receipts.items[i];
        if (!all->held[i] || !finding->is_genuine)
            continue;
        file->receipts++;
        if (all->receipts.items[i].tick > file->receipted_tick)
            file->receipted_tick = all->receipts.items[i].tick;
        if (!finding->holder || finding->holder->status != CLI_SUCCESS)
            finding->holder = file;
    }
}

/* Where the given files of its room stand to a receipt that none holds. */
static void explain_absence(const cli_findings *all, const tac_receipt *receipt, tac_error *cause)
{
    const cli_finding *around = NULL, *earlier = NULL, *later = NULL;
    for (const cli_finding *file = all->files; file < all->files + all->file_count; file++) {
        const tac_replay_report *report = &file->part.report;
        if (!report->has_ticks || strcmp(file->part.room, receipt->room) != 0)
            continue;
        if (report->first_tick > receipt->tick)
            later = file;
        else if (report->last_tick >= receipt->tick)
            around = file;
        else if (!earlier || report->last_tick > earlier->part.report.last_tick)
            earlier = file;
    }
    if (around)
        tac_fail(cause, TAC_ERROR_NOT_FOUND, NULL, "tick %U is of another match, or a changed one, in %s",
                 receipt->tick, around->subject);
    else if (earlier)
        tac_fail(cause, TAC_ERROR_NOT_FOUND, NULL,
                 "it is of tick %U, and the replay stops short, at tick %U of %s", receipt->tick,
                 earlier->part.report.last_tick, earlier->subject);
    else if (later)
        tac_fail(cause, TAC_ERROR_NOT_FOUND, NULL, "it is of tick %U, so give the part before %s",
                 receipt->tick, later->subject);
    else
        tac_fail(cause, TAC_ERROR_NOT_FOUND, NULL, "no given replay is of its room %q", receipt->room);
}

static void judge_receipt(const cli_findings *all, const tac_receipt *receipt, cli_receipt_finding *finding)
{
    finding->verdict = finding->holder ? "held" : finding->is_genuine ? "missing" : "forged";
    finding->status = finding->holder ? finding->holder->status : CLI_CHECK_FAILED;
    if (finding->holder)
        return;
    if (finding->is_genuine)
        explain_absence(all, receipt, &finding->cause);
    else
        tac_fail(&finding->cause, TAC_ERROR_FORBIDDEN, NULL,
                 "the receipt was changed, or is signed by another key");
    tac_error placed;
    tac_fail(&placed, finding->cause.status, NULL, "line %U: %s", finding->line, finding->cause.message);
    cli_fail(all->receipts_name, &placed);
}

void cli_judge_receipts(cli_findings *all)
{
    for (size_t i = 0; i < all->receipts.count; i++)
        judge_receipt(all, &all->receipts.items[i], &all->of_receipts.items[i]);
}

/* What `tactus verify` finds of files and receipts, beyond each file's own verdict. */
#pragma once

#include <tactus/internal/evidence.h>
#include <tactus/internal/list.h>
#include <tactus/internal/token.h>

#include "terminal/report.h"

typedef struct cli_finding {
    const char *subject;
    tac_replay_part part;
    cli_exit status;

    /* Why an intact file fails all the same: a verdict for --json, and the cause. The first is kept. */
    const char *objection;
    tac_error cause;

    bool is_trusted;                          /* one of the given keys signed its seal */
    uint64_t receipts, receipted_tick;        /* the genuine ones that it holds, and the last tick of those */
    const struct cli_finding *before, *after; /* among the given files */
} cli_finding;

typedef struct cli_receipt_finding {
    uint64_t line;
    bool is_genuine;
    const cli_finding *holder; /* NULL if there is none */

    const char *verdict; /* these are set last */
    cli_exit status;
    tac_error cause;
} cli_receipt_finding;

/* Starts zeroed. */
typedef struct cli_findings {
    tac_keyring *keys; /* NULL without --key */
    bool allows_unsealed;
    cli_finding *files;
    size_t file_count;

    const char *receipts_name;
    TAC_LIST(tac_receipt) receipts;
    TAC_LIST(cli_receipt_finding) of_receipts;
    bool *held; /* for each, by the file last examined */
} cli_findings;

/* A failed check outweighs an unreadable file, which outweighs another revision. */
static inline cli_exit cli_worse(cli_exit a, cli_exit b)
{
    return a == CLI_SUCCESS || (b != CLI_SUCCESS && b < a) ? b : a;
}

static inline bool cli_is_intact(const cli_finding *file)
{
    return file->part.verdict == TAC_VERDICT_VERIFIED || file->part.verdict == TAC_VERDICT_OTHER_REVISION;
}

/* ---- keys.c. Each prints why it fails. ---- */

cli_exit cli_load_keys(cli_findings *all, const char *path);
bool cli_is_signed_by_a_key(const cli_findings *all, const tac_receipt *receipt);

/* Fails the file. */
void cli_object(cli_finding *file, const char *verdict, const tac_error *cause);

/* Once the file's receipts have been counted. */
void cli_judge_signature(const cli_findings *all, cli_finding *file);

/* ---- receipts.c ---- */

cli_exit cli_load_receipts(cli_findings *all, const char *path);
void cli_count_receipts(cli_findings *all, cli_finding *file);

/* After the parts. */
void cli_judge_receipts(cli_findings *all);

/* ---- parts.c ---- */

void cli_judge_parts(cli_findings *all);

/* A line for each match of which several parts were given, and that holds. */
void cli_print_matches(const cli_findings *all);

/* ---- json.c: a line for each file, and then for each receipt ---- */

cli_exit cli_print_findings(const cli_findings *all);

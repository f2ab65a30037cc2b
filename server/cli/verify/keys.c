/* What `tactus verify --key` demands of a file. */
#include "verify/findings.h"

cli_exit cli_load_keys(cli_findings *all, const char *path)
{
    tac_error error;
    tac_public_key first;
    if (tac_keyring_load(path, &all->keys, &error) != TAC_OK)
        return cli_fail("tactus verify", &error);
    if (tac_keyring_public_key_at(all->keys, 0, &first))
        return CLI_SUCCESS;
    tac_fail(&error, TAC_ERROR_INVALID, NULL,
             "holds no Ed25519 key; give the FILE.pub of the server's --signing-key");
    return cli_fail(path, &error);
}

bool cli_is_signed_by_a_key(const cli_findings *all, const tac_receipt *receipt)
{
    tac_public_key key;
    for (uint32_t i = 0; tac_keyring_public_key_at(all->keys, i, &key); i++)
        if (tac_receipt_is_signed_by(receipt, &key))
            return true;
    return false;
}

static bool is_given(const cli_findings *all, const tac_public_key *signer)
{
    tac_public_key key;
    for (uint32_t i = 0; tac_keyring_public_key_at(all->keys, i, &key); i++)
        if (memcmp(key.bytes, signer->bytes, sizeof key.bytes) == 0)
            return true;
    return false;
}

void cli_object(cli_finding *file, const char *verdict, const tac_error *cause)
{
    cli_fail(file->subject, cause);
    file->status = CLI_CHECK_FAILED;
    if (file->objection || !cli_is_intact(file))
        return;
    file->objection = verdict;
    file->cause = *cause;
}

/* Anyone could have added or cut off what follows the last receipt. */
static void judge_unsealed(const cli_findings *all, cli_finding *file)
{
    const tac_replay_report *report = &file->part.report;
    tac_error cause;
    if (file->receipts == 0)
        tac_fail(&cause, TAC_ERROR_FORBIDDEN, NULL,
                 "is unsealed and holds no given receipt, so the key proves nothing of it");
    else if (file->receipted_tick < report->last_tick && !all->allows_unsealed)
        tac_fail(&cause, TAC_ERROR_FORBIDDEN, NULL,
                 "is unsealed: a receipt proves ticks %U to %U, and nothing proves the rest, up to %U; "
                 "--allow-unsealed accepts that",
                 report->first_tick, file->receipted_tick, report->last_tick);
    else
        return;
    cli_object(file, "unsealed", &cause);
}

void cli_judge_signature(const cli_findings *all, cli_finding *file)
{
    const tac_replay_part *part = &file->part;
    file->is_trusted = all->keys && part->signature == TAC_SIGNATURE_HOLDS && is_given(all, &part->signer);
    if (!cli_is_intact(file) || file->is_trusted || (!all->keys && part->signature != TAC_SIGNATURE_FALSE))
        return;
    tac_error cause;
    if (!part->report.position.sealed) {
        judge_unsealed(all, file);
    } else if (part->signature == TAC_SIGNATURE_FALSE) {
        tac_fail(&cause, TAC_ERROR_DAMAGED, NULL,
                 "is forged: the signature in its seal is not of this replay");
        cli_object(file, "forged", &cause);
    } else if (part->signature == TAC_UNSIGNED) {
        tac_fail(&cause, TAC_ERROR_FORBIDDEN, NULL,
                 "its seal is not signed, so anyone could have written it");
        cli_object(file, "unsigned", &cause);
    } else {
        tac_fail(&cause, TAC_ERROR_FORBIDDEN, NULL, "is signed by another key than --key gives");
        cli_object(file, "wrong_key", &cause);
    }
}

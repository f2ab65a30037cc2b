/* Gathering, while a replay is verified, what ties it to a key, to receipts and to its match's other parts.
 */
#include <stdio.h>

#include <sodium.h>

#include "replay/signing.h"
#include "replay/verifier.h"

typedef struct examination {
    tac_replay_part *part;
    const tac_receipt *receipts;
    bool *held;
    size_t receipt_count;
    bool has_link, lacked_memory;
} examination;

static void see_header(void *context, const tac_replay_header *header)
{
    tac_replay_part *part = ((examination *)context)->part;
    (void)snprintf(part->room, sizeof part->room, "%s", header->room ? header->room : "");
    part->started = header->started;
    part->has_follows = header->follows != NULL;
    if (header->follows)
        memcpy(part->follows, header->follows, TAC_CHAIN_SIZE);
}

static void see_first_keyframe(void *context, const tac_replay_item *keyframe)
{
    tac_replay_part *part = ((examination *)context)->part;
    crypto_generichash(part->first_world, sizeof part->first_world, keyframe->world, keyframe->world_size,
                       NULL, 0);
}

static void see_link(void *context, uint64_t tick, uint64_t checksum, const uint8_t *chain)
{
    examination *exam = context;
    if (!exam->has_link)
        memcpy(exam->part->first_link, chain, TAC_CHAIN_SIZE);
    exam->has_link = true;
    for (size_t i = 0; i < exam->receipt_count; i++) {
        const tac_receipt *receipt = &exam->receipts[i];
        exam->held[i] |= receipt->tick == tick && receipt->checksum == checksum &&
                         memcmp(receipt->chain, chain, TAC_CHAIN_SIZE) == 0 &&
                         strcmp(receipt->room, exam->part->room) == 0;
    }
}

static void see_signature(void *context, uint64_t tick, const tac_replay_position *end, const uint8_t *key,
                          const uint8_t *signature)
{
    tac_replay_part *part = ((examination *)context)->part;
    const tac_seal_statement seal = {part->room, tick, end->chain, end->continues};
    memcpy(part->signer.bytes, key, TAC_PUBLIC_KEY_SIZE);
    part->signature =
        tac_seal_is_signed_by(&seal, signature, &part->signer) ? TAC_SIGNATURE_HOLDS : TAC_SIGNATURE_FALSE;
}

/* A world's checksum finds accidents. Whoever writes the next part could make another world that has it. */
static void see_last_world(void *context, const tac_world *world)
{
    examination *exam = context;
    tac_replay_part *part = exam->part;
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world);
    exam->lacked_memory = saved.failed;
    part->has_last_world = !saved.failed;
    if (part->has_last_world)
        crypto_generichash(part->last_world, sizeof part->last_world, saved.bytes, saved.size, NULL, 0);
    tac_buffer_free(&saved);
}

void tac_replay_examine(const tac_replay_source *source, const tac_host *host, const tac_receipt *receipts,
                        bool *held, size_t receipt_count, tac_replay_part *part)
{
    *part = (tac_replay_part){0};
    for (size_t i = 0; i < receipt_count; i++)
        held[i] = false;
    examination exam = {.part = part, .receipts = receipts, .held = held, .receipt_count = receipt_count};
    const tac_replay_witness witness = {&exam,    see_header,    see_first_keyframe,
                                        see_link, see_signature, see_last_world};
    part->verdict = tac_verify_before(&witness, source, host, &part->report);
    part->has_last_world &= part->verdict == TAC_VERDICT_VERIFIED;
    if (exam.lacked_memory && part->verdict == TAC_VERDICT_VERIFIED) {
        part->verdict = TAC_VERDICT_UNREADABLE;
        tac_out_of_memory(&part->report.cause);
    }
}

bool tac_replay_part_names(const tac_replay_part *next, const tac_replay_part *before)
{
    return next->has_follows && before->report.has_ticks &&
           memcmp(next->follows, before->report.position.chain, TAC_CHAIN_SIZE) == 0;
}

/* Another physics revision may save the same world otherwise, so then only the ticks are compared. */
tac_status tac_replay_check_succession(const tac_replay_part *before, const tac_replay_part *next,
                                       tac_error *error)
{
    const tac_replay_report *end = &before->report;
    if (!tac_replay_part_names(next, before))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "it names another chain hash");
    if (!end->position.sealed)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "that part has lost its seal");
    if (!end->position.continues)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "that part's seal ends the match");
    if (strcmp(before->room, next->room) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "it is of the room %q, and that part of %q",
                        next->room, before->room);
    if (before->verdict == TAC_VERDICT_DIVERGED || !next->report.has_ticks)
        return TAC_OK;
    if (next->report.first_tick != end->last_tick)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "it starts at tick %U, and that part ends at tick %U",
                        next->report.first_tick, end->last_tick);
    if (before->has_last_world && next->report.physics_revision == end->physics_revision &&
        memcmp(before->last_world, next->first_world, sizeof next->first_world) != 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "it starts from another world than that part ends with");
    return TAC_OK;
}

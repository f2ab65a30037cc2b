#include "replay/verifier.h"

#include <inttypes.h>
#include <stdio.h>

#include <tactus/internal/sized.h>

#include "replay/reader.h"

/* The most bytes of records that are read ahead of the threads, unless the block limit is less. */
enum { READ_AHEAD = 1 << 28 };

/* The simulation goes on after the first divergence, which alone is kept. */
static void note_divergence(tac_verifier *verify, uint64_t tick, const tac_error *cause)
{
    if (verify->diverged)
        return;
    verify->diverged = true;
    verify->divergence = *cause;
    verify->divergence.status = TAC_ERROR_DESYNC;
    verify->report.differing_tick = tick;
}

static void compare_checksums(tac_verifier *verify, const tac_replay_item *item, uint64_t simulated)
{
    if (simulated == item->checksum)
        return;
    tac_error cause = {0};
    snprintf(cause.message, sizeof cause.message,
             "the recorded checksum is %016" PRIx64 ", and the simulation gives %016" PRIx64, item->checksum,
             simulated);
    note_divergence(verify, item->tick, &cause);
}

static tac_status repeat_command(tac_verifier *verify, uint64_t tick, const tac_replay_entry *entry,
                                 tac_error *error)
{
    tac_error refusal = {0};
    tac_status status = tac_world_apply(verify->world, entry->command, NULL, &refusal);
    if (status == TAC_ERROR_MEMORY)
        return tac_fail(error, status, NULL, "%s", refusal.message);
    if (status != entry->status) {
        tac_error cause;
        tac_fail(&cause, TAC_ERROR_DESYNC, NULL,
                 "command %U of sender %u was recorded as %q, and the simulation gives %q%s%s",
                 entry->sequence, entry->sender, tac_status_name(entry->status), tac_status_name(status),
                 status == TAC_OK ? "" : ": ", status == TAC_OK ? "" : refusal.message);
        note_divergence(verify, tick, &cause);
    }
    return TAC_OK;
}

static tac_status simulate_tick(tac_verifier *verify, const tac_replay_item *item, tac_error *error)
{
    for (uint32_t i = 0; i < item->entry_count; i++) {
        const tac_replay_entry *entry = &item->entries[i];
        bool reached_world = entry->kind == TAC_ENTRY_APPLIED || entry->kind == TAC_ENTRY_REFUSED;
        if (reached_world && repeat_command(verify, item->tick, entry, error) != TAC_OK)
            return TAC_ERROR_MEMORY;
    }
    tac_error halt;
    tac_status status = tac_world_step(verify->world, &halt);
    if (status == TAC_ERROR_MEMORY)
        return tac_fail(error, status, NULL, "%s", halt.message);
    if (status == TAC_OK) {
        compare_checksums(verify, item, tac_world_checksum(verify->world));
    } else {
        note_divergence(verify, item->tick, &halt);
        verify->simulating = false;
    }
    return TAC_OK;
}

static tac_status load_keyframe(const tac_verifier *verify, const tac_replay_item *item, tac_world **world,
                                tac_error *error)
{
    tac_status status = tac_world_load(item->world, item->world_size, verify->host, world, error);
    if (status == TAC_ERROR_MEMORY || status == TAC_ERROR_VERSION)
        return status;
    if (status != TAC_OK)
        return tac_fail(error, TAC_ERROR_DAMAGED, error->field, "a keyframe does not load: %s",
                        error->message);
    if (tac_world_tick(*world) == item->tick && tac_world_recompute_checksum(*world) == item->checksum)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                    "a keyframe's world does not match its tick and checksum");
}

static tac_status compare_keyframe(tac_verifier *verify, const tac_replay_item *item, tac_error *error)
{
    if (!verify->world)
        return load_keyframe(verify, item, &verify->world, error);

    tac_world *recorded = NULL;
    tac_status status = load_keyframe(verify, item, &recorded, error);
    tac_error difference;
    if (status == TAC_OK && tac_world_diff(recorded, verify->world, &difference) == TAC_ERROR_DESYNC) {
        tac_error cause;
        tac_fail(&cause, TAC_ERROR_DESYNC, NULL, "the keyframe is not the simulated world");
        note_divergence(verify, item->tick, &cause);
        verify->report.compared_tick = item->tick;
        verify->report.difference = difference;
    }
    verify->simulating = !verify->diverged;
    tac_world_destroy(recorded);
    return status;
}

static void count_good_item(tac_replay_report *report, const tac_replay_item *item)
{
    if (!report->has_ticks)
        report->first_tick = item->tick;
    report->has_ticks = true;
    report->last_tick = item->tick;
    report->checksum = item->checksum;
    report->keyframes += item->kind == TAC_ITEM_KEYFRAME;
    for (uint32_t i = 0; i < item->entry_count; i++) {
        tac_entry_kind kind = item->entries[i].kind;
        report->applied += kind == TAC_ENTRY_APPLIED;
        report->refused += kind == TAC_ENTRY_REFUSED || kind == TAC_ENTRY_REJECTED;
        report->joins += kind == TAC_ENTRY_JOINED;
    }
}

tac_status tac_verifier_take(tac_verifier *verify, const tac_replay_item *item, tac_error *error)
{
    tac_status status = TAC_OK;
    if (verify->simulating)
        status = item->kind == TAC_ITEM_TICK ? simulate_tick(verify, item, error)
                                             : compare_keyframe(verify, item, error);
    if (status == TAC_OK && !verify->diverged)
        count_good_item(&verify->report, item);
    return status;
}

tac_status tac_verifier_take_all(tac_verifier *verify, tac_replay_reader *reader, tac_error *error)
{
    tac_replay_item item;
    tac_status status;
    do {
        status = tac_replay_read(reader, &item, error);
        if (status == TAC_OK && item.kind != TAC_ITEM_END)
            status = tac_verifier_take(verify, &item, error);
    } while (status == TAC_OK && item.kind != TAC_ITEM_END);
    verify->report.position = tac_replay_reader_position(reader);
    if (status == TAC_OK)
        tac_verifier_finish(verify, verify->world);
    return status;
}

void tac_verifier_finish(const tac_verifier *verify, const tac_world *world)
{
    if (verify->witness && world && !verify->diverged && verify->report.position.continues)
        verify->witness->last_world(verify->witness->context, world);
}

static tac_status check_replay(tac_verifier *verify, tac_replay_reader *reader, uint64_t block_limit)
{
    tac_replay_report *report = &verify->report;
    tac_replay_header header;
    tac_status status = tac_replay_read_header(reader, &header, &report->cause);
    report->position = tac_replay_reader_position(reader);
    if (status != TAC_OK)
        return status;
    report->physics_revision = header.physics_revision;
    verify->simulating = header.physics_revision == tac_physics_revision();
    if (!verify->simulating || !tac_host_can_spread(verify->host))
        return tac_verifier_take_all(verify, reader, &report->cause);
    size_t budget = block_limit > 0 && block_limit < READ_AHEAD ? (size_t)block_limit : READ_AHEAD;
    return tac_verify_in_stretches(verify, reader, budget, &report->cause);
}

static tac_verdict judge(const tac_verifier *verify, tac_status status, tac_replay_report *report)
{
    *report = verify->report;
    if (verify->diverged) {
        if (status == TAC_ERROR_DAMAGED)
            report->later_damage = report->cause;
        report->cause = verify->divergence;
        return TAC_VERDICT_DIVERGED;
    }
    if (status != TAC_OK)
        return status == TAC_ERROR_DAMAGED ? TAC_VERDICT_DAMAGED : TAC_VERDICT_UNREADABLE;
    if (report->physics_revision == tac_physics_revision())
        return TAC_VERDICT_VERIFIED;
    tac_fail(&report->cause, TAC_ERROR_VERSION, NULL,
             "it was recorded under physics revision %u, and this build has revision %u",
             report->physics_revision, tac_physics_revision());
    return TAC_VERDICT_OTHER_REVISION;
}

tac_verdict tac_verify_before(const tac_replay_witness *witness, const tac_replay_source *source,
                              const tac_host *host, tac_replay_report *report)
{
    *report = (tac_replay_report){0};
    tac_replay_reader *reader = NULL;
    if (tac_replay_reader_create(source, &reader, &report->cause) != TAC_OK)
        return TAC_VERDICT_UNREADABLE;

    tac_replay_reader_call(reader, witness);
    tac_verifier verify = {.host = host, .witness = witness};
    tac_status status = check_replay(&verify, reader, source->block_limit);
    tac_replay_reader_destroy(reader);
    tac_world_destroy(verify.world);
    return judge(&verify, status, report);
}

tac_verdict tac_replay_verify(const tac_replay_source *source, const tac_host *host,
                              tac_replay_report *report)
{
    tac_replay_report known;
    tac_verdict verdict = tac_verify_before(NULL, source, host, &known);
    known.size = sizeof known;
    tac_copy_sized(report, &known);
    return verdict;
}

/* Verifying on many threads. A stretch runs from one keyframe to the next, and ends by showing that the
 * simulated world is that keyframe, so stretches that each hold prove what one long simulation would. One
 * thread reads a batch of records and checks the chain; all of them then simulate. */
#include <stdlib.h>

#include <tactus/internal/list.h>
#include <tactus/internal/sized.h>

#include "replay/reader.h"
#include "replay/verifier.h"

enum { MOST_STRETCHES = 64 };

typedef struct kept_record {
    tac_replay_item_kind kind;
    size_t start, size; /* in the batch's bytes */
    tac_replay_position position;
} kept_record;

typedef struct stretch {
    size_t first, end; /* records; the last is the next stretch's first */
    tac_verifier verify;
    tac_status status;
    tac_error error;
    size_t failed_at;
} stretch;

/* Its last stretch is still open, and goes on as the first of the next batch. */
typedef struct batch {
    tac_host lent, host; /* the caller's, and the one that the worlds get */
    bool spread;         /* the threads are taken up by stretches, so none can share a step */
    tac_buffer bytes;
    TAC_LIST(kept_record) records;
    stretch stretches[MOST_STRETCHES];
    uint32_t stretch_count;
    bool ended;
} batch;

bool tac_host_can_spread(const tac_host *host)
{
    tac_host known = tac_host_default();
    if (host)
        tac_copy_sized(&known, host);
    return known.parallel_for && !known.reallocate && !known.on_stage;
}

static void share_step(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    const batch *work = context;
    if (!work->spread)
        work->lent.parallel_for(work->lent.parallel_context, task, job, count, grain);
    else if (count > 0)
        task(job, 0, count);
}

static void open_stretch(batch *work, size_t first, tac_world *world)
{
    work->stretches[work->stretch_count++] =
        (stretch){.first = first,
                  .end = work->records.count,
                  .verify = {.host = &work->host, .simulating = true, .world = world}};
}

static tac_status keep_record(batch *work, const tac_replay_reader *reader, tac_replay_item_kind kind,
                              tac_error *error)
{
    const tac_buffer *plain = tac_replay_reader_record(reader);
    const kept_record record = {kind, work->bytes.size, plain->size, tac_replay_reader_position(reader)};
    tac_buffer_append(&work->bytes, plain->bytes, plain->size);
    if (work->bytes.failed || !TAC_LIST_ADD(work->records, record))
        return tac_out_of_memory(error);
    work->stretches[work->stretch_count - 1].end = work->records.count;
    if (kind == TAC_ITEM_KEYFRAME)
        open_stretch(work, work->records.count - 1, NULL);
    return TAC_OK;
}

static bool is_full(const batch *work, size_t budget)
{
    return work->stretch_count == MOST_STRETCHES ||
           work->bytes.size + work->records.count * sizeof(kept_record) >= budget;
}

static tac_status fill(batch *work, tac_replay_reader *reader, size_t budget, tac_error *error)
{
    tac_status status;
    do {
        tac_replay_item item;
        status = tac_replay_read(reader, &item, error);
        work->ended = status != TAC_OK || item.kind == TAC_ITEM_END;
        if (!work->ended)
            status = keep_record(work, reader, item.kind, error);
    } while (status == TAC_OK && !work->ended && !is_full(work, budget));
    return status;
}

static void simulate_stretch(const batch *work, stretch *part, bool closed)
{
    tac_arena arena = {0};
    for (size_t i = part->first; i < part->end && part->status == TAC_OK; i++) {
        const kept_record *record = &work->records.items[i];
        tac_replay_item item;
        part->failed_at = i;
        part->status = tac_replay_item_decode(record->kind, work->bytes.bytes + record->start, record->size,
                                              &arena, &item, &part->error);
        if (part->status == TAC_OK)
            part->status = tac_verifier_take(&part->verify, &item, &part->error);
        tac_arena_clear(&arena);
    }
    tac_arena_free(&arena);
    if (closed) {
        tac_world_destroy(part->verify.world);
        part->verify.world = NULL;
    }
}

static void simulate_stretches(void *job, uint32_t begin, uint32_t end)
{
    batch *work = job;
    for (uint32_t i = begin; i < end; i++)
        simulate_stretch(work, &work->stretches[i], i + 1 < work->stretch_count);
}

/* With only one stretch of any length, the threads do more good inside its steps. */
static void simulate(batch *work)
{
    uint32_t long_ones = 0;
    for (uint32_t i = 0; i < work->stretch_count; i++)
        long_ones += work->stretches[i].end - work->stretches[i].first > 2;
    work->spread = long_ones > 1;
    if (work->spread)
        work->lent.parallel_for(work->lent.parallel_context, simulate_stretches, work, work->stretch_count,
                                1);
    else
        simulate_stretches(work, 0, work->stretch_count);
    work->spread = false;
}

static void add_good_items(tac_replay_report *whole, const tac_replay_report *part, bool shares_keyframe)
{
    if (!part->has_ticks)
        return;
    if (!whole->has_ticks)
        whole->first_tick = part->first_tick;
    whole->has_ticks = true;
    whole->last_tick = part->last_tick;
    whole->checksum = part->checksum;
    whole->keyframes += part->keyframes - shares_keyframe;
    whole->applied += part->applied;
    whole->refused += part->refused;
    whole->joins += part->joins;
}

/* Takes the stretches in order, up to the first that does not hold, and returns the last that it took. */
static stretch *gather(batch *work, tac_verifier *whole)
{
    for (uint32_t i = 0;; i++) {
        stretch *part = &work->stretches[i];
        const tac_replay_report *found = &part->verify.report;
        add_good_items(&whole->report, found, i > 0);
        if (part->verify.diverged) {
            whole->diverged = true;
            whole->divergence = part->verify.divergence;
            whole->report.differing_tick = found->differing_tick;
            whole->report.compared_tick = found->compared_tick;
            whole->report.difference = found->difference;
        }
        if (part->verify.diverged || part->status != TAC_OK || i + 1 == work->stretch_count)
            return part;
    }
}

/* What is left is for one thread: nothing, or running a diverged world on to the next keyframe. */
static void hand_over(const batch *work, stretch *part, tac_verifier *whole)
{
    bool is_open = part == &work->stretches[work->stretch_count - 1];
    whole->simulating = is_open && part->verify.simulating;
    whole->world = part->verify.world;
    part->verify.world = NULL;
}

static tac_status read_the_rest(tac_verifier *whole, tac_replay_reader *reader, tac_error *error)
{
    tac_status status = tac_verifier_take_all(whole, reader, error);
    tac_world_destroy(whole->world);
    whole->world = NULL;
    return status;
}

static tac_status check_batches(batch *work, tac_verifier *whole, tac_replay_reader *reader, size_t budget,
                                tac_error *error)
{
    for (tac_world *carried = NULL;;) {
        tac_buffer_clear(&work->bytes);
        work->records.count = 0;
        work->stretch_count = 0;
        open_stretch(work, 0, carried);
        tac_status reading = fill(work, reader, budget, error);
        simulate(work);
        stretch *last = gather(work, whole);
        if (last->status != TAC_OK) {
            whole->report.position = work->records.items[last->failed_at].position;
            *error = last->error;
            return last->status;
        }
        whole->report.position = tac_replay_reader_position(reader);
        if (reading == TAC_OK && work->ended)
            tac_verifier_finish(whole, last->verify.world);
        if (reading != TAC_OK || work->ended)
            return reading;
        if (whole->diverged) {
            hand_over(work, last, whole);
            return read_the_rest(whole, reader, error);
        }
        carried = last->verify.world;
    }
}

tac_status tac_verify_in_stretches(tac_verifier *verify, tac_replay_reader *reader, size_t budget,
                                   tac_error *error)
{
    batch *work = calloc(1, sizeof *work);
    if (!work)
        return tac_out_of_memory(error);
    work->lent = tac_host_default();
    tac_copy_sized(&work->lent, verify->host);
    work->host = work->lent;
    work->host.parallel_for = share_step;
    work->host.parallel_context = work;
    tac_status status = check_batches(work, verify, reader, budget, error);
    tac_world_destroy(work->stretches[work->stretch_count - 1].verify.world);
    tac_buffer_free(&work->bytes);
    free(work->records.items);
    free(work);
    return status;
}

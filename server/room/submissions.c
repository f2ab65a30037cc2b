#include <stdlib.h>

#include "room/room.h"

static void forget(tac_submission *submission)
{
    free(submission->field);
    free(submission->text);
}

void tac_submissions_free(tac_submissions *all)
{
    for (size_t i = 0; i < all->list.count; i++)
        forget(&all->list.items[i]);
    free(all->list.items);
}

static int compare_sequence(const void *wanted, const void *submission)
{
    uint64_t a = *(const uint64_t *)wanted, b = ((const tac_submission *)submission)->sequence;
    return (a > b) - (a < b);
}

tac_submission *tac_submissions_find(const tac_submissions *all, uint64_t sequence)
{
    return all->list.count > 0 ? bsearch(&sequence, all->list.items, all->list.count, sizeof *all->list.items,
                                         compare_sequence)
                               : NULL;
}

const tac_submission *tac_submissions_find_key(const tac_submissions *all, const uint8_t key[TAC_MARK_SIZE])
{
    for (size_t i = all->list.count; i-- > 0;)
        if (all->list.items[i].has_mark && memcmp(all->list.items[i].mark.key, key, TAC_MARK_SIZE) == 0)
            return &all->list.items[i];
    return NULL;
}

void tac_submission_settle(tac_submission *submission, const tac_message *answer)
{
    if (!submission || submission->is_settled)
        return;
    submission->is_settled = true;
    submission->status = answer->status;
    submission->tick = answer->tick;
    submission->spawned = answer->id;
    submission->field = answer->field ? strdup(answer->field) : NULL;
    submission->text = answer->text ? strdup(answer->text) : NULL;
}

void tac_submissions_tidy(tac_submissions *all, uint64_t most)
{
    if (!all->is_untidy)
        return;
    all->is_untidy = false;
    size_t remembered = 0, kept = 0;
    for (size_t i = 0; i < all->list.count; i++)
        remembered += all->list.items[i].is_settled && all->list.items[i].has_mark;
    for (size_t i = 0; i < all->list.count; i++) {
        tac_submission *submission = &all->list.items[i];
        if (submission->is_settled && (!submission->has_mark || remembered-- > most))
            forget(submission);
        else
            all->list.items[kept++] = *submission;
    }
    all->list.count = kept;
}

void tac_submissions_pack(const tac_submissions *all, uint64_t after, tac_buffer *out)
{
    size_t first = all->list.count;
    uint32_t marked = 0;
    while (first > 0 && all->list.items[first - 1].sequence > after)
        marked += all->list.items[--first].has_mark;
    TAC_PACK_TUPLE(out, 1, TAC_NOTE_SUBMISSIONS, all->issuer, all->sequence, all->spawns);
    tac_pack_list(out, marked);
    for (size_t i = first; i < all->list.count; i++) {
        const tac_submission *each = &all->list.items[i];
        if (!each->has_mark)
            continue;
        TAC_PACK_TUPLE(out, 3, each->sequence, each->is_settled, each->status, each->tick, each->spawned);
        tac_pack_text(out, each->field);
        tac_pack_text(out, each->text);
        tac_pack_bytes(out, &each->mark, sizeof each->mark);
    }
}

/* One that a keyframe holds is noted again with the tick after it. */
static bool unpack_one(tac_submissions *all, tac_tuple stored)
{
    tac_submission submission = {.sequence = tac_tuple_take_whole(&stored, all->sequence), .has_mark = true};
    bool is_settled = tac_tuple_take_whole(&stored, 1);
    tac_message answer = {.status = (tac_status)tac_tuple_take_whole(&stored, TAC_ERROR_SYSTEM)};
    answer.tick = tac_tuple_take_whole(&stored, UINT64_MAX);
    answer.id = tac_tuple_take_whole(&stored, TAC_MAX_ID);
    answer.field = tac_tuple_take_text(&stored);
    answer.text = tac_tuple_take_text(&stored);
    const tac_bytes mark = tac_tuple_take_bytes(&stored);
    *stored.damaged |= mark.size != sizeof submission.mark;
    if (*stored.damaged ||
        (all->list.count > 0 && submission.sequence <= all->list.items[all->list.count - 1].sequence))
        return true;
    memcpy(&submission.mark, mark.bytes, mark.size);
    if (!TAC_LIST_ADD(all->list, submission))
        return false;
    if (is_settled)
        tac_submission_settle(&all->list.items[all->list.count - 1], &answer);
    return true;
}

bool tac_submissions_unpack(tac_submissions *all, tac_tuple *note)
{
    all->issuer = (uint32_t)tac_tuple_take_whole(note, TAC_LAST_ISSUER);
    all->noted = all->sequence = tac_tuple_take_whole(note, TAC_MAX_ID);
    all->spawns = tac_tuple_take_whole(note, UINT32_MAX);
    all->is_untidy = true;
    *note->damaged |= all->issuer <= TAC_SERVER_ISSUER;
    for (tac_tuple list = tac_tuple_take_tuple(note); list.left > 0;)
        if (!unpack_one(all, tac_tuple_take_tuple(&list)))
            return false;
    return true;
}

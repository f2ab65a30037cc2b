/* Reading the notes that server/room/notes.c writes. */
#include "recover/past.h"

#include <stdlib.h>

#include <tactus/internal/interest.h>

void tac_past_destroy(tac_past *past)
{
    if (!past)
        return;
    free(past->members.items);
    free(past->outcomes.items);
    tac_submissions_free(&past->submissions);
    tac_requests_clear(&past->requests);
    free(past->requests.items);
    tac_arena_free(&past->arena);
    free(past);
}

static int compare_issuer(const void *wanted, const void *member)
{
    uint32_t a = *(const uint32_t *)wanted, b = ((const tac_past_member *)member)->issuer;
    return (a > b) - (a < b);
}

tac_past_member *tac_past_find_member(const tac_past *past, uint32_t issuer)
{
    return past->members.count > 0 ? bsearch(&issuer, past->members.items, past->members.count,
                                             sizeof *past->members.items, compare_issuer)
                                   : NULL;
}

tac_status tac_past_unpack(tac_past *past, tac_bytes bytes, tac_node *root, tac_error *error)
{
    const char *copy =
        tac_arena_text(&past->arena, bytes.size > 0 ? (const char *)bytes.bytes : "", bytes.size);
    return copy ? tac_unpack(copy, bytes.size, &past->arena, root, error) : tac_out_of_memory(error);
}

uint32_t tac_last_counter_of(const tac_command *command, uint32_t issuer)
{
    uint32_t count = 0;
    const tac_command *parts = command ? tac_command_parts(command, &count) : NULL;
    uint64_t last = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t ids = tac_command_id_count(&parts[i]);
        tac_id first = ids > 0 ? tac_command_id(&parts[i]) : TAC_NO_ID;
        if (first != TAC_NO_ID && tac_id_issuer(first) == issuer && tac_id_counter(first) + ids - 1 > last)
            last = tac_id_counter(first) + ids - 1;
    }
    return last < UINT32_MAX ? (uint32_t)last : UINT32_MAX;
}

void tac_past_note_use(tac_past *past, uint32_t issuer, uint64_t sequence, const tac_command *command)
{
    if (issuer >= past->next_issuer && issuer <= TAC_MAX_ISSUER)
        past->next_issuer = issuer + 1;
    tac_past_member *member = tac_past_find_member(past, issuer);
    if (!member)
        return;
    uint32_t spawns = tac_last_counter_of(command, issuer);
    member->sequence = sequence > member->sequence ? sequence : member->sequence;
    member->spawns = spawns > member->spawns ? spawns : member->spawns;
}

static void take_hash(tac_tuple *note, uint8_t *hash, size_t size)
{
    const tac_bytes stored = tac_tuple_take_bytes(note);
    if (stored.size == size)
        memcpy(hash, stored.bytes, size);
    else
        *note->damaged |= stored.size > 0;
}

static void take_room(tac_past *past, tac_tuple *note)
{
    past->next_issuer = (uint32_t)tac_tuple_take_whole(note, TAC_MAX_ISSUER);
    past->terms.last_tick = tac_tuple_take_whole(note, UINT64_MAX);
    past->terms.idle_seconds = (uint32_t)tac_tuple_take_whole(note, UINT32_MAX);
    past->terms.is_paused = tac_tuple_take_whole(note, 1);
    past->was_unloaded = tac_tuple_take_whole(note, 1);
    take_hash(note, past->terms.label, sizeof past->terms.label);
}

static tac_status take_message(tac_past *past, tac_tuple *note, tac_message_type type, tac_message *message,
                               tac_error *error)
{
    const tac_bytes frame = tac_tuple_take_bytes(note);
    if (frame.size == 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a note lacks its message");
    tac_status status = tac_message_read(frame.bytes, frame.size, &past->arena, message, error);
    past->damaged |= message->type != type;
    return status;
}

/* Issuers only rise, so one that is out of order has had a fuller note already. */
static tac_status take_member(tac_past *past, tac_tuple *note, tac_error *error)
{
    tac_past_member member = {.issuer = (uint32_t)tac_tuple_take_whole(note, TAC_MAX_ISSUER)};
    member.sequence = member.noted_sequence = tac_tuple_take_whole(note, UINT64_MAX - 1);
    member.spawns = tac_tuple_take_whole(note, UINT64_MAX);
    tac_status status = take_message(past, note, TAC_MESSAGE_JOIN, &member.terms, error);
    member.grants = tac_grants_unpack(tac_tuple_take_tuple(note));
    take_hash(note, member.secret_hash, sizeof member.secret_hash);
    past->damaged |= member.issuer <= TAC_SERVER_ISSUER;
    if (status != TAC_OK ||
        (past->members.count > 0 && member.issuer <= past->members.items[past->members.count - 1].issuer))
        return status;
    tac_past_note_use(past, member.issuer, 0, NULL);
    return TAC_LIST_ADD(past->members, member) ? TAC_OK : tac_out_of_memory(error);
}

static tac_status take_request(tac_past *past, tac_tuple *note, tac_error *error)
{
    tac_status status = tac_request_unpack(tac_tuple_take_tuple(note), &past->requests, error);
    if (status != TAC_OK)
        return status;
    const tac_request *request = past->requests.items[past->requests.count - 1];
    tac_past_note_use(past, request->issuer, request->sequence,
                      request->has_command ? &request->command : NULL);
    return TAC_OK;
}

static tac_status take_interest(tac_past *past, tac_tuple *note, tac_error *error)
{
    tac_past_member *member =
        tac_past_find_member(past, (uint32_t)tac_tuple_take_whole(note, TAC_MAX_ISSUER));
    tac_message message = {0};
    tac_status status = take_message(past, note, TAC_MESSAGE_INTEREST, &message, error);
    return status == TAC_OK && member ? tac_interest_read(&message, &member->confinement, error) : status;
}

static tac_status take_answer(tac_past *past, tac_tuple *note, tac_error *error)
{
    uint32_t issuer = (uint32_t)tac_tuple_take_whole(note, TAC_MAX_ISSUER);
    tac_message answer = {0};
    tac_status status = take_message(past, note, TAC_MESSAGE_ANSWER, &answer, error);
    const tac_past_outcome outcome = {issuer,      true,      answer.status, answer.sequence,
                                      answer.tick, answer.id, answer.field,  answer.text};
    return status != TAC_OK || TAC_LIST_ADD(past->outcomes, outcome) ? status : tac_out_of_memory(error);
}

/* A kind that a later release adds is passed over. */
tac_status tac_past_take_notes(tac_past *past, tac_tuple notes, tac_error *error)
{
    tac_status status = TAC_OK;
    while (status == TAC_OK && notes.left > 0) {
        tac_tuple note = tac_tuple_take_tuple(&notes);
        uint64_t kind = tac_tuple_take_whole(&note, UINT32_MAX);
        if (kind == TAC_NOTE_ROOM)
            take_room(past, &note);
        else if (kind == TAC_NOTE_MEMBER)
            status = take_member(past, &note, error);
        else if (kind == TAC_NOTE_REQUEST)
            status = take_request(past, &note, error);
        else if (kind == TAC_NOTE_INTEREST)
            status = take_interest(past, &note, error);
        else if (kind == TAC_NOTE_ANSWER)
            status = take_answer(past, &note, error);
        else if (kind == TAC_NOTE_SUBMISSIONS && !tac_submissions_unpack(&past->submissions, &note))
            status = tac_out_of_memory(error);
    }
    return status;
}

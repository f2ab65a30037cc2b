#include <tactus/internal/interest.h>

#include "room/room.h"

typedef struct notebook {
    tac_buffer items;
    uint32_t count;
} notebook;

static tac_buffer *add_note(notebook *notes)
{
    notes->count++;
    return &notes->items;
}

static void finish(notebook *notes, tac_buffer *out)
{
    tac_pack_list(out, notes->count);
    tac_buffer_append(out, notes->items.bytes, notes->items.size);
    out->failed |= notes->items.failed;
    tac_buffer_free(&notes->items);
}

static void pack_frame(tac_buffer *out, const tac_buffer *frame)
{
    out->failed |= frame->failed;
    if (!frame->failed)
        tac_pack_bytes(out, frame->bytes + TAC_FRAME_HEADER_SIZE, frame->size - TAC_FRAME_HEADER_SIZE);
}

static void note_room(notebook *notes, const tac_room *room)
{
    const tac_room_terms *terms = &room->terms;
    tac_buffer *out = add_note(notes);
    TAC_PACK_TUPLE(out, 1, TAC_NOTE_ROOM, room->next_issuer, terms->last_tick, terms->idle_seconds,
                   terms->is_paused, room->turn.unloading);
    tac_pack_bytes(out, terms->label, sizeof terms->label);
}

/* A join that would get the member all that it has, but for its grants. */
static void write_terms(const tac_member *member, tac_buffer *frame)
{
    tac_message join = {.type = TAC_MESSAGE_JOIN,
                        .spelling = TAC_COMPACT,
                        .protocol = TAC_PROTOCOL_VERSION,
                        .name = member->name,
                        .mode = member->mode,
                        .role = member->role,
                        .compact = member->parked.spelling == TAC_COMPACT,
                        .compression = member->compression,
                        .history = member->wants_history,
                        .resumable = member->resumable,
                        .snapshot_rate = member->watch.snapshot_rate,
                        .media_rate = member->watch.media_rate,
                        .has_interest = member->watch.states_wish};
    tac_watch_describe(member, &join);
    tac_message_write(frame, &join);
}

static void note_member(notebook *notes, const tac_member *member, uint64_t sequence, uint64_t spawns)
{
    tac_buffer *out = add_note(notes), frame = {0};
    TAC_PACK_TUPLE(out, 3, TAC_NOTE_MEMBER, member->issuer, sequence, spawns);
    write_terms(member, &frame);
    pack_frame(out, &frame);
    tac_buffer_free(&frame);
    tac_grants_pack(&member->grants, out);
    tac_pack_bytes(out, member->secret_hash, member->resumable ? sizeof member->secret_hash : 0);
}

static void note_interest(notebook *notes, const tac_member *member)
{
    tac_buffer *out = add_note(notes), frame = {0};
    TAC_PACK_TUPLE(out, 1, TAC_NOTE_INTEREST, member->issuer);
    tac_interest_write(&frame, &member->watch.confinement);
    pack_frame(out, &frame);
    tac_buffer_free(&frame);
}

static void note_request(notebook *notes, const tac_request *request)
{
    tac_buffer *out = add_note(notes);
    TAC_PACK_TUPLE(out, 1, TAC_NOTE_REQUEST);
    tac_request_pack(request, out);
}

static void note_unconfirmed_answers(notebook *notes, const tac_member *member)
{
    const tac_backlog *backlog = &member->backlog;
    for (size_t i = backlog->first; i < backlog->frames.count; i++) {
        const tac_packet *packet = backlog->frames.items[i].packet;
        if (!packet->is_answer)
            continue;
        tac_buffer *out = add_note(notes);
        TAC_PACK_TUPLE(out, 1, TAC_NOTE_ANSWER, member->issuer);
        pack_frame(out, &packet->frame);
    }
}

/* What is held for building is left out, as if it had not yet arrived. */
static void note_all_of_member(notebook *notes, const tac_room *room, const tac_member *member)
{
    const tac_request *held = tac_room_first_held(room, member->issuer);
    note_member(notes, member, held ? held->sequence - 1 : member->sequence,
                held ? held->ids_before : member->spawns);
    if (member->watch.confinement.issuer != 0)
        note_interest(notes, member);
    note_unconfirmed_answers(notes, member);
}

/* A closing room refuses what waits, unless it is suspended and the sender can resume. */
bool tac_room_will_run(const tac_room *room, const tac_request *request)
{
    const tac_member *member = tac_room_find_member(room, request->issuer);
    return !room->turn.closing ||
           (room->turn.suspending && (!tac_request_is_numbered(request) || (member && member->resumable) ||
                                      tac_room_is_submitted(room, request)));
}

static void note_waiting(notebook *notes, const tac_room *room, const tac_requests *requests)
{
    for (size_t i = 0; i < requests->count; i++)
        if (tac_room_will_run(room, requests->items[i]))
            note_request(notes, requests->items[i]);
}

void tac_room_write_roster(const tac_room *room, tac_buffer *out)
{
    notebook notes = {0};
    note_room(&notes, room);
    for (size_t i = 0; i < room->members.count; i++)
        note_all_of_member(&notes, room, room->members.items[i]);
    if (room->submissions.issuer != 0)
        tac_submissions_pack(&room->submissions, 0, add_note(&notes));
    note_waiting(&notes, room, &room->turn.requests);
    note_waiting(&notes, room, &room->inbox.heap);
    for (size_t i = 0; i < room->workshop.issuers.count; i++)
        if (room->workshop.issuers.items[i].last->kind == TAC_REQUEST_LEAVE)
            note_request(&notes, room->workshop.issuers.items[i].last);
    finish(&notes, out);
}

/* A command that waits is noted so that a later one may run before it: whatever the replay shows of a
 * sender's sequence, it then shows all that came before. */
void tac_room_write_notes(tac_room *room, tac_buffer *out)
{
    notebook notes = {0};
    if (room->has_new_terms)
        note_room(&notes, room);
    room->has_new_terms = false;
    if (room->submissions.noted < room->submissions.sequence)
        tac_submissions_pack(&room->submissions, room->submissions.noted, add_note(&notes));
    room->submissions.noted = room->submissions.sequence;
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        if (!member->is_noted)
            note_member(&notes, member, 0, 0);
        if (member->watch.has_unnoted_confinement)
            note_interest(&notes, member);
        member->is_noted = true;
        member->watch.has_unnoted_confinement = false;
    }
    for (size_t i = 0; i < room->inbox.arrivals.count; i++)
        if (tac_inbox_due_tick(room->inbox.arrivals.items[i]) > room->tick + 1)
            note_request(&notes, room->inbox.arrivals.items[i]);
    if (notes.count > 0)
        finish(&notes, out);
}

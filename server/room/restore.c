/* Giving a room that has been recovered its members and their waiting requests. */
#include "recover/past.h"
#include "room/room.h"

static tac_status restore_member(tac_room *room, const tac_past_member *past, tac_error *error)
{
    tac_member applicant = tac_member_of(&past->terms, &past->grants);
    applicant.sequence = past->sequence;
    applicant.spawns = past->spawns;
    applicant.is_noted = true;
    applicant.has_spoken = true;
    applicant.away_since = room->context->awake;
    memcpy(applicant.secret_hash, past->secret_hash, sizeof applicant.secret_hash);
    tac_status status = tac_watch_start(room, &applicant, &past->terms, error);
    if (status != TAC_OK)
        return status;
    tac_member *member = tac_room_seat_member(room, &applicant, past->issuer);
    if (!member) {
        tac_watch_end(room, &applicant);
        return tac_out_of_memory(error);
    }
    if (past->confinement.issuer != 0)
        tac_watch_confine(member, &past->confinement);
    return TAC_OK;
}

/* The grants of one who has gone are not known, so what it left behind does not run. */
static bool restore_request(tac_room *room, tac_request *request)
{
    tac_member *member = tac_room_find_member(room, request->issuer);
    bool is_submitted = tac_room_is_submitted(room, request);
    if (tac_request_is_numbered(request) && !member && !is_submitted) {
        tac_request_destroy(request);
        return true;
    }
    if (!tac_inbox_reserve(&room->inbox, room->members.count + 2))
        return false;
    tac_inbox_add(&room->inbox, request);
    room->submissions.queued += is_submitted ? request->weight : 0;
    if (member && tac_request_is_numbered(request)) {
        request->grants = member->grants;
        member->queued += request->weight;
    }
    return true;
}

static void restore_answers(tac_room *room, const tac_past *past)
{
    for (size_t i = 0; i < past->outcomes.count; i++) {
        const tac_past_outcome *outcome = &past->outcomes.items[i];
        tac_member *member = tac_room_find_member(room, outcome->issuer);
        const tac_message answer = {.type = TAC_MESSAGE_ANSWER,
                                    .sequence = outcome->sequence,
                                    .status = outcome->status,
                                    .tick = outcome->tick,
                                    .id = outcome->spawned,
                                    .field = outcome->field,
                                    .text = outcome->text};
        if (member && member->resumable && outcome->is_answer)
            tac_outbox_say(member->outbox, answer);
        else if (outcome->issuer == room->submissions.issuer && outcome->is_answer)
            tac_submission_settle(tac_submissions_find(&room->submissions, outcome->sequence), &answer);
    }
}

/* The news of a leave may have been on its way, and nothing else would tell a backend that it happened. */
static void restore_leaves(const tac_room *room, const tac_past *past)
{
    for (size_t i = 0; i < past->members.count; i++) {
        const tac_past_member *gone = &past->members.items[i];
        if (!gone->has_left)
            continue;
        tac_member member = tac_member_of(&gone->terms, &gone->grants);
        member.issuer = gone->issuer;
        tac_room_tell_presence(room, &member, TAC_MEMBER_LEFT);
    }
}

static tac_status restore_all(tac_room *room, tac_past *past, tac_error *error)
{
    for (size_t i = 0; i < past->members.count; i++) {
        tac_status status =
            past->members.items[i].has_left ? TAC_OK : restore_member(room, &past->members.items[i], error);
        if (status != TAC_OK)
            return status;
    }
    if (!tac_inbox_reserve(&room->inbox, room->members.count + 2))
        return tac_out_of_memory(error);
    for (; past->requests.count > 0; past->requests.count--)
        if (!restore_request(room, past->requests.items[past->requests.count - 1]))
            return tac_out_of_memory(error);
    restore_answers(room, past);
    restore_leaves(room, past);
    for (size_t i = room->members.count; i-- > 0;)
        if (!room->members.items[i]->resumable)
            tac_room_remove_member(room, room->members.items[i], "the server restarted");
    return TAC_OK;
}

tac_status tac_room_restore(tac_room *room, tac_error *error)
{
    tac_past *past = room->past;
    uint64_t last_tick = room->terms.last_tick;
    room->terms = past->terms;
    if (last_tick > 0)
        room->terms.last_tick = last_tick;
    room->next_issuer = past->next_issuer;
    room->submissions = past->submissions;
    past->submissions = (tac_submissions){0};
    room->wants_keyframe = true;
    tac_status status = restore_all(room, past, error);
    room->is_drowsy = past->was_unloaded;
    if (status == TAC_OK)
        TAC_LOG(room->context, TAC_LOG_INFO,
                "room %s: recovered at tick %U from %s; %U clients may resume; %U torn bytes trimmed",
                room->name, room->tick, room->simulation.recorder.file.path, (uint64_t)room->members.count,
                past->trimmed);
    tac_past_destroy(past);
    room->past = NULL;
    return status;
}

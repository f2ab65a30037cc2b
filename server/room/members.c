#include <stdio.h>
#include <stdlib.h>

#include <tactus/internal/search.h>

#include "room/room.h"

/* In bytes. Requests run only with a tick, so in a paused or halted room they outlast their senders. */
enum { MOST_LEFT_BEHIND = 64 << 20 };

bool tac_room_is_full(const tac_room *room)
{
    return room->members.count >= room->context->limits.max_room_clients ||
           room->next_issuer > TAC_LAST_ISSUER || room->left_behind > MOST_LEFT_BEHIND;
}

static size_t place_of(const tac_room *room, uint32_t issuer)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, room->members.count, room->members.items[middle]->issuer < issuer);
    return low;
}

tac_member *tac_room_find_member(const tac_room *room, uint32_t issuer)
{
    size_t place = place_of(room, issuer);
    bool found = place < room->members.count && room->members.items[place]->issuer == issuer;
    return found ? room->members.items[place] : NULL;
}

static bool reserve_place(tac_room *room)
{
    return tac_inbox_reserve(&room->inbox, room->members.count + room->workshop.held + 2) &&
           TAC_LIST_RESERVE(room->workshop.issuers, 1);
}

bool tac_room_queue(tac_room *room, tac_request *request)
{
    if (!reserve_place(room))
        return false;
    tac_room_admit(room, request);
    return true;
}

static tac_message presence_of(const tac_member *member, tac_presence_state presence)
{
    return (tac_message){.type = TAC_MESSAGE_MEMBER,
                         .issuer = member->issuer,
                         .presence = presence,
                         .role = member->role,
                         .name = member->name};
}

void tac_room_tell_presence(const tac_room *room, const tac_member *member, tac_presence_state presence)
{
    if (room->phase == TAC_ROOM_OPEN)
        tac_room_tap_message(room, presence_of(member, presence));
    for (size_t i = 0; i < room->members.count && room->phase == TAC_ROOM_OPEN; i++) {
        const tac_member *listener = room->members.items[i];
        if (listener->role == TAC_ROLE_BACKEND && listener != member)
            tac_outbox_say(listener->outbox, presence_of(member, presence));
    }
}

void tac_room_tell_members(const tac_room *room, const tac_member *backend)
{
    for (size_t i = 0; i < room->members.count; i++) {
        const tac_member *member = room->members.items[i];
        if (member != backend)
            tac_outbox_say(
                backend->outbox,
                presence_of(member, tac_member_is_away(member) ? TAC_MEMBER_AWAY : TAC_MEMBER_HERE));
    }
}

void tac_room_tell_loans(tac_room *room, tac_member *member)
{
    if (member->loans_tick > room->tick)
        return;
    member->loans_tick = room->tick + 1;
    tac_request *request = tac_request_create(TAC_REQUEST_RETURN, member->issuer, member->role);
    if (request && !tac_room_queue(room, request))
        tac_request_destroy(request);
}

tac_member tac_member_of(const tac_message *join, const tac_grants *grants)
{
    tac_member member = {.role = join->role,
                         .grants = *grants,
                         .mode = join->mode,
                         .compression = join->compression == TAC_COMPRESSION_ZSTD ? TAC_COMPRESSION_ZSTD
                                                                                  : TAC_COMPRESSION_NONE,
                         .wants_history = join->history,
                         .resumable = join->resumable,
                         .parked.spelling =
                             join->compact || join->mode == TAC_MODE_LOCKSTEP ? TAC_COMPACT : TAC_PLAIN};
    (void)snprintf(member.name, sizeof member.name, "%s", join->name ? join->name : "");
    return member;
}

tac_member *tac_room_seat_member(tac_room *room, const tac_member *applicant, uint32_t issuer)
{
    tac_member *member = malloc(sizeof *member);
    tac_request *leave = tac_request_create(TAC_REQUEST_LEAVE, issuer, applicant->role);
    if (!member || !leave || !TAC_LIST_RESERVE(room->members, 1)) {
        free(member);
        tac_request_destroy(leave);
        return NULL;
    }
    *member = *applicant;
    member->issuer = issuer;
    member->leave = leave;
    member->parked.context = room->context;
    member->parked.backlog = member->resumable ? &member->backlog : NULL;
    member->outbox = &member->parked;
    room->members.items[room->members.count++] = member;
    return member;
}

tac_member *tac_room_add_member(tac_room *room, const tac_member *applicant)
{
    tac_request *join = tac_request_create(TAC_REQUEST_JOIN, room->next_issuer, applicant->role);
    const tac_message hash = {
        .payload = {applicant->secret_hash, applicant->resumable ? TAC_SECRET_HASH_SIZE : 0}};
    bool has_place = join && tac_request_fill(join, &hash) && reserve_place(room);
    tac_member *member = has_place ? tac_room_seat_member(room, applicant, room->next_issuer) : NULL;
    if (!member) {
        tac_request_destroy(join);
        return NULL;
    }
    room->next_issuer++;
    tac_request_set_text(join, applicant->name);
    tac_room_admit(room, join);
    return member;
}

void tac_room_destroy_member(tac_room *room, tac_member *member)
{
    tac_member_forget_world(member);
    tac_watch_end(room, member);
    tac_member_drop_inputs(member);
    free(member->channels.items);
    tac_outbox_free(&member->parked);
    tac_backlog_free(&member->backlog);
    tac_request_destroy(member->leave);
    free(member);
}

void tac_room_remove_member(tac_room *room, tac_member *member, const char *why)
{
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_EXPIRED, NULL, "its sender left before its tick");
    if (member->queued > 0)
        tac_inbox_cancel_later(&room->inbox, member->issuer, room->tick + 1, &cause);
    room->left_behind += 2 * sizeof(tac_request) + (member->role == TAC_ROLE_BACKEND ? 0 : member->queued);
    tac_request_set_text(member->leave, why);
    tac_room_admit(room, member->leave);
    member->leave = NULL;
    tac_room_tell_presence(room, member, TAC_MEMBER_LEFT);

    tac_member **place = &room->members.items[place_of(room, member->issuer)];
    tac_member **end = &room->members.items[--room->members.count];
    memmove(place, place + 1, (size_t)(end - place) * sizeof(tac_member_pointer));
    tac_room_destroy_member(room, member);
}

void tac_room_park_member(tac_room *room, tac_member *member)
{
    member->peer = NULL;
    member->pong.waits = false;
    member->outbox = &member->parked;
    member->away_since = room->context->awake;
    tac_room_tell_presence(room, member, TAC_MEMBER_AWAY);
}

void tac_room_expire_members(tac_room *room)
{
    tac_context *context = room->context;
    for (size_t i = room->members.count; i-- > 0;) {
        tac_member *member = room->members.items[i];
        if (!tac_member_is_away(member) ||
            context->awake - member->away_since <= context->limits.resume_timeout * TAC_MILLISECOND)
            continue;
        TAC_LOG_LIMITED(context, TAC_LOG_INFO, "room %s: client %u did not resume", room->name,
                        member->issuer);
        tac_room_remove_member(room, member, "it did not resume in time");
    }
}

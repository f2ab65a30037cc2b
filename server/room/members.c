#include <stdlib.h>

#include "room/room.h"

/* The highest issuers are left to the engine, for what it makes by itself. */
#define LAST_ISSUER (TAC_MAX_ISSUER - 16)

bool tac_room_is_full(const tac_room *room)
{
    return room->members.count >= room->context->limits.max_room_clients || room->next_issuer > LAST_ISSUER;
}

static size_t place_of(const tac_room *room, uint32_t issuer)
{
    size_t low = 0, high = room->members.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (room->members.items[middle]->issuer < issuer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

tac_member *tac_room_find_member(const tac_room *room, uint32_t issuer)
{
    size_t place = place_of(room, issuer);
    bool found = place < room->members.count && room->members.items[place]->issuer == issuer;
    return found ? room->members.items[place] : NULL;
}

bool tac_room_queue(tac_room *room, tac_request *request)
{
    if (!TAC_LIST_RESERVE(room->inbox.heap, room->members.count + room->workshop.held + 2) ||
        !TAC_LIST_RESERVE(room->workshop.issuers, 1))
        return false;
    tac_room_admit(room, request);
    return true;
}

tac_member *tac_room_add_member(tac_room *room, const tac_member *applicant, const char *name)
{
    tac_member *member = malloc(sizeof *member);
    tac_request *join = tac_request_create(TAC_REQUEST_JOIN, room->next_issuer, applicant->role);
    tac_request *leave = tac_request_create(TAC_REQUEST_LEAVE, room->next_issuer, applicant->role);
    if (!member || !join || !leave || !TAC_LIST_RESERVE(room->members, 1) || !tac_room_queue(room, join)) {
        free(member);
        tac_request_destroy(join);
        tac_request_destroy(leave);
        return NULL;
    }
    tac_request_set_text(join, name);
    *member = *applicant;
    member->issuer = room->next_issuer++;
    member->leave = leave;
    member->snapshot_order = TAC_NO_SNAPSHOT_ORDER;
    room->members.items[room->members.count++] = member;
    return member;
}

void tac_room_remove_member(tac_room *room, tac_member *member, const char *why)
{
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_EXPIRED, NULL, "its sender left before its tick");
    if (member->queued > 0)
        tac_inbox_cancel_later(&room->inbox, member->issuer, room->tick + 1, &cause);
    tac_request_set_text(member->leave, why);
    tac_room_admit(room, member->leave);

    tac_member **place = &room->members.items[place_of(room, member->issuer)];
    tac_member **end = &room->members.items[--room->members.count];
    memmove(place, place + 1, (size_t)(end - place) * sizeof(tac_member_pointer));
    free(member);
}

static void write_waiting(const tac_request *request, tac_buffer *out)
{
    tac_pack_list(out, 5);
    tac_pack_whole(out, request->issuer);
    tac_pack_whole(out, request->sequence);
    tac_pack_whole(out, request->asked);
    tac_pack_whole(out, request->expires);
    if (tac_command_encode(out, &request->command, NULL) != TAC_OK)
        out->failed = true;
}

/* A closing room refuses what waits. */
static bool will_run(const tac_room *room, const tac_request *request)
{
    return room->phase == TAC_ROOM_OPEN && request->has_command && request->status == TAC_OK;
}

void tac_room_write_roster(const tac_room *room, tac_buffer *out)
{
    tac_pack_list(out, 3);
    tac_pack_whole(out, room->next_issuer);
    tac_pack_list(out, (uint32_t)room->members.count);
    for (size_t i = 0; i < room->members.count; i++) {
        const tac_member *member = room->members.items[i];
        /* What is held for building is left out, as if it had not yet arrived. */
        const tac_request *held = tac_room_first_held(room, member->issuer);
        const uint64_t fields[] = {member->issuer, member->role, member->grants,
                                   held ? held->sequence - 1 : member->sequence,
                                   held ? held->ids_before : member->spawns};
        tac_pack_list(out, sizeof fields / sizeof *fields);
        for (size_t j = 0; j < sizeof fields / sizeof *fields; j++)
            tac_pack_whole(out, fields[j]);
    }

    const tac_requests *waiting = &room->inbox.heap;
    uint32_t count = 0;
    for (size_t i = 0; i < waiting->count; i++)
        count += will_run(room, waiting->items[i]);
    tac_pack_list(out, count);
    for (size_t i = 0; i < waiting->count; i++)
        if (will_run(room, waiting->items[i]))
            write_waiting(waiting->items[i], out);
}

#include "room/room.h"
#include "simulation/permission.h"

static tac_held_requests *held_for(const tac_workshop *workshop, uint32_t issuer)
{
    for (size_t i = 0; i < workshop->issuers.count; i++)
        if (workshop->issuers.items[i].first->issuer == issuer)
            return &workshop->issuers.items[i];
    return NULL;
}

const tac_request *tac_room_first_held(const tac_room *room, uint32_t issuer)
{
    const tac_held_requests *held = held_for(&room->workshop, issuer);
    return held ? held->first : NULL;
}

static bool needs_building(const tac_request *request)
{
    return request->has_command && request->status == TAC_OK && tac_command_needs_building(&request->command);
}

void tac_room_admit(tac_room *room, tac_request *request)
{
    tac_error error;
    if (needs_building(request) && request->role == TAC_ROLE_PLAYER &&
        tac_check_grants(request, &error) != TAC_OK)
        tac_request_refuse(request, &error);

    tac_workshop *workshop = &room->workshop;
    tac_held_requests *held = held_for(workshop, request->issuer);
    request->arrived = room->tick;
    tac_room_want(room);
    if (held) {
        held->last = held->last->next = request;
    } else if (needs_building(request)) {
        workshop->issuers.items[workshop->issuers.count++] = (tac_held_requests){request, request};
    } else {
        tac_inbox_add(&room->inbox, request);
        return;
    }
    workshop->held++;
}

bool tac_room_begin_build(tac_room *room)
{
    tac_workshop *workshop = &room->workshop;
    if (workshop->building || workshop->issuers.count == 0)
        return false;
    workshop->building = workshop->issuers.items[0].first;
    workshop->fault.status = TAC_OK;
    return true;
}

void tac_room_build(tac_room *room)
{
    tac_workshop *workshop = &room->workshop;
    workshop->fault.status =
        tac_command_build(&workshop->building->command, &workshop->limits, &workshop->fault);
}

/* As for the inbox, what asks for a later tick goes with its sender. Nothing more is built for a player who
 * has left, or reconnecting would get round the limit on its queue. */
static void cancel_if_orphaned(const tac_room *room, tac_request *request)
{
    if (request->status != TAC_OK || tac_room_find_member(room, request->issuer))
        return;
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_EXPIRED, NULL, "its sender left before its tick");
    if (request->asked > room->tick + 1 || (request->role == TAC_ROLE_PLAYER && needs_building(request)))
        tac_request_refuse(request, &cause);
}

/* Passes the first issuer's requests to the inbox, up to the next that needs building. */
static void release_first_issuer(tac_room *room)
{
    tac_workshop *workshop = &room->workshop;
    tac_held_requests *issuers = workshop->issuers.items;
    tac_held_requests held = issuers[0];
    memmove(issuers, issuers + 1, --workshop->issuers.count * sizeof *issuers);
    for (; held.first; held.first = held.first->next) {
        cancel_if_orphaned(room, held.first);
        if (needs_building(held.first)) {
            issuers[workshop->issuers.count++] = held;
            return;
        }
        workshop->held--;
        tac_inbox_add(&room->inbox, held.first);
    }
}

void tac_room_end_build(tac_room *room)
{
    tac_workshop *workshop = &room->workshop;
    tac_request *request = workshop->building;
    workshop->building = NULL;
    if (room->phase == TAC_ROOM_CLOSED) {
        tac_request_destroy(request);
        return;
    }
    if (workshop->fault.status != TAC_OK)
        tac_request_refuse(request, &workshop->fault);
    release_first_issuer(room);
}

void tac_room_drop_held(tac_room *room, const tac_error *cause)
{
    tac_workshop *workshop = &room->workshop;
    for (size_t i = 0; i < workshop->issuers.count; i++)
        for (tac_request *next = workshop->issuers.items[i].first; next;) {
            tac_request *request = next;
            next = request->next;
            if (cause && request->status == TAC_OK)
                tac_request_refuse(request, cause);
            if (cause && !tac_room_will_run(room, request))
                tac_room_answer(room, request);
            if (request != workshop->building)
                tac_request_destroy(request);
        }
    workshop->issuers.count = workshop->held = 0;
}

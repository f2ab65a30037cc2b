/* Which rooms a hub has. */
#include <tactus/internal/sized.h>

#include "hub/peer.h"

static size_t place_of_opening(const tac_hub *hub, const char *name)
{
    size_t place = 0;
    while (place < hub->opening.count &&
           strcmp(hub->opening.items[place].text, name ? name : TAC_DEFAULT_ROOM) != 0)
        place++;
    return place;
}

bool tac_hub_is_opening(const tac_hub *hub, const char *name)
{
    return place_of_opening(hub, name) < hub->opening.count;
}

tac_room *tac_hub_find_room(const tac_hub *hub, const char *name)
{
    for (size_t i = 0; i < hub->rooms.count; i++) {
        tac_room *room = hub->rooms.items[i];
        if (room->phase != TAC_ROOM_CLOSED && strcmp(room->name, name ? name : TAC_DEFAULT_ROOM) == 0)
            return room;
    }
    return NULL;
}

tac_status tac_hub_reserve_room(tac_hub *hub, const char *name, tac_error *error)
{
    tac_status status = tac_check_room_name(name, error);
    if (status != TAC_OK)
        return status;
    if (tac_hub_find_room(hub, name) || tac_hub_is_opening(hub, name))
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "there is already a room %q", name);
    if (hub->draining || hub->stopping)
        return tac_fail(error, TAC_ERROR_EXPIRED, NULL, "the server is stopping");
    if (hub->rooms.count + hub->opening.count >= hub->context.limits.max_rooms)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL,
                        "the server has %U rooms, which is as many as it may (--max-rooms)",
                        hub->context.limits.max_rooms);
    return tac_hub_reserve_again(hub, name, error);
}

tac_status tac_hub_reserve_again(tac_hub *hub, const char *name, tac_error *error)
{
    tac_room_name kept = {{0}};
    memcpy(kept.text, name, strlen(name));
    return TAC_LIST_RESERVE(hub->rooms, hub->opening.count + 1) && TAC_LIST_ADD(hub->opening, kept)
               ? TAC_OK
               : tac_out_of_memory(error);
}

void tac_hub_cancel_room(tac_hub *hub, const char *name)
{
    size_t place = place_of_opening(hub, name);
    hub->opening.items[place] = hub->opening.items[--hub->opening.count];
}

/* Multiples of the golden ratio are spread evenly over a tick, however many rooms there come to be. A tick
 * with snapshots costs nearly two without, so rooms that start together also take turns at those. */
static void stagger(tac_room *room, uint64_t number)
{
    enum { SHARE_BITS = 32 };
    uint64_t share = (uint32_t)(number * UINT64_C(0x9E3779B9));
    room->clock.has_phase = number > 0;
    room->clock.phase = share * (TAC_SECOND / room->clock.rate) >> SHARE_BITS;
    room->phase_ticks = number % room->clock.rate;
}

tac_status tac_hub_adopt_room(tac_hub *hub, tac_room *room, tac_error *error)
{
    tac_hub_cancel_room(hub, room->name);
    while (room->past && room->epoch == 0) {
        hub->random(hub->random_context, &room->epoch, sizeof room->epoch);
        room->epoch &= TAC_MAX_ID;
    }
    tac_status status = tac_room_attach(room, &hub->context, error);
    if (status != TAC_OK) {
        tac_room_destroy(room);
        return status;
    }
    stagger(room, hub->rooms_opened++);
    hub->rooms.items[hub->rooms.count++] = room;
    if (hub->stopping)
        tac_room_suspend(room);
    return TAC_OK;
}

tac_status tac_hub_add_room(tac_hub *hub, const tac_room_config *config, tac_room **room, tac_error *error)
{
    tac_room_order order = {.config = tac_room_config_default(), .source = TAC_ROOM_RECORDED_OR_NEW};
    tac_status status = tac_read_sized(&order.config, config, "tac_room_config", error);
    if (status == TAC_OK)
        status = tac_hub_reserve_room(hub, order.config.name, error);
    if (status != TAC_OK)
        return status;
    status = tac_room_create(&order, &hub->context.limits, room, error);
    if (status == TAC_OK)
        return tac_hub_adopt_room(hub, *room, error);
    tac_hub_cancel_room(hub, order.config.name);
    return status;
}

void tac_hub_remove_room(tac_hub *hub, tac_room *room)
{
    size_t place = 0;
    while (hub->rooms.items[place] != room)
        place++;
    memmove(&hub->rooms.items[place], &hub->rooms.items[place + 1],
            (--hub->rooms.count - place) * sizeof(tac_room_pointer));
    tac_room_destroy(room);
}

bool tac_hub_rooms_are_closed(const tac_hub *hub)
{
    for (size_t i = 0; i < hub->rooms.count; i++)
        if (hub->rooms.items[i]->phase != TAC_ROOM_CLOSED)
            return false;
    return hub->opening.count == 0;
}

static void say_goodbye(const tac_hub *hub, const tac_room *room, const tac_member *member)
{
    if (room->is_suspended && member->resumable)
        tac_peer_dismiss(member->peer, TAC_REASON_RESTARTING,
                         "the server is stopping; the room goes on when it starts again");
    else if (hub->stopping)
        tac_peer_dismiss(member->peer, TAC_REASON_STOPPING, "the server is stopping");
    else
        tac_peer_dismiss(member->peer, TAC_REASON_CLOSED, "the room has closed");
}

void tac_hub_end_turn(tac_hub *hub, tac_room *room, uint64_t started)
{
    tac_room_end_turn(room, started);
    tac_hub_see_leavers_off(room);
    if (room->phase != TAC_ROOM_CLOSED)
        return;
    if (!hub->stopping && (room->stops_server || (!hub->stays_open && tac_hub_rooms_are_closed(hub))))
        tac_hub_stop(hub);
    for (size_t i = room->members.count; i-- > 0;)
        if (room->members.items[i]->peer)
            say_goodbye(hub, room, room->members.items[i]);
}

void tac_hub_kick(tac_room *room, tac_member *member, const char *why)
{
    if (member->peer)
        tac_peer_dismiss(member->peer, TAC_REASON_KICKED, why);
    else
        tac_room_remove_member(room, member, why);
}

#include "hub/hub.h"

#include <stdlib.h>

#include <sodium.h>

#include "hub/peer.h"

static void draw_from_the_system(void *context, void *bytes, size_t size)
{
    (void)context;
    randombytes_buf(bytes, size);
}

tac_status tac_hub_init(tac_hub *hub, const tac_server_config *config, uint64_t now, tac_error *error)
{
    *hub = (tac_hub){.random = draw_from_the_system};
    tac_status status = tac_context_init(&hub->context, config, now, error);
    return status == TAC_OK ? tac_keys_init(&hub->keys, config, error) : status;
}

void tac_hub_free(tac_hub *hub)
{
    for (size_t i = 0; i < hub->rooms.count; i++)
        tac_room_destroy(hub->rooms.items[i]);
    free(hub->rooms.items);
    tac_arena_free(&hub->scratch);
    tac_keys_free(&hub->keys);
}

tac_status tac_hub_add_room(tac_hub *hub, const tac_room_config *config, tac_room **room, tac_error *error)
{
    const tac_room *namesake = tac_hub_find_room(hub, config ? config->name : NULL);
    if (namesake)
        return tac_fail(error, TAC_ERROR_TAKEN, "name", "there is already a room %q", namesake->name);
    if (!TAC_LIST_RESERVE(hub->rooms, 1))
        return tac_out_of_memory(error);
    tac_status status = tac_room_create(&hub->context, config, room, error);
    if (status == TAC_OK)
        hub->rooms.items[hub->rooms.count++] = *room;
    return status;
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

static void dismiss_peers_of(tac_hub *hub, const tac_room *room)
{
    for (tac_peer *peer = hub->peers; peer; peer = peer->next)
        if (peer->room == room)
            tac_peer_dismiss(peer, TAC_REASON_STOPPING, "the server is stopping");
}

void tac_hub_end_turn(tac_hub *hub, tac_room *room, uint64_t started)
{
    tac_room_end_turn(room, started);
    if (room->phase != TAC_ROOM_CLOSED)
        return;
    dismiss_peers_of(hub, room);
    if (tac_hub_rooms_are_closed(hub))
        tac_hub_stop(hub);
}

void tac_hub_sweep(tac_hub *hub)
{
    for (tac_peer *peer = hub->peers; peer; peer = peer->next)
        tac_peer_check(peer);
    for (size_t i = 0; i < hub->rooms.count; i++) {
        tac_room_expire_members(hub->rooms.items[i]);
        tac_room_update_state(hub->rooms.items[i]);
    }
}

void tac_hub_stop(tac_hub *hub)
{
    hub->stopping = true;
    for (size_t i = 0; i < hub->rooms.count; i++)
        tac_room_close(hub->rooms.items[i]);
    dismiss_peers_of(hub, NULL);
}

bool tac_hub_rooms_are_closed(const tac_hub *hub)
{
    for (size_t i = 0; i < hub->rooms.count; i++)
        if (hub->rooms.items[i]->phase != TAC_ROOM_CLOSED)
            return false;
    return true;
}

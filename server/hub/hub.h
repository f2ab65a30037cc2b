/* The whole server but for its sockets, threads and clock: rooms, and the peers that transports bring.
 * server/loop drives it with libuv, and tests drive it by hand. */
#pragma once

#include "hub/keys.h"
#include "room/room.h"

typedef struct tac_peer tac_peer;
typedef tac_room *tac_room_pointer;

typedef struct tac_hub {
    tac_context context;
    tac_keys keys;
    TAC_LIST(tac_room_pointer) rooms;
    tac_peer *peers;
    uint64_t connections; /* peers that have not been told goodbye */
    bool stopping;

    /* Makes sessions' secrets. It starts as the system's generator; a simulator may put in its own. */
    void (*random)(void *context, void *bytes, size_t size);
    void *random_context;
    uint8_t secret_key[32]; /* by which a secret follows from a join; zeros until one needs it */

    tac_arena scratch; /* the message being handled */
} tac_hub;

/* The hub must not move afterwards, and must be freed even after a failure. */
tac_status tac_hub_init(tac_hub *hub, const tac_server_config *config, uint64_t now, tac_error *error);

/* Every peer must have been destroyed, and no room may be working. */
void tac_hub_free(tac_hub *hub);

tac_status tac_hub_add_room(tac_hub *hub, const tac_room_config *config, tac_room **room, tac_error *error);

/* `name` may be NULL for the default. NULL if there is none, or it has closed. */
tac_room *tac_hub_find_room(const tac_hub *hub, const char *name);

/* Ends a room's turn, and says goodbye to its clients if it has closed. The last room stops the hub. */
void tac_hub_end_turn(tac_hub *hub, tac_room *room, uint64_t started);

/* Judges timeouts and slow readers. Call it every TAC_SWEEP_INTERVAL, just after reading the sockets. */
void tac_hub_sweep(tac_hub *hub);
#define TAC_SWEEP_INTERVAL (100 * TAC_MILLISECOND)

/* Closes every room at its next turn and refuses newcomers. */
void tac_hub_stop(tac_hub *hub);
bool tac_hub_rooms_are_closed(const tac_hub *hub);

/* The whole server but for its sockets, threads and clock: rooms, and the peers that transports bring.
 * server/loop drives it with libuv, and tests drive it by hand. */
#pragma once

#include "hub/keys.h"
#include "room/room.h"

typedef struct tac_peer tac_peer;
typedef struct tac_aside tac_aside;
typedef tac_room *tac_room_pointer;

typedef struct tac_room_name {
    char text[TAC_LONGEST_ROOM_NAME + 1];
} tac_room_name;

typedef struct tac_hub {
    tac_context context;
    tac_keys keys;
    TAC_LIST(tac_room_pointer) rooms;
    TAC_LIST(tac_room_name) opening; /* rooms that are being made on other threads */
    uint64_t recovering;             /* how many of those have a past */
    uint64_t rooms_opened, rooms_set_aside;
    tac_peer *peers;
    uint64_t connections; /* peers that have not been told goodbye */
    bool stays_open, draining, stopping;
    bool will_go_on;      /* it is stopping, and some room goes on at the next start */
    uint64_t drain_began; /* in time awake */

    /* Makes sessions' secrets. It starts as the system's generator; a simulator may put in its own. */
    void (*random)(void *context, void *bytes, size_t size);
    void *random_context;
    uint8_t secret_key[32]; /* by which a secret follows from a join; zeros until one needs it */

    tac_arena scratch; /* the message being handled */

    /* A frame of so many bytes or more waits for the driver to read it: see aside.h. With 0, none does. */
    size_t least_aside;
    tac_aside *asides, *last_aside;
} tac_hub;

/* The hub must not move afterwards, and must be freed even after a failure. */
tac_status tac_hub_init(tac_hub *hub, const tac_server_config *config, uint64_t now, tac_error *error);

/* Every peer must have been destroyed, and no room may be working. */
void tac_hub_free(tac_hub *hub);

/* Judges timeouts and slow readers. Call it every TAC_SWEEP_INTERVAL, just after reading the sockets. */
void tac_hub_sweep(tac_hub *hub);
#define TAC_SWEEP_INTERVAL (100 * TAC_MILLISECOND)

/* Suspends or closes every room at its next turn, and refuses newcomers. */
void tac_hub_stop(tac_hub *hub);

/* For a stranger while it stops. That may be a client on its way to resume, which must not give up. */
void tac_hub_turn_away(const tac_hub *hub, tac_peer *stranger);

/* Refuses new rooms and players, and stops once the players have gone or `drain_timeout` has passed. */
void tac_hub_drain(tac_hub *hub);

/* Whether it should be sent new work. If not, `why` gets a few words. */
bool tac_hub_is_ready(const tac_hub *hub, tac_error *why);

/* ---- rooms.c ---- */

/* Keeps a name for a room that is yet to be made. TAC_ERROR_TAKEN if a room has it, TAC_ERROR_LIMIT if there
 * are `max_rooms`, and TAC_ERROR_EXPIRED once it drains or stops. Adopting gives the name up, even if that
 * fails and destroys the room. */
tac_status tac_hub_reserve_room(tac_hub *hub, const char *name, tac_error *error);

/* The same for the name of a room that is there, so that another can take its place once it has closed. */
tac_status tac_hub_reserve_again(tac_hub *hub, const char *name, tac_error *error);
void tac_hub_cancel_room(tac_hub *hub, const char *name);
tac_status tac_hub_adopt_room(tac_hub *hub, tac_room *room, tac_error *error);

/* All of that at once, on this thread. */
tac_status tac_hub_add_room(tac_hub *hub, const tac_room_config *config, tac_room **room, tac_error *error);

/* Destroys one that has closed, once no thread has any of it. */
void tac_hub_remove_room(tac_hub *hub, tac_room *room);

/* `name` may be NULL for the default. NULL if there is none, or it has closed. */
tac_room *tac_hub_find_room(const tac_hub *hub, const char *name);
bool tac_hub_is_opening(const tac_hub *hub, const char *name);
bool tac_hub_rooms_are_closed(const tac_hub *hub);

/* Ends a room's turn, and says goodbye to its clients if it has closed. Unless the hub `stays_open`, the last
 * room stops it. */
void tac_hub_end_turn(tac_hub *hub, tac_room *room, uint64_t started);

/* Ends a session, here or away. */
void tac_hub_kick(tac_room *room, tac_member *member, const char *why);

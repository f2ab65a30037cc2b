/* One connection, whatever carries it. Its transport feeds it bytes and drains its outbox. */
#pragma once

#include "hub/hub.h"

typedef enum tac_peer_phase {
    TAC_PEER_STRANGER,
    TAC_PEER_JOINED,
    TAC_PEER_DISMISSED, /* the transport sends what is left and then closes */
    TAC_PEER_ABANDONED  /* it did not take its goodbye in time: the transport closes at once */
} tac_peer_phase;

enum { TAC_ADDRESS_SIZE = 64 };

struct tac_peer {
    tac_hub *hub;
    tac_peer *previous, *next;
    tac_peer_phase phase;
    char address[TAC_ADDRESS_SIZE];
    uint64_t since; /* when it connected, was last heard once joined, or was dismissed */

    /* While `held` is set the transport reads nothing, so that a flood waits in its sender's socket. It is
     * woken when that ends. */
    bool held;
    uint64_t load; /* frames and kibibytes since the last sweep */

    tac_aside *aside; /* its frame that is being read, which holds it too; may be NULL */
    bool has_closed;  /* meanwhile, and it is destroyed once all that it sent has been heard */

    tac_framer framer;
    tac_outbox outbox;
    tac_room *room; /* these two only while joined */
    tac_member *member;
};

/* NULL if memory ran out. `link.wake` may be called from now on, even before this returns. */
tac_peer *tac_peer_create(tac_hub *hub, const char *address, tac_link link);

/* The connection has closed. */
void tac_peer_destroy(tac_peer *peer);

/* Any piece of the reliable stream of frames. */
void tac_peer_receive(tac_peer *peer, tac_bytes input);

/* One whole reliable message with no length before it, from a transport that frames messages itself. While
 * it gathers the pieces of one, it asks tac_peer_expect of each. `gathered` is NULL or the buffer that holds
 * the message, which this may take over and leave empty. */
void tac_peer_receive_message(tac_peer *peer, tac_bytes message, tac_buffer *gathered);

/* Its aside has ended, and this is what came meanwhile. */
void tac_peer_go_on(tac_peer *peer, const tac_buffer *later);

/* Notes that the client is not silent. If a message of `size` bytes is past its limit, dismisses it. False
 * once it has been dismissed. */
bool tac_peer_expect(tac_peer *peer, uint64_t size);

/* One whole message of the latest-wins lane. What cannot be used now is dropped. */
void tac_peer_receive_latest(tac_peer *peer, tac_bytes message);

/* Takes it out of its room and says goodbye. */
void tac_peer_dismiss(tac_peer *peer, tac_reason reason, const char *why);

/* Judges its timeouts and its send queue, and ends a hold. */
void tac_peer_check(tac_peer *peer);

/* ---- messages.c, join.c and resume.c ---- */

/* All that can be made of a frame without its peer or room. Starts zeroed, but for `max_depth`. */
typedef struct tac_reading {
    uint64_t max_depth;
    tac_message message;
    tac_error fault;
    bool is_too_deep;
    tac_command_draft draft;
} tac_reading;

/* On any thread. The message lies in `arena`. */
void tac_read_frame(tac_reading *reading, tac_bytes frame, tac_arena *arena);
void tac_peer_handle_reading(tac_peer *peer, tac_reading *reading, bool reliable);

/* Both of those. */
void tac_peer_handle_frame(tac_peer *peer, tac_bytes frame, bool reliable);
void tac_peer_join(tac_peer *peer, const tac_message *join);

/* `welcome` has the secret, and may have a text. */
void tac_peer_resume(tac_peer *peer, const tac_message *join, tac_message welcome);

/* Gives it the member, and sends `welcome` with the rest of its fields filled in. */
void tac_peer_enter(tac_peer *peer, tac_room *room, tac_member *member, tac_message welcome);

/* A join that has a nonce gets the same secret each time. */
void tac_hub_make_secret(tac_hub *hub, const tac_message *join, char secret[TAC_SECRET_LENGTH + 1],
                         uint8_t hash[TAC_SECRET_HASH_SIZE]);

/* NULL if no session has a secret of this hash. */
tac_member *tac_hub_find_session(const tac_hub *hub, const uint8_t hash[TAC_SECRET_HASH_SIZE],
                                 tac_room **room);
uint64_t tac_peer_frame_limit(const tac_peer *peer);

/* The room of that name; if there is none, the peer is dismissed. */
tac_room *tac_peer_look_for_room(tac_peer *peer, const char *name);

/* ---- leavers.c ---- */

#define TAC_CLIENT_LEFT "the client left"

void tac_peer_hear_leave(tac_peer *peer, const tac_message *leave);

/* Says goodbye to those who have had their last receipt, or have waited too long for it. */
void tac_hub_see_leavers_off(tac_room *room);

/* What is waiting to go to one client. Nothing that puts a message here ever waits for that client. */
#pragma once

#include <tactus/internal/list.h>

#include "base/backlog.h"
#include "base/context.h"

/* How a transport hears that there is something for it to do. */
typedef struct tac_link {
    void (*wake)(void *context);
    void *context;
} tac_link;

typedef struct tac_outgoing {
    tac_packet *packet;
    size_t start; /* of this frame in the packet */
    uint64_t queued_at;
    bool bulk;       /* it may be as large as the world, so it is not late while it is moving */
    uint64_t *tally; /* which of the outbox's counts it is in, if any */
} tac_outgoing;

typedef enum tac_outbox_fault {
    TAC_OUTBOX_SOUND,
    TAC_OUTBOX_TOO_LARGE,
    TAC_OUTBOX_TOO_OLD,
    TAC_OUTBOX_NO_MEMORY
} tac_outbox_fault;

/* Starts zeroed, but for the first two, and must not move. */
typedef struct tac_outbox {
    const tac_context *context;
    tac_link link;        /* with no `wake`, the client is away and messages go only to its backlog */
    tac_backlog *backlog; /* NULL unless the client can resume */
    tac_spelling spelling;

    /* The longest message that the transport's latest-wins lane takes, which it sets just after
     * tac_peer_create; 0 if it has no such lane. A longer snapshot goes on the stream. */
    size_t latest_limit;
    tac_packet *pong, *timing; /* each is replaced by a newer one */

    TAC_LIST(tac_outgoing) queue;
    size_t first, offset;  /* the next byte to go */
    tac_outgoing snapshot; /* goes when the queue is empty, unless a newer one replaces it first */
    tac_packet *media;     /* goes when there is no snapshot to go either */
    uint64_t bulk_moved_at;

    /* Bytes in the queue. A state or snapshot is in none of these. */
    uint64_t counted; /* against max_send_queue */
    uint64_t answers; /* against the sender's queue of commands, since one tick may answer all of that */
    uint64_t outsize; /* the one message that may pass the limit */

    /* Once a message is lost, no later one is taken: the client must be disconnected. */
    tac_outbox_fault fault;
} tac_outbox;

void tac_outbox_free(tac_outbox *outbox);

/* Writes the message in the client's spelling. */
void tac_outbox_say(tac_outbox *outbox, tac_message message);

/* The same, for the answer to a command that waited in the room's inbox. */
void tac_outbox_answer(tac_outbox *outbox, tac_message answer);

/* The same, for a pong or timing. */
void tac_outbox_say_latest(tac_outbox *outbox, tac_message message);

/* Each takes a reference of its own. */
void tac_outbox_put(tac_outbox *outbox, tac_packet *packet);
void tac_outbox_put_world(tac_outbox *outbox, tac_packet *packet); /* a tick or geometry */
void tac_outbox_put_state(tac_outbox *outbox, tac_packet *packet);
void tac_outbox_put_snapshot(tac_outbox *outbox, tac_packet *packet);

/* Takes the packet over. No earlier one may be waiting, unless this is NULL for want of memory. */
void tac_outbox_give_media(tac_outbox *outbox, tac_packet *packet);

/* Queues all that its backlog holds. */
void tac_outbox_put_backlog(tac_outbox *outbox);

/* Whether a state, or something else as large, has yet to go. */
bool tac_outbox_holds_state(const tac_outbox *outbox);

/* Wakes its transport, if it has one. */
void tac_outbox_wake(const tac_outbox *outbox);

/* Queues the last message. It waits for no promised packet, and after a fault it replaces all that has not
 * begun to go. */
void tac_outbox_say_last(tac_outbox *outbox, tac_message message);

/* Appends up to `most` bytes of the stream. */
void tac_outbox_take(tac_outbox *outbox, tac_buffer *out, size_t most);

/* The same for a transport that frames messages itself: it leaves out the length, and stops at the end of a
 * message. Returns whether it has come to that end. It appends nothing if nothing waits. */
bool tac_outbox_take_message(tac_outbox *outbox, tac_buffer *out, size_t most);

/* Whether those two have nothing to give. */
bool tac_outbox_is_empty(const tac_outbox *outbox);

/* Appends one whole message of the latest-wins lane, with no length before it. False if none waits. */
bool tac_outbox_take_latest(tac_outbox *outbox, tac_buffer *out);

/* Judges how long messages have waited, and returns the fault if there is any. */
tac_outbox_fault tac_outbox_check(tac_outbox *outbox);

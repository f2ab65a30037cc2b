/* A large frame is read on a worker, since the loop would keep every room waiting meanwhile. Its peer is
 * held, so what it sent later is still heard after it. */
#pragma once

#include "hub/peer.h"

/* About half a millisecond of reading. */
enum { TAC_LEAST_ASIDE = 32 * 1024 };

struct tac_aside {
    tac_peer *peer;
    tac_aside *next;  /* that waits for a worker */
    tac_buffer later; /* the peer's stream from the end of the frame */

    /* These belong to the worker while it has them. */
    tac_buffer frame;
    bool may_command; /* or else decoding one would be waste */
    tac_arena arena;
    tac_reading reading;
};

/* False if the frame is small, or memory ran out, and it must be handled now. Otherwise it takes over
 * `gathered`, if that is where the frame begins. */
bool tac_peer_put_aside(tac_peer *peer, tac_bytes frame, tac_buffer *gathered);

/* The one that has waited longest, or NULL. Each then goes through the next four calls in turn. */
tac_aside *tac_hub_take_aside(tac_hub *hub);

void tac_aside_read(tac_aside *aside);    /* on any thread */
void tac_aside_handle(tac_aside *aside);  /* on the loop */
void tac_aside_discard(tac_aside *aside); /* on any thread: freeing it takes long too */
void tac_aside_end(tac_aside *aside);     /* on the loop */

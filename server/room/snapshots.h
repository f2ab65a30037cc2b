/* The loop's side of snapshots and events. */
#pragma once

#include "watch/reel.h"
#include "watch/viewer.h"

struct tac_room;
struct tac_member;

/* What a room keeps for each member. What the client says waits here for the next turn. */
typedef struct tac_watch {
    tac_viewer *viewer;
    bool in_turn; /* it was there when this turn began */
    uint64_t interval, snapshot_tick;

    uint64_t acknowledged, seen;
    bool must_restart, wants_resync, awaits_wish;
    uint64_t next_resync_tick;
    tac_area wish, imposed;
    bool has_new_wish, has_new_imposed;

    /* As they were given, for the replay. */
    uint64_t snapshot_rate, media_rate;
    bool states_wish, has_unnoted_confinement;
    tac_interest confinement; /* its issuer is 0 if there is none */

    tac_reel reel;
} tac_watch;

/* These five are for members of either mode. The first comes before the member is in the room and may turn it
 * away; the last follows every start that succeeded. */
tac_status tac_watch_start(const struct tac_room *room, struct tac_member *member, const tac_message *join,
                           tac_error *error);
void tac_watch_describe(const struct tac_member *member, tac_message *welcome);
/* It has resumed without its view and geometry. A turn may be running. */
void tac_watch_restart(struct tac_member *member);
/* An "ack", "interest", "media" or, in snapshots mode, "resync". A failure ends the connection. */
tac_status tac_watch_take(struct tac_room *room, struct tac_member *member, const tac_message *message,
                          tac_error *error);
void tac_watch_end(struct tac_room *room, struct tac_member *member);

void tac_watch_confine(struct tac_member *member, const tac_interest *interest);

/* For a member in snapshots mode, even one that is away: as a turn begins, and as its tick is announced. */
void tac_room_order_snapshot(struct tac_room *room, struct tac_member *member, bool may_send_whole);
void tac_room_send_events(struct tac_room *room, struct tac_member *member);

/* As a turn ends, with a tick or a halt. */
void tac_room_send_snapshots(struct tac_room *room);
bool tac_room_made_whole_snapshot(const struct tac_room *room);

/* ---- media.c ---- */

/* As a turn begins, after the snapshots are ordered; and as it ends, after they are sent. */
void tac_room_order_media(struct tac_room *room);
void tac_room_settle_media(struct tac_room *room);

/* Sends what has been coded, as far as each client's throttle allows. */
void tac_room_send_media(struct tac_room *room);

/* When snapshot clients are shown media. */
#include "room/room.h"

/* Taking likenesses is part of a turn, so large ones are taken a tick further apart for so many words. */
enum { WORDS_PER_TICK_OF_SPACING = 1 << 17 };

static bool is_watching(const tac_member *member)
{
    return member->mode == TAC_MODE_SNAPSHOTS && member->watch.reel.interval > 0 &&
           !tac_member_is_away(member);
}

static bool is_due(const tac_room *room, const tac_member *member)
{
    const tac_reel *reel = &member->watch.reel;
    return is_watching(member) && member->watch.in_turn && member->has_world && tac_reel_is_spent(reel) &&
           (room->medium_count > 0 || reel->shown.count > 0) &&
           tac_room_begins_interval(room, reel->loaded_at, reel->interval);
}

void tac_room_order_media(tac_room *room)
{
    tac_darkroom *darkroom = &room->darkroom;
    if (darkroom->phase != TAC_DARKROOM_IDLE || room->tick + 1 < room->next_media_tick || room->turn.resting)
        return;
    /* With nothing left to show, one more take frees the strips. */
    bool is_wanted = room->medium_count == 0 && darkroom->strips.count > 0;
    for (size_t i = 0; i < room->members.count; i++)
        if (is_due(room, room->members.items[i]))
            is_wanted = room->members.items[i]->watch.viewer->wants_media = true;
    if (!is_wanted)
        return;
    darkroom->phase = TAC_DARKROOM_TAKING;
    room->turn.watching.darkroom = darkroom;
}

static void load_reel(tac_room *room, tac_member *member)
{
    const tac_viewer *viewer = member->watch.viewer;
    tac_reel *reel = &member->watch.reel;
    if (!viewer->made_media || !is_watching(member))
        return;
    reel->loaded_at = room->tick;
    if (!tac_reel_load(reel, &room->darkroom, viewer->hidden.count > 0 ? viewer->hidden.items : NULL))
        tac_outbox_give_media(member->outbox, NULL);
}

void tac_room_settle_media(tac_room *room)
{
    tac_darkroom *darkroom = &room->darkroom;
    if (darkroom->phase == TAC_DARKROOM_TAKING) {
        for (size_t i = 0; i < room->members.count; i++)
            load_reel(room, room->members.items[i]);
        room->next_media_tick = room->tick + 1 + darkroom->words / WORDS_PER_TICK_OF_SPACING;
        darkroom->phase = darkroom->prints.count > 0 ? TAC_DARKROOM_READY : TAC_DARKROOM_IDLE;
    }
    for (size_t i = 0; i < room->members.count; i++) {
        tac_watch *watch = &room->members.items[i]->watch;
        const tac_packet *snapshot = watch->viewer->snapshot;
        if (is_watching(room->members.items[i]))
            tac_throttle_tick(&watch->reel.throttle, room->tick, snapshot ? snapshot->frame.size : 0);
    }
    tac_room_send_media(room);
}

void tac_room_send_media(tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        if (is_watching(member))
            tac_reel_play(&member->watch.reel, member->outbox, room->tick);
    }
}

#include "session/playback.h"

#include <stdlib.h>

#include "snapshot/send/view.h"

static const tac_precision finest = {TAC_MOST_POSITION_BITS, TAC_MOST_ROTATION_BITS};

static void drop_trails(tac_played_bodies *bodies)
{
    for (size_t i = 0; i < bodies->count; i++)
        free(bodies->items[i].trail.items);
    bodies->count = 0;
}

void tac_playback_free(tac_playback *playback)
{
    tac_view_destroy(playback->view);
    drop_trails(&playback->bodies);
    free(playback->bodies.items);
    free(playback->spare.items);
    *playback = (tac_playback){0};
}

/* For rising ids: `place` moves on through the list. */
static tac_trail take_trail(tac_played_bodies *known, size_t *place, tac_id id)
{
    while (*place < known->count && known->items[*place].id < id)
        ++*place;
    if (*place == known->count || known->items[*place].id != id)
        return (tac_trail){0};
    tac_trail trail = known->items[*place].trail;
    known->items[*place].trail = (tac_trail){0};
    return trail;
}

/* What has moved is drawn there at `tick`. */
static bool extend_trails(tac_playback *playback, uint64_t still_until, uint64_t tick, double shown)
{
    const tac_view *view = playback->view;
    tac_played_bodies merged = playback->spare;
    bool whole = TAC_LIST_RESERVE(merged, view->bodies.count);
    for (size_t i = 0, place = 0; whole && i < view->bodies.count; i++) {
        const tac_view_body *body = &view->bodies.items[i];
        tac_played_body *played = &merged.items[merged.count++];
        *played =
            (tac_played_body){body->outline.id, take_trail(&playback->bodies, &place, body->outline.id)};
        if (body->changed != view->updates)
            continue;
        const tac_rounded_pose pose = tac_round_pose(played->id, body->numbers, body->asleep, finest);
        whole = tac_trail_add(&played->trail, still_until, shown, tick, &pose);
        if (body->jumped == tick)
            tac_trail_break(&played->trail);
    }
    drop_trails(&playback->bodies);
    playback->spare = playback->bodies;
    playback->bodies = merged;
    return whole;
}

/* The picture is already behind this world, so its bodies count as having always been there. */
void tac_playback_start(tac_playback *playback, const tac_world *world, uint32_t tick_rate)
{
    if (playback->view)
        return;
    playback->view = tac_view_create(tick_rate);
    if (!playback->view || tac_view_update(playback->view, world, tac_world_tick(world), NULL) != TAC_OK ||
        !extend_trails(playback, 0, 0, 0))
        tac_playback_free(playback);
}

void tac_playback_note(tac_playback *playback, const tac_world *world, double shown)
{
    if (!playback->view)
        return;
    uint64_t last = playback->view->tick, tick = tac_world_tick(world);
    if (tac_view_update(playback->view, world, tick, NULL) != TAC_OK ||
        !extend_trails(playback, last, tick, shown))
        tac_playback_free(playback);
}

uint32_t tac_playback_read(const tac_playback *playback, double shown, tac_id *ids, float *poses,
                           uint32_t capacity)
{
    uint32_t count = 0;
    for (size_t i = 0; i < playback->bodies.count && count < capacity; i++) {
        const tac_played_body *body = &playback->bodies.items[i];
        bool drawn = tac_trail_pose(&body->trail, shown, finest, poses + (size_t)count * TAC_POSE_WORDS);
        if (drawn && ids)
            ids[count] = body->id;
        count += drawn;
    }
    return count;
}

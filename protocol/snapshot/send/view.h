#pragma once

#include <tactus/internal/list.h>

#include "snapshot/kept_datum.h"
#include "snapshot/tie.h"

typedef struct tac_view_body {
    tac_outline outline;
    uint64_t changed;   /* the update at which its pose or revision last did */
    uint32_t data_hash; /* the sum over its data */
    uint32_t revision;
    tac_fixed numbers[TAC_POSE_WORDS];
    double speed;    /* m/s: the most at which its origin can be moving */
    uint64_t jumped; /* the tick at which it was last found farther away than its speed explains */
    bool asleep;
} tac_view_body;

/* What has been erased stays listed for as long as a client may still need to hear of it. */
typedef struct tac_view_datum {
    tac_kept_datum kept; /* TAC_VALUE_NONE once erased */
    uint64_t changed;    /* a tick */
} tac_view_datum;

/* Likewise. One that moves to other bodies is listed twice: as gone, and then as it is. */
typedef struct tac_view_joint {
    tac_tie tie;
    uint64_t changed; /* a tick */
    bool gone;
} tac_view_joint;

typedef TAC_LIST(tac_view_joint) tac_view_joints;
typedef TAC_LIST(tac_view_body) tac_view_bodies;
typedef TAC_LIST(tac_view_datum) tac_view_data;

struct tac_view {
    uint32_t tick_rate;
    uint64_t updates;                     /* a halted world is read several times at one tick */
    uint64_t first_tick, tick;            /* of the first update, 0 before it, and of the last */
    tac_view_bodies bodies, spare_bodies; /* in the world's order; an update merges into the spare */
    tac_view_data data, spare_data;
    tac_view_joints joints, spare_joints;
    uint32_t world_data_hash;
    uint64_t data_changed, joints_changed; /* the last tick at which any did */
};

/* Whether it knows all that has changed since this tick. */
static inline bool tac_view_remembers(const tac_view *view, uint64_t tick)
{
    return tick > 0 && tick >= view->first_tick &&
           tick + (uint64_t)TAC_SNAPSHOT_HISTORY_SECONDS * view->tick_rate >= view->tick;
}

/* The steps of an update, for which `tick` is already set. False if memory ran out. */
bool tac_view_read_bodies(tac_view *view, const tac_world *world, double seconds_passed);
bool tac_view_read_data(tac_view *view, const tac_world *world);
bool tac_view_read_joints(tac_view *view, const tac_world *world);

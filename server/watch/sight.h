/* Which bodies one snapshot client sees, and how much each matters to it. */
#pragma once

#include <tactus/interest.h>
#include <tactus/internal/grants.h>
#include <tactus/internal/list.h>
#include <tactus/internal/snapshot.h>

/* What is both in the ball and in the box, in metres. */
typedef struct tac_area {
    tac_id follow;
    bool has_centre; /* it was given, or the followed body has been found */
    bool has_ball, has_box;
    double centre[3], radius;
    double low[3], high[3];
} tac_area;

tac_area tac_area_of(const tac_interest *interest);

static inline bool tac_area_narrows(const tac_area *area)
{
    return area->has_ball || area->has_box;
}

typedef const tac_outline *tac_outline_pointer;

/* Three things narrow it: its token, a backend, and its own wish. */
typedef struct tac_sight {
    uint32_t issuer;
    TAC_LIST(tac_id) controlled; /* bodies of others that count as its own */
    double granted_radius;       /* about its own bodies; infinite for no limit */
    tac_area granted, imposed, wish;

    TAC_LIST(tac_outline_pointer) own; /* these last until the view next changes */
} tac_sight;

tac_sight tac_sight_of(const tac_grants *grants);
void tac_sight_free(tac_sight *sight);

/* Whether anything may be hidden from it. */
bool tac_sight_is_narrowed(const tac_sight *sight);

/* Finds its own bodies and those that it follows. False if memory ran out. */
bool tac_sight_aim(tac_sight *sight, const tac_view *view);

/* For a sight that has been aimed. */
bool tac_sight_shows(const tac_sight *sight, const tac_outline *body, bool held);
bool tac_sight_shows_medium(const tac_sight *sight, const tac_medium_info *medium);

/* 0 for a body that it does not show. */
uint32_t tac_sight_weigh(const tac_sight *sight, const tac_outline *body, bool held);

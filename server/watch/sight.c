#include "watch/sight.h"

#include <math.h>
#include <stdlib.h>
#include <tactus/convert.h>

/* Metres beyond its wish at which a client keeps a body, so that one on the edge does not come and go. */
#define KEEPING_MARGIN 1.0

/* A body at the focus weighs NEAREST, and one HALVING_DISTANCE metres away half of that. */
#define HALVING_DISTANCE 4.0
enum { NEAREST = 64, ESSENTIAL = 1 << 16 };

static void set_point(double point[3], tac_vec3 vector)
{
    point[0] = tac_to_double(vector.x);
    point[1] = tac_to_double(vector.y);
    point[2] = tac_to_double(vector.z);
}

tac_area tac_area_of(const tac_interest *interest)
{
    tac_area area = {.follow = interest->follow,
                     .has_centre = interest->has_centre,
                     .has_ball = interest->radius > 0,
                     .has_box = interest->has_box,
                     .radius = tac_to_double(interest->radius)};
    set_point(area.centre, interest->centre);
    set_point(area.low, interest->low);
    set_point(area.high, interest->high);
    return area;
}

tac_sight tac_sight_of(const tac_grants *grants)
{
    const tac_grant_region *region = &grants->view_region;
    return (tac_sight){
        .granted_radius =
            grants->view_radius == TAC_UNBOUNDED ? INFINITY : tac_to_double(grants->view_radius),
        .granted =
            tac_area_of(&(tac_interest){.has_box = region->set, .low = region->min, .high = region->max})};
}

void tac_sight_free(tac_sight *sight)
{
    free(sight->controlled.items);
    free((void *)sight->own.items);
}

bool tac_sight_is_narrowed(const tac_sight *sight)
{
    return !isinf(sight->granted_radius) || tac_area_narrows(&sight->granted) ||
           tac_area_narrows(&sight->imposed) || tac_area_narrows(&sight->wish);
}

static double squared_distance(const double a[3], const double b[3])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

static bool is_within(const double a[3], const double b[3], double distance)
{
    return squared_distance(a, b) <= distance * distance;
}

static bool touches(const tac_area *area, const tac_outline *body, double margin)
{
    double reach = body->reach + margin, nearest[3];
    if (area->has_ball && !(area->has_centre && is_within(body->centre, area->centre, area->radius + reach)))
        return false;
    for (int i = 0; area->has_box && i < 3; i++)
        nearest[i] = fmin(fmax(body->centre[i], area->low[i]), area->high[i]);
    return !area->has_box || is_within(body->centre, nearest, reach);
}

static bool is_allowed(const tac_sight *sight, const tac_outline *body)
{
    if (!touches(&sight->granted, body, 0) || !touches(&sight->imposed, body, 0))
        return false;
    bool near = isinf(sight->granted_radius);
    for (size_t i = 0; !near && i < sight->own.count; i++)
        near = is_within(body->centre, sight->own.items[i]->centre, sight->granted_radius + body->reach);
    return near;
}

static const tac_outline *find(const tac_view *view, tac_id id)
{
    const tac_outline *body = tac_view_outline_from(view, id);
    return body && body->id == id ? body : NULL;
}

/* Where the body has gone, the ball stays where that last was. */
static void centre_on(tac_area *area, const tac_outline *body)
{
    if (body) {
        memcpy(area->centre, body->centre, sizeof area->centre);
        area->has_centre = true;
    }
}

static bool is_issuer(const tac_sight *sight, tac_id id)
{
    return id >= tac_make_id(sight->issuer, 0) && id <= tac_make_id(sight->issuer, UINT32_MAX);
}

bool tac_sight_aim(tac_sight *sight, const tac_view *view)
{
    sight->own.count = 0;
    for (size_t i = 0; i < sight->controlled.count; i++) {
        const tac_outline *body = find(view, sight->controlled.items[i]);
        if (body && !TAC_LIST_ADD(sight->own, body))
            return false;
    }
    for (const tac_outline *body = tac_view_outline_from(view, tac_make_id(sight->issuer, 0));
         body && is_issuer(sight, body->id); body = tac_view_outline_from(view, body->id + 1))
        if (!TAC_LIST_ADD(sight->own, body))
            return false;

    centre_on(&sight->imposed, find(view, sight->imposed.follow));
    /* Following a hidden body would give its place away, by what came into view. */
    const tac_outline *followed = find(view, sight->wish.follow);
    centre_on(&sight->wish, followed && is_allowed(sight, followed) ? followed : NULL);
    return true;
}

static bool is_own(const tac_sight *sight, tac_id id)
{
    bool own = is_issuer(sight, id);
    for (size_t i = 0; !own && i < sight->controlled.count; i++)
        own = sight->controlled.items[i] == id;
    return own;
}

bool tac_sight_shows(const tac_sight *sight, const tac_outline *body, bool held)
{
    return (touches(&sight->wish, body, held ? KEEPING_MARGIN : 0) || is_own(sight, body->id)) &&
           is_allowed(sight, body);
}

bool tac_sight_shows_medium(const tac_sight *sight, const tac_medium_info *medium)
{
    double low[3], high[3];
    set_point(low, medium->low);
    set_point(high, medium->high);
    const tac_outline ball = {medium->id,
                              {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2},
                              sqrt(squared_distance(low, high)) / 2};
    return tac_sight_shows(sight, &ball, false);
}

/* NULL if it has none. */
static const double *focus_of(const tac_sight *sight)
{
    if (sight->wish.has_centre)
        return sight->wish.centre;
    if (sight->imposed.has_centre)
        return sight->imposed.centre;
    return sight->own.count > 0 ? sight->own.items[0]->centre : NULL;
}

uint32_t tac_sight_weigh(const tac_sight *sight, const tac_outline *body, bool held)
{
    if (!tac_sight_shows(sight, body, held))
        return 0;
    const double *focus = focus_of(sight);
    if (!focus)
        return 1;
    /* Only the body at the focus comes before all others, or a client's many bodies would starve the rest. */
    double distance = sqrt(squared_distance(body->centre, focus));
    if (distance == 0)
        return ESSENTIAL;
    double gap = is_own(sight, body->id) ? 0 : fmax(distance - body->reach, 0);
    return 1 + (uint32_t)((NEAREST - 1) * HALVING_DISTANCE / (HALVING_DISTANCE + gap));
}
